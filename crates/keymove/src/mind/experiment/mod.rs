//! The papers' experiments, on any file of positions.
//!
//! ```
//! use keymove::{batch::Batch, formats::Reader};
//! use keymove::mind::{Model, Parameters, experiment::{Findings, Run, growth}};
//!
//! let run = Run {
//!     records: Reader::new(&b"6rk/6pp/8/6N1/8/8/8/K7 w"[..])?,
//!     batch: Batch { threads: 1, live: false, stop: &Default::default() },
//!     each: &mut |_| {},
//! };
//! let report = growth(run, &Parameters::of(Model::Mcp))?;
//! assert!(report.findings.csv().ends_with(",1,1,1,1\n"));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod found;
mod gaze;
mod growth;
mod orders;
pub(super) mod statistics;

use std::io;

use keymove_formats::{ReadError, Reader, Record};
use serde::Serialize;

pub use found::{Found, ModelShare, PROVER_NODES, found};
pub use gaze::{Gazes, Group, gaze};
pub use growth::{Fit, Growth, Level, growth};
pub use orders::{HUMAN_LIMIT, OrderScore, Orders, orders};

use crate::batch::{Batch, Job, Share};

/// What an experiment runs on.
pub struct Run<'a> {
    /// The positions.
    pub records: Reader,
    /// The threads, on whose number no result depends, and the stop flag.
    pub batch: Batch<'a>,
    /// Called for every record in input order, with its fault if it is bad. The rest go on.
    pub each: &'a mut (dyn FnMut(Option<ReadError>) + Send),
}

/// What an experiment shows.
pub trait Findings: Serialize {
    /// The table, with a header.
    fn csv(&self) -> String;
    /// The plot.
    fn svg(&self) -> String;
    /// A summary for people, ending in a newline.
    fn text(&self) -> String;
}

/// An experiment's findings, and how much of the input they rest on.
#[derive(Clone, Debug, Serialize)]
pub struct Report<F> {
    /// Records that could not be read.
    pub bad: u64,
    /// False if the experiment was stopped before the end of the input.
    pub complete: bool,
    /// What it shows.
    #[serde(flatten)]
    pub findings: F,
}

impl<F> Report<F> {
    fn map<G>(self, conclude: impl FnOnce(F) -> G) -> Report<G> {
        Report {
            bad: self.bad,
            complete: self.complete,
            findings: conclude(self.findings),
        }
    }
}

impl Run<'_> {
    /// Measures each position on some thread's worker, and adds the samples up in input order.
    fn gather<W: Send, S: Send, T: Send>(
        self,
        worker: impl Fn() -> io::Result<W> + Sync,
        measure: impl Fn(&mut W, &Record) -> S + Sync,
        mut tally: T,
        add: impl Fn(&mut T, S) + Sync,
    ) -> io::Result<Report<T>> {
        let mut bad = 0;
        let complete = self
            .batch
            .run(self.records, &Measuring(worker, measure), |sample| {
                let fault = sample.map(|sample| add(&mut tally, sample)).err();
                bad += u64::from(fault.is_some());
                (self.each)(fault);
                Ok(())
            })?;
        Ok(Report {
            bad,
            complete,
            findings: tally,
        })
    }
}

struct Measuring<A, B>(A, B);

impl<W: Send, S: Send, A, B> Job<Result<Record, ReadError>> for Measuring<A, B>
where
    A: Fn() -> io::Result<W> + Sync,
    B: Fn(&mut W, &Record) -> S + Sync,
{
    type Worker = W;
    type Output = Result<S, ReadError>;
    type Error = io::Error;

    fn worker(&self, _: Share) -> io::Result<W> {
        (self.0)()
    }

    fn work(&self, worker: &mut W, _: Share, record: Result<Record, ReadError>) -> Self::Output {
        Ok((self.1)(worker, &record?))
    }
}
