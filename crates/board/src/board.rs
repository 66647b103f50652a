//! The position, and what stands where.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::geometry::lowest;
use crate::zobrist;

/// A chess position with its key and its checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The six roles in their order, then Black and White.
    pub(crate) sets: [Bitboard; 8],
    pub(crate) castling_rooks: Bitboard,
    pub(crate) checkers: Bitboard,
    pub(crate) key: u64,
    pub(crate) turn: Color,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(crate) en_passant: Option<Square>,
    pub(crate) clock: u8,
}

impl Board {
    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// A 64-bit hash of everything but the clock.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Half-moves since the last capture or pawn move, up to 255.
    #[inline(always)]
    pub fn clock(&self) -> u8 {
        self.clock
    }

    /// The square where a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The men that give check to the side to move.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// All men.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.side(Color::Black) | self.side(Color::White)
    }

    /// The men of one side.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.sets[6 + color as usize]
    }

    /// The men of one role, of both sides.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.sets[role as usize - 1]
    }

    /// The men of one side and role.
    #[inline(always)]
    pub fn men(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    /// Where a king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        lowest(self.men(color, Role::King))
    }

    /// Rooks and queens of both sides.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// Bishops and queens of both sides.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// The role of the man on a square.
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        Role::try_from(self.role_number(square)).ok()
    }

    /// The role of the man on a square as its number from 1 to 6, or 0 if there is none.
    #[inline(always)]
    pub fn role_number(&self, square: Square) -> usize {
        let [pawns, knights, bishops, rooks, queens, kings, ..] = self.sets;
        let bit = |men: Bitboard| usize::from(men.contains(square));
        bit(pawns | bishops | queens)
            | bit(knights | bishops | kings) << 1
            | bit(rooks | queens | kings) << 2
    }

    /// The men of one side that attack a square, if just `occupied` blocks their lines.
    #[inline(always)]
    pub fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        self.side(color)
            & (attacks::pawn_attacks(!color, square) & self.role(Role::Pawn)
                | attacks::knight_attacks(square) & self.role(Role::Knight)
                | attacks::king_attacks(square) & self.role(Role::King)
                | attacks::bishop_attacks(square, occupied) & self.diagonal_sliders()
                | attacks::rook_attacks(square, occupied) & self.straight_sliders())
    }

    /// Adds a man to an empty square, or removes that man from its square.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.sets[role as usize - 1] ^= square;
        self.sets[6 + color as usize] ^= square;
        self.key ^= zobrist::man(color, role as usize, square);
    }
}
