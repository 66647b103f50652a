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

pub(crate) use self::{
    exits::{Exits, advance, ahead, promote},
    legality::clear_illegal,
};
use self::{planes::Planes, sweep::Sweep};
use crate::{Effort, Error, Material, Metric, buffer::Buffer, layout::Layout, table::Table};

/// The tables that a material converts into.
pub(crate) type Needs = FxHashMap<Material, Arc<Table>>;

/// Builds a table with the vector instructions of `level`.
pub(crate) fn generate(
    material: Material,
    metric: Metric,
    level: Level,
    needs: &Needs,
    effort: &Effort,
) -> Result<Table, Error> {
    let layout = Layout::of(material);
    let mut codes = ByColor {
        white: Buffer::zeroed(layout.cells())?,
        black: Buffer::zeroed(layout.cells())?,
    };
    for mover in Color::ALL {
        promote(&layout, metric, mover, &mut codes[mover], needs, effort)?;
    }
    let exits = Exits::new(&layout, metric, needs, effort)?;
    let spare_planes = Mutex::new(Vec::new());
    let spare_planes = || spare_planes.lock().unwrap_or_else(PoisonError::into_inner);
    let longer = |a: ByColor<u8>, b: ByColor<u8>| ByColor::new_with(|color| a[color].max(b[color]));
    let (mut longest, mut first_slice, size) = (ByColor::default(), 0, layout.slice_cells());
    for stage in layout
        .placements
        .stored
        .chunk_by(|a, b| a.steps_left == b.steps_left)
    {
        let (white_finished, white) = codes.white.split_at_mut(first_slice * size);
        let (black_finished, black) = codes.black.split_at_mut(first_slice * size);
        let finished = ByColor {
            white: &*white_finished,
            black: &*black_finished,
        };
        let slices = white
            .par_chunks_mut(size)
            .zip(black.par_chunks_mut(size))
            .take(stage.len())
            .enumerate();
        let solved = slices.map(|(number, (white, black))| {
            let spare = spare_planes().pop();
            let mut planes = spare.map_or_else(|| Planes::new(&layout), Ok)?;
            let sweep = Sweep {
                layout: &layout,
                metric,
                level,
                exits: &exits,
                effort,
                slice: first_slice + number,
            };
            let longest = sweep.solve(&mut planes, ByColor { white, black }, finished);
            spare_planes().push(planes);
            longest
        });
        longest = longer(
            longest,
            solved.try_reduce(ByColor::default, |a, b| Ok(longer(a, b)))?,
        );
        first_slice += stage.len();
    }
    Ok(Table::in_memory(layout.clone(), metric, longest, codes))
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
            let build = |level| generate(material, Metric::Mate, level, &needs, &effort).unwrap();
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
            let table = generate(material, metric, Level::new(), &needs, &effort).unwrap();
            check_values(&table, &needs, &effort).unwrap();
            let mut codes = ByColor::new_with(|turn| {
                let mut copy = Buffer::zeroed(table.layout.cells()).unwrap();
                copy.copy_from_slice(&table.codes(turn, &effort).unwrap());
                copy
            });
            *codes
                .white
                .iter_mut()
                .rfind(|code| **code > crate::value::DRAW)
                .unwrap() -= 1;
            let spoilt = Table::in_memory(table.layout.clone(), metric, table.longest, codes);
            assert!(matches!(
                check_values(&spoilt, &needs, &effort),
                Err(Error::Inconsistent { .. })
            ));
        }
    }
}
