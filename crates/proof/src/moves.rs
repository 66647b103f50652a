//! Legal moves in any position that a composer can set up.

use shakmaty::{CastlingSide, Chess, Move, Position, Role, Square};

/// Fewer moves than shakmaty's fixed list holds; it panics when that is full.
const SAFE_MOVE_COUNT: usize = 256;

/// Appends every legal move.
pub(crate) fn append_legal(position: &Chess, moves: &mut Vec<Move>) {
    if most_moves(position) <= SAFE_MOVE_COUNT {
        moves.extend_from_slice(&position.legal_moves());
        return;
    }
    for role in Role::ALL {
        for to in Square::ALL {
            moves.extend_from_slice(&position.san_candidates(role, to));
        }
    }
    for side in CastlingSide::ALL {
        moves.extend_from_slice(&position.castling_moves(side));
    }
}

/// An upper bound on the moves of the side to move, from its material alone.
fn most_moves(position: &Chess) -> usize {
    let on_open_board = |role| match role {
        Role::Pawn => 12,
        Role::Knight => 8,
        Role::Bishop => 13,
        Role::Rook => 14,
        Role::Queen => 27,
        Role::King => 10,
    };
    Role::ALL
        .into_iter()
        .map(|role| on_open_board(role) * position.our(role).count())
        .sum()
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, PositionError, fen::Fen};

    use super::*;

    #[test]
    fn the_slow_path_for_large_armies_finds_the_same_moves() {
        let position: Chess = "1n5k/P5pp/8/3Pp3/QQQQ4/QQQQ4/8/R3K2R w KQ e6"
            .parse::<Fen>()
            .unwrap()
            .into_position(CastlingMode::Standard)
            .or_else(PositionError::ignore_too_much_material)
            .unwrap();
        assert!(most_moves(&position) > SAFE_MOVE_COUNT);
        let mut moves = Vec::new();
        append_legal(&position, &mut moves);
        let expected = position.legal_moves();
        assert_eq!(moves.len(), expected.len());
        assert!(expected.iter().all(|m| moves.contains(m)));
    }
}
