//! Where the threads are, so that each can go somewhere else.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const COUNTERS: usize = 1 << 13;

/// Counts the threads inside each node. Nodes may share a counter, which only misleads the order.
pub struct Crowd(Box<[AtomicU8]>);

/// One thread's stay in a node, which ends when this is dropped.
pub struct Presence<'a>(&'a AtomicU8);

impl Crowd {
    pub fn new() -> Crowd {
        Crowd((0..COUNTERS).map(|_| AtomicU8::new(0)).collect())
    }

    #[inline(always)]
    fn counter(&self, key: u64) -> &AtomicU8 {
        &self.0[key as usize % COUNTERS]
    }

    #[inline(always)]
    pub fn enter(&self, key: u64) -> Presence<'_> {
        self.counter(key).fetch_add(1, Relaxed);
        Presence(self.counter(key))
    }

    #[inline(always)]
    pub fn count(&self, key: u64) -> u8 {
        self.counter(key).load(Relaxed)
    }
}

impl Drop for Presence<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
