//! One table, in memory or in a file.

use std::{path::Path, sync::Arc};

use shakmaty::{Board, ByColor, Color};

use crate::{
    Effort, Error, Material, Metric, Value, buffer::Buffer, file::Packed, layout::Layout,
    position::can_take_king,
};

/// The values of all the positions of one material, for both sides to move.
pub struct Table {
    pub(crate) layout: Arc<Layout>,
    pub(crate) metric: Metric,
    /// The plies of each side's longest win, or 0 if it has none.
    pub(crate) longest: ByColor<u8>,
    storage: Storage,
}

enum Storage {
    Plain(ByColor<Arc<Buffer>>),
    Packed(Packed),
}

impl Table {
    pub(crate) fn in_memory(
        layout: Arc<Layout>,
        metric: Metric,
        longest: ByColor<u8>,
        codes: ByColor<Buffer>,
    ) -> Table {
        Table {
            layout,
            metric,
            longest,
            storage: Storage::Plain(codes.map(Arc::new)),
        }
    }

    pub(crate) fn from_packed(packed: Packed) -> Table {
        let header = packed.header;
        Table {
            layout: Layout::of(header.material),
            metric: header.metric,
            longest: header.longest,
            storage: Storage::Packed(packed),
        }
    }

    /// Opens a table's file. Only its header and index are read now; each probe reads and checks one small frame.
    pub fn open(path: &Path) -> Result<Table, Error> {
        Packed::open(path).map(Table::from_packed)
    }

    /// The material, stronger side first.
    pub fn material(&self) -> Material {
        self.layout.material
    }

    /// What the table counts the plies to.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The plies of the longest win with `winner` to move, if it has any.
    pub fn longest_win(&self, winner: Color) -> Option<u32> {
        Some(self.longest[winner].into()).filter(|&plies| plies > 0)
    }

    /// The value of a position without castling or en passant rights. `None` if it is illegal or has other men.
    pub fn probe(&self, board: &Board, turn: Color) -> Result<Option<Value>, Error> {
        let material =
            Material::of(board).filter(|material| material.stronger_first() == self.material());
        material.map_or(Ok(None), |material| self.value_on(board, turn, material))
    }

    /// The value of a board whose `material` is this table's, in either colouring.
    #[inline]
    pub(crate) fn value_on(
        &self,
        board: &Board,
        turn: Color,
        material: Material,
    ) -> Result<Option<Value>, Error> {
        let swap = material != self.layout.material;
        let Some(cell) = self.layout.cell(&self.layout.squares_on(board, swap)) else {
            return Ok(None);
        };
        let code = match &self.storage {
            Storage::Plain(codes) => codes[turn ^ swap][cell],
            Storage::Packed(_) if can_take_king(board, turn) => return Ok(None),
            Storage::Packed(packed) => packed.code(&self.layout, turn ^ swap, cell)?,
        };
        Ok(self.layout.scale(self.metric, turn ^ swap).decode(code))
    }

    /// All the codes with one side to move, unpacked if need be.
    pub(crate) fn codes(&self, turn: Color, effort: &Effort) -> Result<Arc<Buffer>, Error> {
        match &self.storage {
            Storage::Plain(codes) => Ok(codes[turn].clone()),
            Storage::Packed(packed) => packed.unpack(&self.layout, turn, effort).map(Arc::new),
        }
    }

    /// The same table in plain memory.
    pub(crate) fn unpacked(&self, effort: &Effort) -> Result<Table, Error> {
        let codes = ByColor {
            white: self.codes(Color::White, effort)?,
            black: self.codes(Color::Black, effort)?,
        };
        Ok(Table {
            layout: self.layout.clone(),
            storage: Storage::Plain(codes),
            ..*self
        })
    }

    pub(crate) fn packed(&self) -> Option<&Packed> {
        match &self.storage {
            Storage::Plain(_) => None,
            Storage::Packed(packed) => Some(packed),
        }
    }

    /// The bytes of memory held.
    pub(crate) fn memory(&self) -> u64 {
        self.packed()
            .map_or(2 * self.layout.cells() as u64, Packed::memory)
    }
}
