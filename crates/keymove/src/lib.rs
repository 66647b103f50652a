//! A chess solver that gives the answer and a proof that anyone can check.
//!
//! Each job is one function, and its result serialises to the JSON that the command line prints.
//!
//! ```
//! use keymove::{Limits, Request, Solver, formats::parse_position};
//!
//! let morphy = parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w")?;
//! let request = Request { proof: true, ..Request::default() };
//! let solution = Solver::new(16)?.solve(&morphy, &request, &Limits::default());
//! assert_eq!(solution.headline(), "White mates in 2, proved shortest.");
//! assert_eq!(serde_json::to_value(&solution)?["key"], "a1a6");
//!
//! let mut proof = Vec::new();
//! solution.write_proof(&mut proof)?;
//! assert!(keymove::verify(&proof[..]).all(|(_, verdict)| verdict.unwrap().valid));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

pub mod analyse;
pub mod batch;
pub mod chart;
pub mod explain;
pub mod mind;
pub mod mine;
pub mod mobility;
mod perft;
pub mod play;
pub mod problem;
mod solve;
pub mod study;
pub mod table;
pub mod tempo;
pub mod tree;
pub mod uci;
mod verify;
pub mod words;

pub use keymove_engine as engine;
pub use keymove_formats as formats;
pub use keymove_proof as proof;
pub use keymove_proof::Rules;
pub use keymove_prover::{
    Answer, Goal, Limits, MAX_MATE, Mate, NoMate, OutOfMemory, TableSources, Variation,
};
pub use keymove_whole_file::save;
pub use perft::{MAX_PERFT_DEPTH, Perft, PerftTooDeep, perft, perft_until};
pub use shakmaty;
pub use solve::{
    DEFAULT_TIME, Fork, LengthError, ProofSize, Request, Solution, Solver, Twig, Verdict,
    goal_within, stated_goal,
};
pub use verify::{Outcome, Verification, verify};
