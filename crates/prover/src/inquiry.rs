//! The work on one position: a table, a budget, and the threads that spend it slice by slice.

use std::sync::atomic::AtomicBool;
use std::thread;

use crate::budget::Budget;
use crate::campaign::Campaign;
use crate::endings::Endings;
use crate::guide::Guide;
use crate::node::{Finding, Node};
use crate::search::{Crowd, Method, Report, SHALLOW_PLIES, Scratch, Shared, search};
use crate::table::Table;

/// Smaller slices are not worth starting threads for.
const MIN_SHARED_SLICE: u64 = 1024;
/// The deepest search holds a thousand frames of a few kilobytes.
const STACK_BYTES: usize = 16 << 20;
/// Bounds above this get a thread with such a stack, since the caller's may be small.
const DEEP_PLIES: u16 = 128;

pub struct Inquiry<'a> {
    pub table: &'a mut Table,
    pub guide: &'a Guide,
    pub endings: Endings,
    /// One for each thread.
    pub scratches: &'a mut [Scratch],
    pub budget: Budget,
}

impl Inquiry<'_> {
    /// Spends up to about `slice` nodes a thread on a node.
    pub fn run(&mut self, method: Method, node: &Node, slice: u64) -> Finding {
        let room = self.table.make_room(|| self.budget.time_left());
        let threads = if slice >= MIN_SHARED_SLICE {
            self.scratches.len()
        } else {
            1
        };
        let quota = slice.min(room.min(self.budget.nodes_left()).div_ceil(threads as u64));
        let shared = Shared {
            table: self.table,
            guide: self.guide,
            endings: &self.endings,
            budget: &self.budget,
            is_over: AtomicBool::new(false),
            crowd: (threads > 1).then(Crowd::new),
        };
        let work = |scratch: &mut Scratch| search(&shared, scratch, method, node, quota);

        let is_deep = u64::from(node.plies).min(quota) > u64::from(DEEP_PLIES);
        let report = if threads == 1 && !is_deep {
            work(&mut self.scratches[0])
        } else {
            let (own, others) = self.scratches[..threads].split_at_mut(usize::from(!is_deep));
            thread::scope(|scope| {
                let spawn = |scratch| {
                    thread::Builder::new()
                        .stack_size(STACK_BYTES)
                        .spawn_scoped(scope, || work(scratch))
                };
                // If the system refuses a thread, the others do its share.
                let helpers: Vec<_> = others.iter_mut().flat_map(spawn).collect();
                let own = own.first_mut().map(work);
                let joined = helpers
                    .into_iter()
                    .map(|helper| helper.join().expect("a search does not panic"));
                own.into_iter()
                    .chain(joined)
                    .reduce(merge)
                    .expect("at least one thread could start")
            })
        };
        self.budget.nodes += report.nodes;
        self.table.note_filled(report.filled);
        if report.finding.outcome.is_open() && method != Method::LookUp {
            self.scratches
                .iter_mut()
                .for_each(|scratch| self.endings.note(&mut scratch.demand));
            self.endings
                .fetch_earned(&self.budget, self.scratches.len());
        }
        report.finding
    }

    /// Proves or refutes a node; none if the budget runs out first.
    pub fn decide(&mut self, node: &Node) -> Option<Finding> {
        if let Some(finding) = self.known(node) {
            return Some(finding);
        }
        let mut campaign = Campaign::new(*node, true);
        while !self.budget.is_spent() {
            if let Some(finding) = campaign.step(self) {
                return Some(finding);
            }
        }
        None
    }

    /// A verdict that needs no real search, and so no budget.
    pub fn known(&mut self, node: &Node) -> Option<Finding> {
        if node.plies <= SHALLOW_PLIES {
            return Some(self.run(Method::Refute, node, 1));
        }
        Some(self.run(Method::LookUp, node, 0)).filter(|finding| !finding.outcome.is_open())
    }
}

fn merge(first: Report, second: Report) -> Report {
    Report {
        finding: if first.finding.outcome.is_open() {
            second.finding
        } else {
            first.finding
        },
        nodes: first.nodes + second.nodes,
        filled: first.filled + second.filled,
    }
}
