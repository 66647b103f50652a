//! The three forms of mobility that Larsson's conjecture compares.

use keymove_board::Board;
use shakmaty::{Color, Square};

use super::pieces::PIECES;
use crate::mobility::among_pawns;

/// How the evaluation measures the freedom of the pieces. Each form has its own tuned weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mobility {
    /// Not at all.
    None,
    /// By the squares that a piece would reach among the root's pawns alone, counted once a search.
    Pawns,
    /// By the squares that it does reach, counted at every leaf.
    #[default]
    Moves,
}

impl Mobility {
    /// Every form.
    pub const ALL: [Mobility; 3] = [Mobility::None, Mobility::Pawns, Mobility::Moves];

    /// `none`, `pawns` or `moves`.
    pub fn name(self) -> &'static str {
        ["none", "pawns", "moves"][self as usize]
    }
}

/// By colour, piece and square: the squares reached that no enemy pawn denies.
#[derive(Clone)]
pub(super) struct PawnRoom([[[u8; 64]; 4]; 2]);

impl PawnRoom {
    pub const NONE: PawnRoom = PawnRoom([[[0; 64]; 4]; 2]);

    pub fn of(root: &Board) -> PawnRoom {
        let mut room = PawnRoom::NONE;
        for color in Color::ALL {
            let reach = among_pawns(root, color);
            for (counts, role) in room.0[color as usize].iter_mut().zip(PIECES) {
                *counts = Square::ALL.map(|square| reach(role, square).count() as u8);
            }
        }
        room
    }

    #[inline(always)]
    pub fn squares(&self, color: Color, piece: usize, square: Square) -> usize {
        self.0[color as usize][piece][square as usize].into()
    }
}
