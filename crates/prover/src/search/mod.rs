//! One thread's search. The finder and the refuter share the table, and the ways that lines end.

mod crowd;
mod defences;
mod finder;
mod numbers;
mod refuter;
mod shallow;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use keymove_board::Move;

pub use crowd::Crowd;

use crate::budget::Budget;
use crate::endings::{Counsel, Demand, Endings};
use crate::guide::Guide;
use crate::node::{Address, Finding, Node, Outcome};
use crate::table::{Recall, Table};
use crate::tuning::company;

/// Bounds up to mate in two are decided by trying every move.
pub const SHALLOW_PLIES: u16 = 3;
/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 64;

/// The ways to decide a node. Both searches are complete; they differ in what they reach first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Best-first, along the lines that promise the smallest proof.
    Find,
    /// Depth-first through every attack, against the most promising defence.
    Refute,
    /// No search: only what the transposition table and the endgame tables hold.
    LookUp,
}

/// What the threads on one node share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub guide: &'a Guide,
    pub endings: &'a Endings,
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
    edges: Vec<numbers::Edge>,
    /// The keys of the nodes above the current one.
    path: Vec<u64>,
    killers: shallow::Killers,
    pub demand: Demand,
}

/// An outcome and the move behind it.
type Verdict = (Outcome, Option<Move>);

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
    // In company, a thread often starts again from the root, to leave lines that others settled.
    let stint = if shared.crowd.is_some() {
        (quota / company::STINTS).max(company::LEAST_STINT)
    } else {
        quota
    };
    let finding = loop {
        searcher.quota = quota.min(searcher.nodes + stint);
        searcher.is_stopped = false;
        let finding = dispatch!(Level::new(), simd => match method {
            Method::Find => searcher.find_from_root(simd, node),
            Method::Refute => searcher.refute(simd, node),
            Method::LookUp => searcher.look_up(node),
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
    fn store(&mut self, address: Address, finding: Finding) -> Finding {
        self.filled += u64::from(self.shared.table.store(address, finding));
        finding
    }

    /// What is known of a node without searching it.
    #[inline(always)]
    fn recall(&mut self, node: &Node) -> Recall {
        if node.lacks_mating_material() || node.is_out_of_time() && !node.board.is_checkmate() {
            return Recall::from(Finding::direct(Outcome::NEVER, None));
        }
        let mut recall = self.shared.table.recall(node.address());
        let endings = self.shared.endings;
        if node.board.occupied().count() <= endings.max_men
            && node.plies > SHALLOW_PLIES
            && recall.verdict().is_none()
        {
            match endings.consult(node) {
                Counsel::Decided(outcome) => {
                    self.count_node();
                    return self
                        .store(node.address(), Finding::direct(outcome, None))
                        .into();
                }
                Counsel::Distance(plies) => recall.distance = Some(plies),
                Counsel::Missing(material) => {
                    *self.scratch.demand.entry(material).or_default() += 1
                }
                Counsel::Silent => {}
            }
        }
        recall
    }

    fn look_up(&mut self, node: &Node) -> Finding {
        self.recall(node)
            .verdict()
            .unwrap_or(Finding::direct(Outcome::Open(1.0), None))
    }

    /// Decides a node whose bound is at most [`SHALLOW_PLIES`].
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, node: &Node) -> Finding {
        self.count_node();
        let finding = shallow::decide(simd, node, &mut self.scratch.killers);
        if node.plies == SHALLOW_PLIES {
            self.store(node.address(), finding)
        } else {
            finding
        }
    }
}

/// The verdict where the side to move has no move.
#[inline(always)]
fn without_moves(node: &Node) -> Outcome {
    if node.board.in_check() && !node.is_attack() {
        Outcome::Proved { plies: 0 }
    } else {
        Outcome::NEVER
    }
}
