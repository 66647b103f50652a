//! Scores, as the search counts them and as users get them.

/// The value of giving checkmate at the root. Each ply of distance costs one.
pub(crate) const MATE: i32 = 32_000;
pub(crate) const INFINITE: i32 = MATE + 1;
/// Values from here up are mates.
pub(crate) const LONGEST_MATE: i32 = MATE - 2_000;
/// The score of a position that is known to be won, with no line to mate in hand.
pub const WON_CENTIPAWNS: i32 = 20_000;
/// Values from here up are wins that the evaluation could not have guessed.
pub(crate) const DECISIVE: i32 = WON_CENTIPAWNS - 1_000;
/// The half-moves after which the fifty-move rule draws.
pub(crate) const CLOCK_LIMIT: i32 = 100;

/// What a position is worth to the side to move. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// A forced mate in at most this many moves; negative if the side to move is mated, and 0 if
    /// it is checkmated already.
    Mate(i32),
}

impl Score {
    pub(crate) fn from_value(value: i32) -> Score {
        match value.abs() {
            size @ LONGEST_MATE.. => Score::Mate(value.signum() * (MATE - size + 1) / 2),
            _ => Score::Centipawns(value),
        }
    }

    /// One scale for both kinds: centipawns, or 32,000 less the plies to mate, signed.
    pub fn value(self) -> i32 {
        match self {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves @ 1..) => MATE - (2 * moves - 1),
            Score::Mate(moves) => -MATE - 2 * moves,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> std::cmp::Ordering {
        self.value().cmp(&other.value())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[inline(always)]
pub(crate) fn is_decisive(value: i32) -> bool {
    value.abs() >= DECISIVE
}
