//! The one reader of records.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use crate::{
    Cause, Format, OpenError, RawRecord, ReadError, Record, epd,
    input::{Input, Layout, Lines, decode},
    pgn::{RawGame, Splitter},
    position::tidy,
    raw::Content,
    url,
};

/// Streams the records of FEN or EPD lines, PGN, Lichess puzzle CSV or Popeye input, plain, gzip
/// or zstd.
///
/// Opening reads as far as the first record, to recognise the format. After that, each record is
/// yielded as soon as its last line arrives. A bad record is an `Err` in its place.
///
/// ```
/// use keymove_formats::Reader;
///
/// let games = "1. e4 e5 2. Ke3 *\n\n1. f3 e5 2. g4 *\n";
/// let records: Vec<_> = Reader::new(games.as_bytes())?.collect();
/// assert_eq!(records[0].as_ref().unwrap_err().to_string(), "line 1: 2. Ke3 is not a legal move");
/// assert_eq!(records[1].as_ref().unwrap().line, 3);
/// # Ok::<_, keymove_formats::OpenError>(())
/// ```
pub struct Reader {
    input: Input,
    splitter: Splitter,
    ply: Option<usize>,
    /// Records so far, bad ones included.
    count: u64,
}

impl Reader {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Input::open(path.as_ref()).map(Self::from_input)
    }

    /// Reads any stream.
    pub fn new(stream: impl Read + Send + 'static) -> Result<Self, OpenError> {
        Input::new(Box::new(stream)).map(Self::from_input)
    }

    /// Reads what a command line calls its input: a file, `-`, or a position or link itself.
    pub fn from_argument(argument: &str) -> Result<Self, OpenError> {
        let text = tidy(argument);
        let path = Path::new(argument);
        let has_extension = path
            .extension()
            .and_then(|end| end.to_str())
            .is_some_and(|end| {
                end.len() <= 4 && end.starts_with(char::is_alphabetic) && !end.contains([';', '"'])
            });
        let is_link = url::is_link(&text);
        if path.exists() || !(is_link || epd::is_position(&text) && !has_extension) {
            return Self::open(path);
        }
        let name = "position".to_owned();
        if is_link && let Err(cause) = text.parse::<Record>() {
            return Err(OpenError { name, cause });
        }
        let lines = Lines::new(Box::new(Cursor::new(text)));
        Ok(Self::from_input(Input {
            name,
            lines,
            layout: Layout::Epd,
        }))
    }

    fn from_input(input: Input) -> Self {
        Self {
            input,
            splitter: Splitter::default(),
            ply: None,
            count: 0,
        }
    }

    /// Has each game stand for its position after this many half-moves.
    #[must_use]
    pub fn with_ply(self, ply: Option<usize>) -> Self {
        Self { ply, ..self }
    }

    /// What to call the input in a message: its path, `standard input`, `position` or `input`.
    pub fn name(&self) -> &str {
        &self.input.name
    }

    /// The format that was recognised.
    pub fn format(&self) -> Format {
        self.input.layout.format()
    }

    /// The next record, found but not parsed.
    pub fn next_raw(&mut self) -> Option<Result<RawRecord, ReadError>> {
        let (Input { lines, layout, .. }, ply) = (&mut self.input, self.ply);
        let of_game = |game: RawGame| RawRecord {
            line: game.line,
            content: Content::Game { game, ply },
        };
        let item = match layout {
            Layout::Epd => next_position(lines, self.count),
            Layout::Puzzles(table) => table.next_record(lines),
            Layout::Popeye(problems) => problems
                .next_record(lines)
                .map(|problem| problem.map(RawRecord::of_problem)),
            Layout::Pgn => self.splitter.next_game(lines).map(|game| game.map(of_game)),
        };
        let is_first = self.count == 0;
        self.count += 1;
        item.or_else(|| is_first.then(|| Err(Cause::NoRecords.at(1))))
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_raw()?.and_then(RawRecord::parse))
    }
}

fn next_position(lines: &mut Lines, records_before: u64) -> Option<Result<RawRecord, ReadError>> {
    loop {
        let text = match lines.next()? {
            Ok(bytes) => tidy(&decode(bytes)),
            Err(error) => return Some(Err(error)),
        };
        let line = lines.number();
        if epd::is_position(&text) {
            let content = Content::Line(text);
            return Some(Ok(RawRecord { line, content }));
        }
        // In a list with a position on every line so far, other words are no heading.
        let is_bare_list = records_before > 0 && line == records_before + 1;
        if is_bare_list && text.contains(char::is_alphanumeric) && !epd::is_comment(text.trim()) {
            return Some(Err(Cause::NotAPosition.at(line)));
        }
    }
}
