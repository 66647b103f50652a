//! Finds, proves and refutes forced mates.
//!
//! ```
//! use keymove_prover::{Limits, Prover, Question};
//!
//! let position = keymove_formats::parse_position("8/k1P5/2K5/8/8/8/8/8 w")?;
//! let answer = Prover::new(16)?.solve(&position, Question::default(), &Limits::default());
//! let mate = answer.mate.expect("a rook mates where a queen stalemates");
//! assert_eq!((mate.moves, mate.shortest), (2, true));
//! assert_eq!(mate.line[0].promotion(), Some(shakmaty::Role::Rook));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod budget;
mod campaign;
mod endings;
mod entry;
pub mod guide;
mod inquiry;
pub mod lessons;
mod line;
mod node;
pub mod problem;
mod prover;
pub mod puzzle;
mod question;
mod search;
mod solve;
mod strategy;
mod table;
mod tuning;

pub use answer::{Answer, Mate, NoMate, Variation};
pub use endings::TableSources;
pub use keymove_proof::Rules;
pub use prover::{OutOfMemory, Prover};
pub use question::{Goal, Limits, MAX_MATE, Question};
pub use solve::MAX_LATE_STRATEGY;
pub use strategy::{Instruction, Strategy};
