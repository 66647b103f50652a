//! Minimax and alpha-beta as textbooks print them: one depth, no table, no ordering, no quiescence.

use keymove_board::{Board, Move};
use shakmaty::Chess;

use crate::eval::{Evaluator, is_dead};
use crate::score::{CLOCK_LIMIT, INFINITE, MATE};
use crate::search::parameters::{ACCEPTABLE_MARGIN, OWN_MOVES};
use crate::timing::Timer;
use crate::{Limits, Line, MAX_DEPTH, Mobility, Report, Score};

const POLL_INTERVAL: u64 = 1024;

/// A plain search. Without Courtois's pruning, both kinds give the same value and move.
///
/// ```
/// use keymove_engine::{Limits, Textbook};
///
/// let limits = Limits { depth: Some(3), ..Limits::default() };
/// let search = |cuts| {
///     let search = Textbook { cuts, prune_own_moves: false };
///     search.search(&shakmaty::Chess::default(), &limits, &mut |_| {})
/// };
/// assert_eq!(search(false).nodes, 20 + 400 + 8_902);
/// assert_eq!(search(false).best(), search(true).best());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Textbook {
    /// Alpha-beta if true, minimax if false.
    pub cuts: bool,
    /// Courtois's idea: at the mover's later turns, stop after two moves if one is acceptable.
    pub prune_own_moves: bool,
}

impl Textbook {
    /// Searches afresh to each depth in turn, and reports each. A report's nodes are those of its
    /// depth alone. The first depth is finished whatever the limits, and repetitions are ignored.
    pub fn search(
        self,
        position: &Chess,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let root = Board::from(position);
        let evaluator = Evaluator::new(Mobility::default(), &root);
        let acceptable = self
            .prune_own_moves
            .then(|| evaluator.evaluate(&root) - ACCEPTABLE_MARGIN);
        let timer = Timer::start(limits);
        let mut walk = Walk {
            cuts: self.cuts,
            acceptable,
            evaluator,
            limits,
            timer,
            depth: 0,
            nodes: 0,
        };
        let mut report = Report::default();
        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let nodes_before = walk.nodes;
            walk.depth = depth as i32;
            let Some((value, line)) = walk.value(&root, 0, -INFINITE, INFINITE) else {
                break;
            };
            let moves = line.iter().rev().scan(root, |board, &mv| {
                Some(std::mem::replace(board, board.play(mv)).export_move(mv))
            });
            report = Report {
                lines: vec![Line {
                    score: Score::from_value(value),
                    moves: moves.collect(),
                }],
                depth,
                selective_depth: depth,
                nodes: walk.nodes - nodes_before,
                table_hits: 0,
                elapsed: timer.started.elapsed(),
            };
            progress(&report);
        }
        report
    }
}

struct Walk<'a> {
    cuts: bool,
    acceptable: Option<i32>,
    evaluator: Evaluator,
    limits: &'a Limits,
    timer: Timer,
    depth: i32,
    nodes: u64,
}

impl Walk<'_> {
    /// The value, and the best line backwards; none if a limit is reached.
    fn value(
        &mut self,
        board: &Board,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Vec<Move>)> {
        let moves = board.moves();
        let is_drawn = i32::from(board.clock()) >= CLOCK_LIMIT || is_dead(board);
        let settled = match moves.len() {
            0 if board.in_check() => Some(ply - MATE),
            0 => Some(0),
            _ if is_drawn && ply > 0 => Some(0),
            _ => (ply == self.depth).then(|| self.evaluator.evaluate(board)),
        };
        if let Some(value) = settled {
            return Some((value, Vec::new()));
        }
        let mut best = (-INFINITE, Vec::new());
        for (&mv, count) in moves.iter().zip(1..) {
            if self.depth > 1 && self.must_stop() {
                return None;
            }
            self.nodes += 1;
            let (reply, mut line) = self.value(&board.play(mv), ply + 1, -beta, -alpha)?;
            if -reply > best.0 {
                line.push(mv);
                best = (-reply, line);
                alpha = alpha.max(best.0);
            }
            let is_content = self.acceptable.is_some_and(|enough| best.0 >= enough);
            if self.cuts && alpha >= beta
                || is_content && count >= OWN_MOVES && ply > 0 && ply % 2 == 0
            {
                break;
            }
        }
        Some(if is_drawn { (0, best.1) } else { best })
    }

    fn must_stop(&self) -> bool {
        self.limits.nodes.is_some_and(|limit| self.nodes >= limit)
            || self.nodes.is_multiple_of(POLL_INTERVAL) && self.timer.is_interrupted(self.limits)
    }
}
