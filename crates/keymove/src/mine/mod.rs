//! Mate puzzles from games.
//!
//! [`Miner`] does one game, and [`mine`] streams [`Inputs`] through one on each thread.
//! [`Writer`] turns puzzles into text, and [`PuzzleFile`] stores that so that a run can resume.
//!
//! ```
//! use keymove::{formats::pgn::Game, mine::{Criteria, Miner}};
//!
//! let legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
//! let haul = Miner::new(&Criteria::default())?.mine(&Game::parse(legal)?, 1);
//! assert_eq!(haul.puzzles.len(), 1);
//! assert_eq!(haul.puzzles[0].solution(), "6.Bxf7+ Ke7 7.Nd5#");
//! assert_eq!(serde_json::to_value(&haul.puzzles[0])?["played"], true);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod criteria;
mod draft;
mod export;
mod file;
mod inputs;
mod miner;
mod origin;
mod puzzle;
mod run;
mod worksheet;
mod writer;

pub use criteria::{Criteria, DEFAULT_NODES};
pub use draft::Draft;
pub use file::{FileError, PuzzleFile};
pub use inputs::{BadShard, Inputs, Mark, Shard, Unmined};
pub use keymove_prover::puzzle::{EXHAUSTIVE_MATE, PROOF_BUDGET_FACTOR};
pub use miner::{Haul, Miner};
pub use origin::Origin;
pub use puzzle::Puzzle;
pub use run::{Mined, mine};
pub use writer::{Format, Tally, Writer};
