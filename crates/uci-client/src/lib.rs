//! Runs a UCI engine as a child process, and never waits on it for longer than it is told to.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! let mut engine = keymove_uci_client::Engine::spawn("stockfish", &[])?;
//! engine.ask("uci", "uciok", Duration::from_secs(10))?;
//! engine.set_option("Hash", 64)?;
//! let said = engine.ask("go depth 5", "bestmove", Duration::from_secs(10))?;
//! # Ok::<(), keymove_uci_client::Error>(())
//! ```

mod info;
mod process;

pub use info::{Bound, Info, Score, best_move};
pub use process::{Engine, Error};
