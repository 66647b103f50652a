//! The values of whole positions, with their rights and clocks.

use shakmaty::{Board, Chess, EnPassantMode, Position};

use crate::{
    Effort, Error, MAX_MEN, Material, Metric, Tables, Value, Wdl, position::value_with_rights,
    value::CLOCK_LIMIT,
};

impl Tables {
    /// The value of a position, whatever its clock. Tables are built as they are needed.
    ///
    /// A position with castling rights is refused.
    pub fn value(&self, position: &Chess, metric: Metric, effort: &Effort) -> Result<Value, Error> {
        let men = position.board().occupied().count();
        if men > MAX_MEN {
            return Err(Error::too_many_men(men));
        }
        if position.castles().any() {
            return Err(Error::Castling);
        }
        let look_up = |board: &Board, turn| {
            let material = Material::of(board).ok_or(Error::IllegalPosition)?;
            self.mending(|| {
                self.table(material, metric, effort)?
                    .value_on(board, turn, material)
            })
        };
        let en_passant = position.ep_square(EnPassantMode::PseudoLegal);
        value_with_rights(
            position.board(),
            position.turn(),
            en_passant,
            metric,
            look_up,
        )?
        .ok_or(Error::IllegalPosition)
    }

    /// The result by the position's own clock. Tables of distances to a zeroing move are built only if the mate
    /// might come too late.
    pub fn wdl(&self, position: &Chess, effort: &Effort) -> Result<Wdl, Error> {
        let plies_left = CLOCK_LIMIT.saturating_sub(position.halfmoves());
        let in_time = |value: Value| value.plies().is_some_and(|plies| plies <= plies_left);
        let mate = self.value(position, Metric::Mate, effort)?;
        let holds = mate == Value::Draw
            || in_time(mate)
            || (plies_left > 0 && in_time(self.value(position, Metric::Zeroing, effort)?));
        Ok(match (mate, holds) {
            (Value::Loss(_), true) => Wdl::Loss,
            (Value::Loss(_), false) => Wdl::BlessedLoss,
            (Value::Draw, _) => Wdl::Draw,
            (Value::Win(_), false) => Wdl::CursedWin,
            (Value::Win(_), true) => Wdl::Win,
        })
    }
}
