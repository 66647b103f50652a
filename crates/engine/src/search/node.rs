//! The principal variation search of one node below the root.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::{Board, Move};

use super::history::bonus;
use super::parameters::*;
use super::picker::decode;
use super::pruning::{Candidate, Singularity};
use super::{MAX_PLY, NO_EVAL, Searcher};
use crate::score::{CLOCK_LIMIT, DECISIVE, INFINITE, MATE, is_decisive};
use crate::table::{EXACT, Entry, LOWER, UPPER};

/// This near the end of the fifty moves, what was found at another clock is no guide.
const CLOCK_WARNING: i32 = 10;

/// What is asked of a position.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub expects_cut: bool,
}

impl Task {
    /// The question whether the value reaches `limit`.
    #[inline(always)]
    pub fn test(ply: usize, depth: i32, limit: i32, expects_cut: bool) -> Task {
        Task {
            ply,
            depth,
            alpha: limit - 1,
            beta: limit,
            expects_cut,
        }
    }
}

/// What is known of a node before its moves are searched.
pub(super) struct Outlook {
    pub known: Entry,
    pub remembered: Option<Move>,
    /// The evaluation as it came, and as corrected.
    pub raw_eval: i32,
    pub eval: i32,
    pub is_improving: bool,
    pub is_principal: bool,
}

