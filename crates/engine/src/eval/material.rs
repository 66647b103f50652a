//! What the material alone says: the phase, drawish endings, and how to corner a bare king.

use keymove_board::{Board, geometry::lowest};
use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

/// The phase with all pieces on the board.
pub const FULL_PHASE: i32 = 24;
/// The scale that leaves an endgame value as it is.
pub const FULL_SCALE: i32 = 128;

const PAWNLESS_SCALE: i32 = 16;
const OPPOSITE_BISHOPS_SCALE: i32 = 40;
const FEW_PAWNS_SCALE: i32 = 84;
const SCALE_PER_PAWN: i32 = 10;
/// Above any ordinary advantage, so that the search heads for these endings.
const BARE_KING_WIN: i32 = 2_000;
const PER_STEP_TO_CORNER: i32 = 30;
const PER_STEP_BETWEEN_KINGS: i32 = 15;

#[inline(always)]
fn minors(board: &Board) -> Bitboard {
    board.role(Role::Knight) | board.role(Role::Bishop)
}

/// A side's pieces in pawns.
#[inline(always)]
fn force(board: &Board, color: Color) -> i32 {
    let count = |men: Bitboard| (men & board.side(color)).count() as i32;
    3 * count(minors(board))
        + 5 * count(board.role(Role::Rook))
        + 9 * count(board.role(Role::Queen))
}

/// From 0 in a pawn ending to [`FULL_PHASE`].
#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let (rooks, queens) = (board.role(Role::Rook), board.role(Role::Queen));
    ((minors(board).count() + 2 * rooks.count() + 4 * queens.count()) as i32).min(FULL_PHASE)
}

/// Whether the kings have no more than one minor piece between them.
#[inline(always)]
pub fn is_dead(board: &Board) -> bool {
    let others = board.occupied() ^ board.role(Role::King);
    !others.more_than_one() && others == minors(board)
}

/// How much of its endgame advantage a side can expect to use, out of [`FULL_SCALE`].
#[inline(always)]
pub fn endgame_scale(board: &Board, leader: Color) -> i32 {
    let (ours, theirs) = (force(board, leader), force(board, !leader));
    let pawns = board.men(leader, Role::Pawn);
    let has_only_knights = ours == 3 * board.men(leader, Role::Knight).count() as i32;
    if pawns.is_empty() && (ours <= 3 || ours - theirs <= 3 || ours == 6 && has_only_knights) {
        return if ours <= 3 { 0 } else { PAWNLESS_SCALE };
    }
    if ours <= 3 && is_rook_pawn_fortress(board, leader) {
        return 0;
    }
    let bishops = board.role(Role::Bishop);
    let are_opposite = (ours, theirs) == (3, 3)
        && (bishops & Bitboard::DARK_SQUARES).any()
        && (bishops & Bitboard::LIGHT_SQUARES).any();
    let base = if are_opposite {
        OPPOSITE_BISHOPS_SCALE
    } else {
        FEW_PAWNS_SCALE
    };
    (base + SCALE_PER_PAWN * pawns.count() as i32).min(FULL_SCALE)
}

/// Pawns on one rook's file, no piece that covers the corner, and the defending king beside it.
#[inline(always)]
fn is_rook_pawn_fortress(board: &Board, leader: Color) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::from_coords(file, leader.relative_rank(Rank::Eighth));
        let wrong_colour = if corner.is_light() {
            Bitboard::DARK_SQUARES
        } else {
            Bitboard::LIGHT_SQUARES
        };
        let harmless = board.role(Role::King)
            | board.role(Role::Pawn) & Bitboard::from_file(file)
            | board.role(Role::Bishop) & wrong_colour;
        board.side(leader).is_subset(harmless) && board.king(!leader).distance(corner) <= 1
    })
}

/// White's value where one side has a bare king and the other the pieces to mate it.
#[inline(always)]
pub(super) fn against_bare_king(board: &Board) -> Option<i32> {
    let loser = Color::ALL
        .into_iter()
        .find(|&color| !board.side(color).more_than_one())?;
    let (bishops, king) = (board.role(Role::Bishop), board.king(loser));
    let has_both_colours =
        (bishops & Bitboard::DARK_SQUARES).any() && (bishops & Bitboard::LIGHT_SQUARES).any();
    let (file, rank) = (king.file() as i32, king.rank() as i32);
    let cornered = if board.straight_sliders().any() || has_both_colours {
        ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2
    } else if bishops.any() && board.role(Role::Knight).any() {
        // Mate is forced only in a corner of the bishop's colour.
        2 * if lowest(bishops).is_dark() {
            file + rank - 7
        } else {
            file - rank
        }
        .abs()
    } else {
        return None;
    };
    if board.turn() == loser && !board.in_check() && board.flights().is_empty() {
        return Some(0);
    }
    let men = force(board, !loser) + board.role(Role::Pawn).count() as i32;
    let value = BARE_KING_WIN + 100 * men + PER_STEP_TO_CORNER * cornered
        - PER_STEP_BETWEEN_KINGS * king.distance(board.king(!loser)) as i32;
    Some(loser.fold_wb(-value, value))
}
