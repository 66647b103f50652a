//! Sets of the 4,096 cells of a block, in vector registers.
//!
//! The man on the first axis picks the bit of a word, and the man on the second picks the word: its rank is the
//! vector and its file the lane. Plain loops keep everything inlined into the dispatched caller.
#![allow(clippy::needless_range_loop)]

use fearless_simd::{Simd, mask8x64, mask64x8, prelude::*, u8x64, u64x8};
use shakmaty::{Bitboard, Role};

use crate::layout::{BLOCK_CELLS, Symmetry};

/// A set of cells as it is stored.
pub(super) type Words = [[u64; 8]; 8];

/// The codes of a block.
pub(super) type Codes = [u8; BLOCK_CELLS];

const NOT_A: u64 = !0x0101_0101_0101_0101;
const NOT_H: u64 = !0x8080_8080_8080_8080;
const NOT_AB: u64 = NOT_A & (NOT_A << 1);
const NOT_GH: u64 = NOT_H & (NOT_H >> 1);

#[repr(align(64))]
struct Aligned([Words; 65]);

/// For each square, the cells where neither man stands on it; and last, those where the two do not meet.
static CLEAR: Aligned = {
    let mut sets = [[[0; 8]; 8]; 65];
    let mut entry = 0;
    while entry < 65 * 64 {
        let (square, word) = (entry / 64, entry % 64);
        let avoided = if square == 64 { word } else { square };
        sets[square][word / 8][word % 8] = if word == square { 0 } else { !(1 << avoided) };
        entry += 1;
    }
    Aligned(sets)
};

#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>([u64x8<S>; 8]);

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<S: Simd> std::ops::$name for Block<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for rank in 0..8 {
                    let ($a, $b) = (self.0[rank], other.0[rank]);
                    self.0[rank] = $result;
                }
                self
            }
        }
    };
}
operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);

