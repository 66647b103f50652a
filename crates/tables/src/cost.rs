//! What a table costs in time, memory and disk, from its material alone.

use crate::{Material, layout::Layout};

/// Tables of up to this many men are held in plain memory, and larger ones packed.
const MAX_SMALL_MEN: usize = 4;

/// Nanoseconds for each cell, on one thread of a recent x86 processor, with some margin.
const GENERATE_SMALL_NANOS: f64 = 3.0;
const GENERATE_LARGE_NANOS: f64 = 5.0;
const PACK_SMALL_NANOS: f64 = 8.0;
const PACK_LARGE_NANOS: f64 = 3.0;
const UNPACK_NANOS: f64 = 2.0;

/// The bytes of a file for each cell, with some margin over the average.
const FILE_BYTES: f64 = 0.25;

/// The sets that the sweep keeps for a slice, at one bit a cell, and the most slices that are worth counting as
/// solved at once.
const SWEEP_PLANES: usize = 7;
const SLICES_AT_ONCE: usize = 4;

impl Material {
    pub(crate) fn is_small(self) -> bool {
        self.men() <= MAX_SMALL_MEN
    }

    /// The cells for both sides to move, which is also the bytes of the plain table.
    pub(crate) fn cells(self) -> u64 {
        2 * Layout::of(self.stronger_first()).cells() as u64
    }

    /// The seconds for one thread to build this table and every one that it needs, from nothing.
    pub fn build_seconds(self) -> f64 {
        self.family()
            .into_iter()
            .map(|material| material.own_seconds(!material.is_small()))
            .sum()
    }

    /// The seconds to build this table alone.
    pub(crate) fn own_seconds(self, packed: bool) -> f64 {
        let [generate, pack] = if self.is_small() {
            [GENERATE_SMALL_NANOS, PACK_SMALL_NANOS]
        } else {
            [GENERATE_LARGE_NANOS, PACK_LARGE_NANOS]
        };
        self.cells() as f64 * (generate + if packed { pack } else { 0.0 }) * 1e-9
    }

    pub(crate) fn unpack_seconds(self) -> f64 {
        self.cells() as f64 * UNPACK_NANOS * 1e-9
    }

    pub(crate) fn file_bytes(self) -> u64 {
        (self.cells() as f64 * FILE_BYTES) as u64
    }

    /// The bytes that building takes beside the small tables: the sweep's sets and, for a large table, its own cells
    /// with first one side of a table that it promotes into and then its packed form.
    pub(crate) fn working_bytes(self) -> u64 {
        let layout = Layout::of(self);
        let planes = (layout.slice_cells() / 8
            * SWEEP_PLANES
            * layout.placements.stored.len().min(SLICES_AT_ONCE)) as u64;
        let promoted = self
            .conversions()
            .into_iter()
            .filter(|next| !next.is_small())
            .map(|next| next.cells() / 2)
            .max();
        planes
            + if self.is_small() {
                0
            } else {
                self.cells() + promoted.unwrap_or(0).max(self.file_bytes())
            }
    }
}
