//! Finding the seeds that win or lose at each ply without reading the whole table again.
//!
//! Wins come due in falling order of their codes and losses in rising order. Each row of 64 cells remembers its next
//! code, and each block the next of its rows, so a ply reads only the rows that have a seed for it.

use fearless_simd::{Simd, prelude::*, u8x64};
use shakmaty::Bitboard;

use super::{
    block::{Codes, Words},
    planes::Part,
};
use crate::{
    Value,
    scale::{ILLEGAL, Scale},
};

/// The ply of a seed that never comes.
pub(super) const NEVER: u8 = u8::MAX;

/// The next code of each row of a block.
pub(super) type Upcoming = [u8; 64];

/// The order in which winning or losing seeds come due.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub scale: Scale,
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
    pub fn due<S: Simd>(self, simd: S, upcoming: &Upcoming, code: u8) -> u8 {
        match self
            .scale
            .decode(self.next(u8x64::load_array_ref(simd, upcoming), code))
        {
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
        self.due(simd, upcoming, ILLEGAL)
    }

    /// Puts into `found` the cells that hold `code`, for each block that is due at `ply`, and moves their rows on.
    ///
    /// Listing the rows first leaves a loop without branches, in which many cache misses overlap.
    #[inline(always)]
    pub fn take<S: Simd>(
        self,
        simd: S,
        codes: &[Codes],
        seeded: &mut Part,
        ply: u8,
        code: u8,
        found: &mut [Words],
    ) {
        let mut rows = Vec::new();
        for (block, _) in seeded
            .due
            .iter()
            .enumerate()
            .filter(|&(_, &due)| due == ply)
        {
            let due = Bitboard(
                u8x64::load_array_ref(simd, &seeded.upcoming[block])
                    .simd_eq(code)
                    .to_bitmask(),
            );
            rows.reserve(64);
            rows.extend(
                due.into_iter()
                    .map(|row| (block * 64 + row as usize) as u32),
            );
            found[block] = Words::default();
        }
        let (codes, upcoming) = (
            codes.as_flattened().as_chunks().0,
            seeded.upcoming.as_flattened_mut(),
        );
        let found = found.as_flattened_mut().as_flattened_mut();
        for row in rows.into_iter().map(|row| row as usize) {
            let cells = u8x64::load_array_ref(simd, &codes[row]);
            found[row] = cells.simd_eq(code).to_bitmask();
            upcoming[row] = self.next(cells, code);
        }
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
