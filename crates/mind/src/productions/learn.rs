//! Learning rules from the moves that were played.
//!
//! Learning goes in rounds. In each, the rules guess at the move in a sample of positions, each
//! move with the odds of its rule. A rule is then split by the question that best tells the moves
//! played from the moves guessed, and its odds are corrected by the ratio of the two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::mem::take;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use rayon::prelude::*;

use super::facts::{FACTS, Feature, Features, MAX_VALUES, SQUARES, value_count};
use super::rules::{Draft, Merit, PRIORITY_UNIT, Question, Rules};
use super::sight::Sight;
use crate::corpus::{Sample, Score, Shown, Watch};
use crate::man::Grid;

/// The most rules in a net.
pub const MAX_RULES: usize = 200_000;

/// Guesses in each position.
const GUESSES: u32 = 4;
/// Each round multiplies the rules by this.
const GROWTH: usize = 3;
const POSITIONS_PER_RULE: usize = 45;
const POSITIONS_PER_ROUND: Range<usize> = 20_000..3_000_000;
/// Even a handful of games may have this many.
const FEW_RULES: usize = 8;
/// The moves of a round that would outweigh what was believed of a rule before.
const PRIOR_MOVES: f32 = 20.0;
/// Moves played or guessed on each side of a split.
const LEAST_CASES: u32 = 20;
/// The chi-squared that a split needs.
const LEAST_GAIN: f32 = 6.0;
/// There are so many questions on squares that the best of them is often just lucky.
const SQUARE_DISCOUNT: f32 = 0.45;
/// One rule in this many is split at a time, side by side.
const WAVE_DIVISOR: usize = 4;

/// A move that was played or guessed.
#[derive(Clone, Copy)]
struct Case {
    position: u32,
    played: u8,
    guessed: u8,
    features: Features,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    played: u32,
    guessed: u32,
}

impl Tally {
    fn add(&mut self, other: Tally) {
        self.played += other.played;
        self.guessed += other.guessed;
    }

    fn without(self, part: Tally) -> Tally {
        Tally {
            played: self.played - part.played,
            guessed: self.guessed - part.guessed,
        }
    }

    fn of(case: &Case) -> Tally {
        Tally {
            played: case.played.into(),
            guessed: case.guessed.into(),
        }
    }

    fn sum(cases: &[Case]) -> Tally {
        let mut total = Tally::default();
        cases.iter().for_each(|case| total.add(Tally::of(case)));
        total
    }

    /// Played moves for each one expected, drawn towards `prior` where there are few.
    fn ratio(self, prior: f32) -> f32 {
        let expected = self.guessed as f32 / GUESSES as f32;
        (self.played as f32 + PRIOR_MOVES * prior.sqrt()) / (expected + PRIOR_MOVES / prior.sqrt())
    }
}

/// The best way to split a leaf. The fields' order is the order of merit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Split {
    /// The bits of a positive float, which sort as it does.
    gain: u32,
    leaf: Reverse<usize>,
    question: Question,
}

/// What a round has found out about a leaf.
#[derive(Default)]
struct Leaf {
    cases: Vec<Case>,
    /// The factor by which its odds should change.
    correction: f32,
}

struct Student {
    tree: Draft,
    /// By node.
    odds: Vec<f32>,
}

impl Rules {
    /// Learns up to `wanted` rules: fewer if the games justify no more or the watch stops it.
    ///
    /// The result does not depend on the number of threads.
    pub fn learn(games: &[Score], wanted: usize, seed: u64, watch: &Watch) -> Rules {
        let mut student = Student {
            tree: Draft::default(),
            odds: vec![1.0],
        };
        let mut seeds = Rng::with_seed(seed);
        let supported = games.iter().map(Score::plies).sum::<usize>() / POSITIONS_PER_RULE;
        let wanted = wanted.min(supported.clamp(FEW_RULES, MAX_RULES));
        let shrink = |&goal: &usize| Some(goal.div_ceil(GROWTH));
        let goals = successors(Some(wanted), shrink).take_while(|&goal| goal > 1);
        let goals: Vec<_> = goals.collect();
        for goal in goals.into_iter().rev() {
            let positions = (goal * POSITIONS_PER_RULE)
                .clamp(POSITIONS_PER_ROUND.start, POSITIONS_PER_ROUND.end);
            let sample = Sample {
                plies: 0..usize::MAX,
                positions,
                seed: seeds.u64(..),
            };
            let (grids, leaves) = student.guess(games, &sample, watch);
            if watch.is_stopped() {
                break;
            }
            student.refine(&grids, leaves, goal);
            watch.rules.store(student.tree.leaves(), Relaxed);
        }
        student.into_rules()
    }
}

impl Student {
    fn guess(&self, games: &[Score], sample: &Sample, watch: &Watch) -> (Vec<Grid>, Vec<Leaf>) {
        let mut grids = Vec::new();
        let mut leaves: Vec<_> = self.odds.iter().map(|_| Leaf::default()).collect();
        sample.show(
            games,
            watch,
            |shown| self.cases(shown),
            |(grid, cases)| {
                let position = grids.len() as u32;
                grids.push(grid);
                for (leaf, case) in cases {
                    leaves[leaf].cases.push(Case { position, ..case });
                }
            },
        );
        (grids, leaves)
    }

