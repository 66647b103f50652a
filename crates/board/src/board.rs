//! The position, and how a move changes it.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use crate::geometry::{forward, lowest, only_if, shifted};
use crate::{Kind, Move, zobrist};

/// A chess position with its key and its checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Indexed by role minus one.
    pub(crate) roles: [Bitboard; 6],
    pub(crate) colors: [Bitboard; 2],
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
        self.colors[0] | self.colors[1]
    }

    /// The men of one side.
    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    /// The men of one role, of both sides.
    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize - 1]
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
        const BY_NUMBER: [Option<Role>; 8] = {
            use Role::*;
            [
                None,
                Some(Pawn),
                Some(Knight),
                Some(Bishop),
                Some(Rook),
                Some(Queen),
                Some(King),
                None,
            ]
        };
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        let bit = |men: Bitboard| usize::from(men.contains(square));
        BY_NUMBER[bit(pawns | bishops | queens)
            | bit(knights | bishops | kings) << 1
            | bit(rooks | queens | kings) << 2]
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

    /// The position after a legal move.
    #[inline(always)]
    #[must_use]
    pub fn play(&self, mv: Move) -> Board {
        let (us, them) = (self.turn, !self.turn);
        let mut next = *self;
        next.turn = them;
        next.en_passant = None;
        next.key ^= zobrist::WHITE_TO_MOVE ^ zobrist::en_passant(self.en_passant);
        next.clock = if mv.role == Role::Pawn {
            0
        } else {
            self.clock.saturating_add(1)
        };

        next.toggle(us, mv.role, mv.from);
        if mv.kind == Kind::Castling {
            let (king, rook) = mv.castled_squares();
            next.toggle(us, Role::Rook, mv.to);
            next.toggle(us, Role::King, king);
            next.toggle(us, Role::Rook, rook);
        } else {
            if mv.kind == Kind::EnPassant {
                next.toggle(them, Role::Pawn, shifted(mv.to, -forward(us)));
            } else if self.side(them).contains(mv.to)
                && let Some(victim) = self.role_at(mv.to)
            {
                next.toggle(them, victim, mv.to);
                next.clock = 0;
            }
            next.toggle(us, mv.arriving(), mv.to);
        }

        if self.castling_rooks.any() {
            let home = Bitboard::from_rank(us.fold_wb(Rank::First, Rank::Eighth));
            let touched = only_if(mv.role == Role::King, home) | mv.from | mv.to;
            next.key ^= zobrist::castling(self.castling_rooks & touched);
            next.castling_rooks &= !touched;
        }
        next.checkers = next.attackers(self.king(them), us, next.occupied());
        if (mv.role == Role::Pawn) & (mv.from as u8 ^ mv.to as u8 == 16) {
            next.grant_en_passant(shifted(mv.from, forward(us)));
        }
        next
    }

    /// The position if the side to move could pass. It must not be in check.
    #[inline(always)]
    #[must_use]
    pub fn pass(&self) -> Board {
        debug_assert!(!self.in_check());
        Board {
            turn: !self.turn,
            en_passant: None,
            key: self.key ^ zobrist::WHITE_TO_MOVE ^ zobrist::en_passant(self.en_passant),
            clock: self.clock.saturating_add(1),
            ..*self
        }
    }

    /// The key after a move, sooner than by playing it. Changes to castling and en passant rights
    /// are left out, so this serves for prefetching and never for identity.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let captured = self
            .role_at(mv.to)
            .map_or(0, |role| zobrist::man(!self.turn, role, mv.to));
        self.key
            ^ zobrist::WHITE_TO_MOVE
            ^ zobrist::man(self.turn, mv.role, mv.from)
            ^ zobrist::man(self.turn, mv.arriving(), mv.to)
            ^ captured
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.roles[role as usize - 1] ^= square;
        self.colors[color as usize] ^= square;
        self.key ^= zobrist::man(color, role, square);
    }

    #[inline(always)]
    pub(crate) fn grant_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(self.en_passant);
        }
    }
}
