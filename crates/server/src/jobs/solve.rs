//! Mates and their proofs.

use std::{
    io::{BufWriter, Write},
    sync::Arc,
    time::Duration,
};

use keymove::{
    Goal, Limits, Request, Rules, Solution, Solver, formats::parse_position, play::Step,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    task::{Outcome, Seconds, Task},
};

/// The time for collecting a proof once its mate is known, if the search had less.
const LEAST_PROOF_TIME: Duration = Duration::from_secs(30);
/// The time for that after a stop, which must free the core within a second.
const STOPPED_PROOF_TIME: Duration = Duration::from_millis(300);
const DOWNLOAD_PIECE: usize = 64 << 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    fen: String,
    mate: Option<i32>,
    #[serde(default)]
    shortest: bool,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    proof: bool,
    time: Option<Seconds>,
    nodes: Option<u64>,
}

impl Params {
    fn request(&self) -> Result<Request, Failure> {
        Ok(Request {
            goal: match self.mate {
                None => Goal::Best,
                Some(0) => return Err(Failure::bad("a mate takes at least one move")),
                Some(moves) => keymove::goal_within(moves)?,
            },
            shortest: self.shortest,
            rules: self.rules,
            variations: self.proof,
            proof: false,
        })
    }
}

fn solver(task: &Task) -> Result<Solver, Failure> {
    Ok(Solver::new(task.megabytes())?.with_tables(task.app().config.tables.clone()))
}

pub fn explain(task: &Task) -> Outcome {
    let params: Params = task.params()?;
    let (position, limits) = (
        parse_position(&params.fen)?,
        task.limits(params.time, params.nodes),
    );
    let explanation = solver(task)?.explain(&position, &params.request()?, &limits);
    task.answer(&explanation, Value::Null)
}

pub fn solve(task: &Task) -> Outcome {
    let params: Params = task.params()?;
    let (position, request) = (parse_position(&params.fen)?, params.request()?);
    let limits = task.limits(params.time, params.nodes);
    let tell = |known: Solution, stage: &str| {
        let mut display = words(&known);
        display["stage"] = stage.into();
        task.progress(&known, display);
    };
    let proof_limits = |found| {
        if !params.proof || task.is_abandoned() {
            return None;
        }
        tell(found, "proof");
        let (time, stop) = match task.is_stopped() {
            true => (Some(STOPPED_PROOF_TIME), None),
            false => (limits.time.max(Some(LEAST_PROOF_TIME)), limits.stop.clone()),
        };
        Some(Limits {
            time,
            stop,
            ..Limits::default()
        })
    };
    let solution = Arc::new(solver(task)?.solve_then_prove(
        &position,
        &request,
        &limits,
        |known| tell(known, "search"),
        proof_limits,
    ));

    let mut display = words(&solution);
    display["pgn"] = solution.pgn(None).into();
    if let Some(size) = solution.proof_size() {
        let id = task.app().proofs.keep(Arc::clone(&solution));
        display["proof"] = json!({ "id": id, "size": size, "fork": solution.fork(&position) });
    }
    task.answer(&*solution, display)
}

fn words(solution: &Solution) -> Value {
    json!({
        "headline": solution.headline(),
        "remarks": solution.remarks(),
        "line": Step::line(&solution.position, solution.line().iter().copied()),
    })
}

pub fn fork(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        proof: u32,
        fen: String,
    }
    let Params { proof, fen } = task.params()?;
    let fork = task.app().proofs.get(proof)?.fork(&parse_position(&fen)?);
    task.answer(&fork, Value::Null)
}

pub fn write_proof(task: &Task, proof: u32) -> Outcome {
    let mut out = BufWriter::with_capacity(DOWNLOAD_PIECE, task);
    task.app().proofs.get(proof)?.write_proof(&mut out)?;
    Ok(out.flush()?)
}
