//! The moves of a node, likeliest first, each kind generated only when it is reached.

use keymove_board::geometry::pawn_captures;
use keymove_board::{Board, Move, MoveList};
use shakmaty::{Role, Square};

use super::history::{Arrival, History};
use super::parameters::*;

/// Puts a capture that loses material below every quiet move.
const LOSING: i32 = -(1 << 20);
const KILLER: i32 = 1 << 18;
/// A rank holds a score above these bits and the move's index in them.
const INDEX_BITS: u32 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListForcing,
    Forcing,
    Rest,
}

/// The legal move with this code, if there is one.
#[inline(always)]
pub fn decode(board: &Board, code: u16) -> Option<Move> {
    if code == 0 {
        return None;
    }
    let square = |bits: u16| Square::new(u32::from(bits & 63));
    let plain = Move::plain(
        board.role_at(square(code))?,
        square(code),
        square(code >> 6),
    );
    if plain.code() == code && board.allows_plain(plain) {
        Some(plain)
    } else {
        find_special(board, code)
    }
}

#[cold]
fn find_special(board: &Board, code: u16) -> Option<Move> {
    board.moves().iter().copied().find(|mv| mv.code() == code)
}

/// Room for one node's moves, kept apart from the stack so that it is never cleared.
pub struct Picker {
    stage: Stage,
    remembered: Option<Move>,
    killer: Option<Move>,
    recent: [Arrival; 2],
    /// Whether quiet moves are still wanted.
    pub wants_quiet: bool,
    moves: MoveList,
    /// One for each move that is yet to be given.
    ranks: Vec<i32>,
}

impl Default for Picker {
    fn default() -> Picker {
        Picker {
            stage: Stage::Rest,
            remembered: None,
            killer: None,
            recent: [0; 2],
            wants_quiet: true,
            moves: MoveList::new(),
            ranks: Vec::new(),
        }
    }
}

impl Picker {
    #[inline(always)]
    pub fn start(&mut self, remembered: Option<Move>, killer: Option<Move>, recent: [Arrival; 2]) {
        (self.stage, self.wants_quiet) = (Stage::Remembered, true);
        (self.remembered, self.killer, self.recent) = (remembered, killer, recent);
    }

    /// Whether the captures that keep their material have all been given.
    #[inline(always)]
    pub fn is_past_good_captures(&self) -> bool {
        self.stage == Stage::Rest
    }

    #[inline(always)]
    pub fn next(&mut self, board: &Board, history: &History) -> Option<Move> {
        if self.stage == Stage::Remembered {
            self.stage = Stage::ListForcing;
            if self.remembered.is_some() {
                return self.remembered;
            }
        }
        if self.stage == Stage::ListForcing {
            self.stage = Stage::Forcing;
            self.list_forcing(board, history);
        }
        while self.stage == Stage::Forcing {
            let Some(rank) = self.take_best((LOSING / 2) << INDEX_BITS) else {
                self.stage = Stage::Rest;
                if self.wants_quiet {
                    self.list_quiet(board, history);
                }
                break;
            };
            if board.swaps_off_at_least(self.ranked(rank), 0) {
                return Some(self.ranked(rank));
            }
            self.ranks.push(rank + (LOSING << INDEX_BITS));
        }
        if !self.wants_quiet {
            self.ranks.retain(|&rank| rank < (LOSING / 2) << INDEX_BITS);
        }
        self.take_best(i32::MIN).map(|rank| self.ranked(rank))
    }

    #[inline(always)]
    fn ranked(&self, rank: i32) -> Move {
        self.moves[rank as usize % (1 << INDEX_BITS)]
    }

    #[inline(always)]
    fn take_best(&mut self, floor: i32) -> Option<i32> {
        let best = self.ranks.iter().fold(floor, |best, &rank| best.max(rank));
        let place = self.ranks.iter().position(|&rank| rank == best)?;
        Some(self.ranks.swap_remove(place))
    }

    #[inline(always)]
    fn list_forcing(&mut self, board: &Board, history: &History) {
        self.moves = MoveList::new();
        self.ranks.clear();
        board.add_forcing(&mut self.moves);
        for (index, &mv) in self.moves.iter().enumerate() {
            if Some(mv) != self.remembered {
                let score = GAIN_WEIGHT * board.gain(mv) + history.of_forcing(board, mv) / 4
                    - mv.role as i32;
                self.ranks.push(score << INDEX_BITS | index as i32);
            }
        }
    }

    #[inline(always)]
    fn list_quiet(&mut self, board: &Board, history: &History) {
        let (us, checks) = (board.turn(), board.check_squares());
        let (west, east) = pawn_captures(!us, board.men(!us, Role::Pawn));
        let is_hit = |square| i32::from((west | east).contains(square));
        let mut all = MoveList::new();
        board.add_moves(&mut all);
        for &mv in all.iter() {
            if board.is_forcing(mv) || Some(mv) == self.remembered {
                continue;
            }
            let score = history.of_quiet(us, mv, self.recent)
                + KILLER * i32::from(Some(mv) == self.killer)
                + CHECK_BONUS * i32::from(checks.direct(mv.role).contains(mv.to))
                + ESCAPE_BONUS
                    * i32::from(mv.role != Role::Pawn)
                    * (is_hit(mv.from) - is_hit(mv.to));
            self.ranks
                .push(score << INDEX_BITS | self.moves.len() as i32);
            self.moves.push(mv);
        }
    }
}
