//! A position with the history that the repetition rule needs.

use keymove_board::Board;
use shakmaty::{Chess, Move, Position};

/// A position, and those before it that can still recur.
#[derive(Clone, Debug, Default)]
pub struct Game {
    position: Chess,
    earlier: Vec<u64>,
}

impl Game {
    /// A game that starts here.
    pub fn new(position: Chess) -> Game {
        Game {
            position,
            earlier: Vec::new(),
        }
    }

    /// The position now.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// Plays a legal move.
    pub fn play(&mut self, legal: Move) {
        self.earlier.push(self.board().key());
        self.position.play_unchecked(legal);
        if legal.is_zeroing() {
            self.earlier.clear();
        }
    }

    /// How often the position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        let key = self.board().key();
        1 + self.earlier.iter().filter(|&&seen| seen == key).count()
    }

    pub(crate) fn board(&self) -> Board {
        Board::from(&self.position)
    }

    /// The keys of the positions whose next occurrence is a draw, sorted.
    pub(crate) fn seen_twice(&self) -> Vec<u64> {
        let mut keys = self.earlier.clone();
        keys.push(self.board().key());
        keys.sort_unstable();
        let repeated = keys.chunk_by(u64::eq).filter(|run| run.len() > 1);
        repeated.map(|run| run[0]).collect()
    }
}
