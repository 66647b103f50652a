//! MAPP's recall of positions, the production player, and the nets that both learn from games.
//!
//! ```
//! use keymove::formats::parse_position;
//! use keymove::mind::memory::{Net, Trial, propose, recall};
//!
//! let position = parse_position("r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w")?;
//! let found = recall(&position, Net::shipped(), &Trial::default());
//! assert!(found.chunks.len() <= 6 && found.marked.correct > 15);
//! let first = &propose(&position, Net::shipped(), 1)?.moves[0];
//! println!("{}: {}", first.san, first.production);
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

pub mod experiment;
mod input;
mod learn;
mod propose;
mod recall;
mod store;

pub use input::{Collection, DEFAULT_PLY, Exam, MAX_GAMES};
pub use keymove_mind::corpus::Watch;
pub use keymove_mind::memory::{Familiarity, MAX_CHUNKS, Schooling, Span};
pub use keymove_mind::net::{Net, NetError};
pub use keymove_mind::productions::{MAX_RULES, Surprise};
pub use learn::{LearnError, Learned, Lessons, learn};
pub use propose::{DEFAULT_TOP, NoRules, Proposals, Proposed, propose, surprise};
pub use recall::{Marked, Recall, Trial, mark, recall};
pub use store::{NetFile, NetFileError, open_net};

use super::experiment::statistics::percent;

/// A share as JSON and tables give it.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
