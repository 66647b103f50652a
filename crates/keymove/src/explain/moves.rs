//! Small helpers on moves, and how much a move catches the eye.

use std::cmp::Reverse;

use keymove_board::Board;
use keymove_formats::play;
use shakmaty::{Bitboard, Chess, Move, Position, Role, Square, attacks};

/// What makes a move tempting, in points.
mod appeal {
    pub const CHECK: i32 = 30;
    /// Divided by the number of replies.
    pub const FORCING_CHECK: i32 = 30;
    pub const CONTACT_CHECK: i32 = 8;
    pub const MATE_THREAT: i32 = 25;
    pub const STALEMATE: i32 = 45;
    /// For a check or a threat that loses no material.
    pub const SAFETY: i32 = 25;
    /// For each pawn's worth that it takes, and half of that if it loses material.
    pub const PAWN: i32 = 6;
}

pub fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

pub fn after_line(position: &Chess, line: &[Move]) -> Chess {
    line.iter()
        .fold(position.clone(), |position, &mv| after(&position, mv))
}

/// The position if the side to move could pass; none if it is in check.
pub fn passed(position: &Chess) -> Option<Chess> {
    let mut next = position.clone();
    play(&mut next, None);
    (next.turn() != position.turn()).then_some(next)
}

pub fn origin(mv: Move) -> Square {
    mv.from().unwrap_or(mv.to())
}

/// The squares that a move passes over.
pub fn path(mv: Move) -> Bitboard {
    attacks::between(origin(mv), mv.to())
}

/// Whether two moves, perhaps of different positions, take the same man to the same square.
pub fn is_same(first: Move, second: Move) -> bool {
    let parts = |mv: Move| (mv.role(), mv.from(), mv.to(), mv.promotion());
    parts(first) == parts(second)
}

/// The winner's moves in a line that ends in mate.
pub fn length(line: &[Move]) -> u16 {
    line.len().div_ceil(2) as u16
}

/// How tempting an attacking move is at first sight; 0 for a quiet move with no threat.
pub fn temptation(board: &Board, mv: keymove_board::Move) -> i32 {
    if mv.arriving() != mv.role && mv.arriving() != Role::Queen {
        return 0;
    }
    let next = board.play(mv);
    let is_safe = board.swaps_off_at_least(mv, 0);
    let safety = appeal::SAFETY * i32::from(is_safe);
    let replies = next.count_moves() as i32;
    let force = if next.in_check() {
        let is_contact = next.king(next.turn()).distance(mv.to) == 1;
        appeal::CHECK
            + appeal::FORCING_CHECK / replies.max(1)
            + appeal::CONTACT_CHECK * i32::from(is_contact)
            + safety
    } else if replies == 0 {
        appeal::STALEMATE
    } else if next.pass().mate_in_one().is_some() {
        appeal::MATE_THREAT + safety
    } else {
        0
    };
    force + appeal::PAWN * board.gain(mv) / if is_safe { 100 } else { 200 }
}

/// The attacker's legal moves, the most tempting first.
pub fn attacks_in_order(position: &Chess) -> Vec<Move> {
    let board = Board::from(position);
    let mut moves = board.moves();
    moves.sort_by_cached_key(|&mv| Reverse((temptation(&board, mv), mv.code())));
    moves.iter().map(|&mv| board.export_move(mv)).collect()
}

/// The defender's legal moves, the most natural first: the biggest capture, by the smallest man.
/// Ties go to the lowest square, as they mostly do in Lichess's solutions.
pub fn defences_in_order(position: &Chess) -> Vec<Move> {
    let board = Board::from(position);
    let mut moves = board.moves();
    moves.sort_by_cached_key(|&mv| {
        let is_safe = board.swaps_off_at_least(mv, 0);

        (Reverse(board.gain(mv)), !is_safe, mv.role, mv.code())
    });
    moves.iter().map(|&mv| board.export_move(mv)).collect()
}
