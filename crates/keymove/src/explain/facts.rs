//! What an explanation says, before it is put in words.

use shakmaty::{Bitboard, Move, Role, Square};

pub use super::line::Keys;

/// All that is proved about a mate beyond its line.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The moves that mate as fast, the line's first; none if the side to move is mated.
    pub keys: Keys,
    /// The mate in one that the loser would have, if it were to move.
    pub danger: Option<Move>,
    /// What the key does.
    pub ideas: Vec<Idea>,
    /// What would happen if the defender passed, after the key if there is one.
    pub pressure: Pressure,
    /// The replies that stop the threat, or all replies if there is none: the longest first.
    pub defences: Vec<Defence>,
    /// The number of replies after which the threat works as it stands.
    pub futile: usize,
    /// The number of replies that also lose in time, but whose lines were not worked out.
    pub unexamined: usize,
    /// The men given up in the main line.
    pub sacrifices: Vec<Sacrifice>,
    /// The most tempting first move that does not mate as fast.
    pub attempt: Option<Try>,
}

/// What the defender faces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Pressure {
    /// It is in check.
    Check,
    /// After a pass, this line would be a forced mate.
    Threat(Vec<Move>),
    /// After a pass, there would be no mate in the moves that remain.
    Zugzwang,
    /// The budget ran out, or the mate after a pass is too long to be called a threat.
    #[default]
    Unknown,
}

/// Something that the key does. Squares of men are those after the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// Its own king was in check.
    Parries,
    /// Two men give check.
    DoubleCheck,
    /// The man on this square gives a discovered check.
    Uncovers(Square),
    /// It checks, and the only replies are king steps to these empty squares.
    Drives(Bitboard),
    /// It checks a king that has no square to go to.
    Traps,
    /// The moved man can be taken, at a loss by the count of material.
    Offers(Role),
    /// It takes a man that guarded the square of the next move.
    RemovesGuard(Role, Square),
    /// It opens the line from the man on the first square to the second.
    Clears(Square, Square),
    /// It cuts the enemy man on the first square off from the second.
    Cuts(Square, Square),
    /// It pins the enemy man on the first square, which bears on the second.
    Pins(Square, Square),
    /// The moved man now guards the square to which another goes next.
    Supports(Square),
    /// The moved man goes on to this square.
    HeadsFor(Square),
    /// The king could step to these squares, and no longer can.
    TakesFlights(Bitboard),
    /// The king can now step to these squares.
    GivesFlights(Bitboard),
    /// It is an underpromotion, and a queen would give stalemate.
    AvoidsStalemate,
}

/// A reply, and how it loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defence {
    /// The reply.
    pub mv: Move,
    /// The forced mate after it.
    pub line: Vec<Move>,
    /// What it is played for.
    pub aim: Option<Aim>,
    /// What it spoils.
    pub flaw: Option<Flaw>,
}

/// What a defending move does for its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It captures this man.
    Takes(Role),
    /// It gives check.
    Checks,
    /// It blocks a check.
    Blocks,
    /// The king steps to this square.
    Flees(Square),
    /// It now bears on the square of the threatened move.
    Guards(Square),
    /// It stands in the way to that square.
    Bars(Square),
    /// It vacates this square beside the king.
    MakesRoom(Square),
}

/// What a defending move does for the winner's next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The moved man is taken.
    IsTaken(Role),
    /// It no longer bears on that move's square.
    Unguards(Square),
    /// It opens the line of one of the winner's men to that move's square.
    Opens(Role, Square),
    /// It cuts its own man on the first square off from the second.
    Cuts(Square, Square),
    /// It bears on that move's square, but is pinned once the move is made.
    IsPinned(Role),
    /// It occupies this square, to which the king could otherwise escape from the mate.
    SelfBlock(Square),
    /// It leaves the line on which that move checks.
    Exposes,
    /// The king has captured on this square.
    Lures(Square),
}

/// A man that is taken in the main line, for less than it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sacrifice {
    /// The index in the line of the winner's move before the capture.
    pub ply: usize,
    /// The man.
    pub role: Role,
    /// What the capture spoils.
    pub flaw: Option<Flaw>,
}

/// A first move that is proved not to mate as fast as the key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    /// The move.
    pub mv: Move,
    /// The mate in one that it threatens.
    pub threat: Option<Move>,
    /// What goes wrong.
    pub failure: Failure,
}

/// Why a try fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The defender has no move.
    Stalemate,
    /// The defender has this forced mate.
    Backfires(Vec<Move>),
    /// The try forces mate, but against this reply it takes so many moves in all.
    Slower(Move, u16),
    /// After this reply there is no mate in time.
    Refuted(Move, Option<Aim>),
}

impl Try {
    /// The defender's answer; none after stalemate.
    pub fn refutation(&self) -> Option<Move> {
        match self.failure {
            Failure::Stalemate => None,
            Failure::Backfires(ref line) => line.first().copied(),
            Failure::Slower(reply, _) | Failure::Refuted(reply, _) => Some(reply),
        }
    }
}
