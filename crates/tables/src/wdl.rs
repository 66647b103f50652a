//! Results under the fifty-move rule.

/// The result for the side to move under the fifty-move rule. Greater is better for that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// Lost.
    Loss,
    /// Lost but for the fifty-move rule.
    BlessedLoss,
    /// Drawn with or without the rule.
    Draw,
    /// Won but for the fifty-move rule.
    CursedWin,
    /// Won.
    Win,
}

impl Wdl {
    /// The result, for the side that made it, of a move played at `clock` into a position with this result.
    #[must_use]
    pub fn before_move(self, clock: u32) -> Wdl {
        // Once the clock has run out, it is too late to reset it.
        let is_live = clock < crate::value::CLOCK_LIMIT;
        match self {
            Wdl::Loss if is_live => Wdl::Win,
            Wdl::Loss | Wdl::BlessedLoss => Wdl::CursedWin,
            Wdl::Draw => Wdl::Draw,
            Wdl::Win if is_live => Wdl::Loss,
            Wdl::Win | Wdl::CursedWin => Wdl::BlessedLoss,
        }
    }
}
