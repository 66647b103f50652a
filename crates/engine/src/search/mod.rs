//! One thread's search: its state, and what every kind of node needs.
//!
//! A mate value is always true. No move is pruned while every move tried so far loses, a pass
//! never proves a mate, and a remembered mate counts only under the same history and if it fits
//! the fifty-move clock.

mod history;
mod node;
pub(crate) mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod root;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use keymove_board::{Board, Move};

pub(crate) use root::RootMove;

use crate::endings::{Endings, Fetching};
use crate::eval::{Evaluator, MAX_EVAL, is_dead};
use crate::score::{CLOCK_LIMIT, DECISIVE, LONGEST_MATE, MATE, WON_CENTIPAWNS, is_decisive};
use crate::table::{Entry, Table};
use crate::timing::Timer;
use crate::{Limits, Request};
use history::{Arrival, History, NO_ARRIVAL, arrival};
use parameters::FADING_CLOCK;
use picker::Picker;

const MAX_PLY: usize = 160;
/// Nodes between looks at the clock and the stop flag.
const POLL_INTERVAL: u64 = 512;
/// The evaluation of a position in check.
const NO_EVAL: i32 = -MATE;

/// What all threads of a search share.
pub(crate) struct Shared<'a> {
    pub table: &'a Table,
    pub request: &'a Request,
    pub limits: &'a Limits,
    pub timer: Timer,
    pub fetching: Fetching<'a>,
    pub root: Board,
    /// Positions that the game has had twice, sorted.
    pub seen_twice: Vec<u64>,
    pub evaluator: Evaluator,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
    pub is_over: AtomicBool,
}

impl Shared<'_> {
    pub fn must_stop(&self) -> bool {
        self.is_over.load(Relaxed)
            || self.nodes_left() == 0
            || self.timer.is_interrupted(self.limits)
    }

    pub fn nodes_left(&self) -> u64 {
        self.limits
            .nodes
            .unwrap_or(u64::MAX)
            .saturating_sub(self.nodes.load(Relaxed))
    }
}

/// One ply of the line being searched.
#[derive(Default)]
struct Frame {
    key: u64,
    eval: i32,
    /// The move being searched from here; none for a pass.
    played: Option<Arrival>,
    killer: Option<Move>,
    /// The move left out while testing whether it is the only good one.
    excluded: Option<Move>,
    /// Plies since the root or the last pass, before which nothing counts as a repetition.
    unbroken: usize,
    picker: Picker,
    tried: Vec<Move>,
    line: Vec<Move>,
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub(crate) struct Memory {
    history: History,
    frames: Vec<Frame>,
    pub endings: Endings,
}

impl Memory {
    pub fn clear(&mut self) {
        self.history.clear();
        self.endings = Endings::default();
    }
}

pub(crate) struct Searcher<'a> {
    shared: &'a Shared<'a>,
    history: &'a mut History,
    frames: &'a mut [Frame],
    pub endings: &'a mut Endings,
    pub root_moves: Vec<RootMove>,
    pub nodes: u64,
    pub deepest_ply: usize,
    pub is_stopped: bool,
    published_nodes: u64,
    next_poll: u64,
    iteration: i32,
    /// Sets apart the table's entries for positions from which a third occurrence can be reached.
    history_key: u64,
    /// No pass is tried before this ply, while another is being confirmed.
    first_pass_ply: usize,
    /// The value at which Courtois's pruning is content.
    acceptable: Option<i32>,
}

