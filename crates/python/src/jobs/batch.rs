//! A job on every position of a file or of a Python iterator.

use std::{
    iter,
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::{Context, Result, anyhow, ensure};
use keymove::{
    batch::{self, Batch, Share},
    formats::{Format, RawRecord, ReadError, Reader, Record},
};
use pyo3::{prelude::*, types::PyDict};

use super::{Desk, Job};
use crate::{
    background::{self, Stop},
    errors,
    feeder::Feeder,
    input::Given,
    options::{Options, invalid},
    reply::Reply,
    session::Session,
    stream::{Item, Sink, Stream},
};

/// Starts a job on each position of a file, or else on those that `Stream.take` is given.
#[pyfunction]
pub fn answers(job: &str, file: Option<PathBuf>, options: Bound<PyDict>) -> PyResult<Stream> {
    let (py, session) = (options.py(), Session::current(options.py()));
    let (job, threads, ply) = Options::read(options, |options| {
        Ok((
            Job::named(job, options)?,
            options.threads()?,
            options.ply()?,
        ))
    })?;
    let uses_history = job.uses_history;
    let answer = move |record: &Record, desk: &mut Desk| Ok([(job.answer)(record, desk)?]);
    match (file, ply) {
        (Some(file), _) => Source::open(py, file, ply)?.stream(threads, session, answer),
        (None, Some(_)) => Err(invalid("ply", "it needs a file of games")),
        (None, None) => {
            let (feeder, positions) = Feeder::new(uses_history);
            let answer = move |(index, given): (usize, Result<Given, String>), desk: &mut Desk| {
                let record = given.map_err(anyhow::Error::msg).and_then(Given::parse);
                let answer = record.and_then(|record| answer(&record, desk));
                answer.with_context(|| format!("index {index}"))
            };
            Stream::start(Some(feeder), move |sink| {
                run(positions.enumerate(), answer, threads, true, session, sink)
            })
        }
    }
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

/// The answer to a record of the input with this name, or an error that says where it is.
pub fn answer_raw<T>(
    name: &str,
    raw: Result<RawRecord, ReadError>,
    answer: impl FnOnce(&Record) -> Result<T>,
) -> Result<T> {
    let record = raw.and_then(RawRecord::parse);
    let record = record.map_err(|error| anyhow!("{name}, {error}"))?;
    answer(&record).with_context(|| format!("{name}, line {}", record.line))
}

/// An opened file.
pub struct Source {
    reader: Reader,
    /// Whether its next record may be long in coming.
    is_live: bool,
}

impl Source {
    pub fn open(py: Python, file: PathBuf, ply: Option<usize>) -> PyResult<Source> {
        background::wait(py, move |_| {
            Ok(Source {
                reader: open(&file, ply)?,
                is_live: !file.is_file(),
            })
        })
    }

    pub fn stream<A: Replies>(
        self,
        threads: usize,
        session: &'static Session,
        answer: impl Fn(&Record, &mut Desk) -> Result<A> + Send + Sync + 'static,
    ) -> PyResult<Stream> {
        let Source {
            mut reader,
            is_live,
        } = self;
        let name = reader.name().to_owned();
        let answer =
            move |raw, desk: &mut Desk| answer_raw(&name, raw, |record| answer(record, desk));
        let records = iter::from_fn(move || reader.next_raw());
        Stream::start(None, move |sink| {
            run(records, answer, threads, is_live, session, sink)
        })
    }
}

/// What one record yields.
pub trait Replies: IntoIterator<Item = Reply> + AsRef<[Reply]> + Send {}

impl<A: IntoIterator<Item = Reply> + AsRef<[Reply]> + Send> Replies for A {}

fn run<R: Send + 'static, A: Replies>(
    records: impl Iterator<Item = R> + Send + 'static,
    answer: impl Fn(R, &mut Desk) -> Result<A> + Sync,
    threads: usize,
    live: bool,
    session: &'static Session,
    sink: &Sink,
) -> Result<()> {
    let stop = &sink.stop;
    let emit = |answer: Result<A>| {
        match answer {
            // A search that a stop cut short has no answer to the question that was asked.
            _ if stop.load(Relaxed) => {}
            Ok(replies) => replies
                .into_iter()
                .for_each(|reply| sink.put(Item::Good(reply))),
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
    Batch {
        threads,
        live,
        stop,
    }
    .run(records, &office, emit)
    .map(drop)
}

/// Gives each thread of a batch a desk.
struct Office<'a, F> {
    answer: F,
    session: &'static Session,
    stop: &'a Stop,
}

impl<R, A: Replies, F: Fn(R, &mut Desk) -> Result<A> + Sync> batch::Job<R> for Office<'_, F> {
    type Worker = Desk;
    type Output = Result<A>;
    type Error = anyhow::Error;

    fn worker(&self, share: Share) -> Result<Desk> {
        Ok(Desk::new(self.session, share, self.stop))
    }

    fn work(&self, desk: &mut Desk, _: Share, record: R) -> Result<A> {
        (self.answer)(record, desk)
    }

    fn weight(answer: &Result<A>) -> usize {
        answer.iter().flat_map(A::as_ref).map(Reply::bytes).sum()
    }
}
