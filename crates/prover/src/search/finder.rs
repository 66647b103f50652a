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
use crate::node::{Address, Finding, Node, Outcome};
use crate::t;

/// Proof numbers stop here, so that sums and limits above them stay finite.
const HOPELESS: f32 = 1e30;

/// Where the table keeps what was proved with the attacker's men and the defender's king placed as
/// here, wherever the other defenders stood. Most defences change nothing, so that proof is replayed.
#[inline(always)]
fn likeness(node: &Node) -> Address {
    let attacker = node.attacker();
    let men = u128::from(node.board.side(attacker).0 ^ 0x243f_6a88_85a3_08d3);
    let product = men
        * u128::from(
            0x9e37_79b9_7f4a_7c15u64.wrapping_mul(2 * node.board.king(!attacker) as u64 + 1),
        );
    Address {
        key: (product >> 64) as u64 ^ product as u64,
        plies: node.plies,
        clock: 0,
    }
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
        // Where only the clock is in doubt, the tables' fastest lines are tried first.
        if let Some(plies) = recall.distance.filter(|&plies| plies < node.plies) {
            let finding = self.find(simd, &node.within(plies), limit);
            if !matches!(finding.outcome, Outcome::Refuted { forever: false }) {
                return finding;
            }
        }

        let (nodes_before, first_edge) = (self.nodes, self.scratch.edges.len());
        self.count_node();
        let earlier_work = recall
            .finding
            .filter(|_| recall.is_exact)
            .map_or(0.0, |finding| finding.work);
        let crowd = self.shared.crowd.as_ref().filter(|_| earlier_work >= t(33));
        let _presence = crowd.map(|crowd| crowd.enter(node.key()));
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

        let finding = Finding::new(
            outcome,
            mv,
            earlier_work + (self.nodes - nodes_before) as f32,
        );
        if t(13) > 0.0
            && node.is_attack()
            && matches!(outcome, Outcome::Proved { plies } if plies > 1)
        {
            self.store(likeness(node), finding);
        }
        self.store(node.address(), finding)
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

    /// The other threads inside the node that an edge leads to, if it is large enough to show them.
    #[inline(always)]
    fn company(&self, node: &Node, edge: &Edge) -> f32 {
        match &self.shared.crowd {
            Some(crowd) if edge.work >= t(33) => {
                f32::from(crowd.count(node.child_address(edge.mv).key))
            }
            _ => 0.0,
        }
    }

    #[inline(always)]
    fn attack<S: Simd>(&mut self, simd: S, node: &Node, limit: f32) -> Verdict {
        let (first_edge, table) = (self.scratch.edges.len(), self.shared.table);
        table.prefetch(likeness(node).key);
        self.push_scored(simd, node);
        let replayed = table
            .recall(likeness(node))
            .finding
            .map_or(0, |finding| finding.code);
        let edges = &mut self.scratch.edges[first_edge..];
        let (mut odds, mut best_odds) = (0.0, f32::MIN);
        for edge in edges.iter() {
            odds += exp2(edge.urgency);
            best_odds = if edge.urgency > best_odds {
                edge.urgency
            } else {
                best_odds
            };
        }
        let doubt = t(2) * log2(1.0 + 1.0 / odds) + t(17);
        for edge in edges {
            let bonus = if edge.mv.code() == replayed {
                t(13)
            } else {
                0.0
            };
            edge.number =
                exp2(t(16) * edge.number + doubt + t(3) * (best_odds - edge.urgency) - bonus);
            if edge.number < limit * t(10)
                && let Some(finding) = table.recall(node.child_address(edge.mv)).finding
            {
                match finding.outcome {
                    Outcome::Proved { plies } => {
                        return (Outcome::Proved { plies: plies + 1 }, Some(edge.mv));
                    }
                    Outcome::Open(number) => (edge.number, edge.work) = (number, finding.work),
                    Outcome::Refuted { .. } => edge.work = 1.0,
                }
            }
        }

        let mut all_forever = true;
        loop {
            let edges = &self.scratch.edges[first_edge..];
            if edges.is_empty() {
                return (
                    Outcome::Refuted {
                        forever: all_forever,
                    },
                    None,
                );
            }
            let mut ranking = Ranking::new();
            for (index, edge) in edges.iter().enumerate() {
                ranking.add(index, edge.number);
            }
            let least = &edges[ranking.best()];
            if least.number >= limit || self.is_stopped {
                return (Outcome::Open(least.number), Some(least.mv));
            }
            if self.company(node, least) > 0.0 {
                ranking = Ranking::new();
                for (index, edge) in edges.iter().enumerate() {
                    ranking.add(
                        index,
                        edge.number * (1.0 + t(32) * self.company(node, edge)),
                    );
                }
            }
            let best = first_edge + ranking.best();
            let Edge { mv, number, .. } = self.scratch.edges[best];

            let child_limit = limit.min(ranking.second() * t(0)).max(number * t(19));
            let finding = self.find(simd, &node.child(mv), child_limit);
            match finding.outcome {
                Outcome::Proved { plies } => {
                    return (Outcome::Proved { plies: plies + 1 }, Some(mv));
                }
                Outcome::Refuted { forever } => {
                    all_forever &= forever;
                    self.scratch.edges.swap_remove(best);
                }
                Outcome::Open(number) => {
                    let edge = &mut self.scratch.edges[best];
                    (edge.number, edge.work) = (number, finding.work);
                }
            }
        }
    }

    #[inline(always)]
    fn defend<S: Simd>(&mut self, simd: S, node: &Node, limit: f32) -> Verdict {
        let (first_edge, table) = (self.scratch.edges.len(), self.shared.table);
        let has_losers = self.push_scored(simd, node);
        if self.scratch.edges.len() == first_edge && !has_losers {
            return (without_moves(node), None);
        }
        let mut estimate = 0.0;
        for edge in &mut self.scratch.edges[first_edge..] {
            let odds = edge.urgency;
            let power = t(4) * edge.number + t(5) * log2(1.0 + exp2(odds + t(38))) + t(11);
            (edge.number, edge.urgency) = (exp2(power), t(6) * odds - t(7) * power);
            estimate += edge.number;
        }
        if estimate > limit * t(34) {
            return (Outcome::Open(estimate), None);
        }
        for edge in &self.scratch.edges[first_edge..] {
            table.prefetch(node.child_address(edge.mv).key);
        }
        let mut longest = u16::from(has_losers);
        for index in (first_edge..self.scratch.edges.len()).rev() {
            let edge = &mut self.scratch.edges[index];
            let Some(finding) = table.recall(node.child_address(edge.mv)).finding else {
                continue;
            };
            match finding.outcome {
                Outcome::Proved { plies } => {
                    longest = longest.max(plies);
                    self.scratch.edges.swap_remove(index);
                }
                Outcome::Refuted { .. } => return (finding.outcome, Some(edge.mv)),
                Outcome::Open(number) => (edge.number, edge.work) = (number, finding.work),
            }
        }

        loop {
            let edges = &self.scratch.edges[first_edge..];
            if edges.is_empty() {
                return (Outcome::Proved { plies: longest + 1 }, None);
            }
            let (mut ranking, mut total) = (Ranking::new(), 0.0);
            for (index, edge) in edges.iter().enumerate() {
                total += edge.number;
                let urgency = edge.urgency + log2(edge.number) - t(8) * log2(edge.work + t(12));
                ranking.add(index, 256.0 - urgency + t(39) * self.company(node, edge));
            }
            let Edge { mv, number, .. } = edges[ranking.best()];
            let (best, total) = (first_edge + ranking.best(), total.min(HOPELESS));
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

                    self.scratch.edges.swap_remove(best);
                }
                Outcome::Refuted { .. } => return (finding.outcome, Some(mv)),
                Outcome::Open(number) => {
                    let edge = &mut self.scratch.edges[best];
                    (edge.number, edge.work) = (number, finding.work);
                }
            }
        }
    }
}
