//! Standard output, messages and exit statuses.

use std::{
    fmt,
    io::{self, Write},
};

use anyhow::{Error, Result};
use serde::Serialize;

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// A record was bad, a check failed, or the command could not finish.
    Failure = 1,
    Usage = 2,
    /// Ctrl-C left records unanswered.
    Interrupted = 130,
}

/// Options that cannot work, found only after they were parsed.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Standard output could not be written.
#[derive(Debug)]
struct Unwritable(io::ErrorKind);

impl fmt::Display for Unwritable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cannot write the output")
    }
}

impl Status {
    /// Reports an error that ended a command. A reader that has seen enough is not one.
    pub fn after_fatal(error: &Error, json: bool) -> Status {
        if is_closed_pipe(error) {
            return Status::Success;
        }
        let is_usage = error.is::<Usage>();
        // The message is on standard error already, and nothing is left to do if this fails too.
        let _ = bad_record(&format!("{error:#}"), json && !is_usage);
        if is_usage {
            Status::Usage
        } else {
            Status::Failure
        }
    }
}

/// Whether the failure is that of standard output.
pub fn is_unwritable(error: &Error) -> bool {
    error.is::<Unwritable>()
}

/// For work that must be finished even if no one reads about it.
pub fn ignore_closed_pipe(error: Error) -> Result<()> {
    if is_closed_pipe(&error) {
        Ok(())
    } else {
        Err(error)
    }
}

fn is_closed_pipe(error: &Error) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Unwritable(io::ErrorKind::BrokenPipe))
    )
}

/// Writes to standard output and flushes.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    written.map_err(|error| {
        let unwritable = Unwritable(error.kind());
        Error::new(error).context(unwritable)
    })
}

/// Writes a line to standard error, whose own failure has nowhere to be reported.
pub fn note(message: &str) {
    let _ = io::stderr().write_all(format!("keymove: {message}\n").as_bytes());
}

/// Tells of any damaged table file or unwritable folder that a search has met.
pub fn table_notices(sources: &keymove::TableSources) {
    for notice in sources
        .tables
        .iter()
        .flat_map(|tables| tables.take_notices())
    {
        note(&notice);
    }
}

pub fn json_line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

/// Reports a bad record, and under `--json` keeps its place in the output.
pub fn bad_record(message: &str, json: bool) -> Result<()> {
    note(message);
    if json {
        print(&json_line(&serde_json::json!({ "error": message }))?)?;
    }
    Ok(())
}
