//! Mates by trying every move on shakmaty's board, and seeded positions that often hold one.

use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, Color, Move, Position, Role, Setup, Square};

const DRAWN_CLOCK: u32 = 100;

pub fn after(position: &Chess, mv: Move) -> Chess {
    position.clone().play(mv).expect("a legal move")
}

/// Whether the winner mates within so many of its moves, whoever is to move.
pub fn mates(position: &Chess, winner: Color, moves: u16) -> bool {
    let is_attack = position.turn() == winner;
    if !is_attack && position.is_checkmate() {
        return true;
    }
    if moves == 0 || position.halfmoves() >= DRAWN_CLOCK {
        return false;
    }
    let legal = position.legal_moves();
    let wins = |&mv: &Move| {
        let mut next = position.clone();
        next.play_unchecked(mv);
        mates(&next, winner, moves - u16::from(is_attack))
    };
    if is_attack {
        legal.iter().any(wins)
    } else {
        !legal.is_empty() && legal.iter().all(wins)
    }
}

/// A few men of each side, the defender's crowding its king. Sometimes the clock is nearly out.
pub fn random_position(random: &mut Rng) -> Option<Chess> {
    let mut setup = Setup::empty();
    let winner = Color::from_white(random.bool());
    let king = Square::new(random.u32(..16) ^ winner.fold_wb(56, 0));
    let mut place = |color, role, reach| {
        let mut squares = std::iter::repeat_with(|| Square::new(random.u32(..64)));
        let square = squares.find(|square| (1..=reach).contains(&square.distance(king)))?;
        setup.board.set_piece_at(square, Role::of(role, color));
        Some(())
    };
    let men = [
        Role::Pawn,
        Role::Pawn,
        Role::Knight,
        Role::Bishop,
        Role::Rook,
        Role::Queen,
    ];
    for (color, role, reach) in men
        .into_iter()
        .flat_map(|role| [(winner, role, 5), (!winner, role, 2)])
    {
        // Each square can be drawn again, so later men replace some earlier ones.
        if role != Role::Queen || color == winner {
            place(color, role, reach)?;
        }
    }
    place(winner, Role::King, 7)?;
    for square in setup.board.occupied() & !setup.board.kings() {
        if random.u32(..4) == 0 {
            setup.board.discard_piece_at(square);
        }
    }
    setup.board.set_piece_at(king, (!winner).king());
    setup.turn = if random.u32(..4) == 0 {
        !winner
    } else {
        winner
    };
    setup.halfmoves = if random.u32(..8) == 0 {
        random.u32(94..100)
    } else {
        0
    };
    setup.position(CastlingMode::Standard).ok()
}
