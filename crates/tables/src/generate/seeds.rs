//! Finding the seeds that win or lose at each ply without reading the whole table again.
//!
//! Wins come due in falling order of their codes and losses in rising order. Each row of 64 cells remembers its next
//! code, and each block the next of its rows, so a ply reads only the rows that have a seed for it.

use fearless_simd::{Simd, prelude::*, u8x64};
use shakmaty::Bitboard;

use super::block::{Block, Codes, Words};
use crate::{Metric, Value, value::ILLEGAL};

/// The ply of a seed that never comes.
pub(super) const NEVER: u8 = u8::MAX;

/// The next code of each row of a block.
pub(super) type Upcoming = [u8; 64];

/// The order in which winning or losing seeds come due.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub metric: Metric,
    pub winning: bool,
}

impl Schedule {
    /// The first of 64 codes to come after `code`, wrapping around.
    #[inline(always)]
    fn next<S: Simd>(self, codes: u8x64<S>, code: u8) -> u8 {
        let reversal = if self.winning { u8::MAX } else { 0 };
        let first = (code ^ reversal).wrapping_add(1);
        ((codes ^ reversal) - first)
            .reduce_min()
            .wrapping_add(first)
            ^ reversal
    }

    /// The ply at which a block has its first seed after those of `code`.
    #[inline(always)]
    fn due<S: Simd>(self, upcoming: u8x64<S>, code: u8) -> u8 {
        match self.metric.decode(self.next(upcoming, code)) {
            Some(Value::Win(plies)) if self.winning => plies,
            Some(Value::Loss(plies)) if !self.winning => plies,
            _ => NEVER,
        }
    }

    /// Notes the first seed of each row, and returns the ply of the block's first.
    #[inline(always)]
    pub fn start<S: Simd>(self, simd: S, codes: &Codes, upcoming: &mut Upcoming) -> u8 {
        for (next, row) in upcoming.iter_mut().zip(codes.as_chunks().0) {
            *next = self.next(u8x64::load_array_ref(simd, row), ILLEGAL);
        }
        self.due(u8x64::load_array_ref(simd, upcoming), ILLEGAL)
    }

    /// The cells of a block that hold `code`, and the ply of its next seed after them.
    #[inline(always)]
    pub fn take<S: Simd>(
        self,
        simd: S,
        codes: &Codes,
        upcoming: &mut Upcoming,
        code: u8,
    ) -> (Block<S>, u8) {
        let (mut words, rows) = (Words::default(), codes.as_chunks().0);
        for row in Bitboard(
            u8x64::load_array_ref(simd, upcoming)
                .simd_eq(code)
                .to_bitmask(),
        ) {
            let cells = u8x64::load_array_ref(simd, &rows[row as usize]);
            words.as_flattened_mut()[row as usize] = cells.simd_eq(code).to_bitmask();
            upcoming[row as usize] = self.next(cells, code);
        }
        (
            Block::load(simd, &words),
            self.due(u8x64::load_array_ref(simd, upcoming), code),
        )
    }
}

/// The blocks of a slab, which has one or 64, that are due at this ply.
#[inline(always)]
pub(super) fn blocks_due<S: Simd>(simd: S, due: &[u8], ply: u8) -> Bitboard {
    Bitboard(match due.first_chunk() {
        Some(due) => u8x64::load_array_ref(simd, due).simd_eq(ply).to_bitmask(),
        None => u64::from(due[0] == ply),
    })
}
