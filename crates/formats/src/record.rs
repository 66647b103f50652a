//! One item of an input, whatever its format.

use std::str::FromStr;

use shakmaty::{Bitboard, CastlingMode, Chess, EnPassantMode, Position};

use crate::{Cause, Operation, Puzzle, epd, pgn::Game, position::validate};

/// "#2" as the event or a player is how problem collections fill the seven tags.
const STIPULATION_TAGS: [&str; 3] = ["Black", "White", "Event"];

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
    /// The EPD `id` or label, the puzzle's id, the game's players, or a problem's author and twin.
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
    /// A problem or twin in Popeye input.
    Popeye,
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

    /// The position as a composer means it: where the input is silent on castling, a king and rook
    /// at home may castle. Fails if the record states anything but an orthodox direct mate.
    pub fn composition(&self) -> Result<Chess, Cause> {
        if let Some((kind, name)) = self.other_genre() {
            return Err(Cause::unsupported(kind, name));
        }
        if self.castling_stated {
            return Ok(self.position.clone());
        }
        let mut setup = self.position.to_setup(EnPassantMode::Legal);
        setup.castling_rights = Bitboard::CORNERS;
        Ok(validate(setup, CastlingMode::Standard)?)
    }

    /// The stipulation or fairy condition that makes this no direct mate.
    fn other_genre(&self) -> Option<(&'static str, &str)> {
        let tag = |name| {
            let text = self.game()?.tags.get(name)?.trim();
            (!matches!(text, "" | "?" | "-")).then_some(text)
        };
        if let Some(condition) = tag("Condition") {
            return Some(("the condition", condition));
        }
        let stated = tag("Stipulation").filter(|text| mate_stipulation(text).is_none());
        let operations = self.operations().iter().flat_map(|operation| {
            let operands = operation
                .operands
                .iter()
                .filter(|_| operation.opcode == "bm");
            operands.chain([&operation.opcode]).map(String::as_str)
        });
        let names = STIPULATION_TAGS.into_iter().filter_map(tag);
        let mut elsewhere = operations.chain(names).chain(self.id.as_deref());
        let stipulation = stated.or_else(|| elsewhere.find(|text| is_other_stipulation(text)));
        Some(("the stipulation", stipulation?))
    }

    pub(crate) fn from_game(game: Game, line: u64, ply: Option<usize>) -> Result<Self, Cause> {
        let usual_ply = if game.is_set_up() {
            0
        } else {
            game.moves.len()
        };
        let ply = ply.unwrap_or(usual_ply);
        let stipulation = match game.tags.get("Stipulation") {
            Some(text) => mate_stipulation(text),
            None => STIPULATION_TAGS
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

/// Whether a word is a stipulation such as `h#2`, `ser-s#12` or `=3`.
fn is_other_stipulation(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let Some((play, length)) = word.split_once(['#', '=']) else {
        return false;
    };
    let sides = play.rsplit('-').next().unwrap_or(play);
    matches!(sides, "" | "h" | "s" | "r" | "hs" | "hr")
        && length
            .trim_start_matches(['#', '='])
            .starts_with(|c: char| c.is_ascii_digit())
        && (!play.is_empty() || word.contains('='))
}
