//! Learning a net, and the experiments on Simon's models.

use std::{io, path::PathBuf};

use anyhow::{Result, ensure};
use keymove::{
    batch::Batch,
    engine::MAX_DEPTH,
    formats::{ReadError, pgn::Games},
    mind::{
        Model, Parameters, Settings,
        experiment::{self, Findings, HUMAN_LIMIT, PROVER_NODES, Report, Run},
        memory::{
            self, Collection, DEFAULT_PLY, Exam, Lessons, MAX_CHUNKS, MAX_GAMES, MAX_RULES, Net,
            NetFile, Schooling, Watch,
            experiment::{self as trial, DEFAULT_DEPTH, ExperimentError},
        },
    },
};
use pyo3::prelude::*;

use crate::{
    background::{Stop, Task},
    games,
    jobs::{
        self,
        mind::{ChosenNet, apply, gaze, parameters, settings, span},
    },
    options::{Options, invalid},
    reply::Reply,
};

const MAX_MOVE: usize = 10_000;
const MAX_REACH: u32 = 7;

fn batch(threads: usize, stop: &Stop) -> Batch<'_> {
    Batch {
        threads,
        live: false,
        stop,
    }
}

pub fn learn(options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let (usual, schooling) = (Lessons::default(), Schooling::default());
    let first = options.number("first_move", 1..=MAX_MOVE)?;
    let last = options.number("last_move", 1..=MAX_MOVE)?;
    let plies = first.map_or(schooling.plies.start, |first| 2 * (first - 1))
        ..last.map_or(schooling.plies.end, |last| 2 * last);
    if plies.is_empty() {
        return Err(invalid("first_move", "it is after last_move"));
    }
    let lessons = Lessons {
        chunks: options
            .number("chunks", 0..=MAX_CHUNKS)?
            .unwrap_or(usual.chunks),
        rules: options
            .number("rules", 0..=MAX_RULES)?
            .unwrap_or(usual.rules),
        schooling: Schooling {
            plies,
            reach: options
                .number("reach", 1..=MAX_REACH)?
                .unwrap_or(schooling.reach),
            seed: options.seed()?,
        },
    };
    let (files, limit) = (
        games::files(options)?,
        options.number("games", 1..=MAX_GAMES)?,
    );
    let output: PathBuf = options.required("output")?;
    let (threads, session) = (options.threads()?, options.session);
    Ok(Box::new(move |stop| {
        let (file, mut collection) = (NetFile::new(&output)?, Collection::new(limit));
        for path in files {
            let games = Games::open(path)?;
            let each = session.reporter(games.name());
            collection.read(games, batch(threads, stop), each)?;
        }
        let learned = memory::learn(&collection, &lessons, threads, &Watch::new(stop))?;
        ensure!(learned.complete, "stopped");
        file.save(&learned.net)?;
        Ok(vec![Reply::of(&learned)?.saying(learned.headline())])
    }))
}

pub fn experiment(options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let name: String = options.required("name")?;
    match name.as_str() {
        "found" => {
            let (plain, criteria) = (settings(options)?, options.parsed("criteria")?);
            let models = [
                apply(Settings { criteria, ..plain }, Model::Mcp)?,
                apply(plain, Model::Mater1)?,
            ];
            let nodes = options
                .number("prover_nodes", 0..=u64::MAX)?
                .unwrap_or(PROVER_NODES);
            on_records(options, move |run| experiment::found(run, &models, nodes))
        }
        "growth" => {
            let parameters = parameters(options, Model::Mcp)?;
            on_records(options, move |run| experiment::growth(run, &parameters))
        }
        "orders" => {
            let plain = settings(options)?;
            let parameters = Parameters {
                threats: options.flag("threats")?,
                nodes: plain.nodes.unwrap_or(HUMAN_LIMIT),
                ..apply(plain, Model::Mcp)?
            };
            on_records(options, move |run| experiment::orders(run, &parameters))
        }
        "gaze" => {
            let gaze = gaze(options)?;
            on_records(options, move |run| experiment::gaze(run, &gaze))
        }
        "recall" | "chunks" | "zipf" => {
            let (span, seed) = (span(options)?, options.seed()?);
            on_exam(options, move |exam, net, _| match name.as_str() {
                "recall" => trial::recall(exam, net, span, seed),
                "chunks" => trial::chunks(exam, net, span, seed),
                _ => trial::zipf(exam, net, span),
            })
        }
        "ordering" => {
            let depth = options
                .number("depth", 2..=MAX_DEPTH)?
                .unwrap_or(DEFAULT_DEPTH);
            on_exam(options, move |exam, net, batch| {
                trial::ordering(exam, net, depth, batch)
            })
        }
        "moves" => {
            let (input, net) = (
                options.required::<PathBuf>("input")?,
                ChosenNet::new(options)?,
            );
            let (threads, session) = (options.threads()?, options.session);
            Ok(Box::new(move |stop| {
                let games = Games::open(input)?;
                let each = session.reporter(games.name());
                reply(&trial::moves(games, net.get(), batch(threads, stop), each)?)
            }))
        }
        _ => Err(invalid(
            "name",
            format!("there is no experiment called '{name}'"),
        )),
    }
}

fn on_records<F: Findings>(
    options: &Options,
    conduct: impl FnOnce(Run) -> io::Result<Report<F>> + Send + 'static,
) -> PyResult<Task<Vec<Reply>>> {
    let (input, ply) = (options.required::<PathBuf>("input")?, options.ply()?);
    let (threads, session) = (options.threads()?, options.session);
    Ok(Box::new(move |stop| {
        let records = jobs::open(&input, ply)?;
        let each: &mut (dyn FnMut(Option<ReadError>) + Send) =
            &mut session.reporter(records.name());
        let batch = batch(threads, stop);
        let report = conduct(Run {
            records,
            batch,
            each,
        })?;
        let found = &report.findings;
        let reply = Reply::of(&report)?.saying(found.text());
        Ok(vec![
            reply.with("csv", found.csv()).with("svg", found.svg()),
        ])
    }))
}

fn on_exam(
    options: &Options,
    conduct: impl FnOnce(&Exam, &Net, Batch) -> Result<trial::Findings, ExperimentError>
    + Send
    + 'static,
) -> PyResult<Task<Vec<Reply>>> {
    let (input, ply) = (options.required::<PathBuf>("input")?, options.ply()?);
    let (net, threads, session) = (
        ChosenNet::new(options)?,
        options.threads()?,
        options.session,
    );
    Ok(Box::new(move |stop| {
        let records = jobs::open(&input, None)?;
        let each = session.reporter(records.name());
        let exam = Exam::read(records, ply.unwrap_or(DEFAULT_PLY), stop, each);
        reply(&conduct(&exam, net.get(), batch(threads, stop))?)
    }))
}

fn reply(found: &trial::Findings) -> Result<Vec<Reply>> {
    let reply = Reply::of(found)?.saying(found.text());
    Ok(vec![
        reply.with("csv", found.csv()).with("svg", found.svg()),
    ])
}
