//! Which nodes and moves get less search than the rest, and which get more.

use std::sync::LazyLock;

use fearless_simd::Simd;
use keymove_board::{Board, Move};
use shakmaty::Role;

use super::Searcher;
use super::node::{Outlook, Task};
use super::parameters::*;
use crate::score::is_decisive;
use crate::table::LOWER;

/// By depth and move count, in parts of a ply.
static REDUCTIONS: LazyLock<[[i16; 64]; 64]> = LazyLock::new(|| {
    let log = |number: usize| (number.max(1) as f64).ln();
    let plies = |depth, count| REDUCTION_BASE + log(depth) * log(count) / REDUCTION_DIVISOR;
    std::array::from_fn(|depth| {
        std::array::from_fn(|count| (plies(depth, count) * f64::from(PLY)) as i16)
    })
});

#[inline(always)]
pub(super) fn base_reduction(depth: i32, count: i32) -> i32 {
    REDUCTIONS[depth.min(63) as usize][count.min(63) as usize].into()
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub count: i32,
    pub is_forcing: bool,
    pub gives_check: bool,
    pub history: i32,
}

impl Candidate {
    /// The plies by which its first search is cut short.
    #[inline(always)]
    pub fn reduction(&self, board: &Board, task: Task, outlook: &Outlook) -> i32 {
        if task.depth < 2 || self.count <= 1 + i32::from(outlook.is_principal) {
            return 0;
        }
        let remembered_is_forcing = outlook.remembered.is_some_and(|mv| board.is_forcing(mv));
        let plies = i32::from(task.expects_cut)
            + i32::from(!outlook.is_improving && !board.in_check())
            + i32::from(remembered_is_forcing && !self.is_forcing)
            - i32::from(outlook.is_principal || outlook.known.was_principal)
            - i32::from(self.gives_check)
            - i32::from(self.is_forcing);
        let parts = base_reduction(task.depth, self.count) - self.history * PLY / HISTORY_PER_PLY;
        (parts / PLY + plies).max(0)
    }
}

pub(super) enum Singularity {
    /// Another move than the remembered one reaches beta too, with this value.
    SeveralCut(i32),
    /// The remembered move gets this many more plies.
    Extend(i32),
}

#[inline(always)]
fn count_pieces(board: &Board) -> usize {
    (board.side(board.turn()) & !board.role(Role::Pawn)).count() - 1
}

impl Searcher<'_> {
    /// A value for a node that is so far outside its window that its moves need no search.
    #[inline(always)]
    pub(super) fn cut_early<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        task: Task,
        outlook: &Outlook,
    ) -> Option<i32> {
        let Task {
            ply,
            depth,
            alpha,
            beta,
            expects_cut,
        } = task;
        if is_decisive(beta) {
            return None;
        }
        let is_better_guess =
            outlook.known.settles(outlook.eval) && !is_decisive(outlook.known.value);
        let guess = if is_better_guess {
            outlook.known.value
        } else {
            outlook.eval
        };
        if depth <= STANDING_DEPTH
            && guess - STANDING_MARGIN * (depth - i32::from(outlook.is_improving)) >= beta
        {
            return Some((guess + beta) / 2);
        }
        if depth <= RAZOR_DEPTH && guess + RAZOR_MARGIN * depth < alpha {
            let value = self.quiesce(simd, board, ply, alpha, beta);
            if value <= alpha {
                return Some(value);
            }
        }

        // A pass is no guide in zugzwang: with pawns alone it is never tried, and with one piece
        // or much at stake it is confirmed by real moves.
        let pieces = count_pieces(board);
        let may_pass =
            pieces > 0 && ply >= self.first_pass_ply && self.frames[ply - 1].played.is_some();
        if !may_pass || depth < PASS_DEPTH || guess < beta {
            return None;
        }
        let reduced = depth
            - PASS_REDUCTION
            - depth / PASS_DEPTH_DIVISOR
            - ((guess - beta) / PASS_MARGIN_DIVISOR).min(3);
        let next = board.pass();
        self.descend(board, None, &next, ply);
        let value = -self.search(
            simd,
            &next,
            Task::test(ply + 1, reduced, -alpha, !expects_cut),
        );
        if value < beta {
            return None;
        }
        if depth >= PASS_VERIFY_DEPTH || pieces == 1 {
            let (outer, reduced) = (self.first_pass_ply, reduced.max(1));
            self.first_pass_ply = ply + 1 + reduced as usize * 3 / 4;
            let confirmed = self.search(simd, board, Task::test(ply, reduced, beta, false));
            self.first_pass_ply = outer;
            if confirmed < beta {
                return None;
            }
        }
        Some(if is_decisive(value) { beta } else { value })
    }

    /// Searches the other moves shallowly, to see whether any comes near the remembered one.
    #[inline(always)]
    pub(super) fn singularity<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        task: Task,
        outlook: &Outlook,
    ) -> Singularity {
        let (
            Task {
                ply, depth, beta, ..
            },
            known,
        ) = (task, outlook.known);
        let may_extend = ply < 2 * self.iteration as usize;
        if depth < SINGULAR_DEPTH
            || !may_extend
            || outlook.remembered.is_none()
            || self.frames[ply].excluded.is_some()
            || known.depth < depth - SINGULAR_ENTRY_LAG
            || known.bound & LOWER == 0
            || is_decisive(known.value)
        {
            return Singularity::Extend(0);
        }
        let limit = known.value - SINGULAR_MARGIN * depth;
        self.frames[ply].excluded = outlook.remembered;
        let others = self.search(
            simd,
            board,
            Task::test(ply, (depth - 1) / 2, limit, task.expects_cut),
        );
        self.frames[ply].excluded = None;
        if others < limit {
            let is_far_ahead = !outlook.is_principal && others < limit - DOUBLE_EXTENSION_MARGIN;
            Singularity::Extend(1 + i32::from(is_far_ahead))
        } else if limit >= beta && !is_decisive(beta) {
            Singularity::SeveralCut(limit)
        } else {
            Singularity::Extend(-i32::from(known.value >= beta || task.expects_cut))
        }
    }

    /// Whether a move is too unlikely to raise alpha to be searched.
    #[inline(always)]
    pub(super) fn is_hopeless(
        &mut self,
        board: &Board,
        task: Task,
        outlook: &Outlook,
        candidate: &Candidate,
    ) -> bool {
        let Candidate {
            mv, count, history, ..
        } = *candidate;
        let depth = task.depth;
        if count_pieces(board) == 0 {
            return false;
        }
        let picker = &mut self.frames[task.ply].picker;
        if count >= (LATE_MOVES_BASE + depth * depth) / (2 - i32::from(outlook.is_improving)) {
            picker.wants_quiet = false;
        }
        if candidate.is_forcing || candidate.gives_check {
            return !board.swaps_off_at_least(mv, FORCING_SWAP_MARGIN * depth);
        }
        let left = (depth - base_reduction(depth, count) / PLY + history / HISTORY_PER_PLY).max(0);
        let is_futile = !board.in_check()
            && left <= FUTILITY_DEPTH
            && outlook.eval + FUTILITY_BASE + FUTILITY_MARGIN * left <= task.alpha;
        is_futile
            || depth <= HISTORY_PRUNING_DEPTH && history < HISTORY_PRUNING_MARGIN * depth
            || !board.swaps_off_at_least(mv, QUIET_SWAP_MARGIN * left * left)
    }
}
