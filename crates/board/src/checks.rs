//! Moves that give check.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::generate::{Sink, spell_out_pawns};
use crate::geometry::only_if;
use crate::{Board, Kind, Move, MoveList};

/// Where the men of one side would give check, directly or by discovery.
#[derive(Clone, Copy, Debug)]
pub struct CheckSquares {
    /// Indexed by role minus one.
    direct: [Bitboard; 6],
    /// The mover's men that hide one of its sliders from the enemy king.
    pub discoverers: Bitboard,
    king: Square,
}

impl CheckSquares {
    /// The squares from which a man of this role attacks the enemy king.
    #[inline(always)]
    pub fn direct(&self, role: Role) -> Bitboard {
        self.direct[role as usize - 1]
    }

    /// The targets with which the man on `from` uncovers a check.
    #[inline(always)]
    pub fn discovering(&self, from: Square) -> Bitboard {
        only_if(
            self.discoverers.contains(from),
            !attacks::ray(self.king, from),
        )
    }

    /// The targets with which a plain move of this man gives check.
    #[inline(always)]
    pub fn for_man(&self, role: Role, from: Square) -> Bitboard {
        self.direct(role) | self.discovering(from)
    }
}

/// Lets only checks through to a list.
struct OnlyChecks<'a> {
    board: &'a Board,
    squares: CheckSquares,
    checks: &'a mut MoveList,
}

impl Sink for OnlyChecks<'_> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.checks
            .piece(role, from, targets & self.squares.for_man(role, from));
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        spell_out_pawns(self, step, targets);
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        if self.board.gives_check(&self.squares, mv) {
            self.checks.push(mv);
        }
    }
}

impl Board {
    /// Where the side to move would give check.
    #[inline(always)]
    pub fn check_squares(&self) -> CheckSquares {
        self.check_squares_of(self.turn)
    }

    /// Where either side would give check.
    #[inline(always)]
    pub fn check_squares_of(&self, us: Color) -> CheckSquares {
        let them = !us;
        let king = self.king(them);
        let diagonal = attacks::bishop_attacks(king, self.occupied());
        let straight = attacks::rook_attacks(king, self.occupied());
        let (pawn, knight) = (
            attacks::pawn_attacks(them, king),
            attacks::knight_attacks(king),
        );
        CheckSquares {
            direct: [
                pawn,
                knight,
                diagonal,
                straight,
                diagonal | straight,
                Bitboard::EMPTY,
            ],
            discoverers: self.shields(them) & self.side(us),
            king,
        }
    }

    /// Whether a legal move gives check; `squares` are this position's.
    #[inline(always)]
    pub fn gives_check(&self, squares: &CheckSquares, mv: Move) -> bool {
        if mv.kind == Kind::Plain {
            squares.for_man(mv.role, mv.from).contains(mv.to)
        } else {
            self.special_move_checks(mv)
        }
    }

    #[cold]
    fn special_move_checks(&self, mv: Move) -> bool {
        self.play(mv).in_check()
    }

    /// Adds the legal moves that give check to a list.
    #[inline(always)]
    pub fn add_checks(&self, checks: &mut MoveList) {
        self.generate(&mut OnlyChecks {
            board: self,
            squares: self.check_squares(),
            checks,
        });
    }
}
