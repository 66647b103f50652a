//! Building one table from those that it converts into.
//!
//! The generator keeps one bit for each position and moves whole sets of positions at once, with no move lists and
//! no counters. Slices are solved most advanced first, so every pawn move leads to a finished one.

mod block;
mod exits;
mod legality;
mod link;
mod moves;
mod planes;
mod region;
mod seeds;
mod sweep;

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Level;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shakmaty::{ByColor, Color};

use self::{exits::Finished, planes::Planes, sweep::Sweep};
pub(crate) use self::{
    exits::{Exits, advance, ahead, promote},
    legality::clear_illegal,
};
use crate::{
    Effort, Error, Material, Metric,
    buffer::Buffer,
    layout::{Layout, Placement},
    table::Table,
};

/// The tables that a material converts into.
pub(crate) type Needs = FxHashMap<Material, Arc<Table>>;

/// What one table is built from and with.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'a> {
    pub material: Material,
    pub metric: Metric,
    pub needs: &'a Needs,
    /// The vector instructions to use.
    pub level: Level,
    pub effort: &'a Effort<'a>,
}

/// The plies of each side's longest win.
type Longest = ByColor<u8>;

/// Slices that are solved together, in memory of their own.
struct Batch<'a> {
    first_slice: usize,
    placements: &'a [Placement],
    codes: ByColor<Buffer>,
}

impl<'a> Generator<'a> {
    pub fn new(material: Material, metric: Metric, needs: &'a Needs, effort: &'a Effort) -> Self {
        Generator {
            material,
            metric,
            needs,
            level: Level::new(),
            effort,
        }
    }

    /// Builds a small table in plain memory.
    pub fn plain(self) -> Result<Table, Error> {
        let (mut batches, longest) = self.run(|_, codes| Ok(codes))?;
        let codes = batches
            .pop()
            .filter(|_| batches.is_empty())
            .expect("a small table is one batch");
        Ok(Table::in_memory(
            Layout::of(self.material),
            self.metric,
            longest,
            codes,
        ))
    }

    /// Builds the table, and hands each batch to `finish` with its first cell. The system gives no memory to a batch
    /// before it is written to, so if `finish` lets go of it, a large table is never whole in memory.
    pub fn run<T: Send>(
        self,
        finish: impl Fn(usize, ByColor<Buffer>) -> Result<T, Error> + Sync,
    ) -> Result<(Vec<T>, Longest), Error> {
        let Generator {
            metric,
            needs,
            effort,
            ..
        } = self;
        let layout = &*Layout::of(self.material);
        let (mut batches, mut first_slice) = (Vec::new(), 0);
        for placements in layout.placements.stored.chunk_by(|a, b| a.batch == b.batch) {
            let side = || Buffer::zeroed(placements.len() * layout.slice_cells());
            batches.push(Batch {
                first_slice,
                placements,
                codes: ByColor {
                    white: side()?,
                    black: side()?,
                },
            });
            first_slice += placements.len();
        }
        for mover in Color::ALL {
            let slabs = batches
                .iter_mut()
                .flat_map(|batch| batch.codes[mover].chunks_mut(layout.slab_cells()));
            promote(layout, metric, mover, slabs, needs, effort)?;
        }
        let (exits, spare_planes) = (Exits::new(layout, metric, needs, effort)?, Mutex::default());
        let finished = batches.into_par_iter().with_max_len(1).map(|mut batch| {
            let longest = self.solve(layout, &exits, &mut batch, &spare_planes)?;
            Ok((
                finish(batch.first_slice * layout.slice_cells(), batch.codes)?,
                longest,
            ))
        });
        let (results, longest): (Vec<_>, Vec<_>) = finished.collect::<Result<_, Error>>()?;
        Ok((
            results,
            longest.into_iter().fold(Longest::default(), longer),
        ))
    }

