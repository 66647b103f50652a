//! The legal move that a parsed SAN stands for.
//!
//! This is the inner loop of reading games. Looking back from the target square and testing the
//! king once is faster than shakmaty's `San::to_move`, which lists candidates.

use shakmaty::{Bitboard, Chess, Move, Position, Rank, Role, Square, attacks};

use super::moves::Fault;

/// The one legal move of a `role` from among the `named` squares. The capture sign plays no part,
/// as it is often wrong; a pawn captures only if its file is named.
#[inline(always)]
pub(super) fn find_move(
    position: &Chess,
    role: Role,
    named: Bitboard,
    to: Square,
    promotion: Option<Role>,
) -> Result<Move, Fault> {
    let (board, turn) = (position.board(), position.turn());
    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
    let promotion_fits = match promotion {
        None => !promotes,
        Some(piece) => promotes && !matches!(piece, Role::Pawn | Role::King),
    };
    if !promotion_fits || position.us().contains(to) {
        return Err(Fault::Illegal);
    }
    let origins = match role {
        Role::Pawn if (named & Bitboard::from_file(to.file())).any() => push_origin(position, to),
        Role::Pawn if position.them().contains(to) => attacks::pawn_attacks(!turn, to),
        Role::Pawn => return en_passant(position, named, to),
        Role::Knight => attacks::knight_attacks(to),
        Role::Bishop => diagonals(to),
        Role::Rook => lines(to),
        Role::Queen => diagonals(to) | lines(to),
        Role::King => attacks::king_attacks(to),
    };

    let king = board.king_of(turn).ok_or(Fault::Illegal)?;
    let king = if role == Role::King { to } else { king };
    let threats = position.them().without(to)
        & (lines(king) & board.rooks_and_queens()
            | diagonals(king) & (board.bishops() | board.queens())
            | attacks::knight_attacks(king) & board.knights()
            | attacks::pawn_attacks(turn, king) & board.pawns()
            | attacks::king_attacks(king) & board.kings());
    let mut found = None;
    for from in origins & named & position.our(role) {
        let occupied = board.occupied().without(from).with(to);
        let is_open = |a, b| (attacks::between(a, b) & occupied).is_empty();
        let is_legal = is_open(from, to) && !threats.into_iter().any(|enemy| is_open(enemy, king));
        if is_legal && found.replace(from).is_some() {
            return Err(Fault::Ambiguous);
        }
    }
    let from = found.ok_or(Fault::Illegal)?;
    Ok(Move::Normal {
        role,
        from,
        capture: board.role_at(to),
        to,
        promotion,
    })
}

// Sliders are looked up on an empty board and their paths tested afterwards: the full attack
// tables do not stay in the cache beside a decompressor.
#[inline]
fn lines(square: Square) -> Bitboard {
    attacks::rook_attacks(square, Bitboard::EMPTY)
}

#[inline]
fn diagonals(square: Square) -> Bitboard {
    attacks::bishop_attacks(square, Bitboard::EMPTY)
}

/// The square from which a pawn could advance to `to`.
#[inline]
fn push_origin(position: &Chess, to: Square) -> Bitboard {
    let (occupied, turn) = (position.board().occupied(), position.turn());
    let back = |squares: Bitboard| squares.shift(turn.fold_wb(-8, 8));
    let one_back = back(Bitboard::from_square(to) & !occupied);
    one_back | back(one_back & !occupied & turn.relative_rank(Rank::Third))
}

#[cold]
fn en_passant(position: &Chess, named: Bitboard, to: Square) -> Result<Move, Fault> {
    let fits = |capture: &Move| {
        capture.to() == to && capture.from().is_some_and(|from| named.contains(from))
    };
    position
        .en_passant_moves()
        .into_iter()
        .find(fits)
        .ok_or(Fault::Illegal)
}

#[cfg(test)]
mod tests {
    use shakmaty::File;

    use super::*;

    #[test]
    fn agrees_with_shakmaty_on_every_spelling() {
        let start = "r3k2r/1Pp2pP1/1q6/2pP3b/4P1n1/NN3B1n/1p1P1Pp1/R3K2R w KQkq c6";
        for seed in 0..12 {
            let mut position = crate::parse_position(start).unwrap();
            for ply in 0..60 {
                let legal = position.legal_moves();
                for (role, to) in Role::ALL
                    .into_iter()
                    .flat_map(|role| Square::ALL.map(|to| (role, to)))
                {
                    for promotion in [None, Some(Role::Rook), Some(Role::King)] {
                        compare(&position, &legal, role, to, promotion);
                    }
                }
                let Some(&chosen) = legal.get((seed * 31 + ply * ply) % legal.len().max(1)) else {
                    break;
                };
                position.play_unchecked(chosen);
            }
        }
    }

    fn compare(position: &Chess, legal: &[Move], role: Role, to: Square, promotion: Option<Role>) {
        let fits = |m: &&Move| {
            (m.role(), m.to(), m.promotion()) == (role, to, promotion) && !m.is_castle()
        };
        let candidates: Vec<Move> = legal.iter().filter(fits).copied().collect();
        let any_file = (role != Role::Pawn).then_some(Bitboard::FULL);
        for named in File::ALL
            .map(Bitboard::from_file)
            .into_iter()
            .chain(any_file)
        {
            let mut moves = candidates
                .iter()
                .filter(|m| named.contains(m.from().unwrap()));
            let expected = match (moves.next(), moves.next()) {
                (None, _) => Err(Fault::Illegal),
                (Some(&only), None) => Ok(only),
                _ => Err(Fault::Ambiguous),
            };
            assert_eq!(find_move(position, role, named, to, promotion), expected);
        }
    }
}
