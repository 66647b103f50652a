//! Depth-first search: every attack must fail, so only the choice of defence can save work.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::{Move, MoveList};

use super::finder::Edge;
use super::{SHALLOW_PLIES, Searcher, without_moves};
use crate::guide::{Choices, ODDS};
use crate::node::{Finding, Node, Outcome};

/// Threads keep out of each other's way in nodes with at least this bound.
const SHARED_PLIES: u16 = 6;

const INTERRUPTED: Outcome = Outcome::Open(1.0);

impl Searcher<'_> {
    #[simd]
    pub(super) fn refute<S: Simd>(&mut self, simd: S, node: &Node) -> Finding {
        let recall = self.recall(node);
        if let Some(finding) = recall.finding.filter(|finding| !finding.outcome.is_open()) {
            return finding;
        }
        if node.plies <= SHALLOW_PLIES {
            return self.settle(simd, node);
        }
        let nodes_before = self.nodes;
        self.count_node();
        let _presence = self
            .shared
            .crowd
            .as_ref()
            .filter(|_| node.plies >= SHARED_PLIES)
            .map(|crowd| crowd.enter(node.key()));
        let (outcome, mv) = if node.is_attack() {
            self.try_every_attack(simd, node)
        } else {
            let first_edge = self.scratch.edges.len();
            let result = self.try_defences(simd, node, recall.hint);
            self.scratch.edges.truncate(first_edge);
            result
        };
        let finding = Finding {
            work: (self.nodes - nodes_before) as f32,
            ..Finding::direct(outcome, mv)
        };
        if outcome.is_open() {
            finding
        } else {
            self.store(node, finding)
        }
    }

    #[inline(always)]
    fn try_every_attack<S: Simd>(&mut self, simd: S, node: &Node) -> (Outcome, Option<Move>) {
        if let Some(mate) = node.board.mate_in_one_with(simd) {
            return (Outcome::Proved { plies: 1 }, Some(mate));
        }
        let mut moves = MoveList::new();
        node.board.add_moves(&mut moves);
        for &mv in moves.iter() {
            self.shared.table.prefetch(node.child_address(mv).key);
        }
        let crowd = self
            .shared
            .crowd
            .as_ref()
            .filter(|_| node.plies > SHARED_PLIES);
        let mut all_forever = true;
        for index in 0..moves.len() {
            if let Some(crowd) = crowd {
                let is_free = |&mv: &Move| crowd.count(node.child_address(mv).key) == 0;
                let free = moves[index..].iter().position(is_free).unwrap_or(0);
                moves.swap(index, index + free);
            }
            let mv = moves[index];
            if self.is_stopped {
                return (INTERRUPTED, None);
            }
            match self.refute(simd, &node.child(mv)).outcome {
                Outcome::Proved { plies } => {
                    return (Outcome::Proved { plies: plies + 1 }, Some(mv));
                }
                Outcome::Refuted { forever } => all_forever &= forever,
                Outcome::Open(_) => return (INTERRUPTED, None),
            }
        }
        (
            Outcome::Refuted {
                forever: all_forever,
            },
            None,
        )
    }

    #[inline(always)]
    fn try_defences<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        hint: u16,
    ) -> (Outcome, Option<Move>) {
        let mut choices = Choices::default();
        choices.list(simd, node);
        if choices.moves.is_empty() && !choices.has_losers {
            return (without_moves(node), None);
        }
        let edges = &mut self.scratch.edges;
        let first_edge = edges.len();
        self.shared.guide.score(
            simd,
            node,
            &choices,
            #[inline(always)]
            |mv, scores| {
                let urgency = scores[ODDS] + if mv.code() == hint { crate::t(20) } else { 0.0 };
                edges.push(Edge {
                    mv,
                    number: 0.0,
                    urgency,
                    work: 0.0,
                });
            },
        );
        let mut longest = u16::from(choices.has_losers);
        while let Some(edge) = self.take_most_urgent(first_edge) {
            if self.is_stopped {
                return (INTERRUPTED, None);
            }
            match self.refute(simd, &node.child(edge.mv)).outcome {
                Outcome::Proved { plies } => longest = longest.max(plies),
                outcome => return (outcome, Some(edge.mv)),
            }
        }
        (Outcome::Proved { plies: longest + 1 }, None)
    }

    #[inline(always)]
    fn take_most_urgent(&mut self, first_edge: usize) -> Option<Edge> {
        let edges = &mut self.scratch.edges;
        let most_urgent = (first_edge..edges.len()).reduce(|best, index| {
            if edges[index].urgency > edges[best].urgency {
                index
            } else {
                best
            }
        })?;
        Some(edges.swap_remove(most_urgent))
    }
}
