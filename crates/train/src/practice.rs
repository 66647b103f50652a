//! The prover practises on seeds, and a sample of what it learns is kept.

use std::ops::Range;

use fastrand::Rng;
use keymove_prover::lessons::Lesson;
use keymove_prover::{MAX_MATE, Prover};

use crate::seeds::Seed;

/// The nodes for a search where a mate is known to exist, and where it is only hoped for.
const SURE_NODES: u64 = 100_000;
const HOPEFUL_NODES: u64 = 6_000;
/// The bounds for a search that is not told the length.
const LOOSE_MOVES: Range<u16> = 16..50;
/// The share of stated mates that are practised in a variant, for variety.
const VARIED_SHARE: f32 = 0.75;
/// Proofs are rare among the nodes searched, and teach the most.
const MATE_WEIGHT: f32 = 6.0;
/// Costly nodes are preferred by this power of their work.
const WORK_POWER: f32 = 0.3;

/// Large searches repeat themselves, so the lessons kept are these multiples of their square root.
const KEPT_AFTER_MATE: f32 = 16.0;
const KEPT_AFTER_FAILURE: f32 = 4.0;

pub struct Practice<'a> {
    pub prover: Prover,
    pub rng: &'a mut Rng,
    pub lessons: &'a mut Vec<Lesson>,
    /// Nodes spent so far.
    pub nodes: u64,
}

impl Practice<'_> {
    /// Practises on random seeds until `nodes` are spent, an equal share on each file.
    pub fn work_through(&mut self, files: &[Vec<Seed>], nodes: u64) {
        for file in files {
            let share_ends = self.nodes + nodes / files.len() as u64;
            while self.nodes < share_ends {
                let seed = file[self.rng.usize(..file.len())];
                self.work_on(&seed);
                self.nodes += 1;
            }
        }
    }

    /// Looks for a mate from a seed, at its stated length or a looser one, then for shorter ones.
    fn work_on(&mut self, seed: &Seed) {
        let is_varied = seed.stated.is_some() && self.rng.f32() < VARIED_SHARE;
        let Some(seed) = (if is_varied {
            seed.varied(self.rng)
        } else {
            Some(*seed)
        }) else {
            return;
        };
        let is_sure = seed.stated.is_some() && !is_varied;
        let moves = match seed.stated {
            Some(moves) if is_sure && self.rng.bool() => moves,
            Some(moves) if self.rng.bool() => moves.saturating_add(self.rng.u16(0..=moves.min(20))),
            _ => self.rng.u16(LOOSE_MOVES).max(seed.stated.unwrap_or(0)),
        };
        let mut plies = 2 * moves.min(MAX_MATE / 4) - u16::from(seed.attacker == seed.board.turn());
        let mut nodes = if is_sure { SURE_NODES } else { HOPEFUL_NODES };
        while let Some(found) = self.study(&seed, plies, nodes)
            && found > 6
            && !(is_sure && Some(found.div_ceil(2)) <= seed.stated)
        {
            plies = found - 2 * self.rng.u16(1..=(found / 6).max(1));
            nodes = nodes.max(2 * HOPEFUL_NODES);
        }
    }

    fn study(&mut self, seed: &Seed, plies: u16, nodes: u64) -> Option<u16> {
        let mut drawn = Vec::new();
        let study = self.prover.study(&seed.board, plies, nodes, &mut |lesson| {
            let weight =
                lesson.work.powf(WORK_POWER) * if lesson.is_mate { MATE_WEIGHT } else { 1.0 };
            drawn.push((-self.rng.f32().ln() / weight, lesson));
        });
        self.nodes += study.nodes;

        let kept = ((drawn.len() as f32).sqrt()
            * if study.mate.is_some() {
                KEPT_AFTER_MATE
            } else {
                KEPT_AFTER_FAILURE
            }) as usize;
        if kept < drawn.len() {
            drawn.select_nth_unstable_by(kept, |a, b| a.0.total_cmp(&b.0));
        }
        self.lessons
            .extend(drawn.into_iter().take(kept).map(|(_, lesson)| lesson));
        study.mate
    }
}
