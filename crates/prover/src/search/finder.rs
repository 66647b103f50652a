//! Depth-first proof-number search, with the guide's estimates in place of counts.
//!
//! A node's proof number is the work that its proof is expected to need, raised by the doubt that
//! there is one. It is the least of the attacker's moves' numbers and the sum of the defender's.
//! The attacker follows the least until it outgrows the next; the defender tests first whichever
//! defence looks likeliest to hold. No disproof numbers are kept: refuting is the refuter's job.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::numbers::{Edge, Ranking, exp2, log2};
use super::{SHALLOW_PLIES, Searcher, Verdict, without_moves};
use crate::guide::{Choices, ODDS, WORK};
use crate::node::{Finding, Node, Outcome};
use crate::tuning::{company, estimate::*, finder::*};

/// Proof numbers stop here, so that sums and limits above them stay finite.
const HOPELESS: f32 = 1e30;

impl Searcher<'_> {
    #[inline(always)]
    pub(super) fn find_from_root<S: Simd>(&mut self, simd: S, node: &Node) -> Finding {
        let mut limit = 0.0;
        loop {
            let finding = self.find(simd, node, limit);
            match finding.outcome {
                Outcome::Open(number) if !self.is_stopped => limit = number * OVERSHOOT,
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
        if limit * REPETITION < HOPELESS && self.repeats(node) {
            return Finding::direct(Outcome::Open(limit * REPETITION), None);
        }
        // Where only the clock is in doubt, the tables' fastest lines are tried first.
        if let Some(plies) = recall.distance.filter(|&plies| plies < node.plies) {
            let finding = self.find(simd, &node.within(plies), limit);
            if !matches!(finding.outcome, Outcome::Refuted { forever: false }) {
                return finding;
            }
        }

        let nodes_before = self.nodes;
        self.count_node();
        let earlier_work = recall
            .finding
            .filter(|_| recall.is_exact)
            .map_or(0.0, |finding| finding.work);
        let crowd = self
            .shared
            .crowd
            .as_ref()
            .filter(|_| earlier_work >= company::LEAST_WORK);
        let _presence = crowd.map(|crowd| crowd.enter(node.key()));
        self.scratch.path.push(node.key());
        let is_new_attack = node.is_attack() && !recall.is_exact;
        let (outcome, mv) = if is_new_attack && let Some(mate) = node.board.mate_in_one_with(simd) {
            (Outcome::Proved { plies: 1 }, Some(mate))
        } else {
            self.expand(simd, node, limit)
        };
        self.scratch.path.pop();

        let finding = Finding::new(
            outcome,
            mv,
            earlier_work + (self.nodes - nodes_before) as f32,
        );

        self.store(node.address(), finding)
    }

    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, node: &Node, limit: f32) -> Verdict {
        let mut choices = Choices::default();
        choices.list(simd, node);
        if choices.is_end_of_game() {
            return (without_moves(node), None);
        }
        let first_edge = self.scratch.edges.len();
        self.push_scored(simd, node, &choices);
        let verdict = if node.is_attack() {
            self.attack(simd, node, limit, first_edge)
        } else {
            self.defend(simd, node, limit, first_edge, choices.has_losers.into())
        };
        self.scratch.edges.truncate(first_edge);
        verdict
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

    /// Pushes an edge for each choice, with the guide's work as number and its odds as urgency.
    #[inline(always)]
    fn push_scored<S: Simd>(&mut self, simd: S, node: &Node, choices: &Choices) {
        let edges = &mut self.scratch.edges;
        self.shared.guide.score(
            simd,
            node,
            choices,
            #[inline(always)]
            |mv, scores| edges.push(Edge::new(mv, scores[WORK], scores[ODDS])),
        );
    }

    /// The other threads inside the node that an edge leads to, if it is large enough to show them.
    #[inline(always)]
    fn company(&self, node: &Node, edge: &Edge) -> f32 {
        match &self.shared.crowd {
            Some(crowd) if edge.work >= company::LEAST_WORK => {
                crowd.count(node.child_address(edge.mv).key).into()
            }
            _ => 0.0,
        }
    }

    #[inline(always)]
    fn attack<S: Simd>(&mut self, simd: S, node: &Node, limit: f32, first_edge: usize) -> Verdict {
        // 1. Estimate the moves, and look up those that may be tried.
        let edges = &mut self.scratch.edges[first_edge..];
        estimate_attacks(edges);
        for edge in edges
            .iter_mut()
            .filter(|edge| edge.number < limit * LOOK_UP_RANGE)
        {
            if let Some(finding) = self
                .shared
                .table
                .recall(node.child_address(edge.mv))
                .finding
                && let Outcome::Proved { plies } = edge.update(finding)
            {
                return (Outcome::Proved { plies: plies + 1 }, Some(edge.mv));
            }
        }

        // 2. Follow the move with the least number until it outgrows the next.
        let mut forever = true;
        while self.scratch.edges.len() > first_edge {
            let edges = &self.scratch.edges[first_edge..];
            let mut ranking = Ranking::of(edges, |edge| edge.number);
            let least = &edges[ranking.best()];
            if least.number >= limit || self.is_stopped {
                return (Outcome::Open(least.number), Some(least.mv));
            }
            if self.company(node, least) > 0.0 {
                ranking = Ranking::of(edges, |edge| {
                    edge.number * (1.0 + company::ATTACK_PENALTY * self.company(node, edge))
                });
            }
            let best = first_edge + ranking.best();
            let Edge { mv, number, .. } = self.scratch.edges[best];
            let child_limit = limit
                .min(ranking.second() * OVERSHOOT)
                .max(number * LEAST_ATTACK_GROWTH);
            let finding = self.find(simd, &node.child(mv), child_limit);
            match self.scratch.edges[best].update(finding) {
                Outcome::Proved { plies } => {
                    return (Outcome::Proved { plies: plies + 1 }, Some(mv));
                }
                Outcome::Refuted { forever: this_one } => {
                    forever &= this_one;
                    self.scratch.edges.swap_remove(best);
                }
                Outcome::Open(_) => {}
            }
        }
        (Outcome::Refuted { forever }, None)
    }

    /// `longest` is the length of the mate after any defences that have no edge.
    #[inline(always)]
    fn defend<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        limit: f32,
        first_edge: usize,
        mut longest: u16,
    ) -> Verdict {
        // 1. Estimate the defences. Most attacks are put aside here.
        let estimate = estimate_defences(&mut self.scratch.edges[first_edge..]);
        if estimate > limit * LOOK_UP_RANGE {
            return (Outcome::Open(estimate), None);
        }

        // 2. Look them all up.
        let table = self.shared.table;
        for edge in &self.scratch.edges[first_edge..] {
            table.prefetch(node.child_address(edge.mv).key);
        }
        for index in (first_edge..self.scratch.edges.len()).rev() {
            let address = node.child_address(self.scratch.edges[index].mv);
            if let Some(finding) = table.recall(address).finding
                && let Some(refutation) = self.note_defence(index, finding, &mut longest)
            {
                return refutation;
            }
        }

        // 3. Test the defence that promises the most rise in the sum for the least work.
        while self.scratch.edges.len() > first_edge {
            /// Above any urgency, so that the ranking gets positive numbers.
            const MOST_URGENT: f32 = 256.0;
            let edges = &self.scratch.edges[first_edge..];
            let ranking = Ranking::of(edges, |edge| {
                let urgency =
                    edge.urgency + log2(edge.number) - URGENCY_FATIGUE * log2(edge.work + 2.0);
                MOST_URGENT - urgency + company::DEFENCE_PENALTY * self.company(node, edge)
            });
            let Edge { mv, number, .. } = edges[ranking.best()];
            let total = edges
                .iter()
                .map(|edge| edge.number)
                .sum::<f32>()
                .min(HOPELESS);
            if total >= limit || self.is_stopped {
                return (Outcome::Open(total), Some(mv));
            }
            let child_limit = (limit - (total - number)).max(number * LEAST_DEFENCE_GROWTH);
            let finding = self.find(simd, &node.child(mv), child_limit);
            if let Some(refutation) =
                self.note_defence(first_edge + ranking.best(), finding, &mut longest)
            {
                return refutation;
            }
        }
        (Outcome::Proved { plies: longest + 1 }, None)
    }

    /// Takes in a finding on a defence: drops its edge if it loses, and returns it if it holds.
    #[inline(always)]
    fn note_defence(
        &mut self,
        index: usize,
        finding: Finding,
        longest: &mut u16,
    ) -> Option<Verdict> {
        let edges = &mut self.scratch.edges;
        match edges[index].update(finding) {
            Outcome::Proved { plies } => {
                *longest = plies.max(*longest);
                edges.swap_remove(index);
                None
            }
            Outcome::Refuted { .. } => Some((finding.outcome, Some(edges[index].mv))),
            Outcome::Open(_) => None,
        }
    }
}

/// Turns the guide's scores into proof numbers.
#[inline(always)]
fn estimate_attacks(edges: &mut [Edge]) {
    let (mut odds, mut favourite) = (0.0, f32::MIN);
    for edge in edges.iter() {
        odds += exp2(edge.urgency);
        favourite = if edge.urgency > favourite {
            edge.urgency
        } else {
            favourite
        };
    }
    let doubt = ATTACK_DOUBT * log2(1.0 + 1.0 / odds);
    for edge in edges {
        edge.number =
            exp2(ATTACK_WORK * edge.number + doubt + ATTACK_SURPRISE * (favourite - edge.urgency));
    }
}

/// Turns the guide's scores into proof numbers and urgencies, and returns the numbers' sum.
#[inline(always)]
fn estimate_defences(edges: &mut [Edge]) -> f32 {
    let mut sum = 0.0;
    for edge in edges {
        let doubt = DEFENCE_DOUBT * log2(1.0 + exp2(edge.urgency));
        edge.number = exp2(DEFENCE_WORK * edge.number + doubt + DEFENCE_SCALE);
        edge.urgency *= URGENCY_ODDS;
        sum += edge.number;
    }
    sum
}
