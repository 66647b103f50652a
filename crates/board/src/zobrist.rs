//! The random numbers that make up a position's key.

use shakmaty::{Bitboard, Color, Square};

/// Rows are indexed by role number, plus 8 for White. Those of number 0, no man, are zero.
static KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut index = 0;
    while index < 16 * 64 {
        if index / 64 % 8 != 0 {
            keys[index / 64][index % 64] = split_mix(index as u64);
        }
        index += 1;
    }
    keys
};
const CASTLING_ROW: usize = 7;
const EN_PASSANT_ROW: usize = 15;

pub const WHITE_TO_MOVE: u64 = split_mix(u64::MAX);

const fn split_mix(index: u64) -> u64 {
    let mut bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[inline(always)]
pub fn man(color: Color, role_number: usize, square: Square) -> u64 {
    KEYS[color as usize * 8 + role_number][square as usize]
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