    /// The move played and the moves guessed in one position, with their leaves.
    fn cases(&self, shown: Shown) -> Option<(Grid, Vec<(usize, Case)>)> {
        let played = shown.played?;
        let sight = Sight::new(shown.board);
        let leaves = self.tree.sort(&sight);
        // Evenly spaced guesses along the odds vary less than independent ones.
        let per_odds = GUESSES as f32 / leaves.iter().map(|&leaf| self.odds[leaf]).sum::<f32>();
        let (mut cases, mut along) = (Vec::with_capacity(GUESSES as usize + 1), shown.rng.f32());
        for (&(mv, features), leaf) in sight.moves.iter().zip(leaves) {
            let before = along as u8;
            along += self.odds[leaf] * per_odds;
            let (played, guessed) = (u8::from(mv == played), along as u8 - before);
            if played + guessed > 0 {
                cases.push((
                    leaf,
                    Case {
                        position: 0,
                        played,
                        guessed,
                        features,
                    },
                ));
            }
        }
        Some((sight.grid, cases))
    }

    fn refine(&mut self, grids: &[Grid], mut leaves: Vec<Leaf>, goal: usize) {
        let examine = |(index, leaf): (usize, &mut Leaf)| {
            leaf.correction = Tally::sum(&leaf.cases).ratio(1.0);
            best_split(index, &leaf.cases, grids)
        };
        let mut splits: BinaryHeap<_> = leaves
            .par_iter_mut()
            .enumerate()
            .filter_map(examine)
            .collect();
        while self.tree.leaves() < goal && !splits.is_empty() {
            let mut wave = Vec::new();
            for _ in 0..(goal - self.tree.leaves())
                .div_ceil(WAVE_DIVISOR)
                .min(splits.len().div_ceil(WAVE_DIVISOR))
            {
                if let Some(Split {
                    leaf: Reverse(leaf),
                    question,
                    ..
                }) = splits.pop()
                    && let Some(no) = self.tree.split(leaf, question)
                {
                    self.odds.extend([self.odds[leaf]; 2]);
                    wave.push((no, take(&mut leaves[leaf]), question));
                }
            }
            let divide = |(no, mut parent, question): (usize, Leaf, Question)| {
                let holds = |case: &mut Case| {
                    question.holds(&grids[case.position as usize], &case.features)
                };
                let yes = parent.cases.extract_if(.., holds).collect();
                parent.cases.shrink_to_fit();
                [(no, parent.cases), (no + 1, yes)].map(|(index, cases)| {
                    let correction = Tally::sum(&cases).ratio(parent.correction);
                    (best_split(index, &cases, grids), Leaf { cases, correction })
                })
            };
            let halves: Vec<_> = wave.into_par_iter().map(divide).collect();
            for (split, leaf) in halves.into_iter().flatten() {
                splits.extend(split);
                leaves.push(leaf);
            }
        }
        for (odds, leaf) in self.odds.iter_mut().zip(&leaves) {
            *odds *= leaf.correction;
        }
    }

    fn into_rules(self) -> Rules {
        let leaves = (0..self.tree.nodes()).filter(|&node| self.tree.is_leaf(node));
        let merit = |leaf: usize| Merit {
            leaf: leaf as u32,
            priority: (self.odds[leaf].log2() * PRIORITY_UNIT) as i16,
        };
        let mut list: Vec<_> = leaves.map(merit).collect();
        list.sort_by_key(|merit| Reverse(merit.priority));
        Rules::new(self.tree, list).expect("the list is the tree's leaves, sorted")
    }
}

/// The question on whose two sides the ratio of played to guessed moves differs most surely.
fn best_split(leaf: usize, cases: &[Case], grids: &[Grid]) -> Option<Split> {
    if cases.len() < 2 * LEAST_CASES as usize {
        return None;
    }
    let (mut tallies, mut total) = ([[Tally::default(); MAX_VALUES]; FACTS], Tally::default());
    for case in cases {
        let (grid, tally) = (&grids[case.position as usize], Tally::of(case));
        total.add(tally);
        for square in grid.occupied {
            tallies[square as usize][usize::from(grid.occupants[square as usize]) % MAX_VALUES]
                .add(tally);
        }
        for (by_value, value) in tallies[SQUARES..].iter_mut().zip(case.features) {
            by_value[usize::from(value) % MAX_VALUES].add(tally);
        }
    }
    let size = |tally: Tally| tally.played + tally.guessed;
    let rate = total.played as f32 / size(total) as f32;
    let mut best = (LEAST_GAIN, None);
    let mut consider = |fact: usize, values: u16, yes: Tally| {
        let (inside, outside) = (size(yes), size(total.without(yes)));
        if inside.min(outside) < LEAST_CASES {
            return;
        }
        // Pearson's chi-squared for the table of played and guessed against yes and no.
        let excess = yes.played as f32 - rate * inside as f32;
        let variance = rate * (1.0 - rate) * inside as f32 * outside as f32 / size(total) as f32;
        let gain = excess * excess / variance * if fact < SQUARES { SQUARE_DISCOUNT } else { 1.0 };
        if gain > best.0 {
            best = (
                gain,
                Some(Question {
                    fact: fact as u8,
                    values,
                }),
            );
        }
    };
    for (fact, by_value) in tallies.iter().enumerate() {
        let is_scale = Feature::of(fact).is_some_and(Feature::is_scale);
        let mut so_far = Tally::default();
        for (value, &tally) in by_value[..value_count(fact)].iter().enumerate() {
            so_far.add(tally);
            if !is_scale {
                consider(fact, 1 << value, tally);
            }
            if fact >= SQUARES {
                consider(fact, (2 << value) - 1, so_far);
            }
        }
        if fact < SQUARES {
            consider(fact, 1, total.without(so_far));
        }
    }
    Some(Split {
        gain: best.0.to_bits(),
        leaf: Reverse(leaf),
        question: best.1?,
    })
}
