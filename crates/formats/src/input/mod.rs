//! From a file or stream to lines of a known format.

mod lines;
mod text;

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

pub(crate) use lines::Lines;
pub(crate) use text::decode;

use crate::{Cause, OpenError, epd, error::excerpt, pgn, popeye, position::tidy, puzzle::Table};

/// The longest line, and the longest game, that is read.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// How far to look for the first record.
const MAX_TITLE_LINES: u64 = 100_000;

pub(crate) type Stream = Box<dyn Read + Send>;

/// The kind of an input, as recognised from its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One FEN or EPD a line.
    Epd,
    /// Games in PGN.
    Pgn,
    /// Lichess puzzle CSV.
    Puzzles,
    /// An input file of the problem solver Popeye.
    Popeye,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Epd => "a list of positions",
            Self::Pgn => "PGN",
            Self::Puzzles => "puzzle CSV",
            Self::Popeye => "Popeye input",
        })
    }
}

pub(crate) enum Layout {
    Epd,
    Pgn,
    Puzzles(Box<Table>),
    Popeye(Box<popeye::Problems>),
}

impl Layout {
    pub fn format(&self) -> Format {
        match self {
            Self::Epd => Format::Epd,
            Self::Pgn => Format::Pgn,
            Self::Puzzles(_) => Format::Puzzles,
            Self::Popeye(_) => Format::Popeye,
        }
    }
}

/// An opened input, standing at its first record.
pub(crate) struct Input {
    pub name: String,
    pub lines: Lines,
    pub layout: Layout,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::from_text(name_of(path), open_text(path)?)
    }

    pub fn new(stream: Stream) -> Result<Self, OpenError> {
        let name = "input".to_owned();
        match text::unpack(stream) {
            Ok(text) => Self::from_text(name, text),
            Err(cause) => Err(OpenError { name, cause }),
        }
    }

    fn from_text(name: String, text: Stream) -> Result<Self, OpenError> {
        let mut lines = Lines::new(text);
        match recognise(&mut lines) {
            Ok(layout) => Ok(Self {
                name,
                lines,
                layout,
            }),
            Err(cause) => Err(OpenError { name, cause }),
        }
    }
}

/// The bytes of a text file, or of standard input for `-`, for formats that are read elsewhere.
/// Gzip, zstd and a byte order mark are removed, and UTF-16 becomes UTF-8.
pub fn open_text(path: impl AsRef<Path>) -> Result<Box<dyn Read + Send>, OpenError> {
    let path = path.as_ref();
    let text = if path == Path::new("-") {
        text::unpack(Box::new(io::stdin()))
    } else {
        File::open(path)
            .map_err(Cause::from)
            .and_then(|file| text::unpack(Box::new(file)))
    };
    text.map_err(|cause| OpenError {
        name: name_of(path),
        cause,
    })
}

fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Passes over titles to the first line that shows the format, and reads no further than that.
fn recognise(lines: &mut Lines) -> Result<Layout, Cause> {
    let mut title = None;
    while lines.number() < MAX_TITLE_LINES
        && let Some(line) = lines.next()
    {
        let bytes = line.map_err(|error| error.cause)?;
        if bytes.iter().any(|&byte| byte < b'\t') {
            return Err(Cause::Binary);
        }
        let raw = decode(bytes).replace('\u{feff}', "");
        let text = tidy(&raw);
        let text = text.trim();
        // A label or puzzle id before a FEN can look like a numbered move.
        let has_bare_fen = epd::is_position(text) && !text.contains(['[', '{']);
        let layout = if popeye::Language::of_opening(text).is_some() {
            Layout::Popeye(Box::default())
        } else if !has_bare_fen && pgn::starts_game(text) {
            Layout::Pgn
        } else if let Some(table) = Table::recognise(&raw)? {
            Layout::Puzzles(Box::new(table))
        } else if epd::is_position(text) {
            Layout::Epd
        } else {
            if title.is_none() && !text.is_empty() {
                title = Some(excerpt(text));
            }
            continue;
        };
        lines.unread(0);
        return Ok(layout);
    }
    Err(title.map_or(Cause::Empty, Cause::Unrecognised))
}
