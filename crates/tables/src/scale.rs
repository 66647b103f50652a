//! The byte that stores a value.
//!
//! Codes rise with what the side to move prefers: [`ILLEGAL`], quick losses, slow losses, the draw, slow wins, quick
//! wins. So the best of several moves is the greatest code, and an illegal move never counts.

use shakmaty::Color;

use crate::{Material, Metric, Value, value::CLOCK_LIMIT};

/// The code of a cell that is no position. While a table is built it also means "no move known yet".
pub(crate) const ILLEGAL: u8 = 0;

/// The code of a draw in all but one table.
pub(crate) const MIDDLE: u8 = 128;

/// The plies of the longest loss with five men.
const LONGEST_MATE: u8 = 254;

/// The codes of one table with one side to move.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub metric: Metric,
    pub draw: u8,
}

impl Scale {
    /// Wins and losses of up to 127 moves, the draw and [`ILLEGAL`] would be 257 codes. Only KPPvKP has mates that
    /// long, and only White's, so there the draw moves over by one to make room.
    #[inline]
    pub fn new(material: Material, metric: Metric, turn: Color) -> Scale {
        let longest = [Color::White, Color::White, Color::Black]
            .map(Color::pawn)
            .into_iter()
            .fold(Material::BARE_KINGS, Material::with);
        let leans = metric == Metric::Mate && material == longest;
        Scale {
            metric,
            draw: if leans {
                turn.fold_wb(MIDDLE - 1, MIDDLE + 1)
            } else {
                MIDDLE
            },
        }
    }

    /// The greatest distance that a table of this metric can hold.
    #[inline]
    pub fn last_ply(self) -> u8 {
        match self.metric {
            Metric::Mate => LONGEST_MATE,
            Metric::Zeroing => CLOCK_LIMIT as u8,
        }
    }

    /// The code of a value, or `None` if there is no such value: mates come only on the winner's plies.
    #[inline]
    pub fn encode(self, value: Value) -> Option<u8> {
        let code = match (self.metric, value) {
            (_, Value::Draw) => self.draw,
            (_, Value::Loss(plies) | Value::Win(plies)) if plies > self.last_ply() => return None,
            (Metric::Mate, Value::Loss(plies)) => 1 + plies / 2,
            (Metric::Mate, Value::Win(plies)) => u8::MAX - plies / 2,
            (Metric::Zeroing, Value::Loss(plies)) => 1 + plies,
            (Metric::Zeroing, Value::Win(plies)) => u8::MAX - plies,
        };
        (self.decode(code) == Some(value)).then_some(code)
    }

    #[inline]
    pub fn decode(self, code: u8) -> Option<Value> {
        Some(match self.metric {
            _ if code == ILLEGAL => return None,
            _ if code == self.draw => Value::Draw,
            Metric::Mate if code < self.draw => Value::Loss((code - 1) * 2),
            Metric::Mate => Value::Win((u8::MAX - code) * 2 + 1),
            Metric::Zeroing if code < self.draw => Value::Loss(code - 1),
            Metric::Zeroing => Value::Win(u8::MAX - code),
        })
    }

    /// The code of a position just reached by a capture or pawn move, given its code on the scale `own`.
    #[inline(always)]
    pub fn after_zeroing(self, own: Scale, code: u8) -> u8 {
        match self.metric {
            _ if code == own.draw => self.draw,
            Metric::Mate => code,
            Metric::Zeroing if code > own.draw => u8::MAX,
            Metric::Zeroing => code.min(1),
        }
    }

    /// The code of a capture or pawn move into a position that has this code on the scale `after`.
    #[inline(always)]
    pub fn before_zeroing(self, after: Scale, code: u8) -> u8 {
        match self.metric {
            _ if code == after.draw => self.draw,
            Metric::Mate => code.wrapping_neg() + u8::from(code > after.draw),
            Metric::Zeroing if code > after.draw => 2,
            Metric::Zeroing => code.min(1) * (u8::MAX - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values() -> impl Iterator<Item = Value> {
        (0..=u8::MAX)
            .flat_map(|plies| [Value::Win(plies), Value::Loss(plies)])
            .chain([Value::Draw])
    }

    fn scales(metric: Metric) -> [Scale; 3] {
        [
            ("KQvK", Color::White),
            ("KPPvKP", Color::White),
            ("KPPvKP", Color::Black),
        ]
        .map(|(name, turn)| Scale::new(name.parse().unwrap(), metric, turn))
    }

    #[test]
    fn codes_keep_the_order_of_values() {
        for scale in [Metric::Mate, Metric::Zeroing].into_iter().flat_map(scales) {
            let mut coded: Vec<_> = values()
                .filter_map(|value| Some((value, scale.encode(value)?)))
                .collect();
            coded.sort();
            assert!(coded.len() > 200 && coded.windows(2).all(|pair| pair[0].1 < pair[1].1));
        }
    }

    #[test]
    fn the_longest_win_and_loss_have_codes() {
        let [_, white, black] = scales(Metric::Mate);
        assert!(
            white.encode(Value::Win(253)).is_some() && black.encode(Value::Loss(254)).is_some()
        );
    }

    #[test]
    fn zeroing_moves_agree_in_codes_and_in_values() {
        for metric in [Metric::Mate, Metric::Zeroing] {
            for (mover, after) in scales(metric)
                .into_iter()
                .flat_map(|mover| scales(metric).map(|after| (mover, after)))
            {
                assert_eq!(mover.before_zeroing(after, ILLEGAL), ILLEGAL);
                for value in values() {
                    if let (Some(code), Some(expected)) = (
                        after.encode(value),
                        mover.encode(metric.before_zeroing(value)),
                    ) {
                        assert_eq!(mover.before_zeroing(after, code), expected, "{value:?}");
                    }
                }
            }
        }
    }
}
