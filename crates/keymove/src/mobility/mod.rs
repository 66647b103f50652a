//! The mobility of a position by nine measures, and how each relates to the results of games.
//!
//! ```
//! use keymove::{formats::parse_position, mobility::{Denial, Measure, mobility}};
//!
//! let pinned = mobility(&parse_position("4r2k/8/8/8/8/8/4N3/4K3 w")?, Denial::default());
//! assert_eq!(pinned.white[Measure::Legal], 4);
//! assert_eq!(serde_json::to_value(&pinned)?["white"]["pseudo_legal"], 10);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod plot;
mod sample;
mod statistics;
mod survey;

use keymove_board::Board;
use keymove_engine::mobility::measure;
pub use keymove_engine::mobility::{Denial, Measure, Measures};
use serde::{Serialize, Serializer, ser::SerializeMap};
use shakmaty::{Chess, Color, Role};

pub use sample::Phase;
pub use statistics::{Estimate, LEAST_GAMES, Relation};
pub use survey::{PhaseSurvey, Survey, survey};

/// The result of [`mobility`].
#[derive(Clone, Debug, Serialize)]
pub struct Mobility {
    /// The position.
    pub fen: String,
    /// Whether undenied mobility is by swap-off analysis.
    pub swap_off: bool,
    /// White's measures.
    #[serde(serialize_with = "by_name")]
    pub white: Measures,
    /// Black's measures.
    #[serde(serialize_with = "by_name")]
    pub black: Measures,
}

/// Measures each side as if it had the move.
pub fn mobility(position: &Chess, denial: Denial) -> Mobility {
    let board = Board::from(position);
    Mobility {
        fen: keymove_formats::fen(position),
        swap_off: denial == Denial::SwapOff,
        white: measure(&board, Color::White, denial),
        black: measure(&board, Color::Black, denial),
    }
}

fn by_name<S: Serializer>(measures: &Measures, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    for measure in Measure::ALL {
        map.serialize_entry(measure.name(), &measures[measure])?;
    }
    let moves = Role::ALL.map(|role| (role.upper_char(), measures.moves[role]));
    map.serialize_entry("moves", &std::collections::BTreeMap::from(moves))?;
    map.end()
}

/// A measure's name for people, such as `Total squares`.
pub fn label(measure: Measure) -> &'static str {
    match measure {
        Measure::Legal => "Legal",
        Measure::PseudoLegal => "Pseudo-legal",
        Measure::DistinctSquares => "Distinct squares",
        Measure::TotalSquares => "Total squares",
        Measure::ByPiece => "By piece",
        Measure::Weighted => "Weighted",
        Measure::Undenied => "Undenied",
        Measure::Connectivity => "Connectivity",
        Measure::PawnBased => "Pawn-based",
    }
}
