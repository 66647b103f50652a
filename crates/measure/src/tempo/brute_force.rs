//! The undivided fight, on shakmaty's legal moves. It knows nothing of components or values.

use std::collections::HashMap;

use shakmaty::{Bitboard, CastlingMode, Chess, Color, EnPassantMode, Move, Position, Role, Square};

/// The core stands still. A side wins by making a queen, and loses if it has no other pawn move.
pub struct BruteForce {
    core: Bitboard,
    /// Whether to stop at a position's first winning move.
    cuts: bool,
    known: HashMap<(Bitboard, Bitboard, Color, Option<Square>), bool>,
}

impl BruteForce {
    pub fn new(core: Bitboard, cuts: bool) -> BruteForce {
        BruteForce {
            core,
            cuts,
            known: HashMap::new(),
        }
    }

    /// In UCI notation, sorted.
    pub fn winning_moves(&mut self, position: &Chess, turn: Color) -> Vec<String> {
        let position = match position.turn() == turn {
            true => position.clone(),
            false => position.clone().swap_turn().expect("no one is in check"),
        };
        let moves = self.moves(&position).into_iter();
        let winning = moves.filter(|&mv| self.wins_by(&position, mv));
        let mut spelled =
            Vec::from_iter(winning.map(|mv| mv.to_uci(CastlingMode::Standard).to_string()));
        spelled.sort();
        spelled
    }

    /// The most advanced first.
    fn moves(&self, position: &Chess) -> shakmaty::MoveList {
        let mut moves = position.legal_moves();
        moves.retain(|mv| {
            let is_outside = mv.from().is_some_and(|from| !self.core.contains(from));
            is_outside && mv.promotion().is_none_or(|role| role == Role::Queen)
        });
        moves.sort_by_key(|mv| mv.to().rank().distance((!position.turn()).backrank()));
        moves
    }

    fn wins_by(&mut self, position: &Chess, mv: Move) -> bool {
        let mut after = position.clone();
        after.play_unchecked(mv);
        mv.is_promotion() || !self.wins(&after)
    }

    fn wins(&mut self, position: &Chess) -> bool {
        let (board, right) = (
            position.board(),
            position.ep_square(EnPassantMode::PseudoLegal),
        );
        let key = (board.white(), board.black(), position.turn(), right);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut wins = false;
        for mv in self.moves(position) {
            wins |= self.wins_by(position, mv);
            if wins && self.cuts {
                break;
            }
        }
        self.known.insert(key, wins);
        wins
    }
}
