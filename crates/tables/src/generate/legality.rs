//! Which cells are positions.

use fearless_simd::{Level, Simd, dispatch};
use shakmaty::{Bitboard, Color, attacks};

use super::{
    block::{Block, Words},
    moves::{Moves, Room, Set},
    region::Region,
};
use crate::layout::{Layout, king, square};

/// Finds the cells of a slab with the men on different squares and the side that has just moved not in check, and
/// zeroes the `codes` of all others.
#[inline(always)]
pub(super) fn keep_legal<S: Simd>(
    simd: S,
    layout: &Layout,
    turn: Color,
    number: usize,
    codes: &mut [u8],
    legal: &mut [Words],
) {
    let (squares, slabs) = (layout.slab_squares(number), layout.slice_slabs());
    let (slab, prey) = (Region::whole_slab(layout, squares), king(!turn));
    let mut king_taken = vec![Words::default(); layout.slab_blocks()];
    legal.fill(Words::default());
    for man in (0..layout.men.len()).filter(|&man| layout.men[man].color == turn) {
        if man < layout.first_pawn {
            if let Some(region) = slab.with_capture(man, prey) {
                region.mark(bytemuck::cast_slice_mut(&mut king_taken));
            }
            continue;
        }
        // Until it is overwritten below, `legal` holds the checks by pawns.
        for target in attacks::pawn_attacks(turn, square(squares[man])) {
            if let Some(region) = slab.with_man_on(prey, target as u8) {
                region.mark(bytemuck::cast_slice_mut(legal));
            }
        }
    }
    let (room, moves) = (
        Room::new(simd, layout, number / slabs, number % slabs),
        Moves::within_slab(layout, turn),
    );
    let targets = Set {
        blocks: &king_taken,
        filled: &[Bitboard::FULL],
    };
    for (block, (legal, codes)) in legal.iter_mut().zip(codes.as_chunks_mut().0).enumerate() {
        *legal = (room.distinct(simd, block) - Block::load(simd, legal)).words();
        moves.remove_reaching(simd, &room, targets, block, legal);
        Block::load(simd, legal).keep(simd, codes);
    }
}

/// Zeroes the cells of a slab that are no positions. Files do not keep them.
pub(crate) fn clear_illegal(layout: &Layout, turn: Color, slab: usize, codes: &mut [u8]) {
    let mut legal = vec![Words::default(); layout.slab_blocks()];
    dispatch!(Level::new(), simd => keep_legal(simd, layout, turn, slab, codes, &mut legal));
}
