//! MAPP, Simon and Gilmartin's model of recalling a position seen for five seconds.
//!
//! Long-term memory is an EPAM discrimination net, [`Chunks`]. A [glance](Chunks::glance) fixates
//! the salient men, recognises a chunk around each, and keeps only the chunks' addresses.
//! [Reconstruction](Chunks::reconstruct) has those addresses and never the board.

mod chunks;
mod learn;
mod scan;
mod score;

pub use chunks::{Address, Chunks, MAX_CHUNK_MEN};
pub(crate) use learn::MAX_TESTS;
pub use learn::{MAX_CHUNKS, Schooling};
pub use scan::{Familiarity, Held, Span};
pub use score::{Marks, scramble};
