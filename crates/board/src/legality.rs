//! What keeps a king safe: pins, the squares that answer a check, and the special moves' rules.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::geometry::{
    advanced, attacks_of, forward, lowest, only_if, open_board_attacks, shifted, third_rank,
};
use crate::{Board, Kind, Move};

impl Board {
    /// The men of either side that stand alone between a king and an enemy slider.
    #[inline(always)]
    pub fn shields(&self, color: Color) -> Bitboard {
        let king = self.king(color);
        let aimed = self.side(!color)
            & (open_board_attacks(Role::Rook, king) & self.straight_sliders()
                | open_board_attacks(Role::Bishop, king) & self.diagonal_sliders());
        let mut shields = Bitboard::EMPTY;
        for slider in aimed {
            let between = attacks::between(king, slider) & self.occupied();
            shields |= only_if(!between.more_than_one(), between);
        }
        shields
    }

    /// Where men other than the king may go: in check, only to capture or block a single checker.
    #[inline(always)]
    pub(crate) fn allowed_targets(&self) -> Bitboard {
        if self.checkers.is_empty() {
            return !self.side(self.turn);
        }
        let line = attacks::between(self.king(self.turn), lowest(self.checkers)) | self.checkers;
        only_if(!self.checkers.more_than_one(), line)
    }

    /// Whether the king of the side to move would be safe on a square.
    #[inline(always)]
    pub(crate) fn is_safe_for_king(&self, square: Square) -> bool {
        let without_king = self.occupied() ^ self.men(self.turn, Role::King);
        self.attackers(square, !self.turn, without_king).is_empty()
    }

    /// Whether the mover's king is safe once `vacated` is empty and a man stands on `to`.
    #[inline(always)]
    fn king_is_safe_after(&self, king: Square, vacated: Bitboard, to: Square) -> bool {
        let occupied = self.occupied() & !vacated | to;
        (self.attackers(king, !self.turn, occupied) & !(vacated | to)).is_empty()
    }

    /// Whether a move or ordinary capture that the man can make leaves its own king safe.
    #[inline(always)]
    pub(crate) fn keeps_king_safe(&self, mv: Move) -> bool {
        let king = if mv.role == Role::King {
            mv.to
        } else {
            self.king(self.turn)
        };
        self.king_is_safe_after(king, mv.from.into(), mv.to)
    }

    /// Whether a plain move from some other position is legal in this one. False for special moves.
    #[inline(always)]
    pub fn allows_plain(&self, mv: Move) -> bool {
        let (us, occupied) = (self.turn, self.occupied());
        let reach = if mv.role == Role::Pawn {
            self.pawn_targets(mv.from)
        } else {
            attacks_of(us, mv.role, mv.from, occupied) & !self.side(us)
        };
        (mv.kind == Kind::Plain) & self.men(us, mv.role).contains(mv.from) & reach.contains(mv.to)
            && self.keeps_king_safe(mv)
    }

    /// Where a pawn of the side to move can step or capture, pins and en passant aside.
    #[inline(always)]
    pub(crate) fn pawn_targets(&self, from: Square) -> Bitboard {
        let (single, double) = self.pawn_pushes(from.into());
        single | double | attacks::pawn_attacks(self.turn, from) & self.side(!self.turn)
    }

    /// Where pawns of the side to move arrive by a single and by a double step.
    #[inline(always)]
    pub(crate) fn pawn_pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let (us, empty) = (self.turn, !self.occupied());
        let single = advanced(us, pawns) & empty;
        (single, advanced(us, single & third_rank(us)) & empty)
    }

    /// The pawns that could legally capture en passant on a square.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, to: Square) -> Bitboard {
        let us = self.turn;
        let victim = Bitboard::from(shifted(to, -forward(us)));
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn_attacks(!us, to) & self.men(us, Role::Pawn) {
            let is_legal = self.king_is_safe_after(self.king(us), victim | from, to);
            capturers |= only_if(is_legal, from.into());
        }
        capturers
    }

    /// Calls back with each legal castling move and en passant capture.
    #[inline(always)]
    pub(crate) fn for_each_special(&self, mut visit: impl FnMut(Move)) {
        if let Some(to) = self.en_passant {
            for from in self.en_passant_capturers(to) {
                visit(Move {
                    from,
                    to,
                    role: Role::Pawn,
                    kind: Kind::EnPassant,
                });
            }
        }
        for rook in only_if(!self.in_check(), self.castling_rooks & self.side(self.turn)) {
            let mv = Move {
                from: self.king(self.turn),
                to: rook,
                role: Role::King,
                kind: Kind::Castling,
            };
            if self.allows_castling(mv) {
                visit(mv);
            }
        }
    }

    #[inline(always)]
    fn allows_castling(&self, mv: Move) -> bool {
        let (king_to, rook_to) = mv.castled_squares();
        let others = self.occupied() ^ mv.from ^ mv.to;
        let king_path = attacks::between(mv.from, king_to) | king_to;
        let rook_path = attacks::between(mv.to, rook_to) | rook_to;
        // In Chess960 the rook itself may have hidden the king's path, so it is lifted too.
        (others & (king_path | rook_path)).is_empty()
            && king_path
                .into_iter()
                .all(|square| self.attackers(square, !self.turn, others).is_empty())
    }
}
