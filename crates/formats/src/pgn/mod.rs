//! Games in PGN.
//!
//! Reading has two stages. [`Games`] only finds where each game starts and ends, which is cheap;
//! [`RawGame::parse`] replays one, on any thread.
//!
//! ```
//! use keymove_formats::pgn::Games;
//!
//! let text = "[White \"A\"]\n1. e4 e5 *\n[White \"B\"]\n1. d4 *\n";
//! let second_shard = Games::new(text.as_bytes())?.flatten().filter(|raw| raw.number % 2 == 0);
//! for raw in second_shard {
//!     let game = raw.parse()?;
//!     assert_eq!((game.tags.get("White"), game.moves.len()), (Some("B"), 1));
//! }
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod annotated;
mod game;
mod lexer;
mod moves;
mod resolve;
mod split;
mod stream;
mod tags;
mod write;

pub use annotated::MAX_LINE_PLIES;
pub use game::Game;
pub(crate) use game::play_line;
pub(crate) use split::{Splitter, starts_game};
pub use stream::{Games, RawGame};
pub use tags::Tags;
pub(crate) use tags::{closing_quote, quoted, unescape};
pub use write::{AnnotatedGame, Node};
