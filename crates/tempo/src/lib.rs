//! Pawn endings as sums of combinatorial games, after Noam Elkies.
//!
//! When neither king can afford to move, the other pawns fight for the last spare move. They fall
//! into components that cannot interact, each component has a value, and the values add.
//!
//! ```
//! use keymove_tempo::{Analyst, games::Outcome};
//! use shakmaty::{CastlingMode, Chess, fen::Fen};
//!
//! let schweda_sika: Fen = "8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w - -".parse()?;
//! let position: Chess = schweda_sika.into_position(CastlingMode::Standard)?;
//! let fight = Analyst::new().analyse(&position)?.fight;
//! assert_eq!((&*fight.sum.ascii, fight.outcome), ("down*", Outcome::First));
//! assert_eq!(fight.winning_moves.white[0].to_string(), "h3h4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod component;
mod fight;
pub mod games;
mod line;
mod lock;
mod pawns;
mod race;
mod refusal;
mod split;

pub use analyst::{Analyst, Ending, MAX_COMPONENT_PAWNS, is_pawn_ending};
pub use component::Value;
pub use fight::{Component, Fight};
pub use line::{Finish, Line};
pub use lock::{Lock, MAX_CORE_STRUCTURES, Stake};
pub use pawns::Step;
pub use race::MAX_COMPONENT_POSITIONS;
pub use refusal::{Refusal, list_squares, side_name};
