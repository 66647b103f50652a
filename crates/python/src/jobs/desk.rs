//! What one thread keeps from position to position.

use std::{any::Any, sync::Arc, thread};

use anyhow::Result;
use keymove::{Limits, Solver, TableSources, batch::Share};

use crate::{background::Stop, session::Session};

/// A desk serves one job, so each of its tools is always asked for with the same arguments.
pub struct Desk {
    pub threads: usize,
    pub stop: Stop,
    /// How many desks divide the memory.
    desks: usize,
    session: &'static Session,
    /// On loan from the session, with its megabytes.
    solver: Option<(usize, Solver)>,
    tool: Option<Box<dyn Any + Send>>,
}

impl Desk {
    pub fn new(session: &'static Session, share: Share, stop: &Stop) -> Desk {
        Desk {
            threads: share.threads,
            stop: Arc::clone(stop),
            desks: share.workers,
            session,
            solver: None,
            tool: None,
        }
    }

    pub fn alone(session: &'static Session, threads: usize, stop: &Stop) -> Desk {
        let share = Share {
            threads,
            workers: 1,
            alone: true,
        };
        Desk::new(session, share, stop)
    }

    /// The job's time and nodes, with this desk's threads and stop flag.
    pub fn limits(&self, job: &Limits) -> Limits {
        Limits {
            threads: self.threads,
            stop: Some(Arc::clone(&self.stop)),
            ..*job
        }
    }

    /// A solver with this desk's part of the job's memory.
    pub fn solver(&mut self, megabytes: usize, sources: &TableSources) -> Result<&mut Solver> {
        let part = self.part_of(megabytes);
        Ok(match &mut self.solver {
            Some((_, solver)) => solver,
            none => {
                let solver = self.session.take_solver(part)?.with_tables(sources.clone());
                &mut none.insert((part, solver)).1
            }
        })
    }

    /// What `make` made, the first time, of this desk's part of the job's memory.
    pub fn tool<T: Any + Send>(
        &mut self,
        megabytes: usize,
        make: impl FnOnce(usize) -> Result<T>,
    ) -> Result<&mut T> {
        let part = self.part_of(megabytes);
        let tool = match &mut self.tool {
            Some(tool) => tool,
            none => none.insert(Box::new(make(part)?)),
        };
        Ok(tool.downcast_mut().expect("a job has one kind of tool"))
    }

    fn part_of(&self, megabytes: usize) -> usize {
        (megabytes / self.desks).max(1)
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        if let Some((megabytes, solver)) = self.solver.take().filter(|_| !thread::panicking()) {
            self.session.return_solver(megabytes, solver);
        }
    }
}
