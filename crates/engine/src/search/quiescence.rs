//! The search of captures that settles a leaf.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::Board;

use super::parameters::QUIESCENCE_MARGIN;
use super::picker::decode;
use super::{MAX_PLY, NO_EVAL, Searcher};
use crate::score::{DECISIVE, MATE, is_decisive};
use crate::table::{Entry, LOWER, UPPER};

impl Searcher<'_> {
    #[simd]
    pub(super) fn quiesce<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        if self.is_draw(board, ply) || ply >= MAX_PLY {
            return 0;
        }
        let (is_principal, in_check) = (beta - alpha > 1, board.in_check());
        let recalled = self.recall(board, ply);
        let known = recalled.unwrap_or_default();
        if !is_principal && known.settles(beta) {
            return known.value;
        }

        let mut entry = Entry {
            eval: NO_EVAL,
            was_principal: known.was_principal,
            ..Entry::default()
        };
        let mut best = ply as i32 - MATE;
        if !in_check {
            entry.eval = match recalled {
                Some(recalled) => recalled.eval,
                None => self.shared.evaluator.evaluate_with(simd, board),
            };
            best = self.corrected(board, entry.eval);
            if known.settles(best) && !is_decisive(known.value) {
                best = known.value;
            }
            if best >= beta {
                if recalled.is_none() {
                    self.remember(board, ply, entry);
                }
                return best;
            }
            alpha = alpha.max(best);
        }

        let hope = best + QUIESCENCE_MARGIN;
        let remembered = decode(board, known.mv).filter(|&mv| in_check || board.is_forcing(mv));
        let recent = self.recent(ply);
        self.frames[ply].picker.start(remembered, None, recent);
        loop {
            let is_lost = best <= -DECISIVE;
            let picker = &mut self.frames[ply].picker;
            picker.wants_quiet = is_lost;
            let Some(mv) = picker.next(board, self.history) else {
                break;
            };
            if !is_lost && picker.is_past_good_captures() {
                break;
            }
            let next = board.play(mv);
            if !in_check && !next.in_check() && hope + board.gain(mv) <= alpha {
                best = best.max(hope + board.gain(mv));
                continue;
            }
            if !self.descend(board, Some(mv), &next, ply) {
                return 0;
            }
            let value = -self.quiesce(simd, &next, ply + 1, -beta, -alpha);
            if self.is_stopped {
                return 0;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, entry.mv) = (value, mv.code());
                if is_principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    break;
                }
            }
        }
        (entry.value, entry.bound) = (best, if best >= beta { LOWER } else { UPPER });
        self.remember(board, ply, entry);
        best
    }
}
