//! The checker: a depth-first walk of every defence, on an explicit stack.
//!
//! Each finished position remembers how many moves it needs and the set of clocks at which the
//! same play goes through. One visit thus serves every transposition, whatever its clock, unless
//! the fifty-move rule or a clock entry really does tell them apart.

use foldhash::HashMap;
use shakmaty::{Chess, Color, Move, Position};

use crate::{Cause, DRAWN_CLOCK, Flaw, Proof, Rules, moves::append_legal};

/// What a sound proof turned out to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checked {
    /// The winner's moves against the longest defence; at most the number claimed.
    pub longest: u32,
    /// The positions of the strategy that the defender can reach.
    pub positions: usize,
}

impl Proof {
    /// Plays the strategy against every defence.
    pub fn check(&self) -> Result<Checked, Box<Flaw>> {
        let mut walk = Walk {
            proof: self,
            winner: self.claim.winner(),
            stack: Vec::new(),
            untried: Vec::new(),
            first_wins: vec![None; self.strategy.len()],
            other_wins: HashMap::default(),
        };
        match walk.run() {
            Ok(win) => Ok(Checked {
                longest: win.moves,
                positions: walk.first_wins.iter().flatten().count(),
            }),
            Err(cause) => {
                let line = walk.stack.iter().filter_map(|frame| frame.playing);
                Err(Flaw::new(&self.claim.position, line.collect(), cause))
            }
        }
    }
}

/// A set of half-move clocks, one bit each. The top bit stands for 127 and above.
#[derive(Clone, Copy)]
struct Clocks(u128);

impl Clocks {
    const ALL: Clocks = Clocks(!0);
    const UNDRAWN: Clocks = Clocks((1 << DRAWN_CLOCK) - 1);

    fn contains(self, clock: u32) -> bool {
        self.0 >> clock.min(u128::BITS - 1) & 1 == 1
    }

    /// The clocks from which `played` leads into this set, given that one does.
    fn before(self, played: Move) -> Clocks {
        if played.is_zeroing() {
            Clocks::ALL
        } else {
            // The signed shift keeps the top bit.
            Clocks((self.0.cast_signed() >> 1).cast_unsigned())
        }
    }
}

/// A verified win from some position.
#[derive(Clone, Copy)]
struct Win {
    /// The winner's moves against the longest defence.
    moves: u32,
    /// The clocks at which exactly the same play wins.
    clocks: Clocks,
}

/// A position on the current line.
struct Frame {
    position: Chess,
    /// The position's number in the strategy, if the winner is to move.
    entry: Option<u32>,
    /// The winner's moves that remain after this frame's move.
    moves_left: u32,
    /// Where this frame's moves start in `Walk::untried`.
    first_untried: usize,
    playing: Option<Move>,
    /// The worst case over the moves tried so far.
    win: Win,
}

struct Walk<'a> {
    proof: &'a Proof,
    winner: Color,
    stack: Vec<Frame>,
    untried: Vec<Move>,
    /// By entry number, the first win verified there.
    first_wins: Vec<Option<Win>>,
    /// Wins at clocks that the first does not cover, which only clock entries can cause.
    other_wins: HashMap<u32, Vec<Win>>,
}

impl Walk<'_> {
    fn run(&mut self) -> Result<Win, Cause> {
        let claim = &self.proof.claim;
        let mut finished = self.enter(claim.position.clone(), claim.mate)?;
        while let Some(frame) = self.stack.last_mut() {
            if let Some((reply, played)) = finished.zip(frame.playing) {
                let own_move = u32::from(frame.entry.is_some());
                frame.win.moves = frame.win.moves.max(reply.moves + own_move);
                frame.win.clocks.0 &= reply.clocks.before(played).0;
            }
            let has_untried = self.untried.len() > frame.first_untried;
            frame.playing = self.untried.pop_if(|_| has_untried);
            finished = if let Some(played) = frame.playing {
                let (mut next, moves_left) = (frame.position.clone(), frame.moves_left);
                next.play_unchecked(played);
                self.enter(next, moves_left)?
            } else {
                let (entry, win) = (frame.entry, frame.win);
                self.stack.pop();
                if let Some(entry) = entry {
                    self.remember(entry, win);
                }
                Some(win)
            };
        }
        Ok(finished.expect("the stack empties only when the first position is finished"))
    }

    /// Settles a position at once if it can, and otherwise pushes its frame.
    fn enter(&mut self, position: Chess, moves_left: u32) -> Result<Option<Win>, Cause> {
        let clock = position.halfmoves();
        let first_untried = self.untried.len();
        let mut clocks = match self.proof.claim.rules {
            Rules::Game => Clocks::UNDRAWN,
            Rules::Problem => Clocks::ALL,
        };
        let winner_moves = position.turn() == self.winner;
        let entry = winner_moves
            .then(|| self.proof.strategy.find(&position))
            .flatten();

        // A known win that is too slow for this line is walked again, to find the line that fails.
        if let Some(win) = entry.and_then(|entry| self.recall(entry, clock))
            && win.moves <= moves_left
        {
            return Ok(Some(win));
        }
        if entry.is_none() {
            append_legal(&position, &mut self.untried);
            if self.untried.len() == first_untried {
                return match (position.is_check(), winner_moves) {
                    (false, _) => Err(Cause::Stalemate),
                    (true, true) => Err(Cause::WinnerMated),
                    (true, false) => Ok(Some(Win {
                        moves: 0,
                        clocks: Clocks::ALL,
                    })),
                };
            }
        }
        if !clocks.contains(clock) {
            return Err(Cause::FiftyMoves);
        }
        if moves_left == 0 {
            return Err(Cause::TooSlow(self.proof.claim.mate));
        }
        if winner_moves {
            let (uci, same_entry) = entry
                .and_then(|entry| self.proof.strategy.choose(entry, clock))
                .ok_or(Cause::NoEntry)?;
            let played = uci.to_move(&position);
            self.untried
                .push(played.map_err(|_| Cause::IllegalMove(uci))?);
            clocks.0 &= same_entry;
        }
        self.stack.push(Frame {
            position,
            entry,
            moves_left: moves_left - u32::from(winner_moves),
            first_untried,
            playing: None,
            win: Win { moves: 0, clocks },
        });
        Ok(None)
    }

    fn recall(&self, entry: u32, clock: u32) -> Option<Win> {
        let applies = |win: &Win| win.clocks.contains(clock);
        let first = self.first_wins[entry as usize]?;
        Some(first)
            .filter(applies)
            .or_else(|| self.other_wins.get(&entry)?.iter().copied().find(applies))
    }

    fn remember(&mut self, entry: u32, win: Win) {
        match &mut self.first_wins[entry as usize] {
            first @ None => *first = Some(win),
            Some(_) => self.other_wins.entry(entry).or_default().push(win),
        }
    }
}
