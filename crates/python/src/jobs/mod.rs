//! The jobs that answer one position, alone or in a batch.

mod batch;
mod desk;
mod mates;
pub mod mind;
mod positions;
mod tempo;

use anyhow::Result;
use keymove::formats::Record;
use pyo3::{prelude::*, types::PyDict};

use self::batch::Source;
pub use self::{
    batch::{answer_raw, answers, open},
    desk::Desk,
    positions::denial,
    tempo::find_tempo,
};
use crate::{
    background::{self, Stop},
    errors,
    input::Given,
    options::Options,
    reply::Reply,
    session::Session,
};

type Answer = dyn Fn(&Record, &mut Desk) -> Result<Reply> + Send + Sync;

/// A job with its options.
pub struct Job {
    pub answer: Box<Answer>,
    /// Whether a position is sure to take so little time and stack that the caller's thread can
    /// do it. Starting another takes as long as several mates in one.
    is_immediate: Box<dyn Fn(&Record) -> bool + Send + Sync>,
    /// Whether the moves that led to a position matter.
    uses_history: bool,
}

impl Job {
    pub fn named(name: &str, options: &Options) -> PyResult<Job> {
        match name {
            "solve" => mates::solve(options),
            "problem" => mates::problem(options),
            "explain" => mates::explain(options),
            "analyse" => positions::analyse(options),
            "mobility" => positions::mobility(options),
            "perft" => positions::perft(options),
            "probe" => positions::probe(options),
            "tempo" => tempo::tempo(options),
            "mind.search" => mind::search(options),
            "mind.look" => mind::look(options),
            "mind.recall" => mind::recall(options),
            "mind.move" => mind::propose(options),
            _ => Err(errors::unknown_job(name)),
        }
    }

    fn new(answer: impl Fn(&Record, &mut Desk) -> Result<Reply> + Send + Sync + 'static) -> Job {
        Job {
            answer: Box::new(answer),
            is_immediate: Box::new(|_| false),
            uses_history: false,
        }
    }

    fn immediate_if(self, test: impl Fn(&Record) -> bool + Send + Sync + 'static) -> Job {
        Job {
            is_immediate: Box::new(test),
            ..self
        }
    }

    fn with_history(self) -> Job {
        Job {
            uses_history: true,
            ..self
        }
    }
}

/// Does a job on one position.
#[pyfunction]
pub fn answer(job: &str, position: Bound<PyAny>, options: Bound<PyDict>) -> PyResult<Reply> {
    let (py, session) = (position.py(), Session::current(position.py()));
    let read = |options: &Options| Ok((Job::named(job, options)?, options.threads()?));
    let (job, threads) = Options::read(options, read)?;
    let record = Given::new(&position, job.uses_history)?.parse();
    let record = record.map_err(errors::exception)?;
    let is_immediate = (job.is_immediate)(&record);
    let work =
        move |threads, stop: &Stop| (job.answer)(&record, &mut Desk::alone(session, threads, stop));
    match is_immediate {
        true => py.detach(|| work(1, &Stop::default()).map_err(errors::exception)),
        false => background::wait(py, move |stop| work(threads, stop)),
    }
}
