//! Endgame tables: probing a position, counting a material, and laying the counts out as a report.
//!
//! ```
//! use keymove::{formats::parse_position, table};
//!
//! let tables = table::Tables::new(None, table::DEFAULT_MEMORY);
//! let sources = table::Sources { tables: Some(&tables), syzygy: None };
//! let position = parse_position("7K/8/8/8/8/8/2k5/1R6 w")?;
//! let probe = table::probe(&position, sources, &table::Effort::threads(1))?;
//! assert_eq!(probe.headline(), "White mates in 16.");
//! assert_eq!(serde_json::to_value(&probe)?["dtm"], 31);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod files;
mod probe;
mod report;
mod statistics;

use std::{env, path::PathBuf};

pub use files::{file_object, longest_mate};
pub use keymove_tables::*;
pub use probe::{Probe, RatedMove, Rating, Sources, probe};
pub use report::{Report, ReportFormat};
pub use statistics::{LongestMate, MutualZugzwang, SideCounts, Statistics, statistics};

/// Where tables are kept unless a folder is given: `KEYMOVE_TABLES`, or else under the platform's data folder.
pub fn default_folder() -> Option<PathBuf> {
    let chosen = env::var_os("KEYMOVE_TABLES").filter(|folder| !folder.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(dirs::data_local_dir()?.join("keymove").join("tables")))
}

/// The winner's moves in a mate of this many plies, whichever side is to move.
pub fn moves_to_mate(plies: u32) -> u32 {
    plies.div_ceil(2)
}

fn side_name(color: shakmaty::Color) -> &'static str {
    color.fold_wb("White", "Black")
}
