//! The squares that one side attacks or defends.

use shakmaty::{Bitboard, Color, Role, attacks};

use crate::Board;
use crate::geometry::{attacks_of, pawn_captures};

/// The squares that one side's men bear on, pinned or not. Lines pass through the enemy king,
/// which cannot hide behind itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Influence {
    /// Squares covered at least once.
    pub any: Bitboard,
    /// Squares covered at least twice.
    pub twice: Bitboard,
    roles: [Bitboard; 6],
}

impl Influence {
    /// The squares covered by men of one role.
    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.roles[role as usize - 1]
    }

    /// The squares still covered without the man that covers `own`.
    #[inline(always)]
    pub fn without(&self, own: Bitboard) -> Bitboard {
        self.twice | self.any & !own
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.twice |= self.any & squares;
        self.any |= squares;
        self.roles[role as usize - 1] |= squares;
    }
}

impl Board {
    /// What one side attacks or defends.
    #[inline(always)]
    pub fn influence(&self, color: Color) -> Influence {
        let occupied = self.occupied() ^ self.men(!color, Role::King);
        let empty = Bitboard::EMPTY;
        let mut influence = Influence {
            any: empty,
            twice: empty,
            roles: [empty; 6],
        };
        let (west, east) = pawn_captures(color, self.men(color, Role::Pawn));
        influence.add(Role::Pawn, west);
        influence.add(Role::Pawn, east);
        influence.add(Role::King, attacks::king_attacks(self.king(color)));
        macro_rules! pieces {
            ($($role:expr),*) => {$(
                for from in self.men(color, $role) {
                    influence.add($role, attacks_of(color, $role, from, occupied));
                }
            )*};
        }
        pieces!(Role::Knight, Role::Bishop, Role::Rook, Role::Queen);
        influence
    }
}
