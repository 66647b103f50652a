//! Endgame tables.

use keymove::{
    shakmaty::Position,
    table::{self, Effort, Error, Material, Progress, Sources, Value, moves_to_mate},
};
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::Failure,
    task::{Outcome, Task},
};

const TURNED_OFF: &str = "this needs tables, and --no-tables turns them off";

/// Runs a request for tables, and reports each that has to be built.
fn with_effort<T>(task: &Task, work: impl FnOnce(&Effort) -> Result<T, Error>) -> Result<T, Error> {
    let tell = |news: Progress| {
        let building = news.material.to_string();
        task.progress(
            &(),
            json!({ "building": building, "done": news.done / news.total }),
        );
    };
    work(&Effort {
        stop: Some(task.stop()),
        progress: Some(&tell),
        ..Effort::threads(task.app().config.threads)
    })
}

pub fn probe(task: &Task) -> Outcome {
    let position = super::lone_position(task)?;
    let stores = &task.app().config.tables;
    let (tables, syzygy) = (stores.tables.as_deref(), stores.syzygy.as_deref());
    if tables.is_none() && syzygy.is_none() {
        return Err(Failure::bad(TURNED_OFF));
    }
    let probe = with_effort(task, |effort| {
        table::probe(&position, Sources { tables, syzygy }, effort)
    })?;
    let words: Vec<_> = probe.moves.iter().map(|it| it.rating.words()).collect();
    let display = json!({
        "headline": probe.headline(),
        "words": words,
        "mate": probe.rating.mate.and_then(Value::plies).map(moves_to_mate),
        "material": Material::of(position.board()).map(|it| it.to_string()),
    });
    task.answer(&probe, display)
}

pub fn stats(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        material: String,
    }
    let material: Material = task.params::<Params>()?.material.parse()?;
    let tables = task.app().config.tables.tables.as_deref();
    let tables = tables.ok_or_else(|| Failure::bad(TURNED_OFF))?;
    let statistics = with_effort(task, |effort| table::statistics(tables, material, effort))?;
    task.answer(&statistics, serde_json::Value::Null)
}
