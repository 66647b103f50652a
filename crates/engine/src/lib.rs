//! An alpha-beta chess engine whose mate scores are true.
//!
//! ```
//! use keymove_engine::{Engine, Game, Limits, Request, Score};
//!
//! let game = Game::new(keymove_formats::parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w")?);
//! let limits = Limits { nodes: Some(100_000), ..Limits::default() };
//! let report = Engine::new(16)?.search(&game, &Request::default(), &limits);
//! assert_eq!(report.best().score, Score::Mate(2));
//! assert_eq!(report.best().moves.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod complexity;
mod endings;
mod engine;
pub mod eval;
mod game;
mod mates;
pub mod mobility;
mod report;
mod request;
mod score;
mod search;
mod table;
mod textbook;
mod timing;

pub use complexity::{Complexity, Level, complexity};
pub use engine::Engine;
pub use eval::Mobility;
pub use game::Game;
pub use keymove_prover::{OutOfMemory, TableSources};
pub use report::{Line, Report};
pub use request::{Clock, Limits, MAX_DEPTH, Request};
pub use score::{Score, WON_CENTIPAWNS};
pub use textbook::Textbook;
