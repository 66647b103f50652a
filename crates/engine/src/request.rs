//! What the engine is asked, and how long it may think.

use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

use shakmaty::Move;

use crate::Mobility;

/// The deepest iteration, in half-moves.
pub const MAX_DEPTH: u32 = 120;

/// How to search. The default is the best line, on one thread, at full strength.
#[derive(Clone, Debug)]
pub struct Request {
    /// How many of the best moves get a line and a score.
    pub lines: usize,
    /// The moves to choose from. If none of them is legal, all moves.
    pub moves: Vec<Move>,
    /// Threads that share the position; 0 counts as 1.
    pub threads: usize,
    /// Whether the prover joins in when a mate is in the air.
    pub prover: bool,
    /// Whether missing endgame tables may be built. They never are under a [`Clock`].
    pub build_tables: bool,
    /// Courtois's idea: at the mover's later turns, stop after two moves if one is acceptable.
    pub prune_own_moves: bool,
    /// How the evaluation measures mobility.
    pub mobility: Mobility,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            lines: 1,
            moves: Vec::new(),
            threads: 1,
            prover: true,
            build_tables: true,
            prune_own_moves: false,
            mobility: Mobility::default(),
        }
    }
}

/// When to stop: at the first limit that is reached. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The last iteration, in half-moves.
    pub depth: Option<u32>,
    /// Positions searched. On one thread and with no limit of time, the report is reproducible.
    pub nodes: Option<u64>,
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// The mover's clock, of which the engine takes a fitting share.
    pub clock: Option<Clock>,
    /// Have the prover look for a mate in this many moves; negative if the side to move is mated.
    pub mate: Option<i32>,
    /// Set this from anywhere to get what is known so far.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// More nodes than a search within the limits of nodes and depth is likely to take.
    pub(crate) fn generous_nodes(&self) -> u64 {
        const AT_DEPTH_ZERO: u64 = 1 << 10;
        let by_depth = |depth| AT_DEPTH_ZERO.saturating_mul(2u64.saturating_pow(depth));
        let bounds = self.nodes.into_iter().chain(self.depth.map(by_depth));
        bounds.min().unwrap_or(u64::MAX)
    }
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given, if it ever is.
    pub moves_to_go: Option<u32>,
    /// The time that each move loses between the engine and the clock.
    pub overhead: Duration,
}
