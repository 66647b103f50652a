//! What the prover has established.

use std::time::Duration;

use shakmaty::{Color, Move};

use crate::Strategy;

/// A proved mate.
#[derive(Clone, Debug)]
pub struct Mate {
    /// The side that mates.
    pub winner: Color,
    /// Its moves; 0 if the position is checkmate.
    pub moves: u16,
    /// True if no shorter mate exists, by proof.
    pub shortest: bool,
    /// A line against the longest defence, of exactly that length, ending in checkmate.
    pub line: Vec<Move>,
    /// When the mate was found.
    pub found_after: Duration,
    /// If asked for: the moves from the position, the main line first at every branch. That is the
    /// key alone, or the defences if the side to move is mated. It may be just the line.
    pub variations: Vec<Variation>,
    /// If asked for: the winner's move in every position that the defender can reach.
    pub strategy: Option<Strategy>,
}

/// A move and what follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The move.
    pub mv: Move,
    /// The winner's one answer, or defences from the longest to the shortest.
    pub replies: Vec<Variation>,
}

/// How far a side is proved to have no mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoMate {
    /// None in this many moves or fewer; 0 says nothing.
    Within(u16),
    /// None of any length.
    Ever,
}

/// Everything established about a position, at the end of a search or so far.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The shortest mate found.
    pub mate: Option<Mate>,
    /// True if the goal is disproved: there is no such mate within the length asked, or, for
    /// [`Goal::Best`](crate::Goal::Best), none at all for either side. With neither this nor a
    /// mate, the answer is unknown.
    pub refuted: bool,
    /// How far the side to move is proved to have no mate.
    pub no_mate_by_mover: NoMate,
    /// How far the side to move is proved not to be mated.
    pub no_mate_by_opponent: NoMate,
    /// Positions expanded.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
}
