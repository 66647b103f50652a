//! Depth-first search: every attack must fail, so only the choice of defence can save work.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::{Move, MoveList};

use super::finder::Edge;
use super::{SHALLOW_PLIES, Searcher, without_moves};
use crate::guide::{Choices, ODDS};
use crate::node::{Finding, Node, Outcome, key_for};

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
            self.shared
                .table
                .prefetch(key_for(node.board.likely_key_after(mv), node.plies - 1));
        }
        let mut all_forever = true;
        for &mv in moves.iter() {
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
