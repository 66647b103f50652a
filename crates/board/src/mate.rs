//! Checkmate, and mate in one.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use shakmaty::{Bitboard, Role, Square, attacks};

use crate::geometry::{
    BACK_RANKS, advanced, attacks_of, lowest, only_if, open_board_attacks, pawn_captures,
    third_rank,
};
use crate::{Board, Influence, Kind, Move};

/// The enemy king's surroundings, which rule out most checks as mates without playing them.
struct Net {
    influence: Influence,
    /// The squares next to the king.
    field: Bitboard,
    /// The part of the field that the king's own men leave free.
    open: Bitboard,
}

impl Net {
    /// The squares of the field that nothing can cover but the man that leaves `from`.
    /// `own` is what it covers now.
    #[inline(always)]
    fn left_to(&self, from: Square, own: Bitboard) -> Bitboard {
        let by = |role| self.influence.by(role);
        let uncovered = |role| {
            only_if(
                (by(role) | by(Role::Queen)).contains(from),
                open_board_attacks(role, from),
            )
        };
        self.field
            & !(self.influence.without(own) | uncovered(Role::Rook) | uncovered(Role::Bishop))
    }

    /// False if the king surely has a flight once a man on `to` covers at most `reach`.
    #[inline(always)]
    fn may_close(&self, left: Bitboard, to: Square, reach: Bitboard) -> bool {
        (left & (self.open | to) & !reach).is_empty()
    }
}

impl Board {
    /// Whether the side to move is checkmated.
    #[inline(always)]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.can_parry_check() && !self.can_flee()
    }

    #[inline(always)]
    fn can_flee(&self) -> bool {
        for to in attacks::king_attacks(self.king(self.turn)) & !self.side(self.turn) {
            if self.is_safe_for_king(to) {
                return true;
            }
        }
        false
    }

    /// Whether a man other than the king can capture or block the checker.
    #[inline(always)]
    fn can_parry_check(&self) -> bool {
        if self.checkers.more_than_one() {
            return false;
        }
        let (us, occupied) = (self.turn, self.occupied());
        let (king, checker) = (self.king(us), lowest(self.checkers));
        // A pinned man cannot reach the line of another attacker.
        let free = self.side(us) & !self.shields(us) & !Bitboard::from(king);
        if (self.attackers(checker, us, occupied) & free).any() || self.en_passant.is_some() {
            return true;
        }
        let line = attacks::between(king, checker);
        let pawns = self.role(Role::Pawn);
        let (single, double) = self.pawn_pushes(free & pawns);
        if ((single | double) & line).any() {
            return true;
        }
        for square in line {
            if (self.attackers(square, us, occupied) & free & !pawns).any() {
                return true;
            }
        }
        false
    }

    /// A move that mates at once.
    pub fn mate_in_one(&self) -> Option<Move> {
        dispatch!(Level::new(), simd => self.mate_in_one_with(simd))
    }

    /// [`Board::mate_in_one`] for a caller that has chosen its instruction set.
    #[simd]
    pub fn mate_in_one_with<S: Simd>(&self, simd: S) -> Option<Move> {
        let (us, occupied) = (self.turn, self.occupied());
        let checks = self.check_squares();
        let allowed = self.allowed_targets();
        let field = attacks::king_attacks(self.king(!us));
        let net = Net {
            influence: self.influence(us),
            field,
            open: field & !self.side(!us),
        };

        macro_rules! try_men {
            ($role:expr, $men:expr, |$from:ident, $own:ident| $targets:expr) => {
                for $from in $men {
                    let $own = attacks_of(us, $role, $from, occupied);
                    let left = net.left_to($from, $own);
                    for to in $targets & checks.for_man($role, $from) {
                        let mv = Move::plain($role, $from, to);
                        let reach = attacks_at_most(self, $role, to);
                        if net.may_close(left, to, reach) && self.mates_if_legal(simd, mv) {
                            return Some(mv);
                        }
                    }
                }
            };
        }
        macro_rules! try_pieces {
            ($($role:expr),*) => {$(
                let can_check = (net.influence.by($role) & checks.direct($role) & allowed).any();
                let men = self.men(us, $role) & (only_if(can_check, Bitboard::FULL) | checks.discoverers);
                try_men!($role, men, |from, own| own & allowed);
            )*};
        }
        try_pieces!(Role::Queen, Role::Rook, Role::Knight, Role::Bishop);
        try_men!(
            Role::King,
            self.role(Role::King) & checks.discoverers,
            |from, own| own & !self.side(us)
        );

        let pawns = self.men(us, Role::Pawn);
        let promoting = pawns & advanced(!us, BACK_RANKS & advanced(us, pawns));
        let near = self.pawns_that_reach(checks.direct(Role::Pawn) & allowed & !BACK_RANKS);
        try_men!(
            Role::Pawn,
            pawns & !promoting & (near | checks.discoverers),
            |from, own| { self.pawn_targets(from) & allowed }
        );
        for from in promoting {
            let left = net.left_to(from, attacks::pawn_attacks(us, from));
            for to in self.pawn_targets(from) & allowed {
                // Where a rook or bishop would mate, so does a queen.
                for piece in [Role::Queen, Role::Knight] {
                    let mv = Move {
                        from,
                        to,
                        role: Role::Pawn,
                        kind: Kind::Promotion(piece),
                    };
                    if net.may_close(left, to, open_board_attacks(piece, to))
                        && self.mates_if_legal(simd, mv)
                    {
                        return Some(mv);
                    }
                }
            }
        }

        let mut mate = None;
        self.for_each_special(
            #[inline(always)]
            |mv| {
                if self.mates(simd, mv) {
                    mate = Some(mv);
                }
            },
        );
        mate
    }

    /// The squares from which a pawn of the side to move can step or capture to one of `targets`,
    /// and perhaps a few more.
    #[inline(always)]
    fn pawns_that_reach(&self, targets: Bitboard) -> Bitboard {
        let them = !self.turn;
        let (west, east) = pawn_captures(them, targets & self.side(them));
        let behind = advanced(them, targets & !self.occupied());
        west | east | behind | advanced(them, behind & third_rank(self.turn))
    }

    /// Whether a plain move from some other position is legal here, and mates.
    #[inline(always)]
    pub fn allows_mate_by<S: Simd>(&self, simd: S, mv: Move) -> bool {
        self.allows_plain(mv) && self.mates(simd, mv)
    }

    #[inline(always)]
    fn mates_if_legal<S: Simd>(&self, simd: S, mv: Move) -> bool {
        self.keeps_king_safe(mv) && self.mates(simd, mv)
    }

    #[simd]
    fn mates<S: Simd>(&self, _: S, mv: Move) -> bool {
        self.play(mv).is_checkmate()
    }
}

/// What a man of the side to move attacks from a square if nothing is in its way.
#[inline(always)]
fn attacks_at_most(board: &Board, role: Role, square: Square) -> Bitboard {
    match role {
        Role::Pawn => attacks::pawn_attacks(board.turn, square),
        _ => open_board_attacks(role, square),
    }
}
