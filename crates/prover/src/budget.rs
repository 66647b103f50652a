//! What is left of the limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Limits;

#[derive(Clone)]
pub struct Budget {
    started: Instant,
    pub time: Duration,
    pub node_limit: u64,
    pub stop: Option<Arc<AtomicBool>>,
    /// Spent so far.
    pub nodes: u64,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget {
            started: Instant::now(),
            time: limits.time.unwrap_or(Duration::MAX),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            stop: limits.stop.clone(),
            nodes: 0,
        }
    }

    /// Replaces what is left by new limits, counted from now.
    pub fn renew(&mut self, limits: &Limits) {
        let fresh = Budget::new(limits);
        self.time = self.elapsed().saturating_add(fresh.time);
        self.node_limit = self.nodes.saturating_add(fresh.node_limit);
        self.stop = fresh.stop;
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.elapsed())
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes)
    }

    /// Whether time is up or the user has asked to stop.
    pub fn is_interrupted(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed)) || self.time_left().is_zero()
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left() == 0 || self.is_interrupted()
    }
}
