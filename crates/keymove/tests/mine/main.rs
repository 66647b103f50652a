//! Mining single games.

mod brute_force;
mod choices;
