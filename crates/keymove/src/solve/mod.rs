//! Finding and proving forced mates.

mod browse;
mod export;
mod solution;
mod words;

use std::time::Duration;

use keymove_formats::Record;
use keymove_proof::Rules;
use keymove_prover::{Answer, Goal, Limits, MAX_MATE, OutOfMemory, Prover, Question, TableSources};
use shakmaty::Chess;
use thiserror::Error;

pub use browse::{Fork, ProofSize, Twig};
pub use solution::{Solution, Verdict};

/// The time that fronts give a position when the user sets no limit.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// What to find out. The default is the shortest mate by either side, under game rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    /// Any mate, or one within a given length.
    pub goal: Goal,
    /// With a given length, go on after the first mate until it is proved shortest.
    pub shortest: bool,
    /// Whether the fifty-move rule counts.
    pub rules: Rules,
    /// Also collect the main variations, for a tree or PGN.
    pub variations: bool,
    /// Also collect the strategy, for [`Solution::write_proof`].
    pub proof: bool,
}

impl Request {
    /// Whether the search is sure to be shallow and to end within about a millisecond, so that it
    /// needs no thread of its own.
    pub fn is_immediate(&self, position: &Chess) -> bool {
        match self.goal {
            Goal::MatesWithin(..=2) | Goal::IsMatedWithin(..=1) => true,
            Goal::IsMatedWithin(_) => false,
            Goal::Best | Goal::MatesWithin(_) => {
                let board = keymove_board::Board::from(position);
                board.mate_in_one().is_some()
            }
        }
    }

    pub(crate) fn question(&self) -> Question {
        Question {
            goal: self.goal,
            shortest: self.shortest,
            rules: self.rules,
            variations: self.variations,
            strategy: self.proof,
        }
    }
}

/// Why a length cannot be asked for.
#[derive(Debug, Error)]
pub enum LengthError {
    /// It is past [`MAX_MATE`].
    #[error("mate in {0} is past the limit of {MAX_MATE} moves")]
    TooLong(u32),
    /// The record has none.
    #[error("the record states no mate length (dm N, bm #N or #N)")]
    NotStated,
}

/// The goal for a length as EPD writes it: positive if the side to move mates, otherwise mated.
pub fn goal_within(moves: i32) -> Result<Goal, LengthError> {
    match u16::try_from(moves.unsigned_abs()) {
        Ok(length @ ..=MAX_MATE) if moves > 0 => Ok(Goal::MatesWithin(length)),
        Ok(length @ ..=MAX_MATE) => Ok(Goal::IsMatedWithin(length)),
        _ => Err(LengthError::TooLong(moves.unsigned_abs())),
    }
}

/// The goal for the length that a record states.
pub fn stated_goal(record: &Record) -> Result<Goal, LengthError> {
    goal_within(record.stated_mate.ok_or(LengthError::NotStated)?)
}

/// A mate solver with its hash table. Keep one for many positions.
pub struct Solver {
    pub(crate) prover: Prover,
}

impl Solver {
    /// A solver whose table takes at most this many megabytes.
    pub fn new(megabytes: usize) -> Result<Solver, OutOfMemory> {
        Ok(Solver {
            prover: Prover::new(megabytes)?,
        })
    }

    /// The same solver, using endgame tables wherever they pay.
    #[must_use]
    pub fn with_tables(self, sources: TableSources) -> Solver {
        Solver {
            prover: self.prover.with_tables(sources),
        }
    }

    /// Searches until the request is settled or a limit is reached.
    pub fn solve(&mut self, position: &Chess, request: &Request, limits: &Limits) -> Solution {
        Solution::new(
            position,
            request,
            self.prover.solve(position, request.question(), limits),
        )
    }

    /// Like [`solve`](Self::solve), and shows `watch` what is known as the search goes on.
    pub fn solve_watched(
        &mut self,
        position: &Chess,
        request: &Request,
        limits: &Limits,
        mut watch: impl FnMut(Solution),
    ) -> Solution {
        let mut report = |so_far: &Answer| watch(Solution::new(position, request, so_far.clone()));
        let answer =
            self.prover
                .solve_with_progress(position, request.question(), limits, &mut report);
        Solution::new(position, request, answer)
    }

    /// Like [`solve_watched`](Self::solve_watched), with the proof as a second stage: `afterwards`
    /// sees any mate at once, and gives the limits for collecting its proof. The mate stands even
    /// if its proof takes too long or is too large to hold.
    pub fn solve_then_prove(
        &mut self,
        position: &Chess,
        request: &Request,
        limits: &Limits,
        mut watch: impl FnMut(Solution),
        mut afterwards: impl FnMut(Solution) -> Option<Limits>,
    ) -> Solution {
        let known = |so_far: &Answer| Solution::new(position, request, so_far.clone());
        let answer = self.prover.solve_then_collect(
            position,
            request.question(),
            limits,
            &mut |so_far| watch(known(so_far)),
            &mut |found| afterwards(known(found)),
        );
        Solution::new(position, request, answer)
    }
}
