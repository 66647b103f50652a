//! The legal move generator. It hands whole sets of targets to a sink, which lists or counts them.

use shakmaty::{Bitboard, Role, Square, attacks};

use crate::geometry::{BACK_RANKS, attacks_of, forward, pawn_captures, shifted};
use crate::{Board, Kind, Move, MoveList};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];

pub(crate) trait Sink {
    /// Plain moves of one piece.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);
    /// Pawn moves that all change the square index by `step`, promotions included.
    fn pawns(&mut self, step: i32, targets: Bitboard);
    /// Any one move.
    fn one(&mut self, mv: Move);
}

/// Gives a sink pawn moves one by one.
#[inline(always)]
pub(crate) fn spell_out_pawns(sink: &mut impl Sink, step: i32, targets: Bitboard) {
    for to in targets & !BACK_RANKS {
        sink.one(Move::plain(Role::Pawn, shifted(to, -step), to));
    }
    for to in targets & BACK_RANKS {
        for piece in PROMOTIONS {
            sink.one(Move {
                from: shifted(to, -step),
                to,
                role: Role::Pawn,
                kind: Kind::Promotion(piece),
            });
        }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(Move::plain(role, from, to));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        spell_out_pawns(self, step, targets);
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

struct Counter(usize);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i32, targets: Bitboard) {
        self.0 += targets.count() + (PROMOTIONS.len() - 1) * (targets & BACK_RANKS).count();
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }
}

impl Board {
    /// All legal moves.
    #[inline(always)]
    pub fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(&mut moves);
        moves
    }

    /// Adds all legal moves to a list, which spares hot code the copy that [`Board::moves`] may make.
    #[inline(always)]
    pub fn add_moves(&self, moves: &mut MoveList) {
        self.generate(moves);
    }

    /// The number of legal moves.
    #[inline(always)]
    pub fn count_moves(&self) -> usize {
        let mut counter = Counter(0);
        self.generate(&mut counter);
        counter.0
    }

    /// The squares that the king of the side to move can step to.
    #[inline(always)]
    pub fn flights(&self) -> Bitboard {
        let us = self.turn;
        let steps = attacks::king_attacks(self.king(us)) & !self.side(us);
        steps & !self.influence(!us).any
    }

    #[inline(always)]
    pub(crate) fn generate(&self, sink: &mut impl Sink) {
        let (us, occupied) = (self.turn, self.occupied());
        let king = self.king(us);
        sink.piece(Role::King, king, self.flights());

        let allowed = self.allowed_targets();
        let pinned = self.shields(us);
        macro_rules! pieces {
            ($($role:expr),*) => {$(
                for from in self.men(us, $role) {
                    let mut targets = attacks_of(us, $role, from, occupied) & allowed;
                    if pinned.contains(from) {
                        targets &= attacks::ray(king, from);
                    }
                    sink.piece($role, from, targets);
                }
            )*};
        }
        pieces!(Role::Queen, Role::Rook, Role::Bishop, Role::Knight);

        let pawns = self.men(us, Role::Pawn);
        self.generate_pawn_moves(sink, pawns & !pinned, allowed);
        for from in pawns & pinned {
            self.generate_pawn_moves(sink, from.into(), allowed & attacks::ray(king, from));
        }
        self.for_each_special(
            #[inline(always)]
            |mv| sink.one(mv),
        );
    }

    #[inline(always)]
    fn generate_pawn_moves(&self, sink: &mut impl Sink, pawns: Bitboard, allowed: Bitboard) {
        let step = forward(self.turn);
        let victims = self.side(!self.turn) & allowed;
        let (west, east) = pawn_captures(self.turn, pawns);
        let (single, double) = self.pawn_pushes(pawns);
        sink.pawns(step - 1, west & victims);
        sink.pawns(step + 1, east & victims);
        sink.pawns(step, single & allowed);
        sink.pawns(2 * step, double & allowed);
    }
}
