//! What a board on a screen needs: the positions of a line, their legal moves, and moves in SAN.
//!
//! ```
//! use keymove::play::replay;
//!
//! let frames = replay(Default::default(), &["f2f3", "e7e5", "g4", "Qh4"])?;
//! assert_eq!(frames[0].legal.len(), 20);
//! assert_eq!(frames[4].last.as_ref().unwrap().san, "Qh4#");
//! assert_eq!(frames[4].over, Some("Checkmate"));
//! # Ok::<_, keymove::play::LineError>(())
//! ```

use std::collections::BTreeMap;

use keymove_formats::{Cause, Record, fen, move_number, pgn::MAX_LINE_PLIES, play, san, uci};
use keymove_tempo::is_pawn_ending;
use serde::Serialize;
use shakmaty::{CastlingMode, Chess, Move, Position, san::SanPlus, uci::UciMove};
use thiserror::Error;

/// The half-moves without a capture or pawn move that draw a game.
const DRAWN_CLOCK: u32 = 100;

/// A move, for programs and for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// In UCI notation; `0000` is a pass.
    #[serde(rename = "move")]
    pub uci: String,
    /// In SAN; `--` is a pass.
    pub san: String,
    /// `12.` for White and `12...` for Black.
    pub number: String,
}

impl Step {
    /// Names a legal move, or a pass for `None`.
    pub fn new(position: &Chess, step: Option<Move>) -> Step {
        Step {
            uci: in_uci(position, step),
            san: step.map_or("--".into(), |legal| san(position, legal)),
            number: move_number(position),
        }
    }

    /// Names a move and plays it.
    pub fn play(position: &mut Chess, step: Option<Move>) -> Step {
        let named = Step::new(position, step);
        play(position, step);
        named
    }

    /// Names the moves of a line.
    pub fn line(start: &Chess, line: impl IntoIterator<Item: Into<Option<Move>>>) -> Vec<Step> {
        let mut position = start.clone();
        let name = |step: Option<Move>| Step::play(&mut position, step);
        line.into_iter().map(Into::into).map(name).collect()
    }
}

fn in_uci(position: &Chess, step: Option<Move>) -> String {
    step.map_or(UciMove::Null.to_string(), |legal| uci(position, legal))
}

/// One position of a line.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    /// The position.
    pub fen: String,
    /// The move that led to it.
    pub last: Option<Step>,
    /// `white` or `black`.
    pub turn: &'static str,
    /// Whether that side is in check.
    pub check: bool,
    /// The men on the board.
    pub men: usize,
    /// Whether all the men but the kings are pawns, and there are some.
    pub pawn_ending: bool,
    /// Why a game would end here, if it would.
    pub over: Option<&'static str>,
    /// The legal moves, in UCI notation.
    pub legal: Vec<String>,
    /// Castling moves, by their other spelling: the king taking its rook.
    pub castling: BTreeMap<String, String>,
}

impl Frame {
    fn new(position: &Chess, last: Option<Step>) -> Frame {
        let (board, legal) = (position.board(), position.legal_moves());
        let castles = legal.iter().filter(|legal| legal.is_castle());
        let spellings = |&castle: &Move| {
            let onto_rook = castle.to_uci(CastlingMode::Chess960);
            (onto_rook.to_string(), uci(position, castle))
        };
        Frame {
            fen: fen(position),
            last,
            turn: position.turn().fold_wb("white", "black"),
            check: position.is_check(),
            men: board.occupied().count(),
            pawn_ending: is_pawn_ending(position),
            over: match legal.is_empty() {
                true if position.is_check() => Some("Checkmate"),
                true => Some("Stalemate"),
                false if position.is_insufficient_material() => Some("Too little material to mate"),
                false => (position.halfmoves() >= DRAWN_CLOCK).then_some("Fifty-move rule"),
            },
            legal: legal.iter().map(|&legal| uci(position, legal)).collect(),
            castling: castles.map(spellings).collect(),
        }
    }
}

/// Why moves or a record cannot be put on a board.
#[derive(Debug, Error)]
pub enum LineError {
    /// A move is not legal, or not a move.
    #[error("{number}{text:.12} is not a legal move")]
    Illegal {
        /// The move as it was given.
        text: String,
        /// Its number, as in a game.
        number: String,
    },
    /// There are too many moves.
    #[error("a line has at most {MAX_LINE_PLIES} half-moves")]
    TooLong,
    /// The record is a helpmate, a selfmate or the like.
    #[error(transparent)]
    Genre(#[from] Cause),
}

/// The start and each position after it. The moves are in UCI notation or SAN; `0000` is a pass.
pub fn replay(mut position: Chess, moves: &[impl AsRef<str>]) -> Result<Vec<Frame>, LineError> {
    if moves.len() > MAX_LINE_PLIES {
        return Err(LineError::TooLong);
    }
    let mut frames = vec![Frame::new(&position, None)];
    for text in moves.iter().map(AsRef::as_ref) {
        let step = match text.parse::<UciMove>() {
            Ok(UciMove::Null) if !position.is_check() => Some(None),
            Ok(named) => named.to_move(&position).ok().map(Some),
            Err(_) => (text.parse::<SanPlus>().ok())
                .and_then(|named| named.san.to_move(&position).ok())
                .map(Some),
        };
        let step = step.ok_or_else(|| LineError::Illegal {
            text: text.into(),
            number: move_number(&position),
        })?;
        let last = Step::play(&mut position, step);
        frames.push(Frame::new(&position, Some(last)));
    }
    Ok(frames)
}

/// A record as a board shows it: a start, moves, and the place among them that the record stands for.
#[derive(Clone, Debug, Serialize)]
pub struct Exhibit {
    /// The record's name.
    pub id: Option<String>,
    /// The start. A problem that is silent on castling has a composer's rights.
    pub fen: String,
    /// A game's main line, in UCI notation.
    pub moves: Vec<String>,
    /// The half-moves before the record's own position.
    pub ply: usize,
    /// The stated length of a mate by the side to move at the start.
    pub mate: Option<i32>,
}

impl TryFrom<&Record> for Exhibit {
    type Error = LineError;

    fn try_from(record: &Record) -> Result<Exhibit, LineError> {
        let composition = record.composition()?;
        let (start, moves, ply) = match record.game() {
            Some(game) if game.is_set_up() => (&record.position, &game.moves[..], 0),
            Some(game) => (&game.start, &game.moves[..], game.moves.len()),
            None => (&record.position, &[][..], 0),
        };
        if moves.len() > MAX_LINE_PLIES {
            return Err(LineError::TooLong);
        }
        let mate = record.stated_mate.filter(|&moves| moves > 0 && ply == 0);
        Ok(Exhibit {
            id: record.id.clone(),
            fen: fen(mate.map_or(start, |_| &composition)),
            moves: moves.iter().map(|&step| in_uci(start, step)).collect(),
            ply,
            mate,
        })
    }
}
