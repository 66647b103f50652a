//! The full solution of a direct mate: keys, threats, variations, duals, tries and set play.

mod keys;
mod phases;
mod play;
mod report;

use keymove_board::Board;
use shakmaty::Chess;

pub use self::report::{Attack, Defence, Dual, Play, Report, Try};
use crate::inquiry::Inquiry;
use crate::node::{Node, Outcome};
use crate::{Limits, MAX_MATE, Prover, Rules};

/// How much of a problem to work out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// The keys and their lengths, which settle soundness.
    Keys,
    /// Also the play after each key, the tries and the set play.
    #[default]
    Everything,
}

impl Prover {
    /// Tests "the side to move mates in `moves`" under problem rules, as far as the limits allow.
    /// The length counts as at least 1 and at most [`MAX_MATE`].
    ///
    /// ```
    /// use keymove_prover::{Limits, Prover, problem::Scope};
    ///
    /// let morphy = keymove_formats::parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w")?;
    /// let report = Prover::new(16)?.test_problem(&morphy, 2, Scope::Everything, &Limits::default());
    /// assert_eq!(report.is_sound(), Some(true));
    /// assert!(report.keys[0].play.as_ref().is_some_and(|play| play.is_zugzwang));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn test_problem(
        &mut self,
        position: &Chess,
        moves: u16,
        scope: Scope,
        limits: &Limits,
    ) -> Report {
        let root = Node {
            board: Board::from(position),
            plies: 2 * moves.clamp(1, MAX_MATE) - 1,
            rules: Rules::Problem,
        };
        let mut tester = Tester {
            inquiry: self.inquiry(limits),
        };
        let mut report = tester.keys(&root, scope);
        if scope == Scope::Everything && report.is_complete {
            report.is_complete = tester.phases(&root, &mut report).is_some();
        }
        report.nodes = tester.inquiry.budget.nodes;
        report.elapsed = tester.inquiry.budget.elapsed();
        report
    }
}

/// Asks the prover one question after another. Each method gives none if the budget runs out.
struct Tester<'a> {
    inquiry: Inquiry<'a>,
}

impl Tester<'_> {
    /// The length in plies of some mate within the node's bound, or none if there is no such mate.
    fn proof(&mut self, node: &Node) -> Option<Option<u16>> {
        if node.plies == 0 {
            return Some(node.board.is_checkmate().then_some(0));
        }
        match self.inquiry.decide(node)?.outcome {
            Outcome::Proved { plies } => Some(Some(plies)),
            Outcome::Refuted { .. } => Some(None),
            Outcome::Open(_) => None,
        }
    }

    fn mates(&mut self, node: &Node) -> Option<bool> {
        Some(self.proof(node)?.is_some())
    }

    /// Shallow questions never look at the budget, so loops over them must.
    fn may_go_on(&self) -> Option<()> {
        (!self.inquiry.budget.is_spent()).then_some(())
    }

    /// A line from a node that holds a mate.
    fn line(&mut self, node: &Node) -> Option<Vec<shakmaty::Move>> {
        let mut line = self.inquiry.reversed_line(node)?;
        line.reverse();
        Some(crate::solve::export_line(node.board, &line))
    }
}
