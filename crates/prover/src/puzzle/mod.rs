//! The mate puzzles of one game.

mod examiner;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use keymove_board::Board;
use shakmaty::{ByColor, Chess, Move};

use self::examiner::{Examiner, Undecided};
use crate::{Limits, Prover};

/// Mates of up to this many moves are decided whatever they cost.
pub const EXHAUSTIVE_MATE: u16 = 3;
/// Once a longer mate is found, making a puzzle of it may cost this many times the budget.
pub const PROOF_BUDGET_FACTOR: u64 = 500;

/// What to look for in a game.
#[derive(Clone, Debug)]
pub struct Hunt {
    /// The longest mate, in moves.
    pub max_mate: u16,
    /// The nodes that each position gets to find a mate longer than [`EXHAUSTIVE_MATE`].
    pub nodes: u64,
    /// The most time for that, and as much again to make a puzzle of it.
    pub time: Option<Duration>,
    /// The sides whose mates are wanted.
    pub solvers: ByColor<bool>,
    /// Set this from anywhere to abandon the game.
    pub stop: Option<Arc<AtomicBool>>,
}

/// A shortest mate under game rules, with one fastest move at each step but the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The half-moves of the game before the position.
    pub ply: usize,
    /// The solution, against a longest defence.
    pub line: Vec<Move>,
    /// Every move that mates at the last step, starting with the line's.
    pub mates: Vec<Move>,
    /// How many half-moves of the game, from here, kept the mate within its length.
    pub followed: usize,
    /// Whether the solver's move after those let it go.
    pub strayed: bool,
}

/// What a game yields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catch {
    /// In the order of the game.
    pub puzzles: Vec<Puzzle>,
    /// Long mates that were found, but cost too much to make puzzles of.
    pub unsettled: u64,
}

impl Prover {
    /// The puzzles of a game in which `None` is a null move, or none at all after a stop.
    ///
    /// Positions inside a puzzle's solution, as printed or as played, are not puzzles again.
    /// Without a time limit, the result depends only on the arguments and the table's size.
    pub fn puzzles(&mut self, start: &Chess, game: &[Option<Move>], hunt: &Hunt) -> Option<Catch> {
        let limits = Limits {
            stop: hunt.stop.clone(),
            ..Limits::default()
        };
        // What earlier games taught the search could change how far a budget goes.
        self.inquiry(&limits).scratches.fill_with(Default::default);
        let mut examiner = Examiner::new(self.inquiry(&limits), hunt);

        let game: Vec<_> = game.iter().map(|step| step.map(Into::into)).collect();
        let mut board = Board::from(start);
        let mut catch = Catch::default();
        let mut shown = foldhash::HashSet::default();
        let mut next_fresh = 0;
        for ply in 0..=game.len() {
            if ply >= next_fresh && *hunt.solvers.get(board.turn()) && !shown.contains(&board.key())
            {
                match examiner.examine(board, &game[ply..]) {
                    Ok(Some(puzzle)) => {
                        next_fresh = ply + puzzle.followed + 1;
                        puzzle.line.iter().fold(board, |board, &mv| {
                            shown.insert(board.key());
                            board.play(mv.into())
                        });
                        catch.puzzles.push(Puzzle { ply, ..puzzle });
                    }
                    Ok(None) => {}
                    Err(Undecided) => catch.unsettled += 1,
                }
                if hunt.stop.as_ref().is_some_and(|stop| stop.load(Relaxed)) {
                    return None;
                }
            }
            match game.get(ply) {
                Some(&Some(mv)) => board = board.play(mv),
                Some(None) if !board.in_check() => board = board.pass(),
                _ => {}
            }
        }
        Some(catch)
    }
}
