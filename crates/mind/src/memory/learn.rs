//! Growing the net by exposure to games.
//!
//! Learning goes in rounds. In each, the net glances at a sample of positions just as it does in a
//! recall test, and every fixation comes to rest at some node. Where the same further man was next
//! to a node's image in the most games, that node gets a test for him, and so on down the list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use rayon::prelude::*;
use shakmaty::Bitboard;

use super::{Address, Chunks, MAX_CHUNK_MEN, Span};
use crate::corpus::{Sample, Score, Shown, Watch};
use crate::man::{Grid, Man, surroundings};

/// The most chunks in a net.
pub const MAX_CHUNKS: usize = 1_000_000;
/// The most tests, of which a chunk has one or two as a rule.
pub(crate) const MAX_TESTS: usize = 4 * MAX_CHUNKS;

/// A configuration is familiar only if it recurs in this many games.
const LEAST_GAMES: u32 = 2;
/// The games hold no more once a round adds only one chunk to this many.
const EXHAUSTED_DIVISOR: usize = 100;
const FIRST_ROUND_CHUNKS: usize = 32;
const GROWTH_PERCENT: usize = 40;
const POSITIONS_PER_CHUNK: usize = 10;
const POSITIONS_PER_ROUND: Range<usize> = 30_000..2_000_000;

/// What the net is shown while it learns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schooling {
    /// The half-moves of each game whose positions are shown.
    pub plies: Range<usize>,
    /// The most king's steps from each man of a chunk to the nearest of those before him.
    pub reach: u32,
    /// The seed of the samples.
    pub seed: u64,
}

impl Default for Schooling {
    /// Moves 11 to 30, like the diagrams of the chess books from which Simon took his patterns.
    fn default() -> Schooling {
        Schooling {
            plies: 20..60,
            reach: 1,
            seed: 0,
        }
    }
}

/// One fixation of a round.
#[derive(Clone, Copy)]
struct Sighting {
    game: u32,
    position: u32,
    /// The men that no earlier chunk of that glance held.
    free: Bitboard,
}

/// The best test that a node could get. The fields' order is the order of merit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Bud {
    games: u32,
    address: Reverse<Address>,
    man: Man,
}

struct Round {
    reach: u32,
    grids: Vec<Grid>,
    /// By the node at which they came to rest, in the order of the games.
    sightings: Vec<Vec<Sighting>>,
}

impl Chunks {
    /// Grows a net of `wanted` chunks, or fewer if the games hold no more or the watch stops it.
    ///
    /// The net does not depend on the number of threads, and is the [first](Chunks::first) part of
    /// any larger one grown from the same games.
    pub fn learn(games: &[Score], wanted: usize, schooling: &Schooling, watch: &Watch) -> Chunks {
        let (mut net, mut seeds) = (Chunks::default(), Rng::with_seed(schooling.seed));
        let wanted = wanted.min(MAX_CHUNKS);
        let mut goal = FIRST_ROUND_CHUNKS;
        while net.len() < wanted && !watch.is_stopped() {
            let sample = Sample {
                plies: schooling.plies.clone(),
                positions: (goal * POSITIONS_PER_CHUNK)
                    .clamp(POSITIONS_PER_ROUND.start, POSITIONS_PER_ROUND.end),
                seed: seeds.u64(..),
            };
            let known = net.len();
            Round::watch(&net, games, &sample, schooling.reach, watch)
                .grow(&mut net, goal.min(wanted));
            watch.chunks.store(net.len(), Relaxed);
            if net.len() <= known + known / EXHAUSTED_DIVISOR {
                break;
            }
            goal = (goal + goal * GROWTH_PERCENT / 100).min(MAX_CHUNKS);
        }
        net
    }
}

impl Round {
    fn watch(net: &Chunks, games: &[Score], sample: &Sample, reach: u32, watch: &Watch) -> Round {
        let (mut grids, mut sightings) = (Vec::new(), vec![Vec::new(); Man::COUNT + net.len()]);
        let glance = |shown: Shown| {
            let board = shown.board.placement();
            let (grid, mut seen) = (Grid::new(&board), Vec::with_capacity(8));
            net.scan(&board, &grid, Span::default(), |held, free| {
                seen.push((held.address, free))
            });
            Some((shown.game, grid, seen))
        };
        sample.show(games, watch, glance, |(game, grid, seen)| {
            let position = grids.len() as u32;
            grids.push(grid);
            for (address, free) in seen {
                sightings[address.0 as usize].push(Sighting {
                    game,
                    position,
                    free,
                });
            }
        });
        Round {
            reach,
            grids,
            sightings,
        }
    }

    fn grow(mut self, net: &mut Chunks, goal: usize) {
        let nodes = (0..self.sightings.len() as u32).into_par_iter();
        let mut buds: BinaryHeap<Bud> = nodes
            .filter_map(|node| self.bud(net, Address(node)))
            .collect();
        while net.len() < goal
            && net.history().len() < MAX_TESTS
            && let Some(Bud {
                address: Reverse(address),
                man,
                ..
            }) = buds.pop()
        {
            let Some(larger) = net.discriminate(address, man) else {
                continue;
            };
            let passes = |seen: &mut Sighting| {
                seen.free.contains(man.square()) && self.grids[seen.position as usize].has(man)
            };
            let passed = self.sightings[address.0 as usize]
                .extract_if(.., passes)
                .collect();
            buds.extend(self.bud(net, address));
            // Fixations that now reach an older node are met there in the next round.
            if larger.0 as usize == self.sightings.len() {
                self.sightings.push(passed);
                buds.extend(self.bud(net, larger));
            }
        }
    }

    /// The man who was near a node's image in the most games.
    fn bud(&self, net: &Chunks, address: Address) -> Option<Bud> {
        let sightings = &self.sightings[address.0 as usize];
        if net.image(address).len() == MAX_CHUNK_MEN || sightings.len() < LEAST_GAMES as usize {
            return None;
        }
        let image = net.squares(address);
        let near = surroundings(image, self.reach) & !image;
        let (mut games, mut last_game) = ([0; Man::COUNT], [u32::MAX; Man::COUNT]);
        let mut best = (0, None);
        for seen in sightings {
            let grid = &self.grids[seen.position as usize];
            for man in (near & seen.free)
                .into_iter()
                .map(|square| grid.man(square))
            {
                let index = man.index();
                games[index] += u32::from(last_game[index] != seen.game);
                last_game[index] = seen.game;
                if games[index] > best.0 {
                    best = (games[index], Some(man));
                }
            }
        }
        let (games, man) = (best.0, best.1?);
        (games >= LEAST_GAMES).then_some(Bud {
            games,
            address: Reverse(address),
            man,
        })
    }
}
