//! The jobs. Each reads its request, calls the library, and answers with the command line's JSON
//! and, for the page, the library's words.

mod board;
mod mind;
mod mine;
mod problem;
mod solve;
mod study;
mod table;
mod tempo;

pub(crate) use solve::write_proof;

use keymove::{formats::parse_position, shakmaty::Chess};
use serde::Deserialize;

use crate::{
    failure::Failure,
    queue::Lane::{self, LookUp, Search},
    task::{Outcome, Task},
};

/// What a request's body is.
#[derive(Clone, Copy)]
pub enum Input {
    Json,
    /// Anything that the command line reads from a file. The answer is one object a record.
    File,
}

pub(crate) struct Job {
    name: &'static str,
    pub lane: Lane,
    pub input: Input,
    pub run: fn(&Task) -> Outcome,
}

const fn job(name: &'static str, lane: Lane, input: Input, run: fn(&Task) -> Outcome) -> Job {
    Job {
        name,
        lane,
        input,
        run,
    }
}

static JOBS: &[Job] = &[
    job("read", LookUp, Input::File, board::read),
    job("line", LookUp, Input::Json, board::line),
    job("solve", Search, Input::Json, solve::solve),
    job("fork", LookUp, Input::Json, solve::fork),
    job("explain", Search, Input::Json, solve::explain),
    job("problem", Search, Input::Json, problem::problem),
    job("table/probe", Search, Input::Json, table::probe),
    job("table/stats", Search, Input::Json, table::stats),
    job("tempo", Search, Input::Json, tempo::tempo),
    job("study/grow", Search, Input::Json, study::grow),
    job("study/export", Search, Input::Json, study::export),
    job("mine", Search, Input::File, mine::mine),
    job("mind/search", Search, Input::Json, mind::search),
    job("mind/look", LookUp, Input::Json, mind::look),
    job("mind/recall", LookUp, Input::Json, mind::recall),
    job("mind/mark", LookUp, Input::Json, mind::mark),
    job("mind/move", LookUp, Input::Json, mind::propose),
];

pub(crate) fn named(name: &str) -> Option<&'static Job> {
    JOBS.iter().find(|job| job.name == name)
}

/// The position of a request that has nothing else.
fn lone_position(task: &Task) -> Result<Chess, Failure> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        fen: String,
    }
    Ok(parse_position(&task.params::<Params>()?.fen)?)
}
