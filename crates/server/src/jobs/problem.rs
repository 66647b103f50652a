//! Tests of compositions.

use keymove::{
    Solver,
    formats::Record,
    play::Step,
    problem::{Attack, Problem, Scope, Stipulation},
    shakmaty::Move,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::task::{Outcome, Seconds, Task};

/// The duals that the page lists; the verdict counts them all.
const MAX_DUALS: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    fen: String,
    mate: Option<u16>,
    #[serde(default)]
    keys_only: bool,
    time: Option<Seconds>,
    nodes: Option<u64>,
}

pub fn problem(task: &Task) -> Outcome {
    let params: Params = task.params()?;
    let stipulation = Stipulation::of(&params.fen.parse::<Record>()?, params.mate)?;
    let scope = match params.keys_only {
        true => Scope::Keys,
        false => Scope::Everything,
    };
    let limits = task.limits(params.time, params.nodes);
    let problem = Solver::new(task.megabytes())?.problem(stipulation, scope, &limits);
    task.answer(&problem, display(&problem))
}

/// Each key, try, set defence and dual is a `line` and the `choices` of move at its end.
fn display(problem: &Problem) -> Value {
    let (diagram, report) = (&problem.stipulation.position, &problem.report);
    let row = |line: &[Option<Move>], choices: &[Move]| {
        let mut position = diagram.clone();
        let line: Vec<_> = line
            .iter()
            .map(|&step| Step::play(&mut position, step))
            .collect();
        let choices = choices
            .iter()
            .map(|&choice| Step::new(&position, Some(choice)));
        json!({ "line": line, "choices": choices.collect::<Vec<_>>() })
    };
    let moves = |attacks: &[Attack]| attacks.iter().map(|attack| attack.mv).collect::<Vec<_>>();
    let keys = report.keys.iter().map(|key| match &key.play {
        Some(play) if !play.threats.is_empty() => row(&[Some(key.mv), None], &moves(&play.threats)),
        _ => row(&[Some(key.mv)], &[]),
    });
    let tries = (report.tries.iter().flatten()).map(|it| row(&[Some(it.mv)], &[it.refutation]));
    let set_play =
        (report.set_play.iter().flatten()).map(|it| row(&[None, Some(it.mv)], &moves(&it.answers)));
    let duals = report.duals();
    let duals = duals
        .iter()
        .take(MAX_DUALS)
        .map(|it| row(&it.line, &it.moves));
    json!({
        "remarks": problem.remarks(),
        "keys": Value::from_iter(keys),
        "tries": Value::from_iter(tries),
        "set_play": Value::from_iter(set_play),
        "duals": Value::from_iter(duals),
    })
}
