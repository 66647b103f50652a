//! How much work a study is given, and how much was done.

use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

use keymove_engine::TableSources;

use crate::ExternalEngine;

/// A search gets this factor times this power of the study's nodes, so that a larger study has both
/// more searches and deeper ones.
const LEAF_FACTOR: f64 = 0.2;
const LEAF_POWER: f64 = 2.0 / 3.0;
/// One search gets at most this share of a call, or a large study would swallow short calls whole.
const SHARE_OF_NODES: f64 = 0.25;
const SHARE_OF_TIME: f64 = 0.1;
/// The speed by which a time is turned into nodes for these purposes.
const NOMINAL_NODES_PER_SECOND: f64 = 2e6;
/// The time assumed when there is no limit.
const NOMINAL_TIME: Duration = Duration::from_secs(3600);

/// The limits of one call to [`Study::grow`](crate::Study::grow), and who searches.
///
/// The default is the built-in engine, on one thread, with no tables and no limit.
#[derive(Clone)]
pub struct Effort {
    /// Nodes for the whole call. On one thread and with no time limit, the result is reproducible.
    pub nodes: Option<u64>,
    /// Wall-clock time for the whole call.
    pub time: Option<Duration>,
    /// Nodes for the search of a new position; by default, it grows with the study.
    pub leaf_nodes: Option<u64>,
    /// How many searches run at once; 0 counts as 1.
    pub threads: usize,
    /// Memory for the hash tables of all the searches together.
    pub megabytes: usize,
    /// The endgame tables to use.
    pub tables: TableSources,
    /// A UCI engine to search in place of the built-in one.
    pub engine: Option<ExternalEngine>,
    /// Set this from anywhere to stop. Only the searches in hand are lost.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort {
            nodes: None,
            time: None,
            leaf_nodes: None,
            threads: 1,
            megabytes: 16,
            tables: TableSources::default(),
            engine: None,
            stop: None,
        }
    }
}

impl Effort {
    /// The nodes for a new position, and the most for any search, in a study that has had `so_far`.
    pub(crate) fn search_sizes(&self, so_far: u64) -> (u64, u64) {
        let nominal = |time: Duration| time.as_secs_f64() * NOMINAL_NODES_PER_SECOND;
        let by_nodes = self.nodes.map_or(f64::INFINITY, |nodes| nodes as f64);
        let time = self.time.or(self.nodes.is_none().then_some(NOMINAL_TIME));
        let by_time = time.map_or(f64::INFINITY, nominal);
        let most = (by_nodes * SHARE_OF_NODES).min(by_time * SHARE_OF_TIME) as u64;
        let fitting = LEAF_FACTOR * (so_far as f64 + by_nodes.min(by_time)).powf(LEAF_POWER);
        let leaf = self.leaf_nodes.unwrap_or(most.min(fitting as u64)).max(1);
        (leaf, most.max(leaf))
    }
}

/// What one call has done and committed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Growth {
    /// Nodes searched.
    pub nodes: u64,
    /// Positions in the study now.
    pub positions: u64,
    /// Time spent in searches, summed over the threads.
    pub searching: Duration,
    /// Whether it ended because no more work could change the value.
    pub is_finished: bool,
}