impl<S: Simd> Block<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Block([u64x8::splat(simd, 0); 8])
    }

    #[inline(always)]
    pub fn load(simd: S, words: &Words) -> Self {
        let mut block = Self::empty(simd);
        for rank in 0..8 {
            block.0[rank] = u64x8::load_array_ref(simd, &words[rank]);
        }
        block
    }

    #[inline(always)]
    pub fn words(self) -> Words {
        let mut words = [[0; 8]; 8];
        for rank in 0..8 {
            words[rank] = self.0[rank].to_array();
        }
        words
    }

    /// The cells where neither man stands on `square`.
    #[inline(always)]
    pub fn clear_of(simd: S, square: usize) -> Self {
        Self::load(simd, &CLEAR.0[square])
    }

    /// The cells where the two men stand on different squares, none of them in `taken`.
    #[inline(always)]
    pub fn apart(simd: S, taken: Bitboard) -> Self {
        let mut block = Self::clear_of(simd, 64);
        for rank in 0..8 {
            let free = mask64x8::from_bitmask(simd, !taken.0 >> (8 * rank));
            block.0[rank] = free.select(block.0[rank] & !taken.0, u64x8::splat(simd, 0));
        }
        block
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = self.0[0];
        for rank in 1..8 {
            any |= self.0[rank];
        }
        any.simd_eq(0).all_true()
    }

    /// Writes `code` to the cells of this set.
    #[inline(always)]
    pub fn paint(self, simd: S, codes: &mut Codes, code: u8) {
        let mut filled = 0;
        for rank in 0..8 {
            filled |= self.0[rank].simd_ne(0).to_bitmask() << (8 * rank);
        }
        let (words, rows) = (self.words(), codes.as_chunks_mut::<64>().0);
        for word in Bitboard(filled) {
            let (cells, row) = (
                words.as_flattened()[word as usize],
                &mut rows[word as usize],
            );
            let old = u8x64::load_array_ref(simd, row);
            mask8x64::from_bitmask(simd, cells)
                .select(u8x64::splat(simd, code), old)
                .store_array(row);
        }
    }

    /// Zeroes the codes of all cells outside this set.
    #[inline(always)]
    pub fn keep(self, simd: S, codes: &mut Codes) {
        for (&cells, row) in self
            .words()
            .as_flattened()
            .iter()
            .zip(codes.as_chunks_mut::<64>().0)
        {
            let old = u8x64::load_array_ref(simd, row);
            mask8x64::from_bitmask(simd, cells)
                .select(old, u8x64::splat(simd, 0))
                .store_array(row);
        }
    }

    /// The cells whose codes are not zero.
    #[inline(always)]
    pub fn nonzero(simd: S, codes: &Codes) -> Self {
        let mut words = Words::default();
        for (cells, row) in words.as_flattened_mut().iter_mut().zip(codes.as_chunks().0) {
            *cells = u8x64::load_array_ref(simd, row).simd_ne(0).to_bitmask();
        }
        Self::load(simd, &words)
    }

    /// The cells whose images under `symmetry` are in this set.
    #[inline(always)]
    pub fn preimage(mut self, symmetry: Symmetry) -> Self {
        if symmetry.transposes() {
            for _ in 0..3 {
                let old = self.0;
                for rank in 0..4 {
                    (self.0[2 * rank], self.0[2 * rank + 1]) = old[rank].interleave(old[rank + 4]);
                }
            }
            for rank in 0..8 {
                let word = swap_bits(self.0[rank], 0x0000_0000_f0f0_f0f0, 28);
                self.0[rank] = swap_bits(
                    swap_bits(word, 0x0000_cccc_0000_cccc, 14),
                    0x00aa_00aa_00aa_00aa,
                    7,
                );
            }
        }
        if symmetry.mirrors_ranks() {
            let old = self.0;
            for rank in 0..8 {
                self.0[rank] = old[7 - rank].swap_bytes();
            }
        }
        if symmetry.mirrors_files() {
            for rank in 0..8 {
                self.0[rank] = self.0[rank].reverse().reverse_bits().swap_bytes();
            }
        }
        self
    }

    /// The cells from which a `role` on the first axis can move into this set, passing only through `free` cells.
    #[inline(always)]
    pub fn first_axis_moves(mut self, simd: S, role: Role, free: Self) -> Self {
        for rank in 0..8 {
            let (set, free) = (self.0[rank], free.0[rank]);
            let aside = ((set << 1) & NOT_A) | ((set >> 1) & NOT_H);
            let mut moves = u64x8::splat(simd, 0);
            if role == Role::King {
                moves = aside | ((aside | set) << 8) | ((aside | set) >> 8);
            } else if role == Role::Knight {
                let far = ((set << 2) & NOT_AB) | ((set >> 2) & NOT_GH);
                moves = (aside << 16) | (aside >> 16) | (far << 8) | (far >> 8);
            }
            if matches!(role, Role::Rook | Role::Queen) {
                moves |= slide::<S, 8>(set, free) | slide::<S, -8>(set, free);
                moves |= slide::<S, 1>(set, free & NOT_A) | slide::<S, -1>(set, free & NOT_H);
            }
            if matches!(role, Role::Bishop | Role::Queen) {
                moves |= slide::<S, 9>(set, free & NOT_A) | slide::<S, -9>(set, free & NOT_H);
                moves |= slide::<S, -7>(set, free & NOT_A) | slide::<S, 7>(set, free & NOT_H);
            }
            self.0[rank] = moves;
        }
        self
    }

    /// The same for a `role` on the second axis.
    #[inline(always)]
    pub fn second_axis_moves(self, simd: S, role: Role, free: Self) -> Self {
        let mut moves = Self::empty(simd);
        let zero = moves.0[0];
        if matches!(role, Role::King | Role::Knight) {
            for rank in 0..8 {
                let set = self.0[rank];
                let aside = east(set, zero, 1) | west(set, zero, 1);
                let [level, one_away, two_away] = match role {
                    Role::King => [aside, aside | set, zero],
                    _ => [zero, east(set, zero, 2) | west(set, zero, 2), aside],
                };
                moves.0[rank] |= level;
                moves.add_at_distance(rank, 1, one_away);
                moves.add_at_distance(rank, 2, two_away);
            }
        }
        if matches!(role, Role::Rook | Role::Queen) {
            let (mut up, mut down) = (zero, zero);
            for step in 1..8 {
                up = (up | self.0[step - 1]) & free.0[step];
                down = (down | self.0[8 - step]) & free.0[7 - step];
                moves.0[step] |= up;
                moves.0[7 - step] |= down;
            }
            for rank in 0..8 {
                moves.0[rank] |= slide_across(self.0[rank], free.0[rank], zero);
            }
        }
        if matches!(role, Role::Bishop | Role::Queen) {
            let (mut up, mut down) = ([zero; 2], [zero; 2]);
            for step in 1..8 {
                up = step_diagonally(up, self.0[step - 1], free.0[step], zero);
                down = step_diagonally(down, self.0[8 - step], free.0[7 - step], zero);
                moves.0[step] |= up[0] | up[1];
                moves.0[7 - step] |= down[0] | down[1];
            }
        }
        moves
    }

    #[inline(always)]
    fn add_at_distance(&mut self, rank: usize, distance: usize, set: u64x8<S>) {
        if rank >= distance {
            self.0[rank - distance] |= set;
        }
        if rank + distance < 8 {
            self.0[rank + distance] |= set;
        }
    }
}

