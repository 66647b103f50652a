//! One way for the fight to go, to its end.

use shakmaty::Color;

use crate::{
    fight::{Choice, Referee, choices},
    pawns::{Pawns, Step},
    race::{Exhausted, Lead},
};

/// A course of the fight, with right play by the winner.
#[derive(Clone, Debug)]
pub struct Line {
    /// The moves of both sides in turn.
    pub steps: Vec<Step>,
    /// How it ends.
    pub finish: Finish,
}

/// How a fight ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The loser has no pawn move.
    NoMove,
    /// The loser's only pawn moves let an enemy pawn through.
    NoSafeMove,
    /// The winner forces a pawn through.
    Breakthrough,
}

impl Referee<'_> {
    pub fn line(
        &mut self,
        parts: &[Pawns],
        mut turn: Color,
        winner: Color,
    ) -> Result<Line, Exhausted> {
        let (mut parts, mut steps) = (parts.to_vec(), Vec::new());
        let finish = loop {
            let choice = if turn == winner {
                self.attack(&parts, turn)?
            } else {
                self.resist(&parts, turn)?
            };
            let Some(choice) = choice else {
                break self.finish(&parts, winner)?;
            };
            steps.push(choice.step);
            if choice.step.is_promotion() {
                break Finish::Breakthrough;
            }
            (parts, turn) = (choice.after, !turn);
        };
        Ok(Line { steps, finish })
    }

    /// A winning move: one that forces a pawn through if there is such.
    fn attack(&mut self, parts: &[Pawns], turn: Color) -> Result<Option<Choice>, Exhausted> {
        let mut best = None;
        for choice in choices(parts, turn) {
            let moved = choice.after[choice.part];
            let is_through = self.valuer.races.is_through(moved, turn, Lead::First)?;
            if (is_through || best.is_none()) && !self.wins_starting(&choice.after, !turn)? {
                best = Some(choice);
                if is_through {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// A move that lets no pawn through, or any move if one gets through whatever is played.
    fn resist(&mut self, parts: &[Pawns], turn: Color) -> Result<Option<Choice>, Exhausted> {
        for choice in choices(parts, turn) {
            if !self.is_threatened(&choice.after, turn)? {
                return Ok(Some(choice));
            }
        }
        let is_lost = self.is_threatened(parts, turn)?;
        Ok(choices(parts, turn).next().filter(|_| is_lost))
    }

    fn is_threatened(&mut self, parts: &[Pawns], side: Color) -> Result<bool, Exhausted> {
        for &pawns in parts {
            if self.valuer.races.threatens(pawns, !side, Lead::First)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finish(&mut self, parts: &[Pawns], winner: Color) -> Result<Finish, Exhausted> {
        Ok(if self.is_threatened(parts, !winner)? {
            Finish::Breakthrough
        } else if choices(parts, !winner).next().is_some() {
            Finish::NoSafeMove
        } else {
            Finish::NoMove
        })
    }
}
