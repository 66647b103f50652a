//! The loop of every command that answers one position after another.
//!
//! A command implements [`PositionJob`]. The driver reads the input, shares out the threads, keeps
//! the order, prints JSON or text, reports bad records, shows progress and sets the exit status.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use anyhow::{Error, Result};
use keymove::{
    batch::{Batch, Job, Share},
    formats::{ReadError, Record},
};
use serde::Serialize;

use crate::{
    interrupt::STOP,
    options::{Common, Records},
    output::{self, Status},
    progress, style,
};

/// What a command does with each position.
pub trait PositionJob: Sync {
    /// What one thread keeps from position to position, such as a hash table.
    type Worker: Send;
    /// The library's result, which `--json` prints as it is.
    type Answer: Serialize + Send;

    fn worker(&self, share: Share) -> Result<Self::Worker>;

    /// An error here makes this a bad record, and the rest go on.
    fn answer(
        &self,
        worker: &mut Self::Worker,
        share: Share,
        record: &Record,
    ) -> Result<Self::Answer>;

    /// The answer for people, ending in a newline: in full if the position came `alone`.
    fn text(&self, record: &Record, answer: &Self::Answer, alone: bool) -> String;

    /// The answer under `--json`.
    fn json(answer: &Self::Answer) -> Result<String> {
        output::json_line(answer)
    }

    /// How the work on a lone position is going.
    fn progress(&self) -> Option<String> {
        None
    }

    /// The bytes that an answer holds, if that can be more than a kilobyte or so.
    fn weight(_answer: &Self::Answer) -> usize {
        0
    }
}

/// What happened to a whole input.
pub struct Summary {
    pub answered: u64,
    pub bad: u64,
    pub seconds: f64,
    is_complete: bool,
}

impl Summary {
    /// The closing line of several records, with each kind of answer whose count is not zero.
    pub fn totals(&self, kinds: impl IntoIterator<Item = (u64, String)>) -> String {
        let records = self.answered + self.bad;
        if records <= 1 {
            return String::new();
        }
        let bad = (self.bad, style::count(self.bad, "bad record"));
        let present = kinds.into_iter().chain([bad]).filter(|kind| kind.0 > 0);
        let parts: Vec<_> = present.map(|kind| kind.1).collect();
        let (records, time) = (style::count(records, "record"), style::time(self.seconds));
        let line = format!("{records} in {time}: {}.", parts.join(", "));
        format!("\n{}\n", style::bold(&line))
    }

    pub fn status(&self) -> Status {
        match (self.is_complete, self.bad) {
            (false, _) => Status::Interrupted,
            (true, 0) => Status::Success,
            (true, _) => Status::Failure,
        }
    }
}

/// Prints the answer to each position. `collect` gets it just before, in input order.
pub fn run<J: PositionJob>(
    Records {
        reader: records,
        is_live,
    }: Records,
    common: &Common,
    job: &J,
    mut collect: impl FnMut(J::Answer) -> Result<()> + Send,
) -> Result<Summary> {
    let started = Instant::now();
    let driver = Driver {
        job,
        name: records.name().to_owned(),
        json: common.json,
        begun: AtomicU64::new(0),
        finished: AtomicU64::new(0),
    };
    let (mut answered, mut bad) = (0, 0);
    let emit = |reply: Result<_, String>| match reply {
        Ok(Reply { text, answer }) => {
            answered += 1;
            collect(answer)?;
            progress::aside(|| output::print(&text))
        }
        Err(message) => {
            bad += 1;
            progress::aside(|| output::bad_record(&message, common.json))
        }
    };
    let batch = Batch {
        threads: common.threads(),
        live: is_live,
        stop: &STOP,
    };
    let is_complete = progress::during(|| driver.progress(), || batch.run(records, &driver, emit))?;
    if !is_complete {
        output::note(&format!(
            "interrupted after {}",
            style::count(answered + bad, "record")
        ));
    }
    Ok(Summary {
        answered,
        bad,
        seconds: started.elapsed().as_secs_f64(),
        is_complete,
    })
}

struct Reply<Answer> {
    text: String,
    answer: Answer,
}

struct Driver<'a, J> {
    job: &'a J,
    name: String,
    json: bool,
    begun: AtomicU64,
    finished: AtomicU64,
}

impl<J: PositionJob> Driver<'_, J> {
    fn reply(
        &self,
        worker: &mut J::Worker,
        share: Share,
        record: &Record,
    ) -> Result<Reply<J::Answer>> {
        let answer = self.job.answer(worker, share, record)?;
        let text = if self.json {
            J::json(&answer)?
        } else {
            self.job.text(record, &answer, share.alone)
        };
        Ok(Reply { text, answer })
    }

    /// Nothing while idle, when someone may be typing the next position.
    fn progress(&self) -> Option<String> {
        let finished = self.finished.load(Relaxed);
        let so_far = || format!("{} done", style::count(finished, "record"));
        (self.begun.load(Relaxed) > finished).then(|| self.job.progress().unwrap_or_else(so_far))
    }

    fn locate(&self, line: u64, cause: impl std::fmt::Display) -> String {
        match self.name.as_str() {
            "position" => format!("{cause:#}"),
            name => format!("{name}, line {line}: {cause:#}"),
        }
    }
}

impl<J: PositionJob> Job<Result<Record, ReadError>> for Driver<'_, J> {
    type Worker = J::Worker;
    /// The error is the message for a bad record.
    type Output = Result<Reply<J::Answer>, String>;
    type Error = Error;

    fn worker(&self, share: Share) -> Result<J::Worker> {
        self.job.worker(share)
    }

    fn work(
        &self,
        worker: &mut J::Worker,
        share: Share,
        record: Result<Record, ReadError>,
    ) -> Self::Output {
        self.begun.fetch_add(1, Relaxed);
        let reply = match record {
            Ok(record) => self
                .reply(worker, share, &record)
                .map_err(|error| self.locate(record.line, error)),
            Err(error) => Err(self.locate(error.line, error.cause)),
        };
        self.finished.fetch_add(1, Relaxed);
        reply
    }

    fn weight(output: &Self::Output) -> usize {
        output
            .as_ref()
            .map_or(0, |reply| reply.text.len() + J::weight(&reply.answer))
    }
}
