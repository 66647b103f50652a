//! How a checkmate is built.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Square, attacks};

/// A checkmate: who checks, and what denies the king each square.
#[derive(Clone, Copy, Debug)]
pub struct Net<'a> {
    /// The men.
    pub board: &'a Board,
    /// The side that has mated.
    pub winner: Color,
    /// The mated king.
    pub king: Square,
    /// The men that give check.
    pub checkers: Bitboard,
}

impl<'a> Net<'a> {
    /// None unless the position is checkmate.
    pub fn of(position: &'a Chess) -> Option<Net<'a>> {
        position.is_checkmate().then_some(Net {
            board: position.board(),
            winner: !position.turn(),
            king: position.board().king_of(position.turn())?,
            checkers: position.checkers(),
        })
    }

    /// The squares beside the king.
    pub fn field(&self) -> Bitboard {
        attacks::king_attacks(self.king)
    }

    /// Those that its own men occupy.
    pub fn blocked(&self) -> Bitboard {
        self.field() & self.board.by_color(!self.winner)
    }

    /// The winner's men that bear on a square, also through the king.
    pub fn guards(&self, square: Square) -> Bitboard {
        self.board
            .attacks_to(square, self.winner, self.board.occupied() ^ self.king)
    }

    /// The squares beside the king that neither its own men nor the checkers deny it.
    pub fn left_to_helpers(&self) -> Bitboard {
        let open = self.field() ^ self.blocked();
        open.into_iter()
            .filter(|&square| self.guards(square).is_disjoint(self.checkers))
            .collect()
    }

    /// The men that hold those squares.
    pub fn helpers(&self) -> Bitboard {
        self.left_to_helpers()
            .into_iter()
            .flat_map(|square| self.guards(square))
            .collect()
    }
}
