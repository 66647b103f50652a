//! `solve` and `problem`.

use anyhow::Result;
use keymove::{
    Goal, MAX_MATE, Request, Rules, Solution, TableSources,
    formats::Record,
    problem::{Scope, Stipulation},
};
use pyo3::prelude::*;

use super::Job;
use crate::{
    options::{Options, convert, invalid},
    reply::Reply,
};

pub fn solve(options: &Options) -> PyResult<Job> {
    let goal = goal(options)?;
    let (pgn, epd) = (options.flag("pgn")?, options.flag("epd")?);
    let request = Request {
        shortest: options.flag("shortest")?,
        rules: options.choice(
            "rules",
            &[("game", Rules::Game), ("problem", Rules::Problem)],
        )?,
        variations: pgn,
        proof: options.flag("proof")?,
        ..Request::default()
    };
    let request = move |record: &Record| -> Result<Request> {
        let goal = goal.map_or_else(|| keymove::stated_goal(record), Ok)?;
        Ok(Request { goal, ..request })
    };
    let (limits, megabytes) = (options.limits(false)?, options.megabytes()?);
    let sources = options.table_sources()?;

    let job = Job::new(move |record, desk| {
        let (request, limits) = (request(record)?, desk.limits(&limits));
        let solver = desk.solver(megabytes, &sources)?;
        let solution = Solution {
            id: record.id.clone(),
            ..solver.solve(&record.position, &request, &limits)
        };
        let mut reply = Reply::of(&solution)?.saying(solution.headline());
        if request.proof && solution.answer.mate.is_some() {
            let mut proof = Vec::new();
            solution.write_proof(&mut proof)?;
            reply = reply.with("proof", String::from_utf8(proof)?);
        }
        if pgn {
            reply = reply.with("pgn", solution.pgn(Some(record)));
        }
        if epd {
            reply = reply.with("epd", solution.epd(Some(record)));
        }
        Ok(reply)
    });
    Ok(job.immediate_if(move |record| {
        request(record).is_ok_and(|request| request.is_immediate(&record.position))
    }))
}

/// None for the length that each record states.
fn goal(options: &Options) -> PyResult<Option<Goal>> {
    let Some(mate) = options.object("mate")? else {
        return Ok(Some(Goal::Best));
    };
    if let Ok(word) = mate.extract::<&str>() {
        let refusal = || invalid("mate", "expected a number of moves, or 'stated'");
        return (word == "stated").then_some(None).ok_or_else(refusal);
    }
    match keymove::goal_within(convert("mate", &mate)?) {
        Ok(Goal::IsMatedWithin(0)) => Err(invalid("mate", "a mate takes at least one move")),
        goal => goal.map(Some).map_err(|cause| invalid("mate", cause)),
    }
}

pub fn problem(options: &Options) -> PyResult<Job> {
    let moves = options.number("mate", 1..=MAX_MATE)?;
    let scope = match options.flag("keys_only")? {
        true => Scope::Keys,
        false => Scope::Everything,
    };
    let (limits, megabytes) = (options.limits(false)?, options.megabytes()?);
    Ok(Job::new(move |record, desk| {
        let (stipulation, limits) = (Stipulation::of(record, moves)?, desk.limits(&limits));
        let solver = desk.solver(megabytes, &TableSources::default())?;
        let problem = solver.problem(stipulation, scope, &limits);
        let solution = (scope == Scope::Everything).then(|| problem.magazine());
        let verdict = solution.unwrap_or_default() + &problem.verdict();
        let text = [vec![verdict], problem.remarks()].concat().join("\n");
        Ok(Reply::of(&problem)?.saying(text))
    }))
}
