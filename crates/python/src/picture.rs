//! Diagrams and SAN, made only when a result is looked at.

use anyhow::Result;
use keymove::{
    formats::{diagram::Diagram, numbered_san, parse_position},
    shakmaty::{Chess, Move, Position, uci::UciMove},
};
use pyo3::prelude::*;

use crate::errors;

/// A position as SVG, from the mover's side, with an arrow for each of these moves.
#[pyfunction]
pub fn diagram(fen: &str, moves: Vec<String>) -> PyResult<String> {
    let draw = || {
        let position = parse_position(fen)?;
        let mut diagram = Diagram::new(position.board()).with_bottom(position.turn());
        for uci in &moves {
            diagram = diagram.with_move(legal(&position, uci)?);
        }
        Ok(diagram.svg())
    };
    draw().map_err(errors::exception)
}

/// A line of moves in numbered SAN.
#[pyfunction]
pub fn notation(fen: &str, line: Vec<String>) -> PyResult<String> {
    let spell = || {
        let start = parse_position(fen)?;
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for uci in &line {
            let step = legal(&position, uci)?;
            position.play_unchecked(step);
            moves.push(step);
        }
        Ok(numbered_san(&start, &moves))
    };
    spell().map_err(errors::exception)
}

fn legal(position: &Chess, uci: &str) -> Result<Move> {
    Ok(uci.parse::<UciMove>()?.to_move(position)?)
}
