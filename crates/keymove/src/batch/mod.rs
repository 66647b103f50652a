//! Running one job on every record of an input, on several threads, with results in input order.
//!
//! Many records are spread one to a thread. When there are fewer records than threads, each gets
//! several. The input is streamed, and a record that arrives alone is answered at once.
//!
//! ```
//! use std::{io, sync::atomic::AtomicBool};
//! use keymove::batch::{Batch, Job, Share};
//!
//! struct Square;
//! impl Job<u32> for Square {
//!     type Worker = ();
//!     type Output = u32;
//!     type Error = io::Error;
//!     fn worker(&self, _: Share) -> io::Result<()> { Ok(()) }
//!     fn work(&self, _: &mut (), _: Share, n: u32) -> u32 { n * n }
//! }
//!
//! let mut squares = Vec::new();
//! let batch = Batch { threads: 2, live: false, stop: &AtomicBool::new(false) };
//! batch.run(1..5, &Square, |square| Ok(squares.push(square)))?;
//! assert_eq!(squares, [1, 4, 9, 16]);
//! # Ok::<_, io::Error>(())
//! ```

mod feed;
mod outbox;
#[cfg(test)]
mod tests;

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use self::{feed::Feed, outbox::Outbox};

/// How often a sleeping thread looks at the stop flag.
const STOP_POLL: Duration = Duration::from_millis(20);
/// How long a live input's first record waits to learn whether more follow at once.
const FIRST_RECORD_PATIENCE: Duration = Duration::from_millis(10);
/// Searches recurse deeply. Untouched stack costs no memory.
const STACK_BYTES: usize = 16 << 20;
const POISONED: &str = "another thread of the batch panicked";

/// A worker's part of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// The threads that it may use.
    pub threads: usize,
    /// How many workers run side by side, and so divide the memory.
    pub workers: usize,
    /// Whether the input began with one record alone, so that a person may want it in full.
    pub alone: bool,
}

/// What is done to each record.
pub trait Job<Record>: Sync {
    /// What one thread keeps from record to record, such as a hash table.
    type Worker: Send;
    /// The result for one record.
    type Output: Send;
    /// What ends the whole batch.
    type Error: From<io::Error> + Send;

    /// Makes a worker.
    fn worker(&self, share: Share) -> Result<Self::Worker, Self::Error>;

    /// Does one record.
    fn work(&self, worker: &mut Self::Worker, share: Share, record: Record) -> Self::Output;

    /// The bytes that a result holds, if that can be more than a kilobyte or so.
    fn weight(_output: &Self::Output) -> usize {
        0
    }
}

/// How a batch is run.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// Threads in all.
    pub threads: usize,
    /// Whether reading can block for long, as on a terminal or a pipe.
    pub live: bool,
    /// Once true, no further record is started. The batch itself raises it when it fails.
    pub stop: &'a AtomicBool,
}

/// Raises the stop flag if its thread panics, so that no other waits for it.
struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Ordering::Relaxed);
    }
}

impl Batch<'_> {
    /// Runs the job and hands each result to `emit`. Returns false if a stop left records undone.
    pub fn run<R: Send + 'static, J: Job<R>>(
        self,
        records: impl Iterator<Item = R> + Send + 'static,
        job: &J,
        emit: impl FnMut(J::Output) -> Result<(), J::Error> + Send,
    ) -> Result<bool, J::Error> {
        let (threads, stop) = (self.threads.max(1), self.stop);
        let feed = Feed::start(records, threads)?;
        let outbox = Outbox::new(emit);
        let mut workers = Vec::new();
        let mut ready = feed.ready(
            threads.max(2),
            self.live.then_some(FIRST_RECORD_PATIENCE),
            stop,
        );
        let alone = ready == 1;

        // A round with a worker for each thread runs to the end of the input. A narrower one takes
        // one record a worker, and then looks again.
        while ready > 0 && !stop.load(Ordering::Relaxed) {
            let count = ready.min(threads);
            let share = |index| Share {
                threads: threads / count + usize::from(index < threads % count),
                workers: count,
                alone: alone && count == 1,
            };
            if workers.len() != count {
                workers.clear();
                for index in 0..count {
                    workers.push(job.worker(share(index))?);
                }
            }
            let records_each = if count == threads { usize::MAX } else { 1 };
            let serve = |worker: &mut J::Worker, share| {
                let _guard = StopOnPanic(stop);
                for (place, record) in std::iter::from_fn(|| feed.take(stop)).take(records_each) {
                    let output = job.work(worker, share, record);
                    let weight = J::weight(&output);
                    outbox.put(place, output, weight, stop);
                }
            };
            thread::scope(|scope| {
                workers
                    .iter_mut()
                    .enumerate()
                    .try_for_each(|(index, worker)| {
                        let share = share(index);
                        thread::Builder::new()
                            .stack_size(STACK_BYTES)
                            .spawn_scoped(scope, move || serve(worker, share))
                            .map(drop)
                            .inspect_err(|_| stop.store(true, Ordering::Relaxed))
                    })
            })?;
            ready = feed.ready(1, None, stop);
        }
        outbox.finish()?;
        Ok(feed.finish())
    }
}
