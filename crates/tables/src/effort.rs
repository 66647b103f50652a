//! How hard to work for a table, and when to give up.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

use crate::{Error, Material, Metric};

/// The threads and time allowed for getting tables.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The number of threads to build on.
    pub threads: usize,
    /// When to give up with [`Error::Stopped`]. Tables finished by then are kept.
    pub deadline: Option<Instant>,
    /// A flag that has the same effect as the deadline once it is set.
    pub stop: Option<&'a AtomicBool>,
    /// Told as the building of each table starts and ends.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

/// How far a request for tables has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The table that has just been started or finished.
    pub material: Material,
    /// What that table counts.
    pub metric: Metric,
    /// Whether that table is finished.
    pub finished: bool,
    /// The work finished so far, in estimated seconds on one thread.
    pub done: f64,
    /// All the work of the request, in the same unit.
    pub total: f64,
}

impl Effort<'_> {
    /// Work on this many threads for as long as it takes.
    pub fn threads(threads: usize) -> Self {
        Effort {
            threads,
            deadline: None,
            stop: None,
            progress: None,
        }
    }

    /// Fails with [`Error::Stopped`] once the deadline has passed or the flag is set.
    pub fn check(&self) -> Result<(), Error> {
        let stopped = self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed));
        if stopped
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Error::Stopped);
        }
        Ok(())
    }

    /// Runs `work` with its parallel loops on the allowed threads.
    pub(crate) fn run<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.max(1))
            .build()?
            .install(work)
    }
}
