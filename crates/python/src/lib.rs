//! The module `keymove._native`, which the package in `python/keymove` wraps.
//!
//! Options come in as a dict, and results go out as the JSON that the command line prints. No
//! thread started here ever touches Python, so none can outlive it unsafely.

mod background;
mod cluster;
mod errors;
mod feeder;
mod games;
mod input;
mod jobs;
mod mind;
mod options;
mod picture;
mod reply;
mod session;
mod stream;
mod study;
mod table;

use std::ffi::OsString;

use pyo3::{prelude::*, types::PyDict};

use crate::{background::Task, options::Options, reply::Reply, stream::Stream};

#[pymodule(name = "_native", gil_used = true)]
mod native {
    #[pymodule_export]
    use super::{
        call,
        cluster::{Merger, Splitter, work},
        command,
        jobs::{answer, answers},
        picture::{diagram, notation},
        session::after_fork,
        start,
        stream::Stream,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `keymove` command, and gives its exit status.
#[pyfunction]
fn command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| keymove_cli::run(words))
}

/// Does a job that is not about one position, and gives all its results.
#[pyfunction]
fn call(py: Python, job: &str, options: Bound<PyDict>) -> PyResult<Vec<Reply>> {
    let task: Task<Vec<Reply>> = Options::read(options, |options| match job {
        "mine_game" => games::mine_game(options),
        "mine_to_file" => games::mine_to_file(options),
        "survey" => games::survey(options),
        "mind.learn" => mind::learn(options),
        "mind.experiment" => mind::experiment(options),
        _ if job.starts_with("study.") => study::task(job, options),
        _ => table::task(job, options),
    })?;
    background::wait(py, task)
}

/// Starts a job that is not about positions, and whose results come one by one.
#[pyfunction]
fn start(job: &str, options: Bound<PyDict>) -> PyResult<Stream> {
    Options::read(options, |options| match job {
        "mine" => games::mine(options),
        "find_tempo" => jobs::find_tempo(options),
        "verify" => games::verify(options),
        _ => Err(errors::unknown_job(job)),
    })
}
