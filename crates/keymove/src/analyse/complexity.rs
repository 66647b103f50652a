//! A position's branching factor and game-tree size, with exact counts beside the estimates.

use keymove_board::{Board, perft};
use serde::Serialize;
use shakmaty::Chess;

/// Forty moves a side, the game for which Shannon reckoned 10^120 lines.
const SHANNON_PLIES: usize = 80;
const SHOWN_PLIES: [usize; 10] = [1, 2, 3, 4, 5, 6, 10, 20, 40, SHANNON_PLIES];
const DESCENTS: u32 = 20_000;
/// Lines are also counted exactly up to this length, if there seem to be no more than 10^8.5.
const MAX_EXACT_PLIES: usize = 6;
const MAX_EXACT_LOG: f64 = 8.5;

/// The number of lines of one length.
#[derive(Clone, Debug, Serialize)]
pub struct TreeLevel {
    /// Their length in half-moves.
    pub plies: usize,
    /// The decimal logarithm of the estimate.
    pub log10_lines: f64,
    /// The standard error as a share of the estimate. Near 1, the estimate is probably too low.
    pub relative_error: f64,
    /// The exact number, where it is quick to count.
    pub perft: Option<u64>,
}

/// The result of [`tree_size`].
#[derive(Clone, Debug, Serialize)]
pub struct TreeSize {
    /// The random games that the estimates come from.
    pub descents: u32,
    /// The mean number of legal moves in their first forty moves.
    pub branching_factor: f64,
    /// Their mean length in half-moves.
    pub game_length: f64,
    /// Lengths up to forty moves a side, as far as any of the games went.
    pub levels: Vec<TreeLevel>,
}

/// Estimates the size of the game tree by random descents.
pub fn tree_size(position: &Chess, seed: u64) -> TreeSize {
    let estimate = keymove_engine::complexity(position, SHANNON_PLIES, DESCENTS, seed);
    let levels = SHOWN_PLIES.into_iter().filter_map(|plies| {
        let level = estimate.levels[plies - 1];
        let is_small = plies <= MAX_EXACT_PLIES && level.log_lines <= MAX_EXACT_LOG;
        level.log_lines.is_finite().then(|| TreeLevel {
            plies,
            log10_lines: level.log_lines,
            relative_error: level.relative_error,
            perft: is_small.then(|| perft(&Board::from(position), plies as u32)),
        })
    });
    TreeSize {
        descents: DESCENTS,
        branching_factor: estimate.branching_factor,
        game_length: estimate.game_length,
        levels: levels.collect(),
    }
}
