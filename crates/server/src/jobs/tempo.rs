//! Pawn endings as sums of games.

use keymove::{Limits, tempo::Analyser};
use serde_json::Value;

use crate::task::{Outcome, Task};

pub fn tempo(task: &Task) -> Outcome {
    let position = super::lone_position(task)?;
    // Without a time, the check has the command line's default size.
    let limits = Limits {
        time: None,
        ..task.limits(None, None)
    };
    let mut analyser = Analyser::new(task.megabytes(), task.app().config.tables.clone());
    task.answer(&analyser.analyse(&position, Some(&limits))?, Value::Null)
}
