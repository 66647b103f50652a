//! Solving one slice, ply by ply.
//!
//! Before the sweep, a cell's code is the value of its best move out of the slice: its *seed*. The sweep runs once
//! with each side as the attacker, and alternates two steps on sets of cells:
//!
//! - The attacker wins where a move leads to a loss found one ply earlier, or where the seed wins now.
//! - The defender loses where no move leads to a cell that is still safe, once the seed has lost too.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use shakmaty::{Bitboard, ByColor, Color};

use super::{
    block::{Block, Codes},
    exits::{Exits, Finished},
    legality::keep_legal,
    moves::{Moves, Room, Set},
    planes::{Part, Plane, Planes, TASK_BLOCKS},
    seeds::{Schedule, blocks_due},
};
use crate::{Effort, Error, Metric, Value, layout::Layout, scale::Scale};

/// What all the work on one slice shares.
pub(super) struct Sweep<'a> {
    pub layout: &'a Layout,
    pub metric: Metric,
    pub level: Level,
    pub exits: &'a Exits<'a>,
    pub effort: &'a Effort<'a>,
    pub slice: usize,
}

/// One step of the sweep.
#[derive(Clone, Copy)]
struct Step<'a> {
    turn: Color,
    /// What the step proves of the side to move.
    value: Value,
    code: u8,
    /// The other side's lost cells when looking for wins, and its safe cells when looking for losses.
    targets: Set<'a>,
    /// The blocks of the other side that changed one ply earlier.
    changed: &'a [Bitboard],
}

