//! The server's one study.

use std::{sync::mpsc, thread, time::Duration};

use keymove::{
    formats::parse_position,
    play::Step,
    shakmaty::Chess,
    study::{self, Effort, Error, Report, Study},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    task::{Outcome, Seconds, Task},
};

const REPORT_INTERVAL: Duration = Duration::from_millis(250);
/// The part of the tree that the page draws.
const TREE_WIDTH: usize = 6;
const TREE_PLIES: usize = 4;
/// Bounds the PGN, which is built in memory.
const MAX_EXPORTED_POSITIONS: u64 = 200_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    fen: String,
    #[serde(default)]
    moves: Vec<String>,
    time: Option<Seconds>,
    nodes: Option<u64>,
}

pub fn grow(task: &Task) -> Outcome {
    let params: Params = task.params()?;
    let place = study::place_after(parse_position(&params.fen)?, &params.moves.join(" "))?;
    let (position, limits) = (place.position(), task.limits(params.time, params.nodes));
    let effort = Effort {
        nodes: limits.nodes,
        time: limits.time,
        threads: limits.threads,
        megabytes: task.megabytes(),
        tables: task.app().config.tables.clone(),
        stop: limits.stop,
        ..Effort::default()
    };
    let mut grower = Study::open_or_create(&task.app().study)?;
    let mut watcher = Study::open(&task.app().study)?;
    let (growing, has_ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let position = &position;
        scope.spawn(move || {
            loop {
                // The position is unknown until the grower has stored it.
                if let Ok((report, display)) = look(&mut watcher, position) {
                    task.progress(&report, display);
                }
                if has_ended.recv_timeout(REPORT_INTERVAL) != Err(mpsc::RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        let _until_done = growing;
        grower.grow(&place, &effort, &|_| {})
    })?;
    let (report, display) = look(&mut grower, &position)?;
    task.answer(&report, display)
}

fn look(study: &mut Study, position: &Chess) -> Result<(Report, Value), Error> {
    let view = study.view(position)?;
    let display = json!({
        "line": Step::line(position, view.best.line.iter().copied()),
        "tree": study::crown(study, &view, TREE_WIDTH, TREE_PLIES)?,
    });
    Ok((Report::from(&view), display))
}

pub fn export(task: &Task) -> Outcome {
    let position = super::lone_position(task)?;
    let mut study = Study::open_or_create(&task.app().study)?;
    if study.positions()? > MAX_EXPORTED_POSITIONS {
        return Err(Failure::bad(format!(
            "the study has more than {MAX_EXPORTED_POSITIONS} positions; use `keymove study export`"
        )));
    }
    let games = study.export(Some(&position), None)?;
    let pgn: String = games.iter().map(ToString::to_string).collect();
    task.answer(&json!({ "pgn": pgn }), Value::Null)
}