impl<'a> Searcher<'a> {
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory, moves: &[Move]) -> Searcher<'a> {
        memory.frames.resize_with(MAX_PLY + 2, Frame::default);
        memory.frames[1].killer = None;
        memory.endings.begin_search(&shared.fetching);
        Searcher {
            shared,
            history: &mut memory.history,
            frames: &mut memory.frames,
            endings: &mut memory.endings,
            root_moves: moves.iter().map(|&mv| RootMove::new(mv)).collect(),
            nodes: 0,
            deepest_ply: 0,
            is_stopped: false,
            published_nodes: 0,
            next_poll: 0,
            iteration: 0,
            history_key: shared
                .seen_twice
                .iter()
                .fold(0, |all, key| all ^ key.rotate_left(1)),
            first_pass_ply: 0,
            acceptable: None,
        }
    }

    /// Adds this thread's nodes to the total, and looks at the limits.
    #[cold]
    pub fn poll(&mut self) {
        self.shared
            .nodes
            .fetch_add(self.nodes - self.published_nodes, Relaxed);
        self.published_nodes = self.nodes;
        self.next_poll = self.nodes + POLL_INTERVAL.min(self.shared.nodes_left());
        self.is_stopped |= self.shared.must_stop();
    }

    /// Counts a move and notes it in the line. False if the search must stop instead.
    #[inline(always)]
    fn descend(&mut self, board: &Board, mv: Option<Move>, next: &Board, ply: usize) -> bool {
        self.shared.table.prefetch(self.table_key(next, ply + 1));
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.nodes += u64::from(!self.is_stopped);
        self.frames[ply].played = mv.map(|mv| arrival(board.turn(), mv));
        let unbroken = mv.map_or(0, |_| self.frames[ply].unbroken + 1);
        let child = &mut self.frames[ply + 1];
        (child.key, child.unbroken) = (next.key(), unbroken);
        child.line.clear();
        self.deepest_ply = self.deepest_ply.max(ply + 1);
        !self.is_stopped
    }

    /// Whether the rules draw the position. Any repetition after the root counts, since a side
    /// that can force one can force the next.
    #[inline(always)]
    fn is_draw(&self, board: &Board, ply: usize) -> bool {
        if i32::from(board.clock()) >= CLOCK_LIMIT {
            return !board.is_checkmate();
        }
        let reach = usize::from(board.clock()).min(self.frames[ply].unbroken);
        let mut back = 4;
        while back <= reach {
            if self.frames[ply - back].key == board.key() {
                return true;
            }
            back += 2;
        }
        is_dead(board) || reach == ply && self.shared.seen_twice.contains(&board.key())
    }

    /// Whether a position that the game has had twice may still recur.
    #[inline(always)]
    fn is_bound_by_history(&self, board: &Board, ply: usize) -> bool {
        self.history_key != 0 && usize::from(board.clock()) >= ply
    }

    #[inline(always)]
    fn table_key(&self, board: &Board, ply: usize) -> u64 {
        board.key()
            ^ if self.is_bound_by_history(board, ply) {
                self.history_key
            } else {
                0
            }
    }

    /// The table's entry, with a mate counted from the root.
    #[inline(always)]
    fn recall(&self, board: &Board, ply: usize) -> Option<Entry> {
        let mut entry = self.shared.table.probe(self.table_key(board, ply))?;
        let size = entry.value.abs();
        if size >= LONGEST_MATE && MATE - size + i32::from(board.clock()) > CLOCK_LIMIT {
            entry.bound = 0;
        } else if size >= DECISIVE {
            let floor = if size >= LONGEST_MATE {
                LONGEST_MATE
            } else {
                DECISIVE
            };
            entry.value = entry.value.signum() * (size - ply as i32).max(floor);
        }
        Some(entry)
    }

    #[inline(always)]
    fn remember(&self, board: &Board, ply: usize, mut entry: Entry) {
        if is_decisive(entry.value) {
            let ceiling = if entry.value.abs() >= LONGEST_MATE {
                MATE
            } else {
                WON_CENTIPAWNS
            };
            entry.value = entry.value.signum() * (entry.value.abs() + ply as i32).min(ceiling);
        }
        self.shared.table.store(self.table_key(board, ply), entry);
    }

    /// The evaluation, faded by the fifty-move clock and corrected by experience.
    #[inline(always)]
    fn corrected(&self, board: &Board, eval: i32) -> i32 {
        let faded =
            eval * (FADING_CLOCK - i32::from(board.clock()).min(CLOCK_LIMIT)) / FADING_CLOCK;
        (faded + self.history.correction(board)).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The last two moves, latest first.
    #[inline(always)]
    fn recent(&self, ply: usize) -> [Arrival; 2] {
        let back = |plies| {
            ply.checked_sub(plies)
                .and_then(|earlier| self.frames[earlier].played)
        };
        [back(1).unwrap_or(NO_ARRIVAL), back(2).unwrap_or(NO_ARRIVAL)]
    }

    /// Makes this ply's line the move and the next ply's line.
    fn extend_line(&mut self, ply: usize, mv: Move) {
        let (upper, lower) = self.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&lower[0].line);
    }

    /// The value by the endgame tables, counted from the root.
    #[inline(always)]
    pub fn look_up(&mut self, board: &Board, ply: usize, depth: i32) -> Option<i32> {
        if board.occupied().count() > self.shared.fetching.max_men
            || self.is_bound_by_history(board, ply)
        {
            return None;
        }
        let value = self
            .endings
            .value(&self.shared.fetching, board, ply, depth)?;
        self.shared.table_hits.fetch_add(1, Relaxed);
        Some(value)
    }
}
