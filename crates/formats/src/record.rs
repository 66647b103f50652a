//! One item of an input, whatever its format.

use std::str::FromStr;

use shakmaty::Chess;

use crate::{Cause, Operation, Puzzle, epd, pgn::Game};

/// A position from an input, with what the input says about it.
///
/// A single line of FEN or EPD, or a Lichess link, parses straight to a record:
///
/// ```
/// let record: keymove_formats::Record = "k7/8/2K5/8/8/8/8/7R w #2".parse()?;
/// assert_eq!(record.stated_mate, Some(2));
/// assert!(!record.castling_stated);
/// # Ok::<_, keymove_formats::Cause>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which the record starts, from 1.
    pub line: u64,
    /// For a game, its `FEN` tag or else its last position; for a puzzle, the position after the
    /// first move.
    pub position: Chess,
    /// False if the FEN stopped before its castling field. The position then has no rights.
    pub castling_stated: bool,
    /// The mate that the record claims, in moves; negative if the side to move is mated.
    pub stated_mate: Option<i32>,
    /// The EPD `id` or label, the puzzle's id, or the game's players.
    pub id: Option<String>,
    /// The rest of the record.
    pub source: Source,
}

/// What a [`Record`] was made from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A line of FEN or EPD, with its operations.
    Line(Vec<Operation>),
    /// A game in PGN.
    Game(Box<Game>),
    /// A row of puzzle CSV.
    Puzzle(Box<Puzzle>),
}

impl Record {
    /// The EPD operations; none for a game or a puzzle.
    pub fn operations(&self) -> &[Operation] {
        match &self.source {
            Source::Line(operations) => operations,
            _ => &[],
        }
    }

    /// The operands of the first EPD operation with this name.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let operation = self
            .operations()
            .iter()
            .find(|operation| operation.opcode == opcode)?;
        Some(&operation.operands)
    }

    /// The game, if the record is one.
    pub fn game(&self) -> Option<&Game> {
        match &self.source {
            Source::Game(game) => Some(game),
            _ => None,
        }
    }

    /// The puzzle, if the record is one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        match &self.source {
            Source::Puzzle(puzzle) => Some(puzzle),
            _ => None,
        }
    }

    pub(crate) fn from_game(game: Game, line: u64, ply: Option<usize>) -> Result<Self, Cause> {
        let usual_ply = if game.is_set_up() {
            0
        } else {
            game.moves.len()
        };
        let ply = ply.unwrap_or(usual_ply);
        // "#2" as the event or a player is how problem collections fill the seven tags.
        let stipulation = match game.tags.get("Stipulation") {
            Some(text) => mate_stipulation(text),
            None => ["Black", "White", "Event"]
                .into_iter()
                .find_map(|name| mate_stipulation(game.tags.get(name)?)),
        };
        Ok(Self {
            line,
            position: game.position_at(ply)?,
            castling_stated: game.castling_stated,
            stated_mate: stipulation.filter(|_| ply == usual_ply),
            id: game.title(),
            source: Source::Game(Box::new(game)),
        })
    }
}

impl FromStr for Record {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        epd::parse_line(text, 1)
    }
}

/// The N of `#N` or `Mate in N`. Helpmates and selfmates (`h#2`, `s#2`) are not direct mates.
pub(crate) fn mate_stipulation(text: &str) -> Option<i32> {
    let text = text.trim().to_ascii_lowercase();
    let number = text
        .strip_prefix('#')
        .or_else(|| text.strip_prefix("mate in "))?;
    // Magazines mark set play and tries with * and v.
    number
        .trim_end_matches(['*', 'v', '.', ' '])
        .trim_start()
        .parse()
        .ok()
}
