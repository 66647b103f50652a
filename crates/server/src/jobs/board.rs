//! Getting positions on to the board.

use keymove::{
    formats::{Reader, parse_position, parse_standard_fen},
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
            // The page shows the first at once, and this saves it a request.
            Ok(exhibit) if index == 0 => {
                let frames = play::replay(parse_position(&exhibit.fen)?, &exhibit.moves);
                task.answer(&exhibit, json!(frames.ok()))?
            }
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
        /// Drops the castling rights of men that have been dragged from home.
        #[serde(default)]
        standard: bool,
    }
    let Params {
        fen,
        moves,
        standard,
    } = task.params()?;
    let parse = if standard {
        parse_standard_fen
    } else {
        parse_position
    };
    let frames = play::replay(parse(&fen)?, &moves)?;
    task.answer(&frames, Value::Null)
}
