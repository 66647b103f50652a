//! Puzzles from uploaded games.

use std::time::{Duration, Instant};

use keymove::{
    formats::{fen, pgn::Games, uci},
    mine::{self, Criteria, Inputs, Mined, Puzzle},
    shakmaty::Position,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    limits,
    task::{Outcome, Task},
};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    max_mate: Option<u16>,
    player: Option<String>,
    #[serde(default)]
    missed: bool,
    #[serde(default)]
    distinct: bool,
}

pub fn mine(task: &Task) -> Outcome {
    let options: Options = task.options()?;
    let max_mate = options.max_mate.unwrap_or(Criteria::default().max_mate);
    if !(1..=keymove::MAX_MATE).contains(&max_mate) {
        return Err(Failure::bad(format!(
            "max_mate must be from 1 to {}",
            keymove::MAX_MATE
        )));
    }
    let criteria = Criteria {
        max_mate,
        player: options.player,
        missed: options.missed,
        distinct: options.distinct,
        ..Criteria::default()
    };
    let inputs = Inputs::of(Games::new(task.upload()).map_err(|error| error.cause)?);
    let (mut games, mut sent, mut reported) = (0, 0, Instant::now());
    let mut send = |result: Result<&Puzzle, &str>| {
        sent += 1;
        match result {
            _ if sent > limits::PUZZLES => Err(Failure::bad(format!(
                "only the first {} puzzles are given; `keymove mine` has no such limit",
                limits::PUZZLES
            ))),
            Ok(puzzle) => task.answer(puzzle, display(puzzle)),
            // Stopping breaks the upload off, which is no fault of the games.
            Err(_) if task.is_stopped() => Ok(()),
            Err(message) => task.answer(&json!({ "error": message }), Value::Null),
        }
    };
    let emit = |mined: Mined| {
        games += 1;
        match &mined.haul {
            Ok(haul) => haul.puzzles.iter().try_for_each(|it| send(Ok(it)))?,
            Err(message) => send(Err(message))?,
        }
        if reported.elapsed() >= REPORT_INTERVAL {
            reported = Instant::now();
            task.progress(&(), json!({ "games": games }));
        }
        Ok::<_, Failure>(())
    };
    mine::mine(
        inputs,
        &criteria,
        task.app().config.threads,
        task.stop(),
        emit,
    )?;
    task.conclude(json!({ "games": games }))
}

fn display(puzzle: &Puzzle) -> Value {
    let game = &puzzle.game;
    let lead_in = puzzle.lead_in.as_ref();
    json!({
        "lead_in": lead_in.map(|(before, step)| json!({ "fen": fen(before), "move": uci(before, *step) })),
        "title": game.title(),
        "solver": puzzle.position.turn().fold_wb(&game.white, &game.black),
        "task": puzzle.task(),
        "solution": puzzle.solution(),
        "hint": keymove::explain::hint(&puzzle.position, &puzzle.line),
        "fate": puzzle.fate(),
    })
}
