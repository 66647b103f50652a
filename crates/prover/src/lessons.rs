//! Training data for the guide, read from the table after a search.

use fearless_simd::{Level, dispatch};
use foldhash::HashSet;
use keymove_board::{Board, Move};

use crate::guide::Choices;
use crate::guide::features::{MoveRows, Sight};
use crate::node::{Finding, Node, Outcome};
use crate::search::{Method, SHALLOW_PLIES};
use crate::table::Table;
use crate::{Limits, Prover, Rules};

/// What a search showed about one position.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The position.
    pub board: Board,
    /// The half-moves left to mate; the attacker is to move if that is odd.
    pub plies: u16,
    /// Whether mate was proved.
    pub is_mate: bool,
    /// The attack that mated or the defence that held, if the search got as far as trying it.
    pub success: Option<Move>,
    /// The moves after which mate was proved, with the nodes that it took.
    pub proofs: Vec<(Move, f32)>,
    /// The nodes spent on the position.
    pub work: f32,
}

impl Lesson {
    /// What the guide sees: the position's rows, and each move that it weighs with that move's rows.
    pub fn rows(&self, position: &mut Vec<u16>, moves: &mut Vec<(Move, MoveRows)>) {
        let node = Node {
            board: self.board,
            plies: self.plies,
            rules: Rules::Problem,
        };
        dispatch!(Level::new(), simd => {
            let mut choices = Choices::default();
            choices.list(simd, &node);
            let sight = Sight::new(&self.board, self.plies);
            sight.position_rows(choices.moves.len(), choices.is_threatened, |row| position.push(row));
            moves.extend(choices.moves.iter().map(|&mv| (mv, sight.move_rows(mv))));
        });
    }
}

/// How a search for lessons ended.
#[derive(Clone, Copy, Debug)]
pub struct Study {
    /// The length of the mate that it found, in half-moves.
    pub mate: Option<u16>,
    /// The nodes that it spent.
    pub nodes: u64,
}

impl Prover {
    /// Looks for a mate within `plies` half-moves under problem rules, then calls back with each
    /// lesson of that search.
    pub fn study(
        &mut self,
        board: &Board,
        plies: u16,
        nodes: u64,
        learn: &mut dyn FnMut(Lesson),
    ) -> Study {
        let root = Node {
            board: *board,
            plies,
            rules: Rules::Problem,
        };
        let mut inquiry = self.inquiry(&Limits {
            nodes: Some(nodes),
            ..Limits::default()
        });
        let finding = loop {
            let finding = inquiry.run(Method::Find, &root, nodes);
            if !finding.outcome.is_open() || inquiry.budget.is_spent() {
                break finding;
            }
        };
        Harvest {
            table: inquiry.table,
            seen: HashSet::default(),
            learn,
        }
        .visit(&root, finding);
        let mate = match finding.outcome {
            Outcome::Proved { plies } => Some(plies),
            _ => None,
        };
        Study {
            mate,
            nodes: inquiry.budget.nodes,
        }
    }
}

struct Harvest<'a> {
    table: &'a Table,
    seen: HashSet<u64>,
    learn: &'a mut dyn FnMut(Lesson),
}

impl Harvest<'_> {
    /// An attack that was tried and not proved counts as failed. Of the defences to it, only the
    /// one that held counts so, since the others were merely never finished.
    fn visit(&mut self, node: &Node, finding: Finding) {
        if node.plies <= SHALLOW_PLIES
            || finding.outcome == (Outcome::Proved { plies: 1 })
            || !self.seen.insert(node.key())
        {
            return;
        }
        let is_proved = |finding: &Finding| matches!(finding.outcome, Outcome::Proved { .. });
        let has_succeeded = is_proved(&finding) == node.is_attack();
        let mut lesson = Lesson {
            board: node.board,
            plies: node.plies,
            is_mate: is_proved(&finding),
            success: None,
            proofs: Vec::new(),
            work: finding.work,
        };
        let mut followed = Vec::new();
        for &mv in node.board.moves().iter() {
            let child = node.child(mv);
            let is_success = has_succeeded && mv.code() == finding.code;
            let Some(found) = self.table.recall(child.address()).finding else {
                continue;
            };
            if is_success {
                lesson.success = Some(mv);
            }
            if is_proved(&found) {
                lesson.proofs.push((mv, found.work));
            }
            // An attack that lost the race to a proof may have been about to win it.
            let was_given_its_chance =
                !has_succeeded || !found.outcome.is_open() || found.work * 4.0 > finding.work;
            if is_success || is_proved(&found) || node.is_attack() && was_given_its_chance {
                followed.push((child, found));
            }
        }
        (self.learn)(lesson);
        for (child, found) in followed {
            self.visit(&child, found);
        }
    }
}
