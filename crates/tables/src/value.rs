//! What a table says of a position.

use std::cmp::Ordering;

/// The plies without a capture or pawn move after which a game is drawn.
pub(crate) const CLOCK_LIMIT: u32 = 100;

/// The result for the side to move, with its distance in plies. Greater is better for that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move loses in this many plies; 0 if it is checkmated.
    Loss(u8),
    /// Neither side can force a win.
    Draw,
    /// The side to move wins in this many plies.
    Win(u8),
}

impl Value {
    /// The distance in plies, or `None` in a draw.
    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Loss(plies) | Value::Win(plies) => Some(plies.into()),
            Value::Draw => None,
        }
    }

    /// The value, to the side that made it, of a move into a position of this value.
    #[must_use]
    pub fn before_move(self) -> Value {
        match self {
            Value::Loss(plies) => Value::Win(plies.saturating_add(1)),
            Value::Draw => Value::Draw,
            Value::Win(plies) => Value::Loss(plies.saturating_add(1)),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        let rank = |value: &Value| match *value {
            Value::Loss(plies) => (-1, i32::from(plies)),
            Value::Draw => (0, 0),
            Value::Win(plies) => (1, -i32::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What a table counts the plies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// To checkmate, with the fifty-move rule ignored.
    Mate,
    /// To the next capture, pawn move or checkmate. What the fifty-move rule spoils is a draw.
    Zeroing,
}

impl Metric {
    /// The value, to the side that made it, of a capture or pawn move into a position of this value.
    #[inline]
    pub(crate) fn before_zeroing(self, value: Value) -> Value {
        match (self, value) {
            (Metric::Zeroing, Value::Win(_)) => Value::Loss(1),
            (Metric::Zeroing, Value::Loss(_)) => Value::Win(1),
            _ => value.before_move(),
        }
    }
}

/// The worth of a position in which an en passant capture may be possible, as a value or as a code. `stored` is its
/// worth without that right, and `capture` that of the best such capture.
#[inline]
pub(crate) fn with_en_passant<T: Ord>(
    stored: T,
    capture: T,
    [illegal, draw]: [T; 2],
    otherwise_stalemate: impl FnOnce() -> bool,
) -> T {
    if stored == illegal || capture == illegal {
        stored
    } else if stored == draw && capture < draw && otherwise_stalemate() {
        capture
    } else {
        stored.max(capture)
    }
}

/// A draw, and what is no position or no move, for [`with_en_passant`] on values.
pub(crate) const NONE_AND_DRAW: [Option<Value>; 2] = [None, Some(Value::Draw)];
