//! The fast position type: moves, checks, mate in one, and who attacks what.
//!
//! A [`Board`] is made from a validated [`shakmaty::Chess`], standard or Chess960, and is copied
//! on every move. Its hot methods are always inlined, so a caller that is compiled for several
//! instruction sets gets each of them in the best one.
//!
//! ```
//! use keymove_board::Board;
//! use shakmaty::{CastlingMode, Chess, fen::Fen};
//!
//! let fen: Fen = "6rk/6pp/8/6N1/8/8/8/K7 w - -".parse()?;
//! let position: Chess = fen.into_position(CastlingMode::Standard)?;
//! let mate = Board::from(&position).mate_in_one().expect("a smothered mate");
//! assert_eq!(mate.to_uci(CastlingMode::Standard).to_string(), "g5f7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod captures;
mod checks;
mod convert;
mod generate;
pub mod geometry;
mod influence;
mod legality;
mod mate;
mod moves;
mod perft;
mod play;
mod zobrist;

pub use board::Board;
pub use checks::CheckSquares;
pub use influence::Influence;
pub use moves::{Kind, Move, MoveList};
pub use perft::perft;
