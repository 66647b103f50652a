//! Herbert Simon's models of how people search, see and remember chess.
//!
//! The models are theories of people, not solvers: what one fails to find may still be there.

pub mod perceiver;
pub mod relations;
pub mod search;