impl Sweep<'_> {
    /// Completes `codes`, which hold the values of promotions, given the `finished` slices before them. Returns the
    /// plies of each side's longest win.
    pub fn solve(
        &self,
        planes: &mut Planes,
        mut codes: ByColor<&mut [u8]>,
        finished: ByColor<Finished>,
    ) -> Result<ByColor<u8>, Error> {
        for turn in Color::ALL {
            let parts = (
                planes.safe[turn].parts(self.layout),
                planes.open[turn].parts(self.layout),
            );
            self.for_each_task(codes[turn], parts, |first_slab, codes, safe, open| {
                dispatch!(self.level, simd => self.seed(simd, turn, first_slab, codes, finished[!turn], [safe, open]));
                false
            })?;
        }
        let mut longest = ByColor::default();
        for attacker in Color::ALL {
            longest[attacker] = self.attack(attacker, planes, &mut codes)?;
        }
        for turn in Color::ALL {
            let parts = (
                planes.safe[turn].parts(self.layout),
                planes.open[turn].parts(self.layout),
            );
            self.for_each_task(codes[turn], parts, |first_slab, codes, safe, open| {
                dispatch!(self.level, simd => self.finish(simd, turn, first_slab, codes, safe, open));
                false
            })?;
        }
        Ok(longest)
    }

    /// Runs `task` on each share of the slice, given by its first slab, and says whether any returned true.
    fn for_each_task<'p, P: IndexedParallelIterator<Item = Part<'p>>>(
        &self,
        codes: &mut [u8],
        parts: (P, P),
        task: impl Fn(usize, &mut [Codes], Part, Part) -> bool + Sync,
    ) -> Result<bool, Error> {
        let shares = codes
            .as_chunks_mut()
            .0
            .par_chunks_mut(TASK_BLOCKS)
            .zip(parts.0.zip(parts.1))
            .enumerate();
        shares
            .map(|(number, (codes, (first, second)))| {
                self.effort.check()?;
                Ok(task(
                    number * TASK_BLOCKS / self.layout.slab_blocks(),
                    codes,
                    first,
                    second,
                ))
            })
            .try_reduce(|| false, |a, b| Ok(a || b))
    }

    /// Finds all the wins of one side, and returns the plies of the longest.
    fn attack(
        &self,
        attacker: Color,
        planes: &mut Planes,
        codes: &mut ByColor<&mut [u8]>,
    ) -> Result<u8, Error> {
        let Planes {
            safe,
            open,
            lost,
            won,
        } = planes;
        let (safe, open) = (&mut safe[attacker], &mut open[!attacker]);
        let idle = |plane: &Plane| plane.filled.iter().all(|blocks| blocks.is_empty());
        lost.iter_mut()
            .for_each(|plane| plane.filled.fill(Bitboard::EMPTY));
        won.filled.fill(Bitboard::FULL);
        let (mut ply, mut longest) = (0, 0);
        while ply <= self.scale(attacker).last_ply() {
            let [even, odd] = lost;
            let (lost_now, lost_before) = if ply % 2 == 0 {
                (even, odd)
            } else {
                (odd, even)
            };
            if let Some(code) = self.scale(!attacker).encode(Value::Loss(ply)) {
                let step = Step {
                    turn: !attacker,
                    value: Value::Loss(ply),
                    code,
                    targets: safe.set(),
                    changed: &won.filled,
                };
                self.run(step, codes[!attacker], open, lost_now)?;
            }
            won.filled.fill(Bitboard::EMPTY);
            if let Some(code) = self.scale(attacker).encode(Value::Win(ply)) {
                let step = Step {
                    turn: attacker,
                    value: Value::Win(ply),
                    code,
                    targets: lost_before.set(),
                    changed: &lost_before.filled,
                };
                if self.run(step, codes[attacker], safe, won)? {
                    longest = ply;
                }
            }
            lost_before.filled.fill(Bitboard::EMPTY);
            ply = if idle(lost_now) && idle(won) {
                safe.next_due().min(open.next_due()).max(ply + 1)
            } else {
                ply + 1
            };
        }
        Ok(longest)
    }

    fn run(
        &self,
        step: Step,
        codes: &mut [u8],
        undecided: &mut Plane,
        decided: &mut Plane,
    ) -> Result<bool, Error> {
        let parts = (undecided.parts(self.layout), decided.parts(self.layout));
        self.for_each_task(codes, parts, |first_slab, codes, undecided, decided| {
            dispatch!(self.level, simd => self.step(simd, step, first_slab, codes, undecided, decided))
        })
    }

    fn scale(&self, turn: Color) -> Scale {
        self.layout.scale(self.metric, turn)
    }

    fn schedule(&self, turn: Color, winning: bool) -> Schedule {
        Schedule {
            scale: self.scale(turn),
            winning,
        }
    }

    /// Writes the seeds and capture cells, and starts the safe and open sets.
    #[inline(always)]
    fn seed<S: Simd>(
        &self,
        simd: S,
        turn: Color,
        first_slab: usize,
        codes: &mut [Codes],
        finished: Finished,
        [safe, open]: [Part; 2],
    ) {
        let blocks = self.layout.slab_blocks();
        safe.filled.fill(Bitboard::FULL);
        open.filled.fill(Bitboard::FULL);
        for (slab, codes) in codes.chunks_mut(blocks).enumerate() {
            let number = self.slice * self.layout.slice_slabs() + first_slab + slab;
            let (squares, first) = (self.layout.slab_squares(number), slab * blocks);
            self.exits
                .add_pawn_moves(turn, squares, codes.as_flattened_mut(), finished);
            keep_legal(
                simd,
                self.layout,
                turn,
                number,
                codes.as_flattened_mut(),
                &mut open.blocks[first..first + blocks],
            );
            self.exits
                .fill_capture_cells(turn, squares, codes.as_flattened_mut());
            for (block, codes) in (first..).zip(codes) {
                let legal = Block::load(simd, &open.blocks[block]);
                let seeded = Block::nonzero(simd, codes);
                safe.blocks[block] = (legal | seeded).words();
                open.blocks[block] = (legal - seeded).words();
                safe.due[block] =
                    self.schedule(turn, true)
                        .start(simd, codes, &mut safe.upcoming[block]);
                open.due[block] =
                    self.schedule(turn, false)
                        .start(simd, codes, &mut open.upcoming[block]);
            }
        }
    }

    /// Moves the cells that `step` decides from `undecided` to `decided`, and says whether any was a position.
    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        step: Step,
        first_slab: usize,
        codes: &mut [Codes],
        mut undecided: Part,
        decided: Part,
    ) -> bool {
        let (winning, ply) = match step.value {
            Value::Win(ply) => (true, ply),
            value => (false, value.plies().unwrap_or(0) as u8),
        };
        let (blocks, own_moves) = (
            self.layout.slab_blocks(),
            Moves::within_slab(self.layout, step.turn),
        );
        let schedule = self.schedule(step.turn, winning);
        schedule.take(simd, codes, &mut undecided, ply, step.code, decided.blocks);
        let mut progress = false;
        for slab in 0..undecided.filled.len() {
            let first = slab * blocks;
            let moves = own_moves.in_slice(self.layout, step.turn, first_slab + slab);
            let touched = moves.blocks_reaching(step.changed)
                & undecided.filled[slab]
                & Bitboard(u64::MAX >> (64 - blocks));
            let seeded = blocks_due(simd, &undecided.due[first..first + blocks], ply);
            decided.filled[slab] = Bitboard::EMPTY;
            if (touched | seeded).is_empty() {
                continue;
            }
            let room = Room::new(simd, self.layout, self.slice, first_slab + slab);
            for place in touched | seeded {
                let (block, distinct) =
                    (first + place as usize, room.distinct(simd, place as usize));
                let mut seeds = Block::empty(simd);
                if seeded.contains(place) {
                    seeds = Block::load(simd, &decided.blocks[block]);
                    undecided.due[block] =
                        schedule.due(simd, &undecided.upcoming[block], step.code);
                }
                let before = Block::load(simd, &undecided.blocks[block]);
                let candidates = if winning {
                    (before & distinct) - seeds
                } else {
                    before | (seeds & distinct)
                };
                let mut stuck = candidates.words();
                if !winning || touched.contains(place) {
                    moves.remove_reaching(simd, &room, step.targets, place as usize, &mut stuck);
                }
                let stuck = Block::load(simd, &stuck);
                let (mut found, seeds, after) = if winning {
                    (
                        candidates - stuck,
                        seeds,
                        before - (candidates - stuck) - seeds,
                    )
                } else {
                    (stuck, seeds - distinct, candidates - stuck)
                };
                if step.value == Value::Loss(0) {
                    // Without a move and not in check: the same cell is a position with the other side to move.
                    let stalemates = found
                        & Block::load(simd, &step.targets.blocks[first_slab * blocks + block]);
                    stalemates.paint(simd, &mut codes[block], schedule.scale.draw);
                    found = found - stalemates;
                }
                undecided.blocks[block] = after.words();
                undecided.filled[slab].set(place, !after.is_empty());
                if !(found | seeds).is_empty() {
                    found.paint(simd, &mut codes[block], step.code);
                    decided.filled[slab].add(place);
                    if winning {
                        progress = progress || !((found | seeds) & distinct).is_empty();
                    } else {
                        decided.blocks[block] = (found | seeds).words();
                    }
                }
            }
        }
        progress
    }

    /// Calls what is neither won nor lost a draw, and empties the capture cells.
    #[inline(always)]
    fn finish<S: Simd>(
        &self,
        simd: S,
        turn: Color,
        first_slab: usize,
        codes: &mut [Codes],
        safe: Part,
        open: Part,
    ) {
        let blocks = self.layout.slab_blocks();
        for (slab, codes) in codes.chunks_mut(blocks).enumerate() {
            let room = Room::new(simd, self.layout, self.slice, first_slab + slab);
            for (place, codes) in codes.iter_mut().enumerate() {
                let block = slab * blocks + place;
                room.distinct(simd, place).keep(simd, codes);
                (Block::load(simd, &safe.blocks[block]) & Block::load(simd, &open.blocks[block]))
                    .paint(simd, codes, self.scale(turn).draw);
            }
        }
    }
}