/// Exchanges the bits of `mask` with those `distance` above them.
#[inline(always)]
fn swap_bits<S: Simd>(word: u64x8<S>, mask: u64, distance: u32) -> u64x8<S> {
    let differing = (word ^ (word >> distance)) & mask;
    word ^ differing ^ (differing << distance)
}

#[inline(always)]
fn shift<S: Simd>(set: u64x8<S>, step: i32) -> u64x8<S> {
    if step > 0 {
        set << step.unsigned_abs()
    } else {
        set >> step.unsigned_abs()
    }
}

/// The free squares in line from `set` in one direction, by doubling the distance covered.
#[inline(always)]
fn slide<S: Simd, const STEP: i32>(set: u64x8<S>, free: u64x8<S>) -> u64x8<S> {
    let two_free = free & shift(free, STEP);
    let four_free = two_free & shift(two_free, 2 * STEP);
    let mut reached = shift(set, STEP) & free;
    reached |= shift(reached, STEP) & free;
    reached |= shift(reached, 2 * STEP) & two_free;
    reached | (shift(reached, 4 * STEP) & four_free)
}

#[inline(always)]
fn east<S: Simd>(set: u64x8<S>, zero: u64x8<S>, files: usize) -> u64x8<S> {
    match files {
        1 => zero.slide::<7>(set),
        2 => zero.slide::<6>(set),
        _ => zero.slide::<4>(set),
    }
}

#[inline(always)]
fn west<S: Simd>(set: u64x8<S>, zero: u64x8<S>, files: usize) -> u64x8<S> {
    match files {
        1 => set.slide::<1>(zero),
        2 => set.slide::<2>(zero),
        _ => set.slide::<4>(zero),
    }
}

/// Like [`slide`], both ways along the lanes.
#[inline(always)]
fn slide_across<S: Simd>(set: u64x8<S>, free: u64x8<S>, zero: u64x8<S>) -> u64x8<S> {
    let (mut eastward, mut westward) = (east(set, zero, 1) & free, west(set, zero, 1) & free);
    let (mut east_free, mut west_free) = (free, free);
    for doubling in 0..3 {
        let files = 1 << doubling;
        eastward |= east(eastward, zero, files) & east_free;
        westward |= west(westward, zero, files) & west_free;
        east_free &= east(east_free, zero, files);
        west_free &= west(west_free, zero, files);
    }
    eastward | westward
}

/// Carries the eastward and westward diagonals on to the next rank.
#[inline(always)]
fn step_diagonally<S: Simd>(
    rays: [u64x8<S>; 2],
    set: u64x8<S>,
    free: u64x8<S>,
    zero: u64x8<S>,
) -> [u64x8<S>; 2] {
    [
        east(rays[0] | set, zero, 1) & free,
        west(rays[1] | set, zero, 1) & free,
    ]
}
