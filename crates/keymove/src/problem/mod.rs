//! Testing composed problems.
//!
//! ```
//! use keymove::{Limits, Solver, problem::{Scope, Stipulation}};
//!
//! let record = "kbK5/pp6/1P6/8/8/8/8/R7 w #2".parse()?;
//! let stipulation = Stipulation::of(&record, None)?;
//! let problem = Solver::new(16)?.problem(stipulation, Scope::Everything, &Limits::default());
//! assert_eq!(problem.verdict(), "Sound: the only key is 1.Ra6, and there is no shorter mate.");
//! assert!(problem.magazine().contains("1...bxa6 2.b7#"));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod json;
mod layout;
mod magazine;
mod verdict;

use keymove_formats::{Cause, Record};
pub use keymove_prover::problem::{Attack, Defence, Dual, Play, Report, Scope, Try};
use keymove_prover::{Goal, Limits};
use shakmaty::Chess;
use thiserror::Error;

use crate::{LengthError, Solver, goal_within};

/// The claim that the side to move mates in so many moves.
#[derive(Clone, Debug)]
pub struct Stipulation {
    /// The diagram.
    pub position: Chess,
    /// The length, from 1.
    pub moves: u16,
    /// The author, title or other name.
    pub id: Option<String>,
}

/// Why a record cannot be tested.
#[derive(Debug, Error)]
pub enum StipulationError {
    /// It is a helpmate, a selfmate or the like.
    #[error(transparent)]
    Genre(#[from] Cause),
    /// It has no length.
    #[error("the record states no length (dm N, bm #N or #N), and none is given")]
    NoLength,
    /// Its length is past the limit.
    #[error(transparent)]
    Length(#[from] LengthError),
    /// Its length is zero or negative.
    #[error("skipped: #{0} says that the side to move is mated, and a problem needs it to mate")]
    Mated(i32),
}

impl Stipulation {
    /// A record under the conventions of composition, with its own length unless one is given.
    pub fn of(record: &Record, moves: Option<u16>) -> Result<Stipulation, StipulationError> {
        let position = record.composition()?;
        let length = moves.map(i32::from).or(record.stated_mate);
        let length = length.ok_or(StipulationError::NoLength)?;
        match goal_within(length)? {
            Goal::MatesWithin(moves) => Ok(Stipulation {
                position,
                moves,
                id: record.id.clone(),
            }),
            _ => Err(StipulationError::Mated(length)),
        }
    }
}

/// A tested problem. It serialises to the object that `problem --json` prints.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What was claimed.
    pub stipulation: Stipulation,
    /// How much was asked for.
    pub scope: Scope,
    /// What was established.
    pub report: Report,
}

impl Solver {
    /// Tests a direct mate, as far as the limits allow.
    pub fn problem(&mut self, stipulation: Stipulation, scope: Scope, limits: &Limits) -> Problem {
        let (position, moves) = (&stipulation.position, stipulation.moves);
        Problem {
            report: self.prover.test_problem(position, moves, scope, limits),
            stipulation,
            scope,
        }
    }
}
