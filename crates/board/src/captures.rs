//! Moves that change the material, and whether they pay.

use shakmaty::{Bitboard, Role, attacks};

use crate::geometry::{BACK_RANKS, attacks_of, forward, lowest, only_if, shifted};
use crate::{Board, Kind, Move, MoveList};

/// Centipawns by role number. A king is never taken, so it needs no value.
const SWAP_VALUES: [i32; 8] = [0, 100, 325, 325, 500, 950, 0, 0];

impl Board {
    /// Whether a move is a capture or a promotion to a queen. No underpromotion is.
    #[inline(always)]
    pub fn is_forcing(&self, mv: Move) -> bool {
        match mv.kind {
            Kind::Plain => self.occupied().contains(mv.to),
            Kind::Promotion(role) => role == Role::Queen,
            Kind::EnPassant => true,
            Kind::Castling => false,
        }
    }

    /// Adds the legal moves that are [forcing](Board::is_forcing) to a list.
    #[inline(always)]
    pub fn add_forcing(&self, moves: &mut MoveList) {
        let (us, occupied) = (self.turn, self.occupied());
        let (king, allowed, pinned) = (self.king(us), self.allowed_targets(), self.shields(us));
        let victims = self.side(!us);
        macro_rules! men {
            ($($role:expr),*) => {$(
                for from in self.men(us, $role) {
                    let mut targets = allowed & if $role == Role::Pawn {
                        self.pawn_targets(from) & (victims | BACK_RANKS)
                    } else {
                        attacks_of(us, $role, from, occupied) & victims
                    };
                    if pinned.contains(from) {
                        targets &= attacks::ray(king, from);
                    }
                    for to in targets {
                        let mut mv = Move::plain($role, from, to);
                        if $role == Role::Pawn && BACK_RANKS.contains(to) {
                            mv.kind = Kind::Promotion(Role::Queen);
                        }
                        moves.push(mv);
                    }
                }
            )*};
        }
        men!(
            Role::Pawn,
            Role::Knight,
            Role::Bishop,
            Role::Rook,
            Role::Queen
        );
        for to in attacks::king_attacks(king) & victims {
            if self.is_safe_for_king(to) {
                moves.push(Move::plain(Role::King, king, to));
            }
        }
        if self.en_passant.is_some() {
            self.for_each_special(|mv| {
                if mv.kind == Kind::EnPassant {
                    moves.push(mv);
                }
            });
        }
    }

    /// The centipawns that a legal move wins at once, by capture and promotion.
    #[inline(always)]
    pub fn gain(&self, mv: Move) -> i32 {
        let victim = SWAP_VALUES[self.role_number(mv.to)];
        match mv.kind {
            Kind::Plain => victim,
            Kind::Promotion(role) => victim + SWAP_VALUES[role as usize] - SWAP_VALUES[1],
            Kind::EnPassant => SWAP_VALUES[1],
            Kind::Castling => 0,
        }
    }

    /// Whether a legal move wins at least `threshold` centipawns once both sides have made the
    /// captures on its square that suit them, cheapest man first. Pins are ignored.
    #[inline(always)]
    pub fn swaps_off_at_least(&self, mv: Move, threshold: i32) -> bool {
        let mut surplus = self.gain(mv) - threshold;
        let mut at_stake = SWAP_VALUES[mv.arriving() as usize];
        if surplus < 0 || surplus >= at_stake {
            return surplus >= 0;
        }
        let passed_by = Bitboard::from(shifted(mv.to, -forward(self.turn)));
        let mut left = self.occupied() ^ mv.from ^ only_if(mv.kind == Kind::EnPassant, passed_by);
        // The side whose turn it is to capture is the one that the balance so far does not suit.
        let mut side = !self.turn;
        loop {
            let takers = self.attackers(mv.to, side, left) & left;
            let cheapest = Role::ALL
                .into_iter()
                .find(|&role| (takers & self.role(role)).any());
            let Some(role) = cheapest else { break };
            left ^= lowest(takers & self.role(role));
            if role == Role::King && (self.attackers(mv.to, !side, left) & left).any() {
                break;
            }
            surplus = at_stake - surplus - 1;
            at_stake = SWAP_VALUES[role as usize];
            side = !side;
            if surplus >= at_stake {
                break;
            }
        }
        side != self.turn
    }
}
