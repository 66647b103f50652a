//! A run's puzzles as text, piece by piece.

use std::path::Path;

use keymove_formats::diagram::TextStyle;
use serde::{Deserialize, Serialize};

use super::{
    Draft, Mined,
    draft::Entry,
    export::CSV_HEADER,
    worksheet::{self, Worksheet},
};
use crate::words::count;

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

impl Tally {
    /// `12 puzzles from 40 games`
    pub fn brief(&self) -> String {
        let (puzzles, games) = (count(self.puzzles, "puzzle"), count(self.games, "game"));
        format!("{puzzles} from {games}")
    }

    /// A line for each kind of thing that was left out.
    pub fn omissions(&self) -> Vec<String> {
        let line = |amount, noun, reason| {
            (amount > 0).then(|| format!("{} {reason}", count(amount, noun)))
        };
        let lines = [
            line(
                self.games - self.searched,
                "game",
                "did not match the player or the ratings",
            ),
            line(
                self.unsettled,
                "long mate",
                "could not be made into puzzles within the budget; --nodes raises it",
            ),
            line(
                self.without_lead_in,
                "puzzle",
                "left out, as a CSV row needs the move before; other formats do not",
            ),
            line(self.faults, "record", "could not be read"),
        ];
        lines.into_iter().flatten().collect()
    }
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
        let haul = mined.haul.as_ref().ok();
        self.add_draft(haul.map(|haul| Draft::new(haul, self.format, style)))
    }

    /// The text for a game that was typeset in this writer's format. `None` counts a fault.
    pub fn add_draft(&mut self, draft: Option<Draft>) -> String {
        let mut text = String::new();
        match draft {
            _ if self.is_full() => {}
            None => self.tally.faults += 1,
            Some(draft) => {
                self.tally.games += 1;
                self.tally.searched += u64::from(draft.searched);
                self.tally.unsettled += draft.unsettled;
                for entry in draft.entries {
                    match entry {
                        _ if self.is_full() => break,
                        Some(entry) => text += &self.add_entry(entry),
                        None => self.tally.without_lead_in += 1,
                    }
                }
            }
        }
        text
    }

    fn add_entry(&mut self, entry: Entry) -> String {
        self.tally.puzzles += 1;
        self.tally.missed += u64::from(entry.missed);
        let number = self.tally.puzzles;
        match self.format {
            Format::Text => format!("{number}. {}", entry.text),
            Format::Html => self.worksheet.add(number, &entry),
            Format::Csv | Format::Pgn | Format::Jsonl => entry.text,
        }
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
