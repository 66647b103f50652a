//! A material's table with all that it converts into.

use shakmaty::{Board, Color, Square};

use crate::{Material, Metric, Value, generate::Needs, position::value_with_rights};

/// The mate tables for every position that play can reach from one material. Probes take no lock.
#[derive(Clone)]
pub struct Ending {
    /// Each table under both colourings of its material.
    tables: Needs,
}

impl Ending {
    pub(crate) fn new(tables: Needs) -> Ending {
        let colourings = tables
            .into_iter()
            .flat_map(|(material, table)| [(material.swapped(), table.clone()), (material, table)]);
        Ending {
            tables: colourings.collect(),
        }
    }

    /// The distance to mate of a position without castling rights, with the fifty-move rule ignored.
    ///
    /// `None` if the ending does not hold the material, if the position is illegal, or if a file turns out to be
    /// damaged, which [`Tables::take_notices`](crate::Tables::take_notices) then reports.
    #[inline]
    pub fn probe(&self, board: &Board, turn: Color, en_passant: Option<Square>) -> Option<Value> {
        let look_up = |board: &Board, turn| match Material::of(board)
            .and_then(|material| self.tables.get_key_value(&material))
        {
            Some((&material, table)) => table.value_on(board, turn, material),
            None => Ok(None),
        };
        value_with_rights(board, turn, en_passant, Metric::Mate, look_up).ok()?
    }
}
