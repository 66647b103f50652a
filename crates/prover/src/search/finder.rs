//! Depth-first proof-number search, with the guide's estimates in place of counts.
//!
//! A node's proof number is the work that its proof is expected to need, raised by the doubt that
//! there is one. It is the least of the attacker's moves' numbers and the sum of the defender's.
//! The attacker follows the least until it outgrows the next; the defender tests first whichever
//! defence looks likeliest to hold. No disproof numbers are kept: refuting is the refuter's job.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::Move;

use super::{SHALLOW_PLIES, Searcher, without_moves};
use crate::guide::{Choices, ODDS, WORK};
use crate::node::{Finding, Node, Outcome, key_for};
use crate::t;

/// Proof numbers stop here, so that sums and limits above them stay finite.
const HOPELESS: f32 = 1e30;

/// A move that is still undecided.
#[derive(Clone, Copy)]
pub struct Edge {
    pub mv: Move,
    /// The proof number.
    pub number: f32,
    /// For a defence, how soon to try it.
    pub urgency: f32,
    pub work: f32,
}

/// Two to a power, within 6%, and the same on every machine.
#[inline(always)]
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * (1 << 23) as f32) as i32 as u32)
}

/// The inverse of [`exp2`].
#[inline(always)]
fn log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn find_from_root<S: Simd>(&mut self, simd: S, node: &Node) -> Finding {
        let mut limit = 0.0;
        loop {
            let finding = self.find(simd, node, limit);
            match finding.outcome {
                Outcome::Open(number) if !self.is_stopped => limit = number * t(0),
                _ => return finding,
            }
        }
    }

    /// Searches until the node is decided or its proof number reaches `limit`.
    #[simd]
    fn find<S: Simd>(&mut self, simd: S, node: &Node, limit: f32) -> Finding {
        let recall = self.recall(node);
        if let Some(finding) = recall.finding
            && !matches!(finding.outcome, Outcome::Open(number) if number < limit)
        {
            return finding;
        }
        if node.plies <= SHALLOW_PLIES {
            return self.settle(simd, node);
        }
        // A repetition cannot help on this path, but may on another: it is put off, not refuted.
        if limit * t(1) < HOPELESS && self.repeats(node) {
            return Finding::direct(Outcome::Open(limit * t(1)), None);
        }

        let (nodes_before, first_edge) = (self.nodes, self.scratch.edges.len());
        self.count_node();
        self.scratch.path.push(node.key());
        let (outcome, mv) = if !node.is_attack() {
            self.defend(simd, node, limit)
        } else if !recall.is_exact
            && let Some(mate) = node.board.mate_in_one_with(simd)
        {
            (Outcome::Proved { plies: 1 }, Some(mate))
        } else {
            self.attack(simd, node, limit)
        };
        self.scratch.path.pop();
        self.scratch.edges.truncate(first_edge);

        let earlier_work = recall
            .finding
            .filter(|_| recall.is_exact)
            .map_or(0.0, |finding| finding.work);
        let work = earlier_work + (self.nodes - nodes_before) as f32;
        self.store(
            node,
            Finding {
                work,
                ..Finding::direct(outcome, mv)
            },
        )
    }

    #[inline(always)]
    fn repeats(&self, node: &Node) -> bool {
        let reversible = usize::from(node.board.clock());
        self.scratch
            .path
            .iter()
            .rev()
            .take(reversible)
            .any(|&key| key == node.key())
    }

    /// Pushes an edge for each choice, with its odds as urgency and its work as number, both as
    /// logarithms. Returns whether a defence was left out for allowing mate in one.
    #[inline(always)]
    fn push_scored<S: Simd>(&mut self, simd: S, node: &Node) -> bool {
        let mut choices = Choices::default();
        choices.list(simd, node);
        let edges = &mut self.scratch.edges;
        self.shared.guide.score(
            simd,
            node,
            &choices,
            #[inline(always)]
            |mv, scores| {
                edges.push(Edge {
                    mv,
                    number: scores[WORK],
                    urgency: scores[ODDS],
                    work: 0.0,
                })
            },
        );
        choices.has_losers
    }

    #[inline(always)]
    fn attack<S: Simd>(&mut self, simd: S, node: &Node, limit: f32) -> (Outcome, Option<Move>) {
        let first_edge = self.scratch.edges.len();
        self.push_scored(simd, node);
        let edges = &mut self.scratch.edges[first_edge..];
        let odds: f32 = edges.iter().map(|edge| exp2(edge.urgency)).sum();
        let best_odds = edges
            .iter()
            .fold(f32::MIN, |best, edge| best.max(edge.urgency));
        let doubt = t(2) * log2(1.0 + 1.0 / odds);
        for edge in edges {
            edge.number = exp2(t(4) * edge.number + doubt + t(3) * (best_odds - edge.urgency));
            if edge.number < limit * t(10) {
                let child = node.child(edge.mv);
                match self
                    .shared
                    .table
                    .recall(&child)
                    .finding
                    .map(|finding| finding.outcome)
                {
                    Some(Outcome::Proved { plies }) => {
                        return (Outcome::Proved { plies: plies + 1 }, Some(edge.mv));
                    }
                    Some(Outcome::Open(number)) => edge.number = number,
                    _ => {}
                }
            }
        }

        let mut all_forever = true;
        loop {
            let edges = &self.scratch.edges[first_edge..];
            let (mut best, mut least, mut second) = (0, f32::MAX, f32::MAX);
            for (index, edge) in edges.iter().enumerate() {
                second = second.min(edge.number.max(least));
                if edge.number < least {
                    (best, least) = (index, edge.number);
                }
            }
            let Some(&Edge { mv, .. }) = edges.get(best) else {
                return (
                    Outcome::Refuted {
                        forever: all_forever,
                    },
                    None,
                );
            };
            if least >= limit || self.is_stopped {
                return (Outcome::Open(least), Some(mv));
            }
            match self
                .find(simd, &node.child(mv), limit.min(second * t(0)))
                .outcome
            {
                Outcome::Proved { plies } => {
                    return (Outcome::Proved { plies: plies + 1 }, Some(mv));
                }
                Outcome::Refuted { forever } => {
                    all_forever &= forever;
                    self.scratch.edges.swap_remove(first_edge + best);
                }
                Outcome::Open(number) => self.scratch.edges[first_edge + best].number = number,
            }
        }
    }

    #[inline(always)]
    fn defend<S: Simd>(&mut self, simd: S, node: &Node, limit: f32) -> (Outcome, Option<Move>) {
        let first_edge = self.scratch.edges.len();
        let has_losers = self.push_scored(simd, node);
        if self.scratch.edges.len() == first_edge && !has_losers {
            return (without_moves(node), None);
        }
        for edge in &self.scratch.edges[first_edge..] {
            self.shared.table.prefetch(key_for(
                node.board.likely_key_after(edge.mv),
                node.plies - 1,
            ));
        }
        let mut longest = u16::from(has_losers);
        for index in (first_edge..self.scratch.edges.len()).rev() {
            let mut edge = self.scratch.edges[index];
            let odds = edge.urgency;
            edge.number = exp2(t(4) * edge.number + t(5) * log2(1.0 + exp2(odds)) + t(11));
            edge.urgency = t(6) * odds - t(7) * log2(edge.number);
            if let Some(finding) = self.recall(&node.child(edge.mv)).finding {
                match finding.outcome {
                    Outcome::Proved { plies } => {
                        longest = longest.max(plies);
                        self.scratch.edges.swap_remove(index);
                        continue;
                    }
                    Outcome::Refuted { .. } => return (finding.outcome, Some(edge.mv)),
                    Outcome::Open(number) => (edge.number, edge.work) = (number, finding.work),
                }
            }
            self.scratch.edges[index] = edge;
        }

        loop {
            let edges = &self.scratch.edges[first_edge..];
            let (mut best, mut most, mut total) = (0, f32::MIN, 0.0);
            for (index, edge) in edges.iter().enumerate() {
                total += edge.number;
                let urgency = edge.urgency + log2(edge.number) - t(8) * log2(edge.work + t(12));
                if urgency > most {
                    (best, most) = (index, urgency);
                }
            }
            let Some(&Edge { mv, number, .. }) = edges.get(best) else {
                return (Outcome::Proved { plies: longest + 1 }, None);
            };
            let total = total.min(HOPELESS);
            if total >= limit || self.is_stopped {
                return (Outcome::Open(total), Some(mv));
            }
            let finding = self.find(
                simd,
                &node.child(mv),
                (limit - (total - number)).max(number * t(9)),
            );
            match finding.outcome {
                Outcome::Proved { plies } => {
                    longest = longest.max(plies);
                    self.scratch.edges.swap_remove(first_edge + best);
                }
                Outcome::Refuted { .. } => return (finding.outcome, Some(mv)),
                Outcome::Open(number) => {
                    let edge = &mut self.scratch.edges[first_edge + best];
                    (edge.number, edge.work) = (number, finding.work);
                }
            }
        }
    }
}
