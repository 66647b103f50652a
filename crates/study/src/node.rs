//! A stored position, and its rows in the file.

use keymove_formats::parse_position;
use rusqlite::Row;
use shakmaty::{CastlingMode, Chess, Move, Position, uci::UciMove};

use crate::error::{Error, Result};
use crate::value::Value;

pub(crate) type Id = i64;

/// A position. Its value is the best of its stored moves and its [`Rest`], unless it is pinned.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub epd: String,
    pub value: Value,
    /// Proved a draw.
    pub is_drawn: bool,
    pub pin: Option<i32>,
    /// `None` once every legal move is stored.
    pub rest: Option<Rest>,
}

/// The result of one search over all the moves that are not stored.
#[derive(Clone, Debug)]
pub(crate) struct Rest {
    pub value: Value,
    /// Empty only in checkmate and stalemate.
    pub line: Vec<UciMove>,
    /// The size of the search; 0 for a glance that waits for a real one.
    pub nodes: i64,
}

/// A stored move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub uci: UciMove,
    pub child: Id,
    /// How often growth has gone this way.
    pub visits: i64,
}

impl Node {
    pub const COLUMNS: &str = "epd, value, drawn, pin, rest_value, rest_line, rest_nodes";

    pub fn from_row(row: &Row) -> Result<Node> {
        let valid = |number| {
            let value = Some(Value(number)).filter(|value| value.is_valid());
            value.ok_or_else(|| Error::Damaged(format!("{number} is not a value")))
        };
        let rest = |number| -> Result<Rest> {
            let line: String = row.get(5)?;
            Ok(Rest {
                value: valid(number)?,
                line: line
                    .split_whitespace()
                    .map(parse_uci)
                    .collect::<Result<_>>()?,
                nodes: row.get(6)?,
            })
        };
        Ok(Node {
            epd: row.get(0)?,
            value: valid(row.get(1)?)?,
            is_drawn: row.get(2)?,
            pin: row.get(3)?,
            rest: row.get::<_, Option<i64>>(4)?.map(rest).transpose()?,
        })
    }

    /// The position, with its fifty-move clock at zero.
    pub fn position(&self) -> Result<Chess> {
        parse_stored(&self.epd)
    }

    pub fn is_exact(&self) -> bool {
        self.pin.is_none() && (self.is_drawn || self.value.is_mate())
    }
}

impl Rest {
    pub fn new(value: Value, line: &[Move], nodes: u64) -> Rest {
        Rest {
            value,
            line: line.iter().copied().map(stored_form).collect(),
            nodes: i64::try_from(nodes).unwrap_or(i64::MAX),
        }
    }

    pub fn first(&self) -> Option<UciMove> {
        self.line.first().copied()
    }

    pub fn line_text(&self) -> String {
        let words: Vec<String> = self.line.iter().map(UciMove::to_string).collect();
        words.join(" ")
    }

    /// A proof beats an estimate, a shorter mate a longer one, and a larger search a smaller one.
    pub fn supersedes(&self, other: &Rest) -> bool {
        match self.value.is_mate() || other.value.is_mate() {
            true => self.value.size() > other.value.size(),
            false => self.nodes > other.nodes,
        }
    }
}

/// Castling is always stored as king takes rook, so that a move has one spelling.
pub(crate) fn stored_form(legal: Move) -> UciMove {
    legal.to_uci(CastlingMode::Chess960)
}

pub(crate) fn parse_stored(fen: &str) -> Result<Chess> {
    parse_position(fen).map_err(|error| Error::Damaged(error.to_string()))
}

pub(crate) fn parse_uci(text: &str) -> Result<UciMove> {
    let uci = text.parse();
    uci.map_err(|_| Error::Damaged(format!("{text:?} is not a move")))
}

/// Plays a stored move, and gives it as a legal one.
pub(crate) fn play_stored(position: &mut Chess, uci: UciMove) -> Result<Move> {
    let legal = uci.to_move(position);
    let legal = legal.map_err(|_| Error::Damaged(format!("the move {uci} is not legal")))?;
    position.play_unchecked(legal);
    Ok(legal)
}
