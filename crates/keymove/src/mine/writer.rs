//! A run's puzzles as text, piece by piece.

use std::path::Path;

use keymove_formats::diagram::TextStyle;
use serde::{Deserialize, Serialize};

use super::{
    Mined, Puzzle,
    export::CSV_HEADER,
    worksheet::{self, Worksheet},
};

/// The ways to write puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Diagrams and SAN, for a terminal.
    Text,
    /// The columns of Lichess's puzzle database.
    Csv,
    /// One game a puzzle, for a Lichess study.
    Pgn,
    /// One JSON object a line.
    Jsonl,
    /// A printable worksheet.
    Html,
}

impl Format {
    /// The format with this name or file extension, in any case.
    pub fn named(name: &str) -> Option<Format> {
        Some(match name.to_ascii_lowercase().as_str() {
            "text" | "txt" => Format::Text,
            "csv" => Format::Csv,
            "pgn" => Format::Pgn,
            "jsonl" | "json" | "ndjson" => Format::Jsonl,
            "html" | "htm" => Format::Html,
            _ => return None,
        })
    }

    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Format> {
        Format::named(path.extension()?.to_str()?)
    }
}

/// What a run has come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Games that were read.
    pub games: u64,
    /// Those of them that the filters let through.
    pub searched: u64,
    /// Broken games and inputs.
    pub faults: u64,
    /// Puzzles that were written.
    pub puzzles: u64,
    /// Those of them that were missed.
    pub missed: u64,
    /// Long mates that were found, but cost too much to make puzzles of.
    pub unsettled: u64,
    /// Puzzles that CSV cannot hold, as no move leads to them.
    pub without_lead_in: u64,
}

/// Turns results into the pieces of one document, in constant memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Writer {
    pub(super) format: Format,
    pub(super) limit: Option<u64>,
    tally: Tally,
    worksheet: Worksheet,
}

impl Writer {
    /// A writer that takes at most `limit` puzzles.
    pub fn new(format: Format, limit: Option<u64>) -> Writer {
        Writer {
            format,
            limit,
            tally: Tally::default(),
            worksheet: Worksheet::default(),
        }
    }

    /// The text before the first puzzle.
    pub fn opening(&self) -> &'static str {
        match self.format {
            Format::Csv => CSV_HEADER,
            Format::Html => worksheet::HEAD,
            _ => "",
        }
    }

    /// The text for one game. The style is that of diagrams in [`Format::Text`].
    pub fn add(&mut self, mined: &Mined, style: TextStyle) -> String {
        let mut text = String::new();
        match &mined.haul {
            _ if self.is_full() => {}
            Err(_) => self.tally.faults += 1,
            Ok(haul) => {
                self.tally.games += 1;
                self.tally.searched += u64::from(haul.searched);
                self.tally.unsettled += haul.unsettled;
                for puzzle in &haul.puzzles {
                    if !self.is_full() {
                        text.extend(self.add_puzzle(puzzle, style));
                    }
                }
            }
        }
        text
    }

    fn add_puzzle(&mut self, puzzle: &Puzzle, style: TextStyle) -> Option<String> {
        let number = self.tally.puzzles + 1;
        let text = match self.format {
            Format::Text => puzzle.text(number, style),
            Format::Csv => {
                self.tally.without_lead_in += u64::from(puzzle.lead_in.is_none());
                puzzle.csv_row()?
            }
            Format::Pgn => puzzle.pgn(),
            Format::Jsonl => serde_json::to_string(puzzle).expect("a puzzle is plain data") + "\n",
            Format::Html => self.worksheet.add(number, puzzle),
        };
        self.tally.puzzles = number;
        self.tally.missed += u64::from(puzzle.played == Some(false));
        Some(text)
    }

    /// The text after the last puzzle.
    pub fn ending(&self) -> String {
        match self.format {
            Format::Html => self.worksheet.ending(),
            _ => String::new(),
        }
    }

    /// Whether the limit is reached.
    pub fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.tally.puzzles >= limit)
    }

    /// The counts so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }
}
