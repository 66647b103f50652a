//! A line, cut into the solver's turns.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

/// One move of the mating side, with its setting.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The position in which it is played.
    pub before: Chess,
    /// The move.
    pub mv: Move,
    /// The position that it leads to.
    pub after: Chess,
    /// The defender's answer; none after the last move.
    pub reply: Option<Move>,
}

/// The turns of the side that makes the last move of a legal line.
pub fn turns(position: &Chess, line: &[Move]) -> Vec<Turn> {
    let mut position = position.clone();
    let (lead_in, line) = line.split_at(line.len().saturating_sub(1) % 2);
    lead_in.iter().for_each(|&mv| position.play_unchecked(mv));
    let turn = |moves: &[Move]| {
        let before = position.clone();
        position.play_unchecked(moves[0]);
        let turn = Turn {
            before,
            mv: moves[0],
            after: position.clone(),
            reply: moves.get(1).copied(),
        };
        turn.reply.inspect(|&mv| position.play_unchecked(mv));
        turn
    };
    line.chunks(2).map(turn).collect()
}

impl Turn {
    /// The side that moves.
    pub fn solver(&self) -> Color {
        self.before.turn()
    }

    /// The man that stands on the board after the move.
    pub fn arriving(&self) -> Role {
        self.mv.promotion().unwrap_or(self.mv.role())
    }

    /// The square that the man leaves.
    pub fn from(&self) -> Square {
        self.mv.from().unwrap_or(self.mv.to())
    }

    /// The square that it reaches; in castling, the rook's.
    pub fn to(&self) -> Square {
        match self.mv.castling_side() {
            Some(side) => side.rook_to(self.solver()),
            None => self.mv.to(),
        }
    }

    /// The men, other than the one that moved, that give check.
    pub fn uncovered(&self) -> Bitboard {
        self.after.checkers().without(self.to())
    }
}

/// A man's worth in pawns. The king's is more than all others together.
pub fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 200,
    }
}

pub(crate) fn worth_at(board: &Board, square: Square) -> i32 {
    board.role_at(square).map_or(0, worth)
}

/// How many pawns' worth a side is ahead.
pub(crate) fn balance(board: &Board, side: Color) -> i32 {
    let total = |color| {
        board
            .by_color(color)
            .into_iter()
            .map(|at| worth_at(board, at))
            .sum::<i32>()
    };
    total(side) - total(!side)
}

pub(crate) fn attackers(board: &Board, square: Square, side: Color) -> Bitboard {
    board.attacks_to(square, side, board.occupied())
}

/// Whether the man on a square has a friend that bears on it, perhaps through one of its attackers.
pub fn is_guarded(board: &Board, square: Square) -> bool {
    board.color_at(square).is_some_and(|owner| {
        let sliding_foes = attackers(board, square, !owner) & board.sliders();
        board
            .attacks_to(square, owner, board.occupied() ^ sliding_foes)
            .any()
    })
}

/// Whether the man on a square is attacked, and either unguarded or worth more than an attacker.
pub(crate) fn is_en_prise(board: &Board, square: Square) -> bool {
    let Some(owner) = board.color_at(square) else {
        return false;
    };
    let is_profitable =
        |foe| worth_at(board, foe) < worth_at(board, square) || !is_guarded(board, square);
    attackers(board, square, !owner)
        .into_iter()
        .any(is_profitable)
}
