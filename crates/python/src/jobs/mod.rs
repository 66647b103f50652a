//! The jobs that answer one position, alone or in a batch.

mod desk;
mod mates;
mod positions;

use std::{
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::{Result, anyhow, ensure};
use keymove::{
    batch::{self, Batch, Share},
    formats::{Format, RawRecord, ReadError, Reader, Record},
};
use pyo3::{prelude::*, types::PyDict};

pub use self::{desk::Desk, positions::denial};
use crate::{
    background::{self, Stop},
    errors,
    feeder::Feeder,
    input::Given,
    options::Options,
    reply::Reply,
    session::Session,
    stream::{Item, Sink, Stream},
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
            "analyse" => positions::analyse(options),
            "mobility" => positions::mobility(options),
            "perft" => positions::perft(options),
            "probe" => positions::probe(options),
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

    /// The answer to a record of the input with this name, or a message that says where it is.
    pub fn answer_raw(
        &self,
        name: &str,
        raw: Result<RawRecord, ReadError>,
        desk: &mut Desk,
    ) -> Result<Reply> {
        let record = raw.and_then(RawRecord::parse);
        let record = record.map_err(|error| anyhow!("{name}, {error}"))?;
        let answer = (self.answer)(&record, desk);
        answer.map_err(|error| error.context(format!("{name}, line {}", record.line)))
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

/// Starts a job on each position of a file, or else on those that `Stream.take` is given.
#[pyfunction]
pub fn answers(job: &str, file: Option<PathBuf>, options: Bound<PyDict>) -> PyResult<Stream> {
    let (py, session) = (options.py(), Session::current(options.py()));
    let (job, threads, ply) = Options::read(options, |options| {
        let ply = options.number("ply", 0..=usize::MAX)?;
        Ok((Job::named(job, options)?, options.threads()?, ply))
    })?;
    let Some(file) = file else {
        if ply.is_some() {
            return Err(errors::exception(anyhow!("ply needs a file of games")));
        }
        let (feeder, positions) = Feeder::new(job.uses_history);
        let answer = move |(index, given): (usize, Result<Given, String>), desk: &mut Desk| {
            let record = given.map_err(anyhow::Error::msg).and_then(Given::parse);
            let answer = record.and_then(|record| (job.answer)(&record, desk));
            answer.map_err(|error| error.context(format!("index {index}")))
        };
        return Stream::start(Some(feeder), move |sink| {
            run(positions.enumerate(), answer, threads, true, session, sink)
        });
    };
    let is_live = !file.is_file();
    let mut reader = background::wait(py, move |_| open(&file, ply))?;
    let name = reader.name().to_owned();
    let answer = move |raw, desk: &mut Desk| job.answer_raw(&name, raw, desk);
    let records = std::iter::from_fn(move || reader.next_raw());
    Stream::start(None, move |sink| {
        run(records, answer, threads, is_live, session, sink)
    })
}

pub fn open(file: &Path, ply: Option<usize>) -> Result<Reader> {
    let reader = match file.to_str() {
        Some(text) => Reader::from_argument(text)?,
        None => Reader::open(file)?,
    };
    let (name, format) = (reader.name(), reader.format());
    ensure!(
        ply.is_none() || format == Format::Pgn,
        "{name}: ply needs games in PGN, but this is {format}"
    );
    Ok(reader.with_ply(ply))
}

fn run<R: Send + 'static>(
    records: impl Iterator<Item = R> + Send + 'static,
    answer: impl Fn(R, &mut Desk) -> Result<Reply> + Sync,
    threads: usize,
    live: bool,
    session: &'static Session,
    sink: &Sink,
) -> Result<()> {
    let stop = &sink.stop;
    let emit = |answer: Result<Reply>| {
        match answer {
            // A search that a stop cut short has no answer to the question that was asked.
            _ if stop.load(Relaxed) => {}
            Ok(reply) => sink.put(Item::Good(reply)),
            Err(error) if errors::is_fatal(&error) => return Err(error),
            Err(error) => sink.put(Item::Bad(format!("{error:#}"))),
        }
        Ok(())
    };
    let office = Office {
        answer,
        session,
        stop,
    };
    let batch = Batch {
        threads,
        live,
        stop,
    };
    batch.run(records, &office, emit).map(drop)
}

/// Gives each thread of a batch a desk.
struct Office<'a, F> {
    answer: F,
    session: &'static Session,
    stop: &'a Stop,
}

impl<R, F: Fn(R, &mut Desk) -> Result<Reply> + Sync> batch::Job<R> for Office<'_, F> {
    type Worker = Desk;
    type Output = Result<Reply>;
    type Error = anyhow::Error;

    fn worker(&self, share: Share) -> Result<Desk> {
        Ok(Desk::new(self.session, share, self.stop))
    }

    fn work(&self, desk: &mut Desk, _: Share, record: R) -> Result<Reply> {
        (self.answer)(record, desk)
    }

    fn weight(answer: &Result<Reply>) -> usize {
        answer.as_ref().map_or(0, Reply::bytes)
    }
}
