//! One thread's search. The finder and the refuter share the table and the endings of lines.

mod crowd;
mod finder;
mod refuter;
mod shallow;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};

pub use crowd::Crowd;

use crate::budget::Budget;
use crate::guide::Guide;
use crate::node::{Finding, Node, Outcome};
use crate::table::{Recall, Table};

/// Bounds up to mate in two are decided by trying every move.
pub const SHALLOW_PLIES: u16 = 3;
/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 64;

/// The two ways to decide a node. Both are complete; they differ in what they reach first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Best-first, along the lines that promise the smallest proof.
    Find,
    /// Depth-first through every attack, against the most promising defence.
    Refute,
}

/// What the threads on one node share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub guide: &'a Guide,
    pub budget: &'a Budget,
    /// Set by the first thread to finish.
    pub is_over: AtomicBool,
    /// None for a thread that works alone.
    pub crowd: Option<Crowd>,
}

impl Shared<'_> {
    fn is_called_off(&self) -> bool {
        self.is_over.load(Relaxed) || self.budget.is_interrupted()
    }
}

/// A thread's memory, kept from one search to the next. Nothing in it changes a result.
#[derive(Default)]
pub struct Scratch {
    edges: Vec<finder::Edge>,
    /// The keys of the nodes above the current one.
    path: Vec<u64>,
    killers: shallow::Killers,
    pub history: Vec<[f32; 2]>,
}

/// How one thread's share went.
pub struct Report {
    pub finding: Finding,
    pub nodes: u64,
    /// Table slots that were empty before.
    pub filled: u64,
}

struct Searcher<'a> {
    shared: &'a Shared<'a>,
    scratch: &'a mut Scratch,
    nodes: u64,
    quota: u64,
    filled: u64,
    is_stopped: bool,
}

/// Searches until the node is decided, `quota` nodes are spent, or another thread has finished.
pub fn search(
    shared: &Shared,
    scratch: &mut Scratch,
    method: Method,
    node: &Node,
    quota: u64,
) -> Report {
    let mut searcher = Searcher {
        shared,
        scratch,
        nodes: 0,
        quota,
        filled: 0,
        is_stopped: false,
    };
    // In company, a thread often starts again from the root, to leave lines that others have settled.
    let stint = if shared.crowd.is_some() {
        (quota / crate::t(30) as u64).max(crate::t(31) as u64)
    } else {
        quota
    };
    let finding = loop {
        searcher.quota = quota.min(searcher.nodes + stint);
        searcher.is_stopped = false;
        let finding = dispatch!(Level::new(), simd => match method {
            Method::Find => searcher.find_from_root(simd, node),
            Method::Refute => searcher.refute(simd, node),
        });
        if !finding.outcome.is_open() || searcher.nodes >= quota || shared.is_called_off() {
            break finding;
        }
    };
    shared.is_over.store(true, Relaxed);
    Report {
        finding,
        nodes: searcher.nodes,
        filled: searcher.filled,
    }
}

impl Searcher<'_> {
    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        self.is_stopped |= self.nodes >= self.quota
            || self.nodes.is_multiple_of(POLL_INTERVAL) && self.shared.is_called_off();
    }

    #[inline(always)]
    fn store(&mut self, node: &Node, finding: Finding) -> Finding {
        self.filled += u64::from(self.shared.table.store(node.address(), finding));
        finding
    }

    /// What is known of a node without searching it.
    #[inline(always)]
    fn recall(&self, node: &Node) -> Recall {
        if node.lacks_mating_material() || node.is_out_of_time() && !node.board.is_checkmate() {
            return Recall {
                finding: Some(Finding::direct(Outcome::NEVER, None)),
                ..Recall::default()
            };
        }
        self.shared.table.recall(node.address())
    }

    /// Decides a node whose bound is at most [`SHALLOW_PLIES`].
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, node: &Node) -> Finding {
        self.count_node();
        let finding = shallow::decide(simd, node, &mut self.scratch.killers);
        if node.plies == SHALLOW_PLIES {
            self.store(node, finding)
        } else {
            finding
        }
    }
}

/// The verdict on a defender who has no move.
#[inline(always)]
fn without_moves(node: &Node) -> Outcome {
    if node.board.in_check() {
        Outcome::Proved { plies: 0 }
    } else {
        Outcome::NEVER
    }
}
