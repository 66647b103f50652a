//! Chess positions and games in and out: FEN, EPD, PGN, Lichess puzzle CSV, Popeye input
//! and diagrams.
//!
//! [`Reader`] streams [`Record`]s from any of these formats, plain or compressed:
//!
//! ```
//! use keymove_formats::{Reader, fen};
//!
//! let text = "Mates for Tuesday\n6rk/6pp/8/6S1/8/8/8/K7 w - - dm 1;\n";
//! let record = Reader::new(text.as_bytes())?.next().unwrap()?;
//! assert_eq!(fen(&record.position), "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1");
//! assert_eq!((record.line, record.stated_mate), (2, Some(1)));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! [`pgn::Games`] splits PGN without parsing it, so that games can be shared among threads.

mod castling;
pub mod diagram;
mod epd;
mod error;
mod input;
mod notation;
pub mod pgn;
mod popeye;
mod position;
mod puzzle;
mod raw;
mod reader;
mod record;
mod url;

pub use epd::{Operation, epd_line};
pub use error::{Cause, OpenError, PositionError, ReadError};
pub use input::{Format, MAX_RECORD_BYTES, open_text};
pub use notation::{move_number, numbered_san, play, san, uci};
pub use position::{MAX_MEN_PER_SIDE, epd, fen, parse_position, parse_standard_fen};
pub use puzzle::Puzzle;
pub use raw::RawRecord;
pub use reader::Reader;
pub use record::{Record, Source};
