use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Position};

/// Whether the fifty-move rule counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// It counts from the position's clock; mate on the last move takes precedence.
    #[default]
    Game,
    /// It is ignored, as in composed problems.
    Problem,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What happens to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// It gives mate.
    Mate,
    /// It is mated.
    Mated,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a proof sets out to show.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Where play starts, with its half-move clock.
    pub position: Chess,
    /// Whether the fifty-move rule counts.
    pub rules: Rules,
    /// Whether the side to move mates or is mated.
    pub result: Ending,
    /// The most moves that the winner needs; 0 if the position is already checkmate.
    pub mate: u32,
}

impl Claim {
    /// The side that gives mate.
    pub fn winner(&self) -> Color {
        match self.result {
            Ending::Mate => self.position.turn(),
            Ending::Mated => !self.position.turn(),
        }
    }
}
