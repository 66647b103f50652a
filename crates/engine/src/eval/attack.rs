//! The attack on the king, and threats to other men.

use keymove_board::geometry::{advanced, third_rank};
use shakmaty::{Role, attacks};

use super::pawns::pawn_cover;
use super::pieces::Reach;
use super::terms::*;
use super::{Side, Tally};

impl<T: Tally, const WHITE: bool> Side<'_, T, WHITE> {
    #[inline(always)]
    pub(super) fn king_attack(&mut self, ours: &Reach, theirs: &Reach) {
        let (board, us) = (self.board, Self::US);
        let has_queen = usize::from(board.men(us, Role::Queen).any());
        // Squares that at most the king or the queen defends.
        let weak = ours.any & !theirs.twice & (!theirs.any | theirs.king | theirs.pieces[3]);
        self.add(
            KING_ATTACKERS + 5 * has_queen + ours.zone_attackers.min(4),
            1,
        );
        self.add(
            KING_WEAK_SQUARES + 6 * has_queen + (weak & ours.zone).count().min(5),
            1,
        );

        let king = board.king(!us);
        let diagonal = attacks::bishop_attacks(king, board.occupied());
        let straight = attacks::rook_attacks(king, board.occupied());
        let checking = [
            attacks::knight_attacks(king),
            diagonal,
            straight,
            diagonal | straight,
        ];
        let safe = !theirs.any | weak & ours.twice;
        for (piece, squares) in checking.into_iter().enumerate() {
            let checks = squares & ours.pieces[piece] & !board.side(us);
            self.add(
                SAFE_CHECK + 4 * has_queen + piece,
                (checks & safe).count().min(2),
            );
            self.add(
                UNSAFE_CHECK + 4 * has_queen + piece,
                (checks & !safe).any().into(),
            );
        }
    }

    #[inline(always)]
    pub(super) fn threats(&mut self, ours: &Reach, theirs: &Reach) {
        let (board, us) = (self.board, Self::US);
        let on_move = usize::from(board.turn() == us);
        let victims = board.side(!us) & !board.role(Role::King);
        let loose = victims & !theirs.pawns;
        let pieces = victims & !board.role(Role::Pawn);
        let threatened = [
            (PAWN_THREAT, victims & ours.pawns),
            (
                MINOR_THREAT,
                (pieces | loose) & (ours.pieces[0] | ours.pieces[1]),
            ),
            (ROOK_THREAT, loose & ours.pieces[2]),
            (HANGING, victims & ours.any & !theirs.any),
        ];
        for (term, squares) in threatened {
            for square in squares {
                self.add(term + 5 * on_move + board.role_number(square) - 1, 1);
            }
        }
        self.add_each(KING_THREAT, loose & ours.king);
        let single = advanced(us, board.men(us, Role::Pawn)) & !board.occupied();
        let pushes = single | advanced(us, single & third_rank(us)) & !board.occupied();
        let safe_pushes = pushes & !theirs.pawns & (ours.any | !theirs.any);
        self.add_each(PUSH_THREAT + on_move, pawn_cover(us, safe_pushes) & pieces);
    }
}
