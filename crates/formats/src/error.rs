//! What can be wrong with an input, in a player's words.

use std::io;

use shakmaty::{Color, Square};
use thiserror::Error;

use crate::{MAX_MEN_PER_SIDE, MAX_RECORD_BYTES};

/// Why a text is not a legal position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PositionError {
    #[error("no position is given")]
    Empty,
    #[error("a FEN has 8 ranks separated by '/', but this has {0}")]
    RankCount(usize),
    #[error("rank {rank} of the FEN has {squares} squares instead of 8")]
    RankLength { rank: usize, squares: usize },
    #[error("{0:?} in the FEN is not a piece (use K, Q, R, B, N or S, and P)")]
    Piece(char),
    #[error("the FEN does not say who is to move: add w or b")]
    MissingTurn,
    #[error("the FEN has '{text}' where {expected} should be")]
    Field {
        text: String,
        expected: &'static str,
    },
    #[error("{} has no king", side(*.0))]
    MissingKing(Color),
    #[error("{} has more than one king", side(*.0))]
    ExtraKing(Color),
    #[error("{} has {men} men, and the limit is {MAX_MEN_PER_SIDE} a side", side(*.color))]
    TooManyMen { color: Color, men: usize },
    #[error("there is a pawn on {0}, and pawns cannot stand on the first or last rank")]
    PawnOnBackRank(Square),
    #[error("the kings stand next to each other")]
    KingsTouch,
    #[error("{} is in check with {} to move", side(*.0), side(!*.0))]
    IdleSideInCheck(Color),
    #[error("the variant '{0}' is not supported, only standard chess and Chess960")]
    Variant(String),
    #[error("the link holds no position: use one from the Lichess analysis board or editor")]
    Link,
    #[error("the moves in the link cannot be played: {0}")]
    LinkMoves(String),
}

/// Why a record, or a whole input, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error(transparent)]
    Position(#[from] PositionError),

    #[error("{0} is not a legal move")]
    IllegalMove(String),
    #[error("{0} is ambiguous: more than one piece can go there")]
    AmbiguousMove(String),
    #[error("{0} cannot be read as a move")]
    NotAMove(String),
    #[error("{0} seems to use {1} piece letters; only English, German and figurines are read")]
    ForeignLetters(String, &'static str),
    #[error("{0} mixes the piece letters of two languages; use KQRBN or the German KDTLS")]
    MixedLetters(String),
    #[error("a comment opens with '{{' and is never closed")]
    UnclosedComment,
    #[error("a variation opens with '(' and is never closed")]
    UnclosedVariation,
    #[error("a variation opens with '(' before there is a move for it to replace")]
    EarlyVariation,
    #[error(
        "a line is longer than the limit of {} half-moves",
        crate::pgn::MAX_LINE_PLIES
    )]
    LineTooLong,
    #[error("'{0}' closes something that was never opened")]
    Unopened(char),
    #[error("'{0}' comes after the result of the game")]
    AfterResult(String),
    #[error("the moves start at number {0}, with no FEN tag to give the position")]
    MissingStart(String),
    #[error("ply {wanted} is asked for, but the game has only {plies}")]
    NoSuchPly { wanted: usize, plies: usize },

    #[error("this is not a position; put a blank line before a heading, or # before a comment")]
    NotAPosition,
    #[error(
        "a list of men is read only in Popeye input, after BeginProblem and Pieces; or give a FEN"
    )]
    ListOfMen,
    #[error("'{0}' needs a whole number")]
    Operand(String),
    #[error("the row has nothing in its {0} column")]
    EmptyColumn(&'static str),
    #[error("the table has a FEN column but no Moves column, which a puzzle needs")]
    NoMovesColumn,

    #[error("skipped: {0} '{1}' is not supported, only direct mates in orthodox chess")]
    Unsupported(&'static str, String),
    #[error(
        "skipped: the fairy piece '{name}' is not supported; from pawn to king, this file's letters are {letters}{}",
        if name == "N" { ", and N is Popeye's nightrider" } else { "" }
    )]
    FairyPiece { name: String, letters: &'static str },
    #[error("twin {0} {1}")]
    Twin(String, Box<Cause>),
    #[error("'{0}' is not a Popeye keyword that can stand here, or is abbreviated too far")]
    UnknownWord(String),
    #[error("'{found}' stands where {expected} should be")]
    Expected {
        found: String,
        expected: &'static str,
    },
    #[error("the Forsyth notation '{0}' does not fit 8 ranks of 8 squares")]
    Forsyth(String),
    #[error("two men are put on {0}")]
    SquareTaken(Square),
    #[error("there is no man on {0}")]
    SquareEmpty(Square),
    #[error("the shift takes the man on {0} off the board")]
    OffTheBoard(Square),
    #[error("EnPassant needs a pawn's double step over {0} to have been the last move")]
    NoDoubleStep(Square),
    #[error("the problem has no Stipulation")]
    NoStipulation,
    #[error("the input ends before this problem's EndProblem or NextProblem")]
    NoEndProblem,

    #[error("the line or game is longer than the limit of {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLong,
    #[error("the archive is cut short here; everything before was read")]
    Truncated,
    #[error("no such file")]
    NotFound,
    #[error("this is a folder, not a file")]
    Folder,
    #[error("the input is empty")]
    Empty,
    #[error("this is binary data, not FEN, EPD, PGN or puzzle CSV text")]
    Binary,
    #[error("this is {0}: unpack it first (gzip and zstd are read directly)")]
    Archive(&'static str),
    #[error(
        "no FEN, EPD, PGN, puzzle CSV or Popeye's BeginProblem was found; the text starts with '{0}'"
    )]
    Unrecognised(String),
    #[error("there are no positions or games in it")]
    NoRecords,
    #[error("this is {0}, but games in PGN are needed")]
    NotPgn(crate::Format),
    #[error("reading failed: {0}")]
    Io(String),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::IsADirectory => Self::Folder,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Io(error.to_string()),
        }
    }
}

impl Cause {
    pub(crate) fn unsupported(kind: &'static str, name: &str) -> Self {
        Self::Unsupported(kind, excerpt(name))
    }

    pub(crate) fn at(self, line: u64) -> ReadError {
        ReadError { line, cause: self }
    }
}

/// A bad record, or the point at which an input broke off. The records around it are unaffected.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// The line of the fault, from 1.
    pub line: u64,
    /// What is wrong.
    pub cause: Cause,
}

/// An input that cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{name}: {cause}")]
pub struct OpenError {
    /// The path, or `standard input`.
    pub name: String,
    /// What is wrong.
    pub cause: Cause,
}

pub(crate) fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// A piece of the input that is short and safe to print in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let mut chars = text.chars().map(|c| if c.is_control() { '?' } else { c });
    let mut short: String = chars.by_ref().take(MAX_CHARS).collect();
    if chars.next().is_some() {
        short.push_str("...");
    }
    short
}
