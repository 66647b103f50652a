//! Putting results back into input order, in bounded memory.

use std::{
    collections::VecDeque,
    sync::{
        Condvar, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{POISONED, STOP_POLL};

/// Workers pause while the results that wait for an earlier one hold more than this.
const MAX_HELD_BYTES: usize = 16 << 20;
/// What a waiting result is taken to hold, beyond the weight that its job reports.
const BYTES_PER_RESULT: usize = 2048;

struct State<T, F, E> {
    /// Results from place `next` on, with their weights.
    waiting: VecDeque<Option<(T, usize)>>,
    next: usize,
    held_bytes: usize,
    emit: F,
    failure: Option<E>,
}

pub(super) struct Outbox<T, F, E> {
    state: Mutex<State<T, F, E>>,
    room: Condvar,
}

impl<T, F: FnMut(T) -> Result<(), E>, E> Outbox<T, F, E> {
    pub(super) fn new(emit: F) -> Self {
        Outbox {
            state: Mutex::new(State {
                waiting: VecDeque::new(),
                next: 0,
                held_bytes: 0,
                emit,
                failure: None,
            }),
            room: Condvar::new(),
        }
    }

    /// Files a result, and emits all that are now in order. A failure to emit raises `stop`.
    pub(super) fn put(&self, place: usize, result: T, weight: usize, stop: &AtomicBool) {
        let mut state = self.state.lock().expect(POISONED);
        let (slot, weight) = (place - state.next, weight + BYTES_PER_RESULT);
        if state.waiting.len() <= slot {
            state.waiting.resize_with(slot + 1, || None);
        }
        state.waiting[slot] = Some((result, weight));
        state.held_bytes += weight;

        let was_full = state.held_bytes > MAX_HELD_BYTES;
        while let Some((result, weight)) = state.waiting.front_mut().and_then(Option::take) {
            state.waiting.pop_front();
            state.next += 1;
            state.held_bytes -= weight;
            if state.failure.is_none() {
                state.failure = (state.emit)(result).err();
            }
        }
        if state.failure.is_some() {
            stop.store(true, Ordering::Relaxed);
        }
        if was_full {
            self.room.notify_all();
        }
        while state.held_bytes > MAX_HELD_BYTES && !stop.load(Ordering::Relaxed) {
            (state, _) = self.room.wait_timeout(state, STOP_POLL).expect(POISONED);
        }
    }

    pub(super) fn finish(self) -> Result<(), E> {
        let failure = self.state.into_inner().expect(POISONED).failure;
        failure.map_or(Ok(()), Err)
    }
}