    /// Solves a batch in stages, each of which has the slices whose pawns are equally far advanced.
    fn solve(
        self,
        layout: &Layout,
        exits: &Exits,
        batch: &mut Batch,
        spare_planes: &Mutex<Vec<Planes>>,
    ) -> Result<Longest, Error> {
        let Generator {
            metric,
            level,
            effort,
            ..
        } = self;
        let spare_planes = || spare_planes.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut longest, mut done, size) = (Longest::default(), 0, layout.slice_cells());
        let first_slice = batch.first_slice;
        for stage in batch
            .placements
            .chunk_by(|a, b| a.steps_left == b.steps_left)
        {
            let (white_done, white) = batch.codes.white.split_at_mut(done * size);
            let (black_done, black) = batch.codes.black.split_at_mut(done * size);
            let finished = ByColor {
                white: &*white_done,
                black: &*black_done,
            }
            .map(|codes| Finished {
                first_cell: first_slice * size,
                codes,
            });
            let slices = white
                .par_chunks_mut(size)
                .zip(black.par_chunks_mut(size))
                .take(stage.len())
                .enumerate();
            let solved = slices.map(|(number, (white, black))| {
                let spare = spare_planes().pop();
                let mut planes = spare.map_or_else(|| Planes::new(layout), Ok)?;
                let sweep = Sweep {
                    layout,
                    metric,
                    level,
                    exits,
                    effort,
                    slice: first_slice + done + number,
                };
                let longest = sweep.solve(&mut planes, ByColor { white, black }, finished);
                spare_planes().push(planes);
                longest
            });
            longest = longer(
                longest,
                solved.try_reduce(Longest::default, |a, b| Ok(longer(a, b)))?,
            );
            done += stage.len();
        }
        Ok(longest)
    }
}

fn longer(a: Longest, b: Longest) -> Longest {
    ByColor::new_with(|color| a[color].max(b[color]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DEFAULT_MEMORY, Tables, verify::check_values};

    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels
    }

    #[test]
    fn every_vector_level_gives_the_same_tables() {
        let (tables, effort) = (Tables::new(None, DEFAULT_MEMORY), Effort::threads(1));
        for name in ["KQvK", "KPvK", "KQvKR", "KBNvK", "KRvKP"] {
            let material = name.parse().unwrap();
            let needs = tables.needs(material, Metric::Mate, &effort).unwrap();
            let build = |level| {
                Generator {
                    level,
                    ..Generator::new(material, Metric::Mate, &needs, &effort)
                }
                .plain()
                .unwrap()
            };
            let built: Vec<_> = levels().into_iter().map(build).collect();
            for (table, turn) in built[1..]
                .iter()
                .flat_map(|table| Color::ALL.map(|turn| (table, turn)))
            {
                assert!(
                    table.codes(turn, &effort).unwrap()[..]
                        == built[0].codes(turn, &effort).unwrap()[..],
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn the_forward_check_passes_a_table_and_finds_one_wrong_value() {
        let (tables, effort) = (Tables::new(None, DEFAULT_MEMORY), Effort::threads(1));
        let material = "KPvK".parse().unwrap();
        for metric in [Metric::Mate, Metric::Zeroing] {
            let needs = tables.needs(material, metric, &effort).unwrap();
            let table = Generator::new(material, metric, &needs, &effort)
                .plain()
                .unwrap();
            check_values(&table, &needs, &effort).unwrap();
            let mut codes = ByColor::new_with(|turn| {
                let mut copy = Buffer::zeroed(table.layout.cells()).unwrap();
                copy.copy_from_slice(&table.codes(turn, &effort).unwrap());
                copy
            });
            *codes
                .white
                .iter_mut()
                .rfind(|code| **code > crate::scale::MIDDLE)
                .unwrap() -= 1;
            let spoilt = Table::in_memory(table.layout.clone(), metric, table.longest, codes);
            assert!(matches!(
                check_values(&spoilt, &needs, &effort),
                Err(Error::Inconsistent { .. })
            ));
        }
    }
}
