//! Where each position of a material lies in its table.
//!
//! A table has one array of cells for each side to move. An array is cut into *slices*, one for each placement of
//! the pawns, and a slice into *slabs*. A slab has two or three *axes* of 64 squares, one for each man that moves
//! within it. With two or more pieces, those are the axes and there is a slab for each pair of kings; otherwise the
//! kings are axes too, and a slice is one slab. The 64 by 64 cells of the first two axes are a *block*.

mod kings;
mod pawns;
mod symmetry;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

pub(crate) use self::{
    kings::{Image, KingPairs},
    pawns::{Placement, Placements},
    symmetry::Symmetry,
};
use crate::{MAX_MEN, Material, Metric, scale::Scale};

pub(crate) const BLOCK_CELLS: usize = 64 * 64;

/// The square of each man, in the order of [`Layout::men`].
pub(crate) type Squares = [u8; MAX_MEN];

#[inline(always)]
pub(crate) fn square(index: u8) -> Square {
    Square::new(u32::from(index & 63))
}

/// The place of a king among the men.
#[inline(always)]
pub(crate) fn king(color: Color) -> usize {
    color.fold_wb(0, 1)
}

/// The distance between the cells of neighbouring squares along an axis.
#[inline(always)]
pub(crate) fn stride(axis: usize) -> usize {
    1 << (6 * axis)
}

pub(crate) struct Layout {
    pub material: Material,
    /// White's king, Black's king, the pieces in the order of their axes, then White's and Black's pawns.
    pub men: Vec<Piece>,
    /// The man on each axis.
    pub axes: Vec<usize>,
    pub first_pawn: usize,
    /// The pairs of kings, unless the kings are axes.
    pub kings: Option<&'static KingPairs>,
    pub placements: Placements,
}

static LAYOUTS: LazyLock<Mutex<FxHashMap<Material, Arc<Layout>>>> = LazyLock::new(Mutex::default);

impl Layout {
    pub fn of(material: Material) -> Arc<Layout> {
        let mut layouts = LAYOUTS.lock().unwrap_or_else(PoisonError::into_inner);
        layouts
            .entry(material)
            .or_insert_with(|| Arc::new(Layout::new(material)))
            .clone()
    }

    fn new(material: Material) -> Layout {
        let (pawns, mut pieces): (Vec<_>, Vec<_>) = material
            .pieces()
            .partition(|piece| piece.role == Role::Pawn);
        pieces.sort_by_key(|&piece| axis_order(material, piece));
        let first_pawn = 2 + pieces.len();
        let kings = (pieces.len() >= 2).then(|| KingPairs::get(!pawns.is_empty()));
        let king_axes = [king(Color::Black), king(Color::White)]
            .into_iter()
            .filter(|_| kings.is_none());
        // With a piece on an axis, a slice is a whole number of a file's frames.
        let batched = !material.is_small() && !pieces.is_empty();
        Layout {
            material,
            axes: (2..first_pawn).chain(king_axes).collect(),
            first_pawn,
            kings,
            placements: Placements::new(
                &pawns.iter().map(|pawn| pawn.color).collect::<Vec<_>>(),
                batched,
            ),
            men: [Color::White.king(), Color::Black.king()]
                .into_iter()
                .chain(pieces)
                .chain(pawns)
                .collect(),
        }
    }

    #[inline]
    pub fn scale(&self, metric: Metric, turn: Color) -> Scale {
        Scale::new(self.material, metric, turn)
    }

    #[inline]
    pub fn slab_cells(&self) -> usize {
        stride(self.axes.len())
    }

    #[inline]
    pub fn slab_blocks(&self) -> usize {
        self.slab_cells() / BLOCK_CELLS
    }

    #[inline]
    pub fn slice_slabs(&self) -> usize {
        self.kings.map_or(1, |kings| kings.squares.len())
    }

    pub fn slice_cells(&self) -> usize {
        self.slice_slabs() * self.slab_cells()
    }

    /// The cells for one side to move.
    pub fn cells(&self) -> usize {
        self.placements.stored.len() * self.slice_cells()
    }

    #[inline]
    pub fn axis_of(&self, man: usize) -> Option<usize> {
        self.axes.iter().position(|&on_axis| on_axis == man)
    }

    /// The places of the pawns among the men.
    #[inline]
    pub fn pawns(&self) -> std::ops::Range<usize> {
        self.first_pawn..self.men.len()
    }

