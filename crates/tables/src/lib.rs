//! Exact endgame tables for three to five men, built on demand.
//!
//! [`Tables`] is the way in. A search asks it for an [`Ending`] and probes that without locks; other callers ask it
//! for the [`Value`] or [`Wdl`] of a position, or the [`Stats`] of a [`Material`]. Whatever is missing is built first.

mod buffer;
mod cost;
mod effort;
mod ending;
mod error;
mod file;
mod generate;
mod layout;
mod material;
mod position;
mod probe;
mod scale;
mod stats;
mod store;
mod syzygy;
mod table;
mod value;
mod verify;
mod wdl;

pub use crate::{
    effort::{Effort, Progress},
    ending::Ending,
    error::Error,
    material::{MAX_MEN, Material},
    stats::{Stats, Zugzwang},
    store::{DEFAULT_MEMORY, TableFile, Tables},
    syzygy::Syzygy,
    table::Table,
    value::{Metric, Value},
    wdl::Wdl,
};
