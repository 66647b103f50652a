//! Positions as Python gives them: text, or boards of python-chess.

use std::fmt::Write;

use anyhow::Result;
use keymove::{
    formats::{Record, Source, fen, pgn::Game},
    shakmaty::{Bitboard, Board, ByColor, ByRole, Square},
};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::PyString,
};

/// A copy of a position, to be parsed on any thread.
pub struct Given {
    text: String,
    /// The PGN of the moves that led to it.
    history: Option<String>,
}

impl Given {
    pub fn new(position: &Bound<PyAny>, with_history: bool) -> PyResult<Given> {
        if let Ok(text) = position.cast::<PyString>() {
            return Ok(Given {
                text: text.to_string_lossy().into_owned(),
                history: None,
            });
        }
        let Some(variant) = position.getattr_opt(intern!(position.py(), "uci_variant"))? else {
            return Err(PyTypeError::new_err(format!(
                "a position is a FEN or a board of python-chess, not {}",
                position.get_type().name()?
            )));
        };
        if !variant.eq("chess")? {
            let cause = keymove::formats::PositionError::Variant(variant.to_string());
            return Err(PyValueError::new_err(cause.to_string()));
        }
        Ok(Given {
            text: board_fen(position)?,
            history: with_history.then(|| history(position)).transpose()?,
        })
    }

    pub fn parse(self) -> Result<Record> {
        let mut record: Record = self.text.parse()?;
        // A board can be edited, or take illegal moves, and then its history does not lead to it.
        let game = self.history.and_then(|text| Game::parse(&text).ok());
        if let Some(game) = game.filter(|game| fen(&game.end) == fen(&record.position)) {
            record.source = Source::Game(Box::new(game));
        }
        Ok(record)
    }
}

/// From the board's public attributes, since its own `fen()` takes longer than a mate in one.
fn board_fen(board: &Bound<PyAny>) -> PyResult<String> {
    let py = board.py();
    let get = |name| board.getattr(name);
    let squares = |name| get(name)?.extract().map(Bitboard);
    let roles = ByRole {
        pawn: squares(intern!(py, "pawns"))?,
        knight: squares(intern!(py, "knights"))?,
        bishop: squares(intern!(py, "bishops"))?,
        rook: squares(intern!(py, "rooks"))?,
        queen: squares(intern!(py, "queens"))?,
        king: squares(intern!(py, "kings"))?,
    };
    let [black, white] = get(intern!(py, "occupied_co"))?.extract::<[u64; 2]>()?;
    let men = Board::try_from_bitboards(roles, ByColor { black, white }.map(Bitboard));
    let men = men.map_err(|cause| PyValueError::new_err(cause.to_string()))?;

    let turn = get(intern!(py, "turn"))?.is_truthy()?;
    let castling = if squares(intern!(py, "castling_rights"))?.is_empty() {
        "-".to_owned()
    } else if get(intern!(py, "chess960"))?.is_truthy()? {
        board.call_method0("castling_shredder_fen")?.extract()?
    } else {
        board.call_method0("castling_xfen")?.extract()?
    };
    let passed: Option<u32> = get(intern!(py, "ep_square"))?.extract()?;
    let passed = passed.and_then(|square| Square::try_from(square).ok());
    Ok(format!(
        "{men} {} {castling} {} {} {}",
        if turn { 'w' } else { 'b' },
        passed.map_or("-".to_owned(), |square| square.to_string()),
        get(intern!(py, "halfmove_clock"))?.extract::<i64>()?,
        get(intern!(py, "fullmove_number"))?.extract::<i64>()?,
    ))
}

fn history(board: &Bound<PyAny>) -> PyResult<String> {
    let start = board_fen(&board.call_method0("root")?)?;
    let mut pgn = format!("[FEN \"{start}\"]\n\n");
    for step in board.getattr("move_stack")?.try_iter()? {
        let step = step?;
        let _ = match step.is_truthy()? {
            true => write!(pgn, "{step} "),
            false => write!(pgn, "-- "),
        };
    }
    Ok(pgn)
}
