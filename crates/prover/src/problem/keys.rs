//! Deciding every first move.
//!
//! The work goes in rounds with growing allowances, so that one hard move cannot use up the time in
//! which a cook would have been found. The table carries each search over to the next round.

use keymove_board::Move;
use shakmaty::CastlingMode;

use super::{Attack, Report, Scope, Tester};
use crate::node::{Finding, Node, Outcome};

/// The nodes that each first move gets in the first round.
const FIRST_ALLOWANCE: u64 = 50_000;
const ALLOWANCE_GROWTH: u64 = 4;

/// What is known of a first move.
struct Candidate {
    mv: Move,
    /// The position after it, with the largest bound that is still in question.
    open: Option<Node>,
    key: Option<Attack>,
}

impl Tester<'_> {
    pub(super) fn keys(&mut self, root: &Node, scope: Scope) -> Report {
        let candidate = |&mv| Candidate {
            mv,
            open: Some(root.child(mv)),
            key: None,
        };
        let mut candidates: Vec<_> = ordered_moves(root).iter().map(candidate).collect();
        // The questions about the whole position: is there a key, and is there a faster one?
        let mut whole = Some(*root);
        let mut faster = root.plies.checked_sub(2).map(|plies| root.within(plies));

        let is_open = |candidates: &[Candidate]| candidates.iter().any(|one| one.open.is_some());
        let mut allowance = FIRST_ALLOWANCE;
        while is_open(&candidates) && self.may_go_on().is_some() {
            let for_all = allowance.saturating_mul(candidates.len() as u64);
            self.ask_of_all(&mut whole, for_all, &mut candidates, scope);
            for candidate in &mut candidates {
                while let Some(node) = candidate.open
                    && let Some(finding) = self.decide_within(&node, allowance)
                {
                    self.note(root, candidate, finding.outcome, scope);
                }
            }
            whole = whole.filter(|_| candidates.iter().all(|one| one.key.is_none()));
            if is_open(&candidates) {
                self.ask_of_all(&mut faster, for_all / 2, &mut candidates, scope);
            }
            allowance = allowance.saturating_mul(ALLOWANCE_GROWTH);
        }

        let moves = root.plies.div_ceil(2);
        let is_complete = !is_open(&candidates);
        let undecided = candidates
            .iter()
            .filter(|one| one.open.is_some() && one.key.is_none())
            .map(|one| root.board.export_move(one.mv))
            .collect();
        let keys: Vec<_> = candidates.into_iter().filter_map(|one| one.key).collect();
        let is_short = keys.iter().any(|key| key.moves < moves);
        Report {
            moves,
            keys,
            undecided,
            short: (is_short || is_complete || faster.is_none()).then_some(is_short),
            depth: 1,
            is_complete,
            ..Report::default()
        }
    }

    /// Works on a question about the diagram, and drops it once it is answered. Searching there
    /// finds a key far sooner than trying the moves in turn.
    fn ask_of_all(
        &mut self,
        question: &mut Option<Node>,
        allowance: u64,
        candidates: &mut [Candidate],
        scope: Scope,
    ) {
        let Some(root) = *question else { return };
        let Some(finding) = self.decide_within(&root, allowance) else {
            return;
        };
        *question = None;
        for candidate in candidates {
            let Some(open) = candidate.open else { continue };
            if let Outcome::Proved { plies } = finding.outcome {
                if candidate.mv.code() == finding.code && plies - 1 <= open.plies {
                    let proof = Outcome::Proved { plies: plies - 1 };
                    self.note(&root, candidate, proof, scope);
                }
            } else if open.plies < root.plies {
                candidate.open = None;
            }
        }
    }

    /// Takes in the answer to a candidate's open question. After a proof, the next is a faster one.
    fn note(&mut self, root: &Node, candidate: &mut Candidate, outcome: Outcome, scope: Scope) {
        candidate.open = None;
        if let Outcome::Proved { plies } = outcome {
            let node = root.child(candidate.mv).within(plies);
            // The line is read now, since time may run out before the variations are reached.
            let line = (scope == Scope::Everything).then(|| self.line(&node));
            let line = line.flatten();
            let plies = line.as_ref().map_or(plies, |line| line.len() as u16);
            candidate.open = plies.checked_sub(2).map(|plies| node.within(plies));
            candidate.key = Some(Attack {
                mv: root.board.export_move(candidate.mv),
                moves: plies / 2 + 1,
                play: None,
                line: line.unwrap_or_default(),
            });
        }
    }

    fn decide_within(&mut self, node: &Node, allowance: u64) -> Option<Finding> {
        let budget = &mut self.inquiry.budget;
        let limit = budget.node_limit;
        budget.node_limit = limit.min(budget.nodes.saturating_add(allowance));
        let finding = self.inquiry.decide(node);
        self.inquiry.budget.node_limit = limit;
        finding.filter(|finding| !finding.outcome.is_open())
    }
}

/// The legal moves in the order of their UCI names.
pub(super) fn ordered_moves(node: &Node) -> keymove_board::MoveList {
    let mut moves = node.board.moves();
    moves.sort_unstable_by_key(|mv| {
        let uci = mv.to_uci(CastlingMode::Standard);
        let to = uci.to().unwrap_or(mv.to);
        (mv.from.coords(), to.coords(), mv.arriving().char(), mv.to)
    });
    moves
}
