//! Pawn structure, passed pawns and the king's shelter.

use keymove_board::geometry::{advanced, forward, pawn_captures, shifted};
use shakmaty::{Bitboard, Color, File, Role, Square};

use super::pieces::Reach;
use super::terms::*;
use super::{Side, Tally};

const CENTRE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);
/// A king further than this from a passed pawn is simply far.
const FAR: u32 = 5;

#[inline(always)]
pub(super) fn pawn_cover(color: Color, pawns: Bitboard) -> Bitboard {
    let (west, east) = pawn_captures(
        color,
        pawns & !color.fold_wb(Bitboard(0xff << 56), Bitboard(0xff)),
    );
    west | east
}

/// The squares in front of these, to the end of the board.
#[inline(always)]
pub(super) fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let step = |bits: u64, by: u32| color.fold_wb(bits << by, bits >> by);
    Bitboard(
        [8, 16, 32]
            .into_iter()
            .fold(step(squares.0, 8), |bits, by| bits | step(bits, by)),
    )
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    let not_on = |file| (squares & !Bitboard::from_file(file)).0;
    Bitboard(not_on(File::A) >> 1 | not_on(File::H) << 1)
}

impl<T: Tally, const WHITE: bool> Side<'_, T, WHITE> {
    #[inline(always)]
    pub(super) fn pawns(&mut self, ours: &Reach, theirs: &Reach) {
        let (us, them) = (Self::US, Self::THEM);
        let (pawns, enemy) = (
            self.board.men(us, Role::Pawn),
            self.board.men(them, Role::Pawn),
        );
        let (front, rear, opposed) = (ahead(us, pawns), ahead(them, pawns), ahead(them, enemy));
        let isolated = pawns & !beside(pawns | front | rear);
        let backward =
            pawns & !isolated & !beside(pawns | front) & advanced(them, theirs.pawns | enemy);
        for (term, weak) in [(ISOLATED, isolated), (BACKWARD, backward)] {
            self.add_each(term, weak & opposed);
            self.add_each(term + 1, weak & !opposed);
        }
        self.add_each(DOUBLED, pawns & rear);
        self.add_each(SPACE, rear & CENTRE_FILES & !theirs.any);

        let (phalanx, supported) = (pawns & beside(pawns), pawns & ours.pawns);
        let free = pawns & !opposed & !rear;
        let passed = free & !beside(opposed);
        let candidates = free & !passed & (phalanx | supported);
        for (term, squares) in [
            (PHALANX, phalanx),
            (SUPPORTED, supported),
            (CANDIDATE, candidates),
        ] {
            for square in squares {
                self.add(term + Self::rank(square), 1);
            }
        }
        for square in passed {
            self.passed_pawn(square, ours, theirs);
        }
    }

    #[inline(always)]
    fn passed_pawn(&mut self, square: Square, ours: &Reach, theirs: &Reach) {
        let (board, us, them) = (self.board, Self::US, Self::THEM);
        let (rank, step) = (Self::rank(square), shifted(square, forward(us)));
        let path = ahead(us, square.into());
        self.add(PASSED + rank, 1);
        self.add(
            PASSED_FROM_OWN_KING + rank,
            board.king(us).distance(step).min(FAR) as usize,
        );
        self.add(
            PASSED_FROM_ENEMY_KING + rank,
            board.king(them).distance(step).min(FAR) as usize,
        );
        if board.occupied().contains(step) {
            self.add(PASSED_BLOCKED + rank, 1);
            return;
        }
        self.add(PASSED_SAFE_STEP + rank, (!theirs.any.contains(step)).into());
        self.add(
            PASSED_SAFE_PATH + rank,
            (path & (theirs.any | board.side(them))).is_empty().into(),
        );
        self.add(PASSED_GUARDED_STEP + rank, ours.any.contains(step).into());
        if board
            .side(them)
            .is_subset(board.role(Role::Pawn) | board.role(Role::King))
        {
            let queening = Square::from_coords(square.file(), them.backrank());
            let moves = (7 - rank as u32).min(5) + u32::from(board.turn() == them);
            self.add(
                PASSED_UNSTOPPABLE,
                (board.king(them).distance(queening) > moves).into(),
            );
        }
    }

    #[inline(always)]
    pub(super) fn shelter(&mut self) {
        let (board, us) = (self.board, Self::US);
        let king = board.king(us);
        let rank = Bitboard::from_rank(king.rank());
        let before_king = rank | ahead(us, rank);
        let centre = (king.file() as u32).clamp(1, 6);
        for file in centre - 1..centre + 2 {
            let pawns = board.role(Role::Pawn) & before_king & Bitboard::from_file(File::new(file));
            let nearest =
                |men: Bitboard| if WHITE { men.first() } else { men.last() }.map_or(0, Self::rank);
            let (own, enemy) = (
                nearest(pawns & board.side(us)),
                nearest(pawns & board.side(!us)),
            );
            let from_edge = file.min(7 - file) as usize;
            self.add(SHELTER + 8 * from_edge + own, 1);
            let is_blocked = own != 0 && own + 1 == enemy;
            self.add(
                enemy
                    + if is_blocked {
                        BLOCKED_STORM
                    } else {
                        STORM + 8 * from_edge
                    },
                1,
            );
        }
        self.add_each(CASTLING_RIGHTS, board.castling_rooks() & board.side(us));
    }
}
