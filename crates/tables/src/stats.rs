//! Counting what a table holds.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use shakmaty::{Board, ByColor, Color};

use crate::{
    Effort, Error, Material, Metric, Tables, Value,
    layout::{Layout, Squares, Symmetry},
    scale::ILLEGAL,
};

/// The contents of a mate table. Counts are over the full board, with identical men counted once and no en passant
/// rights.
#[derive(Clone, Debug)]
pub struct Stats {
    /// For each side to move, the number of positions of each value.
    pub histogram: ByColor<BTreeMap<Value, u64>>,
    /// For each side to move, the positions of its longest win, one of each set of mirror images.
    pub longest: ByColor<Vec<Board>>,
    /// The positions in which each side would rather the other were to move, one of each set of mirror images.
    pub zugzwangs: Vec<Zugzwang>,
}

/// A mutual zugzwang.
#[derive(Clone, Debug)]
pub struct Zugzwang {
    /// The men.
    pub board: Board,
    /// The value for each side if it is to move.
    pub values: ByColor<Value>,
    /// The number of its mirror images, itself included.
    pub images: u64,
}

/// What one share of a table adds.
struct Tally {
    counts: ByColor<[u64; 256]>,
    longest: ByColor<Vec<usize>>,
    zugzwangs: Vec<usize>,
}

/// Some tables have millions of longest wins, all trivial. This many are kept.
const MAX_LONGEST: usize = 1000;

impl Tables {
    /// Counts the mate table of `material`, with the colours as given. The table is built if it is missing.
    pub fn stats(&self, material: Material, effort: &Effort) -> Result<Stats, Error> {
        let table = self.mending(|| {
            let table = self.table(material, Metric::Mate, effort)?;
            self.make_room(material, material.cells().saturating_sub(table.memory()))?;
            effort.run(|| table.unpacked(effort))
        })?;
        let layout = &*table.layout;
        let codes = ByColor {
            white: table.codes(Color::White, effort)?,
            black: table.codes(Color::Black, effort)?,
        };
        let scales = ByColor::new_with(|turn| layout.scale(Metric::Mate, turn));
        let longest =
            ByColor::new_with(|turn| scales[turn].encode(Value::Win(table.longest[turn])));
        let slabs = codes
            .white
            .par_chunks(layout.slab_cells())
            .zip(codes.black.par_chunks(layout.slab_cells()))
            .enumerate();
        let tally = effort.run(|| {
            let shares = slabs.try_fold(Tally::new, |mut tally, (slab, (white, black))| {
                effort.check()?;
                tally.add_slab(layout, slab, ByColor { white, black }, longest);
                Ok(tally)
            });
            shares.try_reduce(Tally::new, |a, b| Ok(a.merged(b)))
        })?;

        let swap = material != layout.material;
        let board = |squares: &Squares| {
            if swap {
                layout.board(squares).into_mirrored()
            } else {
                layout.board(squares)
            }
        };
        let classes = |cells: &[usize]| {
            cells
                .iter()
                .map(|&cell| images(layout, layout.squares_of_cell(cell)))
                .collect::<BTreeSet<_>>()
        };
        let value = |turn: Color, squares| {
            layout
                .cell(squares)
                .and_then(|cell| scales[turn ^ swap].decode(codes[turn ^ swap][cell]))
                .unwrap_or(Value::Draw)
        };
        let orderings = orderings_of_twins(layout);
        Ok(Stats {
            histogram: ByColor::new_with(|turn| {
                let counted = (0..=u8::MAX)
                    .zip(tally.counts[turn ^ swap])
                    .filter(|&(_, count)| count > 0);
                counted
                    .filter_map(|(code, count)| {
                        Some((scales[turn ^ swap].decode(code)?, count / orderings))
                    })
                    .collect()
            }),
            longest: ByColor::new_with(|turn| {
                classes(&tally.longest[turn ^ swap])
                    .iter()
                    .map(|class| board(&class[0]))
                    .collect()
            }),
            zugzwangs: classes(&tally.zugzwangs)
                .iter()
                .map(|class| Zugzwang {
                    board: board(&class[0]),
                    values: ByColor::new_with(|turn| value(turn, &class[0])),
                    images: class.len() as u64,
                })
                .collect(),
        })
    }
}

impl Tally {
    fn new() -> Tally {
        Tally {
            counts: ByColor::new_with(|_| [0; 256]),
            longest: ByColor::default(),
            zugzwangs: Vec::new(),
        }
    }

    fn add_slab(
        &mut self,
        layout: &Layout,
        slab: usize,
        codes: ByColor<&[u8]>,
        longest: ByColor<Option<u8>>,
    ) {
        let (first, weight) = (slab * layout.slab_cells(), layout.slab_weight(slab));
        for turn in Color::ALL {
            // Runs of one code would otherwise wait on a single counter.
            let mut counts = [[0_u32; 256]; 4];
            for codes in codes[turn].as_chunks::<4>().0 {
                counts
                    .iter_mut()
                    .zip(codes)
                    .for_each(|(counts, &code)| counts[usize::from(code)] += 1);
            }
            for counts in &counts {
                self.counts[turn]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, &count)| *sum += u64::from(count) * weight);
            }
            if let Some(code) = longest[turn].filter(|code| codes[turn].contains(code)) {
                let cells = (first..)
                    .zip(codes[turn])
                    .filter(|&(_, &it)| it == code)
                    .map(|(cell, _)| cell);
                let room = MAX_LONGEST - self.longest[turn].len();
                self.longest[turn].extend(cells.take(room));
            }
        }
        let draws = ByColor::new_with(|turn| layout.scale(Metric::Mate, turn).draw);
        let mutual = |(&white, &black): (&u8, &u8)| {
            let neither_wins =
                (white.min(black) != ILLEGAL) & (white <= draws.white) & (black <= draws.black);
            neither_wins & ((white < draws.white) | (black < draws.black))
        };
        let pairs = codes.white.iter().zip(codes.black);
        if pairs.clone().fold(false, |any, pair| any | mutual(pair)) {
            self.zugzwangs.extend(
                (first..)
                    .zip(pairs)
                    .filter(|&(_, pair)| mutual(pair))
                    .map(|(cell, _)| cell),
            );
        }
    }

    fn merged(mut self, other: Tally) -> Tally {
        for turn in Color::ALL {
            self.counts[turn]
                .iter_mut()
                .zip(other.counts[turn])
                .for_each(|(sum, count)| *sum += count);
            self.longest[turn].extend(&other.longest[turn]);
            self.longest[turn].truncate(MAX_LONGEST);
        }
        self.zugzwangs.extend(other.zugzwangs);
        self
    }
}

/// The different mirror images of a position, in order.
fn images(layout: &Layout, squares: Squares) -> Vec<Squares> {
    let image = |symmetry: Symmetry| {
        layout.squares_on(
            &layout.board(&squares.map(|square| symmetry.apply(square))),
            false,
        )
    };
    Symmetry::all(!layout.pawns().is_empty())
        .map(image)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// How many cells hold each position because identical pieces can change places.
fn orderings_of_twins(layout: &Layout) -> u64 {
    let pieces = &layout.men[2..layout.first_pawn];
    (0..pieces.len())
        .map(|place| {
            pieces[..=place]
                .iter()
                .filter(|&&it| it == pieces[place])
                .count() as u64
        })
        .product()
}
