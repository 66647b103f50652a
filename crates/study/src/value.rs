//! Values that fade as they back up, so that no cycle can keep one alive.

use keymove_engine::{Score, WON_CENTIPAWNS};

/// The largest score that can be pinned, in centipawns.
pub const MAX_PIN: i32 = WON_CENTIPAWNS;

/// One centipawn. Each half-move of distance takes 1 off a value's size.
const CENTIPAWN: i64 = 1 << 32;
const CHECKMATE: i64 = 32_000 * CENTIPAWN;

/// What a position is worth to the side to move: a score, and how far off its source lies.
///
/// Greater is better, so a winner prefers the nearer of two equal scores and makes progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(pub i64);

impl Value {
    pub const DRAW: Value = Value(0);
    pub const CHECKMATED: Value = Value(-CHECKMATE);

    /// A score that is not proved, and so is never taken for a mate.
    pub fn estimate(centipawns: i32) -> Value {
        Value(i64::from(centipawns.clamp(-WON_CENTIPAWNS, WON_CENTIPAWNS)) * CENTIPAWN)
    }

    /// The value of a move that leads to a position of this value.
    pub fn before_move(self) -> Value {
        Value(self.0.signum() - self.0)
    }

    /// The value of the position that a move of this value leads to.
    pub fn after_move(self) -> Value {
        Value(-self.0 - self.0.signum())
    }

    pub fn is_valid(self) -> bool {
        (-CHECKMATE..=CHECKMATE).contains(&self.0)
    }

    pub fn size(self) -> i64 {
        self.0.abs()
    }

    pub fn is_mate(self) -> bool {
        self.mate_plies().is_some()
    }

    pub fn mate_plies(self) -> Option<i64> {
        Some(CHECKMATE - self.size()).filter(|&plies| plies < CENTIPAWN)
    }

    pub fn centipawns(self) -> i32 {
        (self.0.signum() * ((self.size() + CENTIPAWN - 1) / CENTIPAWN)) as i32
    }

    pub fn score(self) -> Score {
        match self.mate_plies() {
            Some(plies) => Score::Mate((self.0.signum() * ((plies + 1) / 2)) as i32),
            None => Score::Centipawns(self.centipawns()),
        }
    }
}

impl From<Score> for Value {
    fn from(score: Score) -> Value {
        match score {
            Score::Centipawns(centipawns) => Value::estimate(centipawns),
            Score::Mate(moves @ 1..) => Value(CHECKMATE - (2 * i64::from(moves) - 1)),
            Score::Mate(moves) => Value(-CHECKMATE - 2 * i64::from(moves)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_lengthens_as_it_backs_up_and_an_estimate_stays() {
        let back = |score| Value::from(score).before_move().score();
        assert_eq!(back(Score::Mate(0)), Score::Mate(1));
        assert_eq!(back(Score::Mate(3)), Score::Mate(-3));
        assert_eq!(back(Score::Mate(-3)), Score::Mate(4));
        assert_eq!(back(Score::Centipawns(1)), Score::Centipawns(-1));
        assert_eq!(back(Score::Centipawns(0)), Score::Centipawns(0));
        assert!(!Value::estimate(i32::MAX).is_mate());
        let mate = Value::from(Score::Mate(5));
        assert_eq!(mate.after_move().before_move(), mate);
    }
}
