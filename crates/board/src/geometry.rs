//! Facts about squares and lines that need no position.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

/// The first and last ranks, where pawns promote.
pub const BACK_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// Indexed by role; the rows of no role and of the pawn are empty.
static OPEN_BOARD_ATTACKS: [[Bitboard; 64]; 7] = {
    let mut table = [[Bitboard::EMPTY; 64]; 7];
    let mut index = 0;
    while index < 64 {
        let square = Square::new(index as u32);
        table[Role::Knight as usize][index] = attacks::knight_attacks(square);
        table[Role::Bishop as usize][index] = attacks::bishop_attacks(square, Bitboard::EMPTY);
        table[Role::Rook as usize][index] = attacks::rook_attacks(square, Bitboard::EMPTY);
        table[Role::Queen as usize][index] = attacks::queen_attacks(square, Bitboard::EMPTY);
        table[Role::King as usize][index] = attacks::king_attacks(square);
        index += 1;
    }
    table
};

/// What a piece attacks on an empty board. Nothing for a pawn, whose attacks depend on its colour.
#[inline(always)]
pub fn open_board_attacks(role: Role, square: Square) -> Bitboard {
    OPEN_BOARD_ATTACKS[role as usize][square as usize]
}

/// What a man attacks. Unlike shakmaty's function, this is inlined and folds for a constant role.
#[inline(always)]
pub fn attacks_of(color: Color, role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => attacks::pawn_attacks(color, square),
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, occupied),
        Role::Rook => attacks::rook_attacks(square, occupied),
        Role::Queen => {
            attacks::bishop_attacks(square, occupied) | attacks::rook_attacks(square, occupied)
        }
        Role::King => attacks::king_attacks(square),
    }
}

/// The change of square index when a pawn advances one rank.
#[inline(always)]
pub fn forward(color: Color) -> i32 {
    color.fold_wb(8, -8)
}

/// Pawns advanced one rank. No pawn stands on a back rank, so the rotation never wraps.
#[inline(always)]
pub fn advanced(color: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(pawns.0.rotate_left(forward(color) as u32))
}

/// The squares that pawns attack towards the a-file and towards the h-file.
#[inline(always)]
pub fn pawn_captures(color: Color, pawns: Bitboard) -> (Bitboard, Bitboard) {
    let ahead = advanced(color, pawns).0;
    (
        Bitboard((ahead & !FILE_A) >> 1),
        Bitboard((ahead & !FILE_H) << 1),
    )
}

/// The rank that a pawn crosses in a double step.
#[inline(always)]
pub fn third_rank(color: Color) -> Bitboard {
    Bitboard(color.fold_wb(0xff << 16, 0xff << 40))
}

/// The square at an offset that is known to stay on the board.
#[inline(always)]
pub fn shifted(square: Square, offset: i32) -> Square {
    Square::new((square as i32 + offset) as u32 & 63)
}

/// The lowest square of a set that is known not to be empty.
#[inline(always)]
pub fn lowest(squares: Bitboard) -> Square {
    debug_assert!(squares.any());
    Square::new(squares.0.trailing_zeros() & 63)
}

/// The set if the condition holds, else nothing, without a branch.
#[inline(always)]
pub fn only_if(condition: bool, squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 & u64::from(condition).wrapping_neg())
}
