//! Jobs on a study's file.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Context, Result};
use keymove::{
    analyse::Score,
    formats::pgn::Games,
    study::{self, Effort, ExternalEngine, MAX_PIN, Place, Report, Study},
};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    background::{Stop, Task},
    errors, games,
    input::Given,
    options::{Options, missing},
    reply::Reply,
};

const ENGINE_PATIENCE: Duration = Duration::from_secs(30);

type Work = Box<dyn FnOnce(&Path, &Stop) -> Result<Vec<Reply>> + Send>;

pub fn task(job: &str, options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let work = match job {
        "study.grow" => grow(options)?,
        "study.show" => show_after(options, |_, _| Ok(()))?,
        "study.pin" => {
            let score = options.number("cp", -MAX_PIN..=MAX_PIN)?;
            let score = score.ok_or_else(|| missing("cp"))?;
            show_after(options, move |study, place| study.pin(place, score))?
        }
        "study.unpin" => show_after(options, |study, place| study.unpin(&place.position()))?,
        "study.import" => import(options)?,
        "study.export" => export(options)?,
        "study.merge" => merge(options)?,
        _ => return Err(errors::unknown_job(job)),
    };
    let file: PathBuf = options.required("file")?;
    Ok(Box::new(move |stop| {
        work(&file, stop).with_context(|| file.display().to_string())
    }))
}

/// A position in a study: its root unless a start is given, and then some moves.
struct Target {
    start: Option<Given>,
    moves: String,
}

impl Target {
    fn new(options: &Options) -> PyResult<Target> {
        let start = options.object("start")?;
        Ok(Target {
            start: start.map(|start| Given::new(&start, false)).transpose()?,
            moves: options.get("moves")?.unwrap_or_default(),
        })
    }

    /// Nothing is created unless the position and the moves are good.
    fn open(self, file: &Path, may_create: bool) -> Result<(Study, Place)> {
        let Some(start) = self.start else {
            let study = Study::open(file)?;
            let place = study::place_after(study.root()?, &self.moves)?;
            return Ok((study, place));
        };
        let place = study::place_after(start.parse()?.position, &self.moves)?;
        match may_create {
            true => Ok((Study::open_or_create(file)?, place)),
            false => Ok((Study::open(file)?, place)),
        }
    }
}

fn show(study: &mut Study, place: &Place) -> Result<Vec<Reply>> {
    let view = study.view(&place.position())?;
    let score = Score::from(view.best.score).to_string();
    Ok(vec![Reply::of(&Report::from(&view))?.saying(score)])
}

fn show_after(
    options: &Options,
    change: impl FnOnce(&mut Study, &Place) -> Result<(), study::Error> + Send + 'static,
) -> PyResult<Work> {
    let target = Target::new(options)?;
    Ok(Box::new(move |file, _| {
        let (mut study, place) = target.open(file, false)?;
        change(&mut study, &place)?;
        show(&mut study, &place)
    }))
}

fn grow(options: &Options) -> PyResult<Work> {
    let (target, limits) = (Target::new(options)?, options.limits(false)?);
    let mut effort = Effort {
        nodes: limits.nodes,
        time: limits.time,
        leaf_nodes: options.number("leaf_nodes", 1..=u32::MAX.into())?,
        threads: options.threads()?,
        megabytes: options.megabytes()?,
        tables: options.table_sources()?,
        engine: engine(options)?,
        stop: None,
    };
    Ok(Box::new(move |file, stop| {
        effort.stop = Some(Arc::clone(stop));
        let (mut study, place) = target.open(file, true)?;
        study.grow(&place, &effort, &|_| {})?;
        show(&mut study, &place)
    }))
}

fn engine(options: &Options) -> PyResult<Option<ExternalEngine>> {
    let arguments = options.get("engine_args")?;
    let settings = options.get("engine_options")?;
    let patience = options.seconds("engine_timeout")?;
    match options.get("engine")? {
        None if arguments.is_none() && settings.is_none() && patience.is_none() => Ok(None),
        None => Err(missing("engine")),
        Some(program) => Ok(Some(ExternalEngine {
            program,
            arguments: arguments.unwrap_or_default(),
            options: settings.unwrap_or_default(),
            patience: patience.unwrap_or(ENGINE_PATIENCE),
        })),
    }
}

fn import(options: &Options) -> PyResult<Work> {
    let (inputs, session) = (games::files(options)?, options.session);
    Ok(Box::new(move |file, stop| {
        // A study is made only once there is something to put in it.
        let mut inputs = inputs.iter().map(Games::open).peekable();
        inputs.next_if(Result::is_err).transpose()?;
        let mut study = Study::open_or_create(file)?;
        let (before, mut imported) = (study.positions()?, 0);
        for games in inputs {
            let games = games?;
            let report = session.reporter(games.name());
            for raw in games.take_while(|_| !stop.load(Relaxed)) {
                match raw.and_then(|raw| raw.parse_annotated()) {
                    Ok(game) => study.import(&game).map(|()| imported += 1)?,
                    Err(fault) => report(Some(fault)),
                }
            }
        }
        let positions = study.positions()?;
        let counts =
            json!({"games": imported, "added": positions - before, "positions": positions});
        Ok(vec![Reply::of(&counts)?])
    }))
}

fn export(options: &Options) -> PyResult<Work> {
    let (target, depth) = (
        Target::new(options)?,
        options.number("depth", 0..=usize::MAX)?,
    );
    let is_root = target.start.is_none() && target.moves.is_empty();
    Ok(Box::new(move |file, _| {
        let (mut study, place) = target.open(file, false)?;
        let games = study.export((!is_root).then(|| place.position()).as_ref(), depth)?;
        let pgn = games.iter().map(ToString::to_string).collect();
        Ok(vec![Reply::of(&json!({}))?.saying(pgn)])
    }))
}

fn merge(options: &Options) -> PyResult<Work> {
    let other: PathBuf = options.required("other")?;
    Ok(Box::new(move |file, _| {
        let name = other.display().to_string();
        let mut other = Study::open(other).with_context(|| format!("merging {name}"))?;
        let mut study = Study::open_or_create(file)?;
        let merged = study.merge(&mut other)?;
        Ok(vec![Reply::of(&json!({
            "file": name,
            "added": merged.added,
            "pin_conflicts": merged.pin_conflicts,
            "positions": study.positions()?,
        }))?])
    }))
}
