//! Results that threads produce while Python consumes them.

use std::{
    mem, process,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, atomic::Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyIterator};

use crate::{
    background::{self, SIGNAL_POLL, Stop},
    errors,
    feeder::Feeder,
    reply::Reply,
    session::{Session, lock},
};

/// Work pauses once this many results are unread, or one has been for this long.
const MAX_UNREAD: usize = 8192;
const MAX_UNREAD_TIME: Duration = Duration::from_millis(500);
/// A reader that has caught up lets results gather for this long, as a wake-up for each would cost
/// more than a quick result does.
const GATHERING: Duration = Duration::from_millis(2);

/// A result, or the message for a bad record.
#[derive(IntoPyObject)]
pub enum Item {
    Good(Reply),
    Bad(String),
}

#[derive(Default)]
struct Queue {
    items: Vec<Item>,
    unread_since: Option<Instant>,
    is_awaited: bool,
    has_ended: bool,
    failure: Option<PyErr>,
}

/// The producer's end.
#[derive(Default)]
pub struct Sink {
    queue: Mutex<Queue>,
    filled: Condvar,
    drained: Condvar,
    pub stop: Stop,
}

impl Sink {
    pub fn put(&self, item: Item) {
        let mut queue = lock(&self.queue);
        let is_stale = |since: Instant| since.elapsed() > MAX_UNREAD_TIME;
        while queue.items.len() >= MAX_UNREAD || queue.unread_since.is_some_and(is_stale) {
            if self.stop.load(Relaxed) {
                return;
            }
            queue = doze(&self.drained, queue, MAX_UNREAD_TIME);
        }
        queue.items.push(item);
        queue.unread_since.get_or_insert_with(Instant::now);
        if mem::take(&mut queue.is_awaited) {
            self.filled.notify_one();
        }
    }

    /// All unread results, and whether they are the last. With `may_wait` it waits a while for one.
    fn drain(&self, may_wait: bool) -> (Vec<Item>, bool) {
        let mut queue = lock(&self.queue);
        for (patience, is_awaited) in [(GATHERING, false), (SIGNAL_POLL, true)] {
            if may_wait && queue.items.is_empty() && !queue.has_ended {
                queue.is_awaited = is_awaited;
                queue = doze(&self.filled, queue, patience);
            }
        }
        (queue.is_awaited, queue.unread_since) = (false, None);
        self.drained.notify_all();
        (mem::take(&mut queue.items), queue.has_ended)
    }
}

fn doze<'a>(news: &Condvar, queue: MutexGuard<'a, Queue>, time: Duration) -> MutexGuard<'a, Queue> {
    let woken = news.wait_timeout(queue, time);
    woken.unwrap_or_else(PoisonError::into_inner).0
}

/// Ends the stream, even if its producer panics.
struct EndOnDrop(Arc<Sink>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        queue.has_ended = true;
        if thread::panicking() {
            queue.failure = Some(background::panicked());
        }
        self.0.filled.notify_one();
    }
}

/// The consumer's end. Dropping it stops the work.
#[pyclass(frozen, module = "keymove._native")]
pub struct Stream {
    sink: Arc<Sink>,
    feeder: Mutex<Option<Feeder>>,
    process: u32,
}

impl Stream {
    pub fn start(
        feeder: Option<Feeder>,
        produce: impl FnOnce(&Sink) -> Result<()> + Send + 'static,
    ) -> PyResult<Stream> {
        let sink = Arc::<Sink>::default();
        let end = EndOnDrop(Arc::clone(&sink));
        background::spawn(move || {
            let failure = produce(&end.0).err().map(errors::exception);
            lock(&end.0.queue).failure = failure;
        })?;
        Ok(Stream {
            sink,
            feeder: Mutex::new(feeder),
            process: process::id(),
        })
    }

    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }
}

#[pymethods]
impl Stream {
    /// The next results, or none at the end. It takes more from `positions` if that is its input.
    ///
    /// Only one thread at a time may call it.
    fn take(&self, py: Python, positions: Option<Bound<PyIterator>>) -> PyResult<Vec<Item>> {
        if self.is_inherited() {
            let message = "these results belong to the process that was forked from";
            return Err(PyRuntimeError::new_err(message));
        }
        let Ok(mut feeder) = self.feeder.try_lock() else {
            return Err(PyRuntimeError::new_err(
                "these results are being read already",
            ));
        };
        loop {
            py.check_signals()?;
            let is_hungry = match (feeder.as_mut(), &positions) {
                (Some(feeder), Some(positions)) => feeder.feed(positions.clone())?,
                _ => false,
            };
            let (items, has_ended) = py.detach(|| self.sink.drain(!is_hungry));
            if !items.is_empty() {
                feeder.iter_mut().for_each(|it| it.answered(items.len()));
                return Ok(items);
            }
            if has_ended {
                Session::current(py).warn(py)?;
                let failure = lock(&self.sink.queue).failure.take();
                let failure = failure.or_else(|| feeder.take()?.failure);
                return failure.map_or(Ok(items), Err);
            }
        }
    }

    /// Stops the work.
    fn close(&self) {
        self.sink.stop.store(true, Relaxed);
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.close();
        if self.is_inherited() {
            // Closing its channel could wait for a lock that a thread of the parent held.
            mem::forget(mem::take(&mut self.feeder));
        }
    }
}
