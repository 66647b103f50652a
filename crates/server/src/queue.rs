//! Who may run, who waits, and how a job is stopped.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{App, failure::Failure, limits};

/// Look-ups have a lane of their own, so that the board answers while searches run.
#[derive(Clone, Copy)]
pub enum Lane {
    LookUp,
    Search,
}

pub struct Queue {
    running: [Arc<Semaphore>; 2],
    uploads: [Arc<Semaphore>; 2],
    /// The stop flag of each job that is running or waiting.
    jobs: Mutex<HashMap<u32, Arc<AtomicBool>>>,
}

impl Default for Queue {
    fn default() -> Queue {
        let semaphore = |permits| Arc::new(Semaphore::new(permits));
        Queue {
            running: [limits::LOOK_UPS, limits::SEARCHES].map(semaphore),
            uploads: [limits::UPLOADS; 2].map(semaphore),
            jobs: Mutex::default(),
        }
    }
}

impl Queue {
    pub async fn turn_to_run(&self, lane: Lane) -> OwnedSemaphorePermit {
        turn(&self.running[lane as usize]).await
    }

    pub async fn turn_to_upload(&self, lane: Lane) -> OwnedSemaphorePermit {
        turn(&self.uploads[lane as usize]).await
    }

    /// Has a job end with what it knows. False if there is no such job.
    pub fn stop(&self, job: u32) -> bool {
        let raise = |stop: &Arc<AtomicBool>| stop.store(true, Relaxed);
        self.jobs().get(&job).map(raise).is_some()
    }

    /// The jobs that are running or waiting.
    pub fn load(&self) -> usize {
        self.jobs().len()
    }

    fn jobs(&self) -> MutexGuard<'_, HashMap<u32, Arc<AtomicBool>>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn turn(semaphore: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    let permit = Arc::clone(semaphore).acquire_owned().await;
    permit.expect("no semaphore is ever closed")
}

/// A job's place in the queue, given up when this is dropped.
pub(crate) struct Ticket {
    pub app: Arc<App>,
    pub job: u32,
    pub stop: Arc<AtomicBool>,
}

impl Ticket {
    pub fn new(app: &Arc<App>) -> Result<Ticket, Failure> {
        let mut jobs = app.queue.jobs();
        if jobs.len() >= limits::REQUESTS {
            let message = format!("{} requests are in hand; try again later", jobs.len());
            return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, message));
        }
        let (job, stop) = (fastrand::u32(..), Arc::default());
        jobs.insert(job, Arc::clone(&stop));
        Ok(Ticket {
            app: Arc::clone(app),
            job,
            stop,
        })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.app.queue.jobs().remove(&self.job);
    }
}
