//! How much of the clock a move gets.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::{Clock, Limits};

/// With no time control ahead, the time left is spread as if over this many moves.
const HORIZON: u32 = 20;
/// The overhead of this many moves is kept in reserve.
const RESERVED_MOVES: u32 = 10;
const SHARE_OF_INCREMENT: f64 = 0.6;
/// A search is broken off at this multiple of its target, or at this share of the clock.
const MAX_OVERRUN: f64 = 4.0;
const MAX_SHARE: f64 = 0.6;
/// The target's factor by how many iterations the best move has lasted.
const BY_STABILITY: [f64; 5] = [1.6, 1.25, 1.0, 0.9, 0.8];
/// The target's factor is this, less the share of the nodes that the best move took.
const EFFORT_BASE: f64 = 1.6;

#[derive(Clone, Copy, Debug)]
pub struct Timer {
    pub started: Instant,
    /// When to break off.
    pub deadline: Option<Instant>,
    /// After about this long, no new iteration is begun.
    target: Option<Duration>,
}

impl Timer {
    pub fn start(limits: &Limits) -> Timer {
        let started = Instant::now();
        let (target, most) = limits.clock.map(allot).unzip();
        let most = most.into_iter().chain(limits.time).min();
        Timer {
            started,
            deadline: most.and_then(|most| started.checked_add(most)),
            target,
        }
    }

    pub fn left(&self) -> Option<Duration> {
        self.deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether time is up or the user has asked to stop.
    pub fn is_interrupted(&self, limits: &Limits) -> bool {
        limits.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
            || self.left().is_some_and(|left| left.is_zero())
    }

    /// Whether to move now. A best move that is new, or has close rivals, gets more time.
    pub fn has_thought_enough(&self, stability: usize, share_of_nodes: f64) -> bool {
        let factor =
            BY_STABILITY[stability.min(BY_STABILITY.len() - 1)] * (EFFORT_BASE - share_of_nodes);
        self.target.is_some_and(|target| {
            self.started.elapsed().as_secs_f64() >= target.as_secs_f64() * factor
        })
    }
}

/// The target for one move, and the most that it may take.
fn allot(clock: Clock) -> (Duration, Duration) {
    let moves = clock
        .moves_to_go
        .map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
    let reserve = clock.overhead.saturating_mul(moves.min(RESERVED_MOVES));
    let safe = clock
        .remaining
        .saturating_sub(clock.overhead)
        .mul_f64(MAX_SHARE);
    let share = clock.remaining.saturating_sub(reserve) / moves;
    let target = share.saturating_add(clock.increment.mul_f64(SHARE_OF_INCREMENT));
    (
        target.min(safe),
        target.min(safe.div_f64(MAX_OVERRUN)).mul_f64(MAX_OVERRUN),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        let overhead = Duration::from_millis(10);
        for remaining in [0, 5, 11, 100, 2_000, 7_200_000].map(Duration::from_millis) {
            for increment in [0, 20, 30_000].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let (_, most) = allot(Clock {
                        remaining,
                        increment,
                        moves_to_go,
                        overhead,
                    });
                    assert!(most.is_zero() || most + overhead < remaining);
                }
            }
        }
    }
}
