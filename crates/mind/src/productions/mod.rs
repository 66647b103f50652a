//! The production player that Simon proposed: pattern-to-move rules in priority order, and no search.
//!
//! A rule's condition is a set of facts: men on squares, and relations of attack and
//! defence. Its action is a move. The first rule in the list whose condition holds fires. So as not
//! to try every rule, the conditions are indexed by a discrimination tree, like the chunks.

mod facts;
mod learn;
mod rules;
mod scene;
mod sight;
#[cfg(test)]
mod tests;
mod words;

pub use learn::MAX_RULES;
pub(crate) use rules::{Draft, Merit, Question};
pub use rules::{Proposal, Rules, Surprise};
pub use words::Production;
