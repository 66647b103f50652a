//! A position with the time left to mate in it, and what can be known of it.

use keymove_board::{Board, Move};
use shakmaty::{Color, Role};

use crate::Rules;

/// The half-moves without a capture or pawn move that draw a game.
pub const FIFTY_MOVES: u16 = 100;

/// The question "is there mate within `plies` half-moves?". The attacker is to move if that is odd.
/// The bound makes the search graph acyclic, so repetitions need no part in any verdict.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub board: Board,
    pub plies: u16,
    pub rules: Rules,
}

impl Node {
    #[inline(always)]
    pub fn is_attack(&self) -> bool {
        self.plies % 2 == 1
    }

    #[inline(always)]
    pub fn attacker(&self) -> Color {
        self.board.turn() ^ !self.is_attack()
    }

    #[inline(always)]
    pub fn child(&self, mv: Move) -> Node {
        Node {
            board: self.board.play(mv),
            plies: self.plies - 1,
            rules: self.rules,
        }
    }

    /// The same position with another bound, for the same attacker.
    #[inline(always)]
    pub fn within(&self, plies: u16) -> Node {
        debug_assert_eq!(plies % 2, self.plies % 2);
        Node { plies, ..*self }
    }

    /// Names the position and the attacker, but not the bound or the clock.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.address().key
    }

    #[inline(always)]
    pub fn address(&self) -> Address {
        Address::new(
            (self.board.key(), self.board.clock()),
            self.plies,
            self.rules,
        )
    }

    #[inline(always)]
    pub fn child_address(&self, mv: Move) -> Address {
        Address::new(
            self.board.key_and_clock_after(mv),
            self.plies - 1,
            self.rules,
        )
    }

    /// The clock as far as the rules count it.
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        self.address().clock
    }

    /// Whether any line of this length ends before the fifty-move rule can.
    #[inline(always)]
    pub fn fits_clock(&self, plies: u16) -> bool {
        self.rules == Rules::Problem || self.clock() + plies <= FIFTY_MOVES
    }

    /// Whether the game is drawn by the clock, unless it is checkmate.
    #[inline(always)]
    pub fn is_out_of_time(&self) -> bool {
        self.clock() >= FIFTY_MOVES
    }

    /// Whether the attacker has a bare king, or one minor piece against a bare king.
    #[inline(always)]
    pub fn lacks_mating_material(&self) -> bool {
        let board = &self.board;
        let minors = board.role(Role::Knight) | board.role(Role::Bishop);
        !board.side(self.attacker()).more_than_one()
            || board.occupied().count() == 3 && minors.any()
    }
}

/// All that the table needs to know of a node.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub key: u64,
    pub plies: u16,
    pub clock: u16,
}

impl Address {
    #[inline(always)]
    fn new((board_key, clock): (u64, u8), plies: u16, rules: Rules) -> Address {
        const ATTACKER_TO_MOVE: u64 = 0x9d39_247e_3377_6d41;
        Address {
            key: board_key ^ (u64::from(plies % 2) * ATTACKER_TO_MOVE),
            plies,
            clock: u16::from(clock).min(FIFTY_MOVES * u16::from(rules == Rules::Game)),
        }
    }
}

/// What a search found out about a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// There is mate in at most `plies`.
    Proved { plies: u16 },
    /// There is no mate within the node's bound, or none of any length.
    Refuted { forever: bool },
    /// Undecided, with the proof number: the work that a proof is expected to need.
    Open(f32),
}

impl Outcome {
    pub const NEVER: Outcome = Outcome::Refuted { forever: true };
    pub const NOT_IN_TIME: Outcome = Outcome::Refuted { forever: false };

    #[inline(always)]
    pub fn is_open(self) -> bool {
        matches!(self, Outcome::Open(_))
    }
}

/// An outcome with the move behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub outcome: Outcome,
    /// The [`Move::code`] of the attacker's winning move or the defender's best; 0 if there is none.
    pub code: u16,
    /// Roughly the nodes that it cost.
    pub work: f32,
}

impl Finding {
    #[inline(always)]
    pub fn new(outcome: Outcome, mv: Option<Move>, work: f32) -> Finding {
        Finding {
            outcome,
            code: mv.map_or(0, Move::code),
            work,
        }
    }

    /// A finding that needed no search.
    #[inline(always)]
    pub fn direct(outcome: Outcome, mv: Option<Move>) -> Finding {
        Finding::new(outcome, mv, 1.0)
    }
}
