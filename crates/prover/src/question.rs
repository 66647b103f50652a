//! What the prover is asked, and how long it may think.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::Rules;

/// The longest mate, in moves, that can be asked for or found.
pub const MAX_MATE: u16 = 500;

/// What to establish. Lengths are moves of the winning side, and count as at most [`MAX_MATE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Find a mate by either side, shorten it, and prove it shortest.
    #[default]
    Best,
    /// Prove or refute that the side to move mates within this many moves.
    MatesWithin(u16),
    /// Prove or refute that the side to move is mated within this many moves.
    IsMatedWithin(u16),
}

/// One request to [`Prover::solve`](crate::Prover::solve).
#[derive(Clone, Copy, Debug, Default)]
pub struct Question {
    /// What to establish.
    pub goal: Goal,
    /// Go on after a first mate until it is proved shortest. [`Goal::Best`] always does.
    pub shortest: bool,
    /// Whether the fifty-move rule counts.
    pub rules: Rules,
    /// Also give the main variations.
    pub variations: bool,
    /// Also give the whole strategy. No mate is then claimed until its strategy is in hand.
    pub strategy: bool,
}

/// When to give up, and how many threads to use. The default is one thread and no limit.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Positions expanded. With one thread and no time limit, the answer is reproducible.
    pub nodes: Option<u64>,
    /// Threads that share the position; 0 counts as 1.
    pub threads: usize,
    /// Set this from anywhere to get what is known so far.
    pub stop: Option<Arc<AtomicBool>>,
}
