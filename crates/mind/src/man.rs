//! A man on a square, which is what chunks and rules are made of.

use std::fmt;

use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

/// A piece on a square, shown as `Kg1` for White and `kg8` for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Man(u16);

/// What stands on a square: 0 for nothing, 1 to 6 for White's roles, 7 to 12 for Black's.
pub(crate) type Occupant = u8;
pub(crate) const OCCUPANTS: usize = 13;

impl Man {
    /// How many different ones there are.
    pub const COUNT: usize = 12 * 64;

    /// Sorts after every man.
    pub(crate) const NOBODY: Man = Man(u16::MAX);

    /// This piece on this square.
    pub fn new(piece: Piece, square: Square) -> Man {
        Man::of(occupant(piece), square)
    }

    pub(crate) fn of(occupant: Occupant, square: Square) -> Man {
        Man(u16::from(occupant - 1) * 64 + square as u16)
    }

    pub(crate) fn from_index(index: usize) -> Option<Man> {
        (index < Man::COUNT).then_some(Man(index as u16))
    }

    /// A number below [`Man::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Where it stands.
    pub fn square(self) -> Square {
        Square::ALL[self.index() % 64]
    }

    /// Its colour and role.
    pub fn piece(self) -> Piece {
        let kind = self.index() / 64;
        Role::ALL[kind % 6].of(Color::from_white(kind < 6))
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece().char(), self.square())
    }
}

fn occupant(piece: Piece) -> Occupant {
    piece.role as u8 + piece.color.fold_wb(0, 6)
}

/// A board square by square, for asking "what stands there?" in one step.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub occupants: [Occupant; 64],
    pub occupied: Bitboard,
}

impl Grid {
    pub fn new(board: &Board) -> Grid {
        let mut occupants = [0; 64];
        for color in Color::ALL {
            for piece in Role::ALL.map(|role| role.of(color)) {
                for square in board.by_piece(piece) {
                    occupants[square as usize] = occupant(piece);
                }
            }
        }
        Grid {
            occupants,
            occupied: board.occupied(),
        }
    }

    /// The man on a square that is occupied.
    pub fn man(&self, square: Square) -> Man {
        Man::of(self.occupants[square as usize], square)
    }

    pub fn has(&self, man: Man) -> bool {
        usize::from(self.occupants[man.index() % 64]) == man.index() / 64 + 1
    }
}

/// These squares, and all within some king's steps of them.
pub(crate) fn surroundings(squares: Bitboard, steps: u32) -> Bitboard {
    const NOT_A: u64 = 0xfefe_fefe_fefe_fefe;
    Bitboard((0..steps).fold(squares.0, |near, _| {
        let wide = near | (near << 1) & NOT_A | (near & NOT_A) >> 1;
        wide | wide << 8 | wide >> 8
    }))
}
