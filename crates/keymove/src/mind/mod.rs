//! Herbert Simon's models of how people search, see and remember chess, and experiments on them.

pub use keymove_mind as models;
