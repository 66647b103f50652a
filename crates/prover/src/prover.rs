//! The prover's memory, kept from one position to the next.

use keymove_board::Board;
use shakmaty::Chess;

use crate::budget::Budget;
use crate::endings::{Endings, TableSources};
use crate::guide::Guide;
use crate::inquiry::Inquiry;
use crate::search::Scratch;
use crate::solve::Solver;
use crate::table::Table;
use crate::{Answer, Limits, Question};

/// The system would not reserve a table of the size asked for.
#[derive(Debug, thiserror::Error)]
#[error("cannot reserve {megabytes} MB for the hash table")]
pub struct OutOfMemory {
    /// The size asked for.
    pub megabytes: usize,
}

/// Solves positions one after another. No answer depends on the positions before it.
pub struct Prover {
    table: Table,
    guide: &'static Guide,
    sources: TableSources,
    scratches: Vec<Scratch>,
}

impl Prover {
    /// A prover whose table may grow to this size. Memory is touched only as a search needs it.
    pub fn new(megabytes: usize) -> Result<Prover, OutOfMemory> {
        let table = megabytes
            .checked_mul(1 << 20)
            .and_then(|bytes| Table::new(bytes).ok());
        Ok(Prover {
            table: table.ok_or(OutOfMemory { megabytes })?,
            guide: Guide::built_in(),
            sources: TableSources::default(),
            scratches: Vec::new(),
        })
    }

    /// The same prover with other weights.
    #[must_use]
    pub fn with_guide(self, guide: &'static Guide) -> Prover {
        Prover {
            guide,
            scratches: Vec::new(),
            ..self
        }
    }

    /// The same prover, solving with endgame tables wherever they pay.
    #[must_use]
    pub fn with_tables(self, sources: TableSources) -> Prover {
        Prover { sources, ..self }
    }

    /// Answers a question about a position, as far as the limits allow.
    pub fn solve(&mut self, position: &Chess, question: Question, limits: &Limits) -> Answer {
        self.solve_with_progress(position, question, limits, &mut |_| {})
    }

    /// [`Prover::solve`], reporting what is known so far at intervals that grow with the search.
    pub fn solve_with_progress(
        &mut self,
        position: &Chess,
        question: Question,
        limits: &Limits,
        progress: &mut dyn FnMut(&Answer),
    ) -> Answer {
        self.solve_then_collect(position, question, limits, progress, &mut |_| None)
    }

    /// [`Prover::solve_with_progress`], after which `afterwards` sees any mate and may grant further
    /// limits for collecting its strategy. Unlike with [`Question::strategy`], the mate stands if
    /// those run out, or if the strategy outgrows [`MAX_LATE_STRATEGY`](crate::MAX_LATE_STRATEGY).
    pub fn solve_then_collect(
        &mut self,
        position: &Chess,
        question: Question,
        limits: &Limits,
        progress: &mut dyn FnMut(&Answer),
        afterwards: &mut dyn FnMut(&Answer) -> Option<Limits>,
    ) -> Answer {
        let board = Board::from(position);
        let endings = Endings::new(&self.sources, &board, limits.nodes.is_some());
        let inquiry = Inquiry {
            endings,
            ..self.inquiry(limits)
        };
        let answer = Solver::new(inquiry, board, question).solve(progress, afterwards);
        if question.strategy {
            // Spelling out a large strategy needs memory of its own.
            self.table.release();
        }
        answer
    }

    pub(crate) fn inquiry(&mut self, limits: &Limits) -> Inquiry<'_> {
        let budget = Budget::new(limits);
        self.table.clear();
        self.scratches
            .resize_with(limits.threads.max(1), Scratch::default);
        self.scratches
            .iter_mut()
            .for_each(|scratch| scratch.demand.clear());
        Inquiry {
            table: &mut self.table,
            guide: self.guide,
            endings: Endings::default(),
            scratches: &mut self.scratches,
            budget,
        }
    }
}
