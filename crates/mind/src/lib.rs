//! Herbert Simon's models of how people search, see and remember chess.
//!
//! The models are theories of people, not solvers: what one fails to find may still be there.

pub mod corpus;
mod man;
pub mod memory;
pub mod net;
pub mod perceiver;
pub mod productions;
pub mod relations;
pub mod search;

pub use man::Man;
