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

/// The request for each record, from the options `mate` and `rules`.
fn question(
    options: &Options,
    base: Request,
) -> PyResult<impl Fn(&Record) -> Result<Request> + Copy + use<>> {
    let goal = goal(options)?;
    let rules = options.choice(
        "rules",
        &[("game", Rules::Game), ("problem", Rules::Problem)],
    )?;
    Ok(move |record: &Record| {
        let goal = goal.map_or_else(|| keymove::stated_goal(record), Ok)?;
        Ok(Request {
            goal,
            rules,
            ..base
        })
    })
}

pub fn solve(options: &Options) -> PyResult<Job> {
    let (pgn, epd) = (options.flag("pgn")?, options.flag("epd")?);
    let base = Request {
        shortest: options.flag("shortest")?,
        variations: pgn,
        proof: options.flag("proof")?,
        ..Request::default()
    };
    let request = question(options, base)?;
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

pub fn explain(options: &Options) -> PyResult<Job> {
    let request = question(options, Request::default())?;
    let (limits, megabytes) = (options.limits(false)?, options.megabytes()?);
    let sources = options.table_sources()?;
    Ok(Job::new(move |record, desk| {
        let (request, limits) = (request(record)?, desk.limits(&limits));
        let solver = desk.solver(megabytes, &sources)?;
        let mut explanation = solver.explain(&record.position, &request, &limits);
        explanation.solution.id.clone_from(&record.id);
        Reply::of(&explanation)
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
