//! One iteration at the root.

use std::cmp::Reverse;

use fearless_simd::{Level, Simd, dispatch};
use keymove_board::Move;

use super::node::Task;
use super::parameters::*;
use super::pruning::base_reduction;
use super::{NO_EVAL, Searcher};
use crate::score::{INFINITE, is_decisive};

#[derive(Clone)]
pub(crate) struct RootMove {
    pub mv: Move,
    /// From the last search in which it led, with the line that starts with it.
    pub value: i32,
    pub line: Vec<Move>,
    pub nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move) -> RootMove {
        RootMove {
            mv,
            value: -INFINITE,
            line: Vec::new(),
            nodes: 0,
        }
    }
}

impl Searcher<'_> {
    /// Brings the best `lines` moves to the front, in order. If it is stopped, the first is the
    /// best so far.
    pub fn iterate(&mut self, depth: u32, lines: usize) {
        let root = &self.shared.root;
        self.iteration = depth as i32;
        self.frames[0].key = root.key();
        self.frames[0].eval = if root.in_check() {
            NO_EVAL
        } else {
            self.shared.evaluator.evaluate(root)
        };
        let last = self.root_moves[0].value;
        let prunes = self.shared.request.prune_own_moves && !is_decisive(last);
        self.acceptable = prunes.then_some(last - ACCEPTABLE_MARGIN);
        for first in 0..lines {
            self.aspire(first);
        }
        if !self.is_stopped {
            self.root_moves[..lines].sort_by_key(|root_move| Reverse(root_move.value));
        }
    }

    /// Finds the best move from `first` on, in a window round its last value that widens as needed.
    fn aspire(&mut self, first: usize) {
        let last = self.root_moves[first].value;
        let is_narrow = self.iteration >= ASPIRATION_DEPTH && !is_decisive(last);
        let mut step = if is_narrow {
            ASPIRATION_WINDOW + last.abs() / 32
        } else {
            2 * INFINITE
        };
        let (mut alpha, mut beta, mut depth) = (last - step, last + step, self.iteration);
        while !self.is_stopped {
            let task = Task {
                ply: 0,
                depth,
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
                expects_cut: false,
            };
            let value = dispatch!(Level::new(), simd => self.search_root(simd, first, task));
            if value <= task.alpha {
                (alpha, beta, depth) = (
                    value - step,
                    (task.alpha + task.beta) / 2 + 1,
                    self.iteration,
                );
            } else if value >= task.beta {
                beta = value + step;
                depth = (depth - i32::from(!is_decisive(value)))
                    .max(self.iteration - 2)
                    .max(1);
            } else {
                break;
            }
            step = (step + step / 2).min(2 * INFINITE);
        }
    }

    #[inline(always)]
    fn search_root<S: Simd>(&mut self, simd: S, first: usize, mut task: Task) -> i32 {
        let (root, mut best) = (self.shared.root, -INFINITE);
        for index in first..self.root_moves.len() {
            let (mv, nodes_before) = (self.root_moves[index].mv, self.nodes);
            let (next, count) = (root.play(mv), (index - first + 1) as i32);
            if !self.descend(&root, Some(mv), &next, 0) {
                break;
            }
            let is_late = count > 3 && !root.is_forcing(mv) && !next.in_check();
            let reduction = if is_late {
                (base_reduction(task.depth, count) / PLY - 1).max(0)
            } else {
                0
            };
            let child = Task {
                depth: task.depth - 1,
                ..task
            };
            let value =
                self.search_child(simd, &next, child, (count > 1).then_some((reduction, best)));
            self.root_moves[index].nodes += self.nodes - nodes_before;
            if self.is_stopped {
                break;
            }
            best = best.max(value);
            if value > task.alpha {
                task.alpha = value;
                self.extend_line(0, mv);
                let leader = &mut self.root_moves[index];
                leader.value = value;
                // A move that overshoots the window has no new line, and its old one is the best guess.
                if value < task.beta || leader.line.is_empty() {
                    leader.line.clone_from(&self.frames[0].line);
                }
                self.root_moves[first..=index].rotate_right(1);
                if value >= task.beta {
                    break;
                }
            }
        }
        best
    }
}
