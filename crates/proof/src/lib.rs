//! Proofs of forced mate: their format, a streaming writer and the checker.
//!
//! The checker is the root of trust. It plays moves with shakmaty, so it shares no move generator
//! with the search, and it needs no tables. `docs/proofs.md` specifies the format.
//!
//! ```
//! use keymove_proof::Proof;
//!
//! let line = r#"{"format": 1, "fen": "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "rules": "game",
//!     "result": "mate", "mate": 2,
//!     "strategy": {"8/k1P5/2K5/8/8/8/8/8 w - -": "c7c8r", "2R5/8/k1K5/8/8/8/8/8 w - -": "c8a8"}}"#;
//! let checked = Proof::from_json(line.as_bytes())?.check()?;
//! assert_eq!((checked.longest, checked.positions), (2, 2));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod check;
mod claim;
mod file;
mod flaw;
mod moves;
mod read;
mod strategy;
mod write;

pub use check::Checked;
pub use claim::{Claim, Ending, Rules};
pub use file::{CreateError, ProofFile};
pub use flaw::{Cause, Flaw};
pub use read::{Proof, ProofReader, ReadError};
pub use write::ProofWriter;

/// The version of the proof format that this release writes.
pub const FORMAT: u64 = 1;

/// The longest mate that a proof may claim, in moves. It bounds the checker's stack.
pub const MAX_MATE: u32 = 10_000;

/// The half-move clock at which a game is drawn.
const DRAWN_CLOCK: u32 = 100;
