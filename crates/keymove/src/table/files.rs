//! What is said of the files in the folder of tables.

use keymove_tables::{Error, Metric, TableFile};
use serde_json::Value;
use shakmaty::Color;

use super::moves_to_mate;

/// What every front says of a table's file as JSON, added to `fields`.
pub fn file_object(file: &TableFile, mut fields: Value) -> Value {
    fields["material"] = file.material.to_string().into();
    fields["metric"] = if file.metric == Metric::Mate {
        "dtm"
    } else {
        "dtz"
    }
    .into();
    fields["men"] = file.material.men().into();
    fields["bytes"] = file.bytes.into();
    fields["path"] = file.path.to_string_lossy().into();
    fields
}

/// The moves of the longest mate in a file; none if it has no mate, or is a fifty-move table.
pub fn longest_mate(file: &TableFile) -> Result<Option<u32>, Error> {
    let table = file.open()?;
    let plies = table
        .longest_win(Color::White)
        .max(table.longest_win(Color::Black));
    Ok(plies
        .filter(|_| file.metric == Metric::Mate)
        .map(moves_to_mate))
}