impl Searcher<'_> {
    #[simd]
    pub(super) fn search<S: Simd>(&mut self, simd: S, board: &Board, mut task: Task) -> i32 {
        let ply = task.ply;
        // 1. Positions that need no search.
        if task.depth <= 0 && ply > 1 {
            return self.quiesce(simd, board, ply, task.alpha, task.beta);
        }
        if self.is_draw(board, ply) || ply >= MAX_PLY {
            return 0;
        }
        let is_principal = task.beta - task.alpha > 1;
        if task.alpha >= MATE - ply as i32 - 1 {
            return task.alpha;
        }
        if task.beta <= ply as i32 - MATE {
            return task.beta;
        }
        if let Some(value) = self.look_up(board, ply, task.depth) {
            return value;
        }
        if task.depth <= 0 {
            return self.quiesce(simd, board, ply, task.alpha, task.beta);
        }

        // 2. What an earlier search found.
        let is_whole = self.frames[ply].excluded.is_none();
        let recalled = self.recall(board, ply);
        let known = recalled.unwrap_or_default();
        if !is_principal
            && is_whole
            && known.depth >= task.depth
            && known.settles(task.beta)
            && i32::from(board.clock()) < CLOCK_LIMIT - CLOCK_WARNING
        {
            return known.value;
        }

        // 3. The evaluation, and the cuts that rest on it.
        let (mut raw_eval, mut eval) = (NO_EVAL, NO_EVAL);
        if !board.in_check() {
            raw_eval = match recalled {
                Some(recalled) => recalled.eval,
                None => self.shared.evaluator.evaluate_with(simd, board),
            };
            eval = self.corrected(board, raw_eval);
        }
        self.frames[ply].eval = eval;
        self.frames[ply + 1].killer = None;
        let outlook = Outlook {
            known,
            remembered: decode(board, known.mv),
            raw_eval,
            eval,
            is_improving: ply >= 2 && eval > self.frames[ply - 2].eval,
            is_principal,
        };
        if !is_principal
            && is_whole
            && !board.in_check()
            && let Some(value) = self.cut_early(simd, board, task, &outlook)
        {
            return value;
        }
        if task.depth >= UNGUIDED_DEPTH
            && outlook.remembered.is_none()
            && (is_principal || task.expects_cut)
        {
            task.depth -= 1;
        }

        // 4. Whether the remembered move stands alone.
        let extension = match self.singularity(simd, board, task, &outlook) {
            Singularity::SeveralCut(value) => return value,
            Singularity::Extend(plies) => plies,
        };

        // 5. The moves.
        let (best, best_move) = self.search_moves(simd, board, task, &outlook, extension);
        if is_whole && !self.is_stopped {
            self.record(board, task, &outlook, best, best_move);
        }
        best
    }

    #[inline(always)]
    fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        mut task: Task,
        outlook: &Outlook,
        extension: i32,
    ) -> (i32, Option<Move>) {
        let (ply, recent) = (task.ply, self.recent(task.ply));
        let frame = &mut self.frames[ply];
        let excluded = frame.excluded;
        frame.picker.start(outlook.remembered, frame.killer, recent);
        frame.tried.clear();
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);
        while let Some(mv) = self.frames[ply].picker.next(board, self.history) {
            if Some(mv) == excluded {
                continue;
            }
            count += 1;
            let (next, is_forcing) = (board.play(mv), board.is_forcing(mv));
            let history = if is_forcing {
                self.history.of_forcing(board, mv)
            } else {
                self.history.of_quiet(board.turn(), mv, recent)
            };
            let candidate = Candidate {
                mv,
                count,
                is_forcing,
                gives_check: next.in_check(),
                history,
            };
            if best > -DECISIVE && self.is_hopeless(board, task, outlook, &candidate) {
                continue;
            }
            if !self.descend(board, Some(mv), &next, ply) {
                break;
            }
            let depth = task.depth - 1
                + if Some(mv) == outlook.remembered {
                    extension
                } else {
                    0
                };
            let reduction = candidate.reduction(board, task, outlook);
            let value = self.search_child(
                simd,
                &next,
                Task { depth, ..task },
                (count > 1).then_some((reduction, best)),
            );
            if self.is_stopped {
                break;
            }
            best = best.max(value);
            if value > task.alpha {
                (task.alpha, best_move) = (value, Some(mv));
                if outlook.is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= task.beta {
                    self.credit(board, task, mv);
                    break;
                }
            }
            self.frames[ply].tried.push(mv);
            if self
                .acceptable
                .is_some_and(|enough| best >= enough && count >= OWN_MOVES && ply % 2 == 0)
            {
                break;
            }
        }
        match (count, excluded) {
            (0, Some(_)) => (task.alpha, None),
            (0, None) if board.in_check() => (ply as i32 - MATE, None),
            (0, None) => (0, None),
            _ => (best, best_move),
        }
    }

    /// The value of a move, for the parent whose ply and window `task` has. A later move comes with
    /// its reduction and the best value so far, and must first show that it beats alpha.
    #[inline(always)]
    pub(super) fn search_child<S: Simd>(
        &mut self,
        simd: S,
        next: &Board,
        task: Task,
        later: Option<(i32, i32)>,
    ) -> i32 {
        let Task {
            ply,
            mut depth,
            alpha,
            beta,
            expects_cut,
        } = task;
        let is_principal = beta - alpha > 1;
        if let Some((reduction, best)) = later {
            let reduced = (depth - reduction).max(1).min(depth);
            let is_reduced = reduced < depth;
            let mut value = -self.search(
                simd,
                next,
                Task::test(ply + 1, reduced, -alpha, is_reduced || !expects_cut),
            );
            if value > alpha && is_reduced {
                depth += i32::from(
                    value > best + DEEPER_MARGIN + 2 * depth && ply < 2 * self.iteration as usize,
                );
                value = -self.search(simd, next, Task::test(ply + 1, depth, -alpha, !expects_cut));
            }
            if value <= alpha || !is_principal {
                return value;
            }
        }
        let expects_cut = !is_principal && !expects_cut;
        -self.search(
            simd,
            next,
            Task {
                ply: ply + 1,
                depth,
                alpha: -beta,
                beta: -alpha,
                expects_cut,
            },
        )
    }

    /// Favours the move that cut, at the cost of those tried before it.
    #[inline(always)]
    fn credit(&mut self, board: &Board, task: Task, mv: Move) {
        let (recent, bonus) = (self.recent(task.ply), bonus(task.depth));
        let (frame, is_quiet) = (&mut self.frames[task.ply], !board.is_forcing(mv));
        if is_quiet {
            frame.killer = Some(mv);
        }
        self.history.reward(board, mv, recent, bonus);
        for &failed in &frame.tried {
            if is_quiet || board.is_forcing(failed) {
                self.history.reward(board, failed, recent, -bonus);
            }
        }
    }

    #[inline(always)]
    fn record(
        &mut self,
        board: &Board,
        task: Task,
        outlook: &Outlook,
        value: i32,
        best_move: Option<Move>,
    ) {
        let bound = match best_move {
            _ if value >= task.beta => LOWER,
            Some(_) => EXACT,
            None => UPPER,
        };
        let entry = Entry {
            mv: best_move.map_or(0, Move::code),
            value,
            eval: outlook.raw_eval,
            depth: task.depth,
            bound,
            was_principal: outlook.is_principal || outlook.known.was_principal,
        };
        self.remember(board, task.ply, entry);
        let is_quiet = !board.in_check() && !best_move.is_some_and(|mv| board.is_forcing(mv));
        if is_quiet && !is_decisive(value) && entry.settles(outlook.eval) {
            self.history
                .correct(board, value - outlook.eval, task.depth);
        }
    }
}
