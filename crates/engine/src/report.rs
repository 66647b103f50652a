//! What a search has found.

use std::time::Duration;

use shakmaty::Move;

use crate::Score;

/// A move, the play that is expected to follow, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the side to move. A mate is forced, and the moves then end in it at that very length.
    pub score: Score,
    /// Empty only in checkmate and stalemate.
    pub moves: Vec<Move>,
}

/// The state of a search, at its end or after an iteration.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The best lines, best first. There is always one.
    pub lines: Vec<Line>,
    /// The last iteration that was finished, in half-moves.
    pub depth: u32,
    /// The longest line looked at, in half-moves.
    pub selective_depth: u32,
    /// Positions searched by all threads, the prover's included.
    pub nodes: u64,
    /// Positions found in endgame tables.
    pub table_hits: u64,
    /// Time spent.
    pub elapsed: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }
}
