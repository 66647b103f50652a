//! `analyse`, `mobility`, `perft` and `table.probe`.

use std::sync::Arc;

use anyhow::Context;
use keymove::{
    MAX_PERFT_DEPTH,
    analyse::{self, Analyser, Method},
    engine::{self, MAX_DEPTH},
    mobility::Denial,
    table::{self, Effort, Sources},
};
use pyo3::prelude::*;

use super::Job;
use crate::{
    options::{Options, invalid, missing},
    reply::Reply,
};

const METHODS: [(&str, Method); 3] = [
    ("full", Method::Full),
    ("alphabeta", Method::AlphaBeta),
    ("minimax", Method::Minimax),
];

pub fn analyse(options: &Options) -> PyResult<Job> {
    let depth = options.number("depth", 1..=MAX_DEPTH)?;
    let method = options.choice("search", &METHODS)?;
    let request = engine::Request {
        lines: options
            .number("multipv", 1..=u16::MAX)?
            .map_or(1, usize::from),
        prune_own_moves: options.flag("prune_own_moves")?,
        ..engine::Request::default()
    };
    if request.lines > 1 && method != Method::Full {
        return Err(invalid(
            "multipv",
            "only the full search gives several lines",
        ));
    }
    let complexity = options.flag("complexity")?.then_some(options.seed()?);
    let (limits, megabytes) = (options.limits(depth.is_some())?, options.megabytes()?);
    let sources = options.table_sources()?;

    let job = Job::new(move |record, desk| {
        let request = engine::Request {
            threads: desk.threads,
            ..request.clone()
        };
        let limits = engine::Limits {
            depth,
            nodes: limits.nodes,
            time: limits.time,
            stop: Some(Arc::clone(&desk.stop)),
            ..engine::Limits::default()
        };
        let analyser = desk.tool(megabytes, |part| Ok(Analyser::new(part, sources.clone())?))?;
        let game = analyse::game_of(record);
        let mut analysis = analyser.analyse(&game, method, &request, &limits, |_| {});
        analysis.complexity = complexity.map(|seed| analyse::tree_size(&record.position, seed));
        let result = &analysis.result;
        let text = format!("{} at depth {}", result.choice.score, result.depth);
        Ok(Reply::of(&analysis)?.saying(text))
    });
    Ok(job.with_history())
}

pub fn denial(options: &Options) -> PyResult<Denial> {
    Ok(match options.flag("swap_off")? {
        true => Denial::SwapOff,
        false => Denial::CheaperMan,
    })
}

pub fn mobility(options: &Options) -> PyResult<Job> {
    let denial = denial(options)?;
    let job = Job::new(move |record, _| {
        Reply::of(&keymove::mobility::mobility(&record.position, denial))
    });
    Ok(job.immediate_if(|_| true))
}

pub fn perft(options: &Options) -> PyResult<Job> {
    let depth = options.number("depth", 0..=MAX_PERFT_DEPTH)?;
    let depth = depth.ok_or_else(|| missing("depth"))?;
    Ok(Job::new(move |record, desk| {
        let count = keymove::perft_until(&record.position, depth, desk.threads, &desk.stop)?;
        Reply::of(&count.context("stopped")?)
    }))
}

pub fn probe(options: &Options) -> PyResult<Job> {
    let sources = options.table_sources()?;
    // Tables are built one at a time, so each may have all the threads.
    let threads = options.threads()?;
    Ok(Job::new(move |record, desk| {
        let sources = Sources {
            tables: sources.tables.as_deref(),
            syzygy: sources.syzygy.as_deref(),
        };
        let effort = Effort {
            stop: Some(&desk.stop),
            ..Effort::threads(threads)
        };
        let probe = table::probe(&record.position, sources, &effort)?;
        Ok(Reply::of(&probe)?.saying(probe.headline()))
    }))
}
