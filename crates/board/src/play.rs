//! How a move changes the position.

use shakmaty::{Bitboard, Rank, Role, Square};

use crate::geometry::{forward, only_if, shifted};
use crate::{Board, Kind, Move, zobrist};

/// By colour and role number: all ones in the two of a board's sets that hold such a man.
static MEMBERSHIP: [[[u64; 8]; 7]; 2] = {
    let mut table = [[[0; 8]; 7]; 2];
    let mut index = 0;
    while index < 2 * 6 {
        let (color, role) = (index / 6, index % 6);
        table[color][role + 1][role] = u64::MAX;
        table[color][role + 1][6 + color] = u64::MAX;
        index += 1;
    }
    table
};

impl Board {
    /// The position after a legal move.
    #[inline(always)]
    #[must_use]
    pub fn play(&self, mv: Move) -> Board {
        let mut next = self.after(mv);
        next.checkers = next.attackers(self.king(next.turn), self.turn, next.occupied());
        next
    }

    /// The key and the clock after a legal move, sooner than by playing it.
    #[inline(always)]
    pub fn key_and_clock_after(&self, mv: Move) -> (u64, u8) {
        let next = self.after(mv);
        (next.key, next.clock)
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

    /// The position after a move, but for its checkers.
    #[inline(always)]
    fn after(&self, mv: Move) -> Board {
        let is_double_step = (mv.role == Role::Pawn) & (mv.from as u8 ^ mv.to as u8 == 16);
        let lost_rights = self.castling_rooks & self.disturbed_by(mv);
        if is_double_step | self.en_passant.is_some() | lost_rights.any() {
            self.after_change_of_rights(mv)
        } else {
            self.after_step(mv)
        }
    }

    /// The squares on which a rook loses its right to castle.
    #[inline(always)]
    fn disturbed_by(&self, mv: Move) -> Bitboard {
        let home = Bitboard::from_rank(self.turn.fold_wb(Rank::First, Rank::Eighth));
        only_if(mv.role == Role::King, home) | mv.from | mv.to
    }

    /// Moves the man and takes what stands on its target, without a branch.
    #[inline(always)]
    fn after_step(&self, mv: Move) -> Board {
        let (us, arriving, victim) = (self.turn, mv.arriving() as usize, self.role_number(mv.to));
        let target = Bitboard::from(mv.to);
        let kept = !(target | mv.from);
        let membership = &MEMBERSHIP[us as usize][arriving];
        let mut sets = self.sets;
        for (set, &is_member) in sets.iter_mut().zip(membership) {
            *set = *set & kept | target & is_member;
        }
        let resets_clock = (victim != 0) | (mv.role == Role::Pawn);
        Board {
            sets,
            turn: !us,
            key: self.key
                ^ zobrist::WHITE_TO_MOVE
                ^ zobrist::man(us, mv.role as usize, mv.from)
                ^ zobrist::man(us, arriving, mv.to)
                ^ zobrist::man(!us, victim, mv.to),
            clock: self.clock.saturating_add(1) * u8::from(!resets_clock),
            ..*self
        }
    }

    #[cold]
    #[inline(never)]
    fn after_change_of_rights(&self, mv: Move) -> Board {
        let us = self.turn;
        let mut next;
        if mv.kind == Kind::Castling {
            let (king, rook) = mv.castled_squares();
            next = self.pass();
            for (role, from, to) in [(Role::King, mv.from, king), (Role::Rook, mv.to, rook)] {
                next.toggle(us, role, from);
                next.toggle(us, role, to);
            }
        } else {
            next = self.after_step(mv);
            next.key ^= zobrist::en_passant(next.en_passant.take());
        }
        if mv.kind == Kind::EnPassant {
            next.toggle(!us, Role::Pawn, shifted(mv.to, -forward(us)));
        }
        let lost_rights = self.castling_rooks & self.disturbed_by(mv);
        next.key ^= zobrist::castling(lost_rights);
        next.castling_rooks ^= lost_rights;
        if mv.role == Role::Pawn && mv.from.distance(mv.to) == 2 {
            next.grant_en_passant(shifted(mv.from, forward(us)));
        }
        next
    }

    pub(crate) fn grant_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(self.en_passant);
        }
    }
}
