//! Counting move sequences, the standard test of a move generator.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::{Board, MoveList};

/// The number of legal move sequences of `depth` half-moves.
///
/// ```
/// use keymove_board::{Board, perft};
///
/// assert_eq!(perft(&Board::from(&shakmaty::Chess::default()), 3), 8_902);
/// ```
pub fn perft(board: &Board, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => board.count_moves() as u64,
        _ => dispatch!(Level::new(), simd => count(simd, board, depth)),
    }
}

#[simd]
fn count<S: Simd>(simd: S, board: &Board, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    board.add_moves(&mut moves);
    let mut total = 0;
    for &mv in moves.iter() {
        let next = board.play(mv);
        total += if depth == 2 {
            next.count_moves() as u64
        } else {
            count(simd, &next, depth - 1)
        };
    }
    total
}
