//! Herbert Simon's models of how people search, see and remember chess, and experiments on them.

pub mod experiment;
mod look;
pub mod memory;
mod page;
mod search;

pub use keymove_mind as models;
pub use keymove_mind::{
    perceiver::{Fixation, Gaze, GazeError, MAX_FIXATIONS},
    relations::Relation,
    search::{Defence, Model, Order, Parameters},
};
pub use look::{Bearing, Look, look};
pub use search::{Search, Settings, SettingsError, search};
