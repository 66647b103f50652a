//! Analysis that remembers: a graph of positions in one SQLite file.
//!
//! Each position holds the moves that have been stored, and a short search of all the others.
//! Values back up through transpositions and cycles, and the most critical move is stored next.
//!
//! ```
//! use keymove_study::{Effort, Place, Score, Study};
//!
//! let folder = tempfile::tempdir()?;
//! let mut study = Study::open_or_create(folder.path().join("morphy.study"))?;
//! let place = Place::new(keymove_formats::parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w")?);
//! study.grow(&place, &Effort { nodes: Some(100_000), ..Effort::default() }, &|_| {})?;
//! let view = study.view(&place.position())?;
//! assert_eq!((view.best.score, view.best.is_exact), (Score::Mate(2), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod backup;
mod edit;
mod effort;
mod error;
mod export;
mod external;
mod file;
mod graph;
mod grow;
mod import;
mod merge;
mod node;
mod notes;
mod select;
mod study;
mod task;
mod value;
mod view;

pub use effort::{Effort, Growth};
pub use error::Error;
pub use external::ExternalEngine;
pub use keymove_engine::Score;
pub use merge::Merged;
pub use study::{Place, Study};
pub use value::MAX_PIN;
pub use view::{Assessment, View};
