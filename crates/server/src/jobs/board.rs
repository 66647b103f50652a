//! Getting positions on to the board.

use keymove::{
    formats::{Reader, parse_position},
    play::{self, Exhibit},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    limits,
    task::{Outcome, Task},
};

pub fn read(task: &Task) -> Outcome {
    let records = Reader::new(task.upload()).map_err(|error| error.cause)?;
    for (index, record) in records.enumerate() {
        if index == limits::RECORDS {
            let message = format!("only the first {index} records are read");
            return Err(Failure::bad(message));
        }
        let exhibit = record
            .map_err(|error| (error.line, error.cause.to_string()))
            .and_then(|record| {
                Exhibit::try_from(&record).map_err(|cause| (record.line, cause.to_string()))
            });
        match exhibit {
            Ok(exhibit) => task.answer(&exhibit, Value::Null)?,
            Err((line, cause)) => {
                task.answer(&json!({ "error": cause, "line": line }), Value::Null)?
            }
        }
    }
    Ok(())
}

pub fn line(task: &Task) -> Outcome {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Params {
        fen: String,
        #[serde(default)]
        moves: Vec<String>,
    }
    let Params { fen, moves } = task.params()?;
    let frames = play::replay(parse_position(&fen)?, &moves)?;
    task.answer(&frames, Value::Null)
}
