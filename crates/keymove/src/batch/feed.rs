//! Reading ahead on a thread of its own, so that a blocked read never holds up an answer.

use std::{
    collections::VecDeque,
    io, panic,
    sync::{
        Arc, Condvar, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{POISONED, STOP_POLL};

/// The reader rests at this many items, or more for many threads, until half are taken.
const READ_AHEAD: usize = 256;

struct Queue<T> {
    items: VecDeque<T>,
    taken: usize,
    ended: bool,
    abandoned: bool,
    /// Waking a thread is a system call, so it is done only when one sleeps.
    sleeping_takers: usize,
    reader_sleeps: bool,
}

struct Shared<T> {
    queue: Mutex<Queue<T>>,
    capacity: usize,
    filled: Condvar,
    drained: Condvar,
}

pub(super) struct Feed<T> {
    shared: Arc<Shared<T>>,
    reader: Option<JoinHandle<()>>,
}

/// Marks the end of the input, even if its reader panics.
struct EndOnDrop<T>(Arc<Shared<T>>);

impl<T> Drop for EndOnDrop<T> {
    fn drop(&mut self) {
        self.0.lock().ended = true;
        self.0.filled.notify_all();
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().expect(POISONED)
    }

    fn fill(&self, items: impl Iterator<Item = T>) {
        for item in items {
            let mut queue = self.lock();
            queue.items.push_back(item);
            if queue.sleeping_takers > 0 {
                self.filled.notify_one();
            }
            queue.reader_sleeps = queue.items.len() >= self.capacity;
            let rests = |queue: &mut Queue<T>| queue.reader_sleeps && !queue.abandoned;
            if self
                .drained
                .wait_while(queue, rests)
                .expect(POISONED)
                .abandoned
            {
                return;
            }
        }
    }
}

impl<T: Send + 'static> Feed<T> {
    pub(super) fn start(
        items: impl Iterator<Item = T> + Send + 'static,
        takers: usize,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            queue: Mutex::new(Queue {
                items: VecDeque::new(),
                taken: 0,
                ended: false,
                abandoned: false,
                sleeping_takers: 0,
                reader_sleeps: false,
            }),
            capacity: READ_AHEAD.max(2 * takers),
            filled: Condvar::new(),
            drained: Condvar::new(),
        });
        let end = EndOnDrop(Arc::clone(&shared));
        let reader = thread::Builder::new().spawn(move || end.0.fill(items))?;
        Ok(Feed {
            shared,
            reader: Some(reader),
        })
    }

    /// Waits for `count` items, the end of the input, the `deadline` or a stop.
    fn wait(
        &self,
        count: usize,
        deadline: Option<Instant>,
        stop: &AtomicBool,
    ) -> MutexGuard<'_, Queue<T>> {
        let mut queue = self.shared.lock();
        while queue.items.len() < count && !queue.ended && !stop.load(Ordering::Relaxed) {
            let left =
                deadline.map_or(STOP_POLL, |at| at.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                break;
            }
            queue.sleeping_takers += 1;
            (queue, _) = self
                .shared
                .filled
                .wait_timeout(queue, left)
                .expect(POISONED);
            queue.sleeping_takers -= 1;
        }
        queue
    }

    /// How many items are ready, after waiting for one and then up to `patience` for `wanted`.
    pub(super) fn ready(
        &self,
        wanted: usize,
        patience: Option<Duration>,
        stop: &AtomicBool,
    ) -> usize {
        drop(self.wait(1, None, stop));
        let deadline = patience.map(|patience| Instant::now() + patience);
        self.wait(wanted, deadline, stop).items.len()
    }

    /// The next item and its place in the input; none at the end or after a stop.
    pub(super) fn take(&self, stop: &AtomicBool) -> Option<(usize, T)> {
        let mut queue = self.wait(1, None, stop);
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        let item = queue.items.pop_front()?;
        queue.taken += 1;
        if queue.reader_sleeps && queue.items.len() <= self.shared.capacity / 2 {
            queue.reader_sleeps = false;
            self.shared.drained.notify_one();
        }
        Some((queue.taken - 1, item))
    }

    /// Whether every item of the input has been taken.
    pub(super) fn finish(mut self) -> bool {
        let queue = self.shared.lock();
        let (ended, is_empty) = (queue.ended, queue.items.is_empty());
        drop(queue);
        if let Some(Err(cause)) = self.reader.take().filter(|_| ended).map(JoinHandle::join) {
            panic::resume_unwind(cause);
        }
        ended && is_empty
    }
}

impl<T> Drop for Feed<T> {
    fn drop(&mut self) {
        self.shared.lock().abandoned = true;
        self.shared.drained.notify_one();
    }
}
