//! The random numbers that make up a position's key.

use shakmaty::{Bitboard, Color, Role, Square};

/// Rows are indexed by role, plus 8 for White. The rows that no man uses hold the other state.
static KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut index = 0;
    while index < 16 * 64 {
        keys[index / 64][index % 64] = split_mix(index as u64 + 1);
        index += 1;
    }
    keys
};
const CASTLING_ROW: usize = 0;
const EN_PASSANT_ROW: usize = 7;

pub const WHITE_TO_MOVE: u64 = split_mix(u64::MAX);

const fn split_mix(index: u64) -> u64 {
    let mut bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[inline(always)]
pub fn man(color: Color, role: Role, square: Square) -> u64 {
    KEYS[color as usize * 8 + role as usize][square as usize]
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks
        .into_iter()
        .fold(0, |key, rook| key ^ KEYS[CASTLING_ROW][rook as usize])
}

#[inline(always)]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| KEYS[EN_PASSANT_ROW][square as usize])
}
