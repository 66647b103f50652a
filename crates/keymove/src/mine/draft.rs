//! Puzzles that are typeset, but have no place in a document yet.

use keymove_formats::diagram::TextStyle;
use serde::{Deserialize, Serialize};

use super::{Format, Haul, Puzzle, worksheet};

/// A game's puzzles in one format, for a [`Writer`](super::Writer) that may be on another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    pub(super) searched: bool,
    pub(super) unsettled: u64,
    /// `None` for a puzzle that the format cannot hold.
    pub(super) entries: Vec<Option<Entry>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    /// In the formats that number puzzles, what follows the number.
    pub text: String,
    /// What a worksheet prints on a later page.
    pub solution: String,
    pub missed: bool,
}

impl Draft {
    /// The style is that of diagrams in [`Format::Text`].
    pub fn new(haul: &Haul, format: Format, style: TextStyle) -> Draft {
        let entry = |puzzle| Entry::new(puzzle, format, style);
        Draft {
            searched: haul.searched,
            unsettled: haul.unsettled,
            entries: haul.puzzles.iter().map(entry).collect(),
        }
    }
}

impl Entry {
    fn new(puzzle: &Puzzle, format: Format, style: TextStyle) -> Option<Entry> {
        let mut solution = String::new();
        let text = match format {
            Format::Text => puzzle.text(style),
            Format::Csv => puzzle.csv_row()?,
            Format::Pgn => puzzle.pgn(),
            Format::Jsonl => serde_json::to_string(puzzle).expect("a puzzle is plain data") + "\n",
            Format::Html => {
                solution = worksheet::solution(puzzle);
                worksheet::figure(puzzle)
            }
        };
        Some(Entry {
            text,
            solution,
            missed: puzzle.played == Some(false),
        })
    }
}
