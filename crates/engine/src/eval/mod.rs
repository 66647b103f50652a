//! The evaluation: a weighted sum of features, blended between middlegame and endgame.
//!
//! One piece of code finds the features. The search sums them, and the tuner lists them with
//! [`Evaluator::trace`].

mod attack;
mod material;
mod mobility;
mod pawns;
mod pieces;
mod terms;
mod weights;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use keymove_board::Board;
use shakmaty::{Bitboard, Color, Square};

pub(crate) use material::is_dead;
pub use material::{FULL_PHASE, FULL_SCALE, endgame_scale, phase};
pub use mobility::Mobility;
pub use terms::{TERMS, Term, WEIGHT_COUNT};

use mobility::PawnRoom;
use pieces::Reach;
use weights::{Packed, Weights};

/// No evaluation is further from zero.
pub(crate) const MAX_EVAL: i32 = 15_000;

/// Takes each weight's index, and how often it applies for White less how often for Black.
trait Tally {
    fn add(&mut self, index: usize, count: i32);
}

struct Sum(&'static Weights, Packed);

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, index: usize, count: i32) {
        self.1 = self.1.wrapping_add(self.0[index].wrapping_mul(count));
    }
}

impl Tally for [i32; WEIGHT_COUNT] {
    fn add(&mut self, index: usize, count: i32) {
        self[index] += count;
    }
}

/// Finds the features of one side.
struct Side<'a, T, const WHITE: bool> {
    board: &'a Board,
    tally: &'a mut T,
}

impl<T: Tally, const WHITE: bool> Side<'_, T, WHITE> {
    const US: Color = Color::from_white(WHITE);
    const THEM: Color = Color::from_white(!WHITE);

    #[inline(always)]
    fn add(&mut self, index: usize, count: usize) {
        self.tally
            .add(index, if WHITE { count as i32 } else { -(count as i32) });
    }

    #[inline(always)]
    fn add_each(&mut self, index: usize, squares: Bitboard) {
        self.add(index, squares.count());
    }

    /// The square's rank as this side counts, from 0.
    #[inline(always)]
    fn rank(square: Square) -> usize {
        Self::US.relative_rank(square.rank()) as usize
    }

    #[inline(always)]
    fn relations(&mut self, ours: &Reach, theirs: &Reach) {
        self.pawns(ours, theirs);
        self.shelter();
        self.king_attack(ours, theirs);
        self.threats(ours, theirs);
    }
}

/// Evaluates the positions of one search.
#[derive(Clone)]
pub struct Evaluator {
    weights: &'static Weights,
    mobility: Mobility,
    room: PawnRoom,
}

impl Evaluator {
    /// An evaluator for the positions that follow `root`.
    pub fn new(mobility: Mobility, root: &Board) -> Evaluator {
        let room = match mobility {
            Mobility::Pawns => PawnRoom::of(root),
            _ => PawnRoom::NONE,
        };
        Evaluator {
            weights: weights::of(mobility),
            mobility,
            room,
        }
    }

    /// Centipawns for the side to move, with no look at captures or checks.
    pub fn evaluate(&self, board: &Board) -> i32 {
        dispatch!(Level::new(), simd => self.evaluate_with(simd, board))
    }

    #[simd]
    pub(crate) fn evaluate_with<S: Simd>(&self, _simd: S, board: &Board) -> i32 {
        let for_white = material::against_bare_king(board).unwrap_or_else(
            #[inline(always)]
            || {
                let mut sum = Sum(self.weights, 0);
                self.find_features(board, &mut sum);
                let [middlegame, endgame] = weights::unpack(sum.1);
                let scale = endgame_scale(board, Color::from_white(endgame > 0));
                let phase = phase(board);
                (middlegame * phase + endgame * scale / FULL_SCALE * (FULL_PHASE - phase))
                    / FULL_PHASE
            },
        );
        board
            .turn()
            .fold_wb(for_white, -for_white)
            .clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// How often each weight applies for White, less how often for Black.
    pub fn trace(&self, board: &Board) -> [i32; WEIGHT_COUNT] {
        let mut counts = [0; WEIGHT_COUNT];
        self.find_features(board, &mut counts);
        counts
    }

    #[inline(always)]
    fn find_features<T: Tally>(&self, board: &Board, tally: &mut T) {
        let white = Side::<T, true> { board, tally }.pieces(self);
        let black = Side::<T, false> { board, tally }.pieces(self);
        Side::<T, true> { board, tally }.relations(&white, &black);
        Side::<T, false> { board, tally }.relations(&black, &white);
        tally.add(terms::TEMPO, board.turn().fold_wb(1, -1));
    }
}