    /// The squares of the men that stand still in a slab, which is numbered through the whole table.
    #[inline]
    pub fn slab_squares(&self, slab: usize) -> Squares {
        let mut squares = [0; MAX_MEN];
        if let Some(kings) = self.kings {
            squares[..2].copy_from_slice(&kings.squares[slab % kings.squares.len()]);
        }
        let placement = &self.placements.stored[slab / self.slice_slabs()];
        for (pawn, &square) in self.pawns().zip(&placement.squares) {
            squares[pawn] = square;
        }
        squares
    }

    /// The squares taken by the men that stand still in a slab of a slice, or `None` if a king shares a pawn's.
    #[inline]
    pub fn standing(&self, slice: usize, slab: usize) -> Option<Bitboard> {
        let pawns = self.placements.stored[slice].taken;
        let kings = self.kings.map_or(Bitboard::EMPTY, |kings| {
            let [white, black] = kings.squares[slab];
            Bitboard::from(square(white)).with(square(black))
        });
        pawns.is_disjoint(kings).then_some(pawns | kings)
    }

    /// How many slabs of the full board a stored slab stands for.
    pub fn slab_weight(&self, slab: usize) -> u64 {
        let kings = self
            .kings
            .map_or(1, |kings| kings.weights[slab % kings.squares.len()]);
        u64::from(kings * self.placements.stored[slab / self.slice_slabs()].weight)
    }

    /// The first cell of the slab that holds a position, and the symmetry that carries the position into it.
    #[inline]
    pub fn locate(&self, squares: &Squares) -> Option<(usize, Symmetry)> {
        let pawns = self.placements.image(&squares[self.pawns()])?;
        let (mut slab, mut symmetry) = (pawns.number as usize, pawns.symmetry);
        if let Some(pairs) = self.kings {
            let kings = pairs.image([symmetry.apply(squares[0]), symmetry.apply(squares[1])])?;
            slab = slab * pairs.squares.len() + kings.number as usize;
            // Either the pawns or the kings choose the symmetry, and the others leave the identity.
            symmetry = symmetry.max(kings.symmetry);
        }
        Some((slab * self.slab_cells(), symmetry))
    }

    /// The place of a position within its slab.
    #[inline]
    pub fn offset(&self, squares: &Squares, symmetry: Symmetry) -> usize {
        self.axes.iter().rev().fold(0, |offset, &man| {
            offset * 64 + usize::from(symmetry.apply(squares[man]))
        })
    }

    #[inline]
    pub fn cell(&self, squares: &Squares) -> Option<usize> {
        let (slab, symmetry) = self.locate(squares)?;
        Some(slab + self.offset(squares, symmetry))
    }

    /// `squares` with the men on the axes placed as in a cell.
    #[inline]
    pub fn place(&self, mut squares: Squares, cell: usize) -> Squares {
        for (axis, &man) in self.axes.iter().enumerate() {
            squares[man] = (cell / stride(axis) % 64) as u8;
        }
        squares
    }

    pub fn squares_of_cell(&self, cell: usize) -> Squares {
        self.place(self.slab_squares(cell / self.slab_cells()), cell)
    }

    /// The squares of the men on a board of this material or, if `swap`, of the material with colours exchanged.
    #[inline]
    pub fn squares_on(&self, board: &Board, swap: bool) -> Squares {
        let mut squares = [0; MAX_MEN];
        let mut left = board.occupied();
        for (slot, man) in squares.iter_mut().zip(&self.men) {
            let found = (board.by_piece(man.role.of(man.color ^ swap)) & left)
                .0
                .trailing_zeros() as u8;
            left.discard(square(found));
            *slot = if swap { found ^ 56 } else { found };
        }
        squares
    }

    pub fn board(&self, squares: &Squares) -> Board {
        let mut board = Board::empty();
        for (&man, &index) in self.men.iter().zip(squares) {
            board.set_piece_at(square(index), man);
        }
        board
    }
}

/// Sorts the pieces onto axes. Identical men end up side by side.
fn axis_order(material: Material, piece: Piece) -> impl Ord {
    let twins = material.pieces().filter(|&other| other == piece).count();
    (twins, piece.role, piece.color.is_white())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored files depend on the order of cells, so a change here needs a new format version.
    #[test]
    fn the_order_of_cells_is_that_of_format_1() {
        let mut order = crc32fast::Hasher::new();
        for material in Material::up_to(MAX_MEN).unwrap() {
            let layout = Layout::of(material);
            order.update(&(layout.cells() as u64).to_le_bytes());
            for cell in (0..layout.cells()).step_by(layout.cells() / 97) {
                let squares = layout.squares_of_cell(cell);
                assert_eq!(layout.cell(&squares), Some(cell), "{material}");
                order.update(layout.board(&squares).to_string().as_bytes());
            }
        }
        assert_eq!(order.finalize(), 1_344_503_444);
    }
}
