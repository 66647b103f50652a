//! Depth-first search: every attack must fail, so only the choice of defence can save work.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::{Move, MoveList};

use super::{SHALLOW_PLIES, Searcher, Verdict, shallow, without_moves};
use crate::guide::Choices;
use crate::node::{Finding, Node, Outcome};
use crate::tuning::company;

const INTERRUPTED: Verdict = (Outcome::Open(1.0), None);

impl Searcher<'_> {
    #[simd]
    pub(super) fn refute<S: Simd>(&mut self, simd: S, node: &Node) -> Finding {
        if let Some(finding) = self.recall(node).verdict() {
            return finding;
        }
        if node.plies <= SHALLOW_PLIES {
            return self.settle(simd, node);
        }
        let (nodes_before, first_edge) = (self.nodes, self.scratch.edges.len());
        self.count_node();
        let crowd = self
            .shared
            .crowd
            .as_ref()
            .filter(|_| node.plies >= company::LEAST_PLIES);
        let _presence = crowd.map(|crowd| crowd.enter(node.key()));
        let (outcome, mv) = if node.is_attack() {
            self.try_every_attack(simd, node)
        } else {
            self.try_defences(simd, node)
        };
        self.scratch.edges.truncate(first_edge);
        let finding = Finding::new(outcome, mv, (self.nodes - nodes_before) as f32);
        if outcome.is_open() {
            finding
        } else {
            self.store(node.address(), finding)
        }
    }

    #[inline(always)]
    fn try_every_attack<S: Simd>(&mut self, simd: S, node: &Node) -> Verdict {
        if let Some(mate) = node.board.mate_in_one_with(simd) {
            return (Outcome::Proved { plies: 1 }, Some(mate));
        }
        let mut moves = MoveList::new();
        node.board.add_moves(&mut moves);
        self.prefetch_children(node, &moves);
        let crowd = self
            .shared
            .crowd
            .as_ref()
            .filter(|_| node.plies > company::LEAST_PLIES);
        let mut forever = true;
        for index in 0..moves.len() {
            if self.is_stopped {
                return INTERRUPTED;
            }
            if let Some(crowd) = crowd {
                let is_free = |&mv: &Move| crowd.count(node.child_address(mv).key) == 0;
                let free = moves[index..].iter().position(is_free).unwrap_or(0);
                moves.swap(index, index + free);
            }
            match self.refute(simd, &node.child(moves[index])).outcome {
                Outcome::Proved { plies } => {
                    return (Outcome::Proved { plies: plies + 1 }, Some(moves[index]));
                }
                Outcome::Refuted { forever: this_one } => forever &= this_one,
                Outcome::Open(_) => return INTERRUPTED,
            }
        }
        (Outcome::Refuted { forever }, None)
    }

    #[inline(always)]
    fn try_defences<S: Simd>(&mut self, simd: S, node: &Node) -> Verdict {
        // 1. Two moves from the end, a check leaves the attacker next to nothing to try.
        if node.plies == SHALLOW_PLIES + 1
            && let Some(check) = self.saving_check(simd, node)
        {
            return (Outcome::NOT_IN_TIME, Some(check));
        }
        let mut choices = Choices::default();
        choices.list(simd, node);
        if choices.is_end_of_game() {
            return (without_moves(node), None);
        }

        // 2. A defence may transpose to a position that is already refuted.
        self.prefetch_children(node, &choices.moves);
        for &mv in choices.moves.iter() {
            let known = self.shared.table.recall(node.child_address(mv)).finding;
            if let Some(Finding {
                outcome: outcome @ Outcome::Refuted { .. },
                ..
            }) = known
            {
                return (outcome, Some(mv));
            }
        }

        // 3. Search the defences, first those that should hold most cheaply.
        let first_edge = self.scratch.edges.len();
        self.push_defences(simd, node, &choices);
        let mut longest = u16::from(choices.has_losers);
        while let Some(mv) = self.take_most_urgent(first_edge) {
            if self.is_stopped {
                return INTERRUPTED;
            }
            match self.refute(simd, &node.child(mv)).outcome {
                Outcome::Proved { plies } => longest = longest.max(plies),
                outcome => return (outcome, Some(mv)),
            }
        }
        (Outcome::Proved { plies: longest + 1 }, None)
    }

    #[inline(always)]
    fn saving_check<S: Simd>(&mut self, simd: S, node: &Node) -> Option<Move> {
        let mut checks = MoveList::new();
        node.board.add_checks(&mut checks);
        let holds = |check: &Move| {
            self.count_node();
            let outcome =
                shallow::decide(simd, &node.child(*check), &mut self.scratch.killers).outcome;
            matches!(outcome, Outcome::Refuted { .. })
        };
        checks.iter().copied().find(holds)
    }

    #[inline(always)]
    fn prefetch_children(&self, node: &Node, moves: &[Move]) {
        for &mv in moves {
            self.shared.table.prefetch(node.child_address(mv).key);
        }
    }

    #[inline(always)]
    fn take_most_urgent(&mut self, first_edge: usize) -> Option<Move> {
        let edges = &mut self.scratch.edges;
        let more_urgent = |best: usize, index: usize| {
            if edges[index].urgency > edges[best].urgency {
                index
            } else {
                best
            }
        };
        let most_urgent = (first_edge..edges.len()).reduce(more_urgent)?;
        Some(edges.swap_remove(most_urgent).mv)
    }
}
