//! The sets of cells that a sweep works on.

use rayon::prelude::*;
use shakmaty::{Bitboard, ByColor};

use super::{
    block::Words,
    moves::Set,
    seeds::{NEVER, Upcoming},
};
use crate::{
    Error,
    buffer::Buffer,
    layout::{BLOCK_CELLS, Layout},
};

/// The blocks in one task for a thread: under a millisecond of work.
pub(super) const TASK_BLOCKS: usize = 512;

/// A set of the cells of a slice, and for each block the next ply at which a seed touches it.
pub(super) struct Plane {
    blocks: Buffer,
    pub filled: Vec<Bitboard>,
    due: Vec<u8>,
    upcoming: Vec<Upcoming>,
}

/// The part of a [`Plane`] that one task may change.
pub(super) struct Part<'a> {
    pub blocks: &'a mut [Words],
    pub filled: &'a mut [Bitboard],
    pub due: &'a mut [u8],
    pub upcoming: &'a mut [Upcoming],
}

impl Plane {
    fn new(layout: &Layout) -> Result<Plane, Error> {
        let (cells, slabs) = (layout.slice_cells(), layout.slice_slabs());
        Ok(Plane {
            blocks: Buffer::zeroed(cells / 8)?,
            filled: vec![Bitboard::EMPTY; slabs],
            due: vec![NEVER; cells / BLOCK_CELLS],
            upcoming: vec![[0; 64]; cells / BLOCK_CELLS],
        })
    }

    pub fn set(&self) -> Set<'_> {
        Set {
            blocks: bytemuck::cast_slice(&self.blocks),
            filled: &self.filled,
        }
    }

    pub fn parts(&mut self, layout: &Layout) -> impl IndexedParallelIterator<Item = Part<'_>> {
        let blocks = bytemuck::cast_slice_mut(&mut self.blocks).par_chunks_mut(TASK_BLOCKS);
        let filled = self
            .filled
            .par_chunks_mut(TASK_BLOCKS / layout.slab_blocks());
        let seeds = self
            .due
            .par_chunks_mut(TASK_BLOCKS)
            .zip(self.upcoming.par_chunks_mut(TASK_BLOCKS));
        blocks
            .zip(filled)
            .zip(seeds)
            .map(|((blocks, filled), (due, upcoming))| Part {
                blocks,
                filled,
                due,
                upcoming,
            })
    }

    pub fn next_due(&self) -> u8 {
        self.due.iter().copied().min().unwrap_or(NEVER)
    }
}

/// The working memory for one slice.
pub(super) struct Planes {
    /// The positions and capture cells that the side to move has not been shown to win.
    pub safe: ByColor<Plane>,
    /// The positions that the side to move has not been shown to lose, and from which no seed keeps it.
    pub open: ByColor<Plane>,
    /// The cells lost at the latest even and odd ply.
    pub lost: [Plane; 2],
    /// The cells won at the latest ply. Only which blocks they fill is kept up; the blocks hold its seeds.
    pub won: Plane,
}

impl Planes {
    pub fn new(layout: &Layout) -> Result<Planes, Error> {
        let plane = || Plane::new(layout);
        let both = || {
            Ok::<_, Error>(ByColor {
                white: plane()?,
                black: plane()?,
            })
        };
        Ok(Planes {
            safe: both()?,
            open: both()?,
            lost: [plane()?, plane()?],
            won: plane()?,
        })
    }
}
