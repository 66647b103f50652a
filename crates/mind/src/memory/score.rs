//! The experimenter's part: making random boards, and marking a reconstruction.

use fastrand::Rng;
use shakmaty::{Bitboard, Board, Square};

/// A reconstruction compared with the board that was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    /// Men placed where that very piece stood.
    pub correct: Bitboard,
    /// Men placed anywhere else.
    pub wrong: Bitboard,
    /// Men of the shown board that were not placed correctly.
    pub missed: Bitboard,
}

impl Marks {
    /// Marks what was recalled, by a model or by a person.
    pub fn new(shown: &Board, recalled: &Board) -> Marks {
        let is_correct = |&square: &Square| shown.piece_at(square) == recalled.piece_at(square);
        let correct: Bitboard = recalled.occupied().into_iter().filter(is_correct).collect();
        Marks {
            correct,
            wrong: recalled.occupied() & !correct,
            missed: shown.occupied() & !correct,
        }
    }
}

/// The same men on squares drawn at random, whether or not a game could put them there.
pub fn scramble(board: &Board, seed: u64) -> Board {
    // Boards that share a seed must not share their squares.
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ board.occupied().0);
    let mut squares = Square::ALL;
    rng.shuffle(&mut squares);
    let pieces = board.iter().map(|(_, piece)| piece);
    squares.into_iter().zip(pieces).collect()
}
