//! What a table says of a position, and the byte that stores it.
//!
//! Codes rise with what the side to move prefers: [`ILLEGAL`], quick losses, slow losses, [`DRAW`], slow wins, quick
//! wins. So the best of several moves is the greatest code, and an illegal move never counts.

use std::cmp::Ordering;

/// The code of a cell that is no position. While a table is built it also means "no move known yet".
pub(crate) const ILLEGAL: u8 = 0;
pub(crate) const DRAW: u8 = 128;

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
    /// The greatest distance stored. Mate in 127, the longest with five men, takes the last free code.
    pub(crate) fn last_ply(self) -> u8 {
        match self {
            Metric::Mate => 253,
            Metric::Zeroing => CLOCK_LIMIT as u8,
        }
    }

    /// The code of a value, or `None` if there is no such value: mates come only on the winner's plies.
    #[inline]
    pub(crate) fn encode(self, value: Value) -> Option<u8> {
        match (self, value) {
            (_, Value::Draw) => Some(DRAW),
            (_, Value::Loss(plies) | Value::Win(plies)) if plies > self.last_ply() => None,
            (Metric::Mate, Value::Loss(plies)) => (plies % 2 == 0).then_some(1 + plies / 2),
            (Metric::Mate, Value::Win(plies)) => (plies % 2 == 1).then_some(u8::MAX - plies / 2),
            (Metric::Zeroing, Value::Loss(plies)) => Some(1 + plies),
            (Metric::Zeroing, Value::Win(plies)) => Some(u8::MAX - plies),
        }
    }

    #[inline]
    pub(crate) fn decode(self, code: u8) -> Option<Value> {
        Some(match (self, code) {
            (_, ILLEGAL) => return None,
            (_, DRAW) => Value::Draw,
            (Metric::Mate, ..DRAW) => Value::Loss((code - 1) * 2),
            (Metric::Mate, _) => Value::Win((u8::MAX - code) * 2 + 1),
            (Metric::Zeroing, ..DRAW) => Value::Loss(code - 1),
            (Metric::Zeroing, _) => Value::Win(u8::MAX - code),
        })
    }

    /// The code of a position just reached by a capture or pawn move, given the code in its own table.
    #[inline(always)]
    pub(crate) fn after_zeroing(self, code: u8) -> u8 {
        match self {
            Metric::Mate => code,
            Metric::Zeroing if code > DRAW => u8::MAX,
            Metric::Zeroing if code == DRAW => DRAW,
            Metric::Zeroing => code.min(1),
        }
    }

    /// The code, to the side that made it, of a capture or pawn move into a position with this code.
    #[inline(always)]
    pub(crate) fn before_zeroing(self, code: u8) -> u8 {
        let code = self.after_zeroing(code);
        let (wins, loses) = (
            u8::from(code > DRAW),
            u8::from(code != ILLEGAL && code < DRAW),
        );
        match self {
            Metric::Mate => code.wrapping_neg() + wins,
            Metric::Zeroing => code.wrapping_neg() + wins - loses,
        }
    }
}

/// The code of a position in which an en passant capture may be possible. `stored` is its code without that right,
/// and `capture` the code of the best such capture.
#[inline]
pub(crate) fn with_en_passant(
    stored: u8,
    capture: u8,
    otherwise_stalemate: impl FnOnce() -> bool,
) -> u8 {
    match (stored, capture) {
        (ILLEGAL, _) => ILLEGAL,
        (DRAW, 1..DRAW) if otherwise_stalemate() => capture,
        _ => stored.max(capture),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_keep_the_order_of_values() {
        for metric in [Metric::Mate, Metric::Zeroing] {
            let all = (0..=u8::MAX)
                .flat_map(|plies| [Value::Win(plies), Value::Loss(plies)])
                .chain([Value::Draw]);
            let mut coded: Vec<_> = all
                .filter_map(|value| Some((value, metric.encode(value)?)))
                .collect();
            coded.sort();
            assert!(coded.windows(2).all(|pair| pair[0].1 < pair[1].1));
            assert!(
                coded
                    .iter()
                    .all(|&(value, code)| metric.decode(code) == Some(value))
            );
        }
    }

    #[test]
    fn a_zeroing_move_adds_a_ply_or_restarts_the_count() {
        let before = |metric: Metric, value| {
            metric.decode(metric.before_zeroing(metric.encode(value).unwrap()))
        };
        assert_eq!(
            before(Metric::Mate, Value::Loss(252)),
            Some(Value::Win(253))
        );
        assert_eq!(before(Metric::Mate, Value::Win(1)), Some(Value::Loss(2)));
        assert_eq!(
            before(Metric::Zeroing, Value::Loss(40)),
            Some(Value::Win(1))
        );
        assert_eq!(
            before(Metric::Zeroing, Value::Win(40)),
            Some(Value::Loss(1))
        );
        assert_eq!(before(Metric::Zeroing, Value::Draw), Some(Value::Draw));
    }
}
