//! A proof, one position at a time. The cost of each does not depend on the proof's size.

use std::cmp::Reverse;

use keymove_formats::{fen, uci};
use serde::Serialize;
use shakmaty::{Chess, Position};

use super::Solution;
use crate::play::Step;

/// A strategy that stores more moves than this is not walked just to count its positions.
const MAX_COUNTED: usize = 20_000;

/// What a proof holds at a position.
#[derive(Clone, Debug, Serialize)]
pub struct Fork {
    /// The winner's move, if the winner is to move.
    pub answer: Option<Step>,
    /// The most moves that the winner needs from the position.
    pub mate: u16,
    /// Every defence, after the answer if there is one; the longest first.
    pub defences: Vec<Twig>,
}

/// A defence and its answer.
#[derive(Clone, Debug, Serialize)]
pub struct Twig {
    /// The defence.
    pub defence: Step,
    /// The winner's move.
    pub answer: Step,
    /// The most moves to mate, the answer included.
    pub mate: u16,
    /// The position after both.
    pub fen: String,
}

/// How many positions a proof gives a move for.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ProofSize {
    /// The count.
    pub positions: usize,
    /// False for a large proof, of which the count leaves out the mates in one.
    pub exact: bool,
}

impl Solution {
    /// What the proof holds at a position; none without a proof, or outside it.
    ///
    /// ```
    /// use keymove::{Limits, Request, Solver, formats::parse_position};
    ///
    /// let morphy = parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w")?;
    /// let request = Request { proof: true, ..Request::default() };
    /// let solution = Solver::new(16)?.solve(&morphy, &request, &Limits::default());
    /// let fork = solution.fork(&morphy).unwrap();
    /// assert_eq!((fork.answer.unwrap().san.as_str(), fork.defences.len()), ("Ra6", 7));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn fork(&self, position: &Chess) -> Option<Fork> {
        let (winner, strategy) = (self.answer.mate.as_ref()?.winner, self.strategy()?);
        let mut position = position.clone();
        let mut answer = None;
        if position.turn() == winner {
            let (chosen, _) = strategy.answer(&position)?;
            answer = Some(Step::play(&mut position, Some(chosen)));
        }
        let twig = |defence| {
            let mut position = position.clone();
            let defence = Step::play(&mut position, Some(defence));
            let (chosen, mate) = strategy.answer(&position)?;
            Some(Twig {
                defence,
                answer: Step::play(&mut position, Some(chosen)),
                mate,
                fen: fen(&position),
            })
        };
        let legal = position.legal_moves();
        let mut defences: Vec<_> = legal.into_iter().map(twig).collect::<Option<_>>()?;
        // Of equally long defences, the main line's comes first, and then checks and captures.
        let main = self.main_move(&position);
        defences.sort_by_key(|Twig { defence, mate, .. }| {
            let is_main = main.as_ref() == Some(&defence.uci);
            Reverse((*mate, is_main, defence.san.contains(['+', 'x'])))
        });
        let longest = defences.first().map_or(0, |twig| twig.mate);
        (!position.is_stalemate()).then_some(Fork {
            mate: longest + u16::from(answer.is_some()),
            answer,
            defences,
        })
    }

    /// The main line's move, if it passes through a position.
    fn main_move(&self, position: &Chess) -> Option<String> {
        let mut reached = self.position.clone();
        for &step in self.line() {
            if reached == *position {
                return Some(uci(position, step));
            }
            reached.play_unchecked(step);
        }
        None
    }

    /// The size of the proof, if there is one.
    pub fn proof_size(&self) -> Option<ProofSize> {
        let strategy = self.strategy()?;
        let mut positions = strategy.stored();
        let exact = positions <= MAX_COUNTED;
        if exact {
            positions = 0;
            let Ok(()) = strategy.for_each(|_| {
                positions += 1;
                Ok::<_, !>(())
            });
        }
        Some(ProofSize { positions, exact })
    }
}
