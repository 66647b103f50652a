//! Simon's models, as they were published and with the net that ships.

use keymove::{
    Solver,
    formats::parse_position,
    mind::{
        self, Gaze, Model, Parameters,
        memory::{self, Net, Trial},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    task::{Outcome, Task},
};

pub fn search(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        fen: String,
        model: Option<String>,
    }
    let Params { fen, model } = task.params()?;
    let model = model.map_or(Ok(Model::Mater2), |name| name.parse());
    let model = model.map_err(Failure::bad)?;
    let mut solver = Solver::new(task.megabytes())?;
    let search = mind::search(&parse_position(&fen)?, &Parameters::of(model), &mut solver);
    task.answer(&search, json!({ "headline": search.headline() }))
}

pub fn look(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        fen: String,
        #[serde(default)]
        seed: u64,
    }
    let Params { fen, seed } = task.params()?;
    let look = mind::look(
        &parse_position(&fen)?,
        &Gaze {
            seed,
            ..Gaze::default()
        },
    )?;
    task.answer(&look, json!({ "headline": look.headline() }))
}

pub fn recall(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        fen: String,
        #[serde(default)]
        random: bool,
        #[serde(default)]
        seed: u64,
    }
    let Params { fen, random, seed } = task.params()?;
    let trial = Trial {
        random: random.then_some(seed),
        ..Trial::default()
    };
    let recall = memory::recall(&parse_position(&fen)?, Net::shipped(), &trial);
    task.answer(&recall, json!({ "headline": recall.marked.headline() }))
}

/// Marks a person's reconstruction as MAPP's is marked.
pub fn mark(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        shown: String,
        recalled: String,
    }
    let Params { shown, recalled } = task.params()?;
    task.answer(
        &memory::mark(&shown.parse()?, &recalled.parse()?),
        Value::Null,
    )
}

pub fn propose(task: &Task) -> Outcome {
    let position = super::lone_position(task)?;
    let proposals = memory::propose(&position, Net::shipped(), memory::DEFAULT_TOP)?;
    task.answer(&proposals, Value::Null)
}
