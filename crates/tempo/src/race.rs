//! Who can force a pawn through within one component, when the defender may also pass.

use rustc_hash::FxHashMap;
use shakmaty::Color;

use crate::pawns::{Pawns, front_span, moves_to_queen};

/// The most positions that are searched for one component.
pub const MAX_COMPONENT_POSITIONS: usize = 1_000_000;

/// A search has passed its limit.
#[derive(Debug)]
pub struct Exhausted;

/// By how much a runner must lead.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lead {
    /// It queens first.
    First,
    /// It queens while no enemy pawn is one step from doing so.
    Clear,
}

#[derive(Default)]
pub struct Races {
    known: FxHashMap<(Pawns, Color, Lead), bool>,
    /// The size of `known` at which the search gives up.
    limit: usize,
}

impl Races {
    pub fn len(&self) -> usize {
        self.known.len()
    }

    /// Allows for one more component.
    pub fn renew_budget(&mut self) {
        self.limit = self.known.len() + MAX_COMPONENT_POSITIONS;
    }

    /// Whether `runner` queens by force if it is to move.
    pub fn threatens(
        &mut self,
        pawns: Pawns,
        runner: Color,
        lead: Lead,
    ) -> Result<bool, Exhausted> {
        if pawns.has_queened(!runner) || pawns.of[runner].is_empty() {
            return Ok(false);
        }
        if is_shut_in(pawns, runner) {
            return Ok(false);
        }
        if has_free_run(pawns, runner, lead) {
            return Ok(true);
        }
        if let Some(&known) = self.known.get(&(pawns, runner, lead)) {
            return Ok(known);
        }
        if self.known.len() >= self.limit {
            return Err(Exhausted);
        }
        let mut wins = false;
        for step in pawns.steps(runner) {
            if self.is_through(pawns.play(runner, step), runner, lead)? {
                wins = true;
                break;
            }
        }
        self.known.insert((pawns, runner, lead), wins);
        Ok(wins)
    }

    /// Whether `runner` queens by force even if the defender is to move.
    pub fn is_through(
        &mut self,
        pawns: Pawns,
        runner: Color,
        lead: Lead,
    ) -> Result<bool, Exhausted> {
        if pawns.has_queened(runner) {
            return Ok(lead == Lead::First || fastest(pawns, !runner) > 1);
        }
        let play = |step| pawns.play(!runner, step);
        let captures = pawns.captures(!runner).map(play);
        let defences = captures.chain([pawns.lapsed()]);
        for defence in defences.chain(pawns.pushes(!runner).map(play)) {
            if !self.threatens(defence, runner, lead)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A bound on how soon a side can queen.
fn fastest(pawns: Pawns, side: Color) -> u32 {
    let leader = pawns.leading(side).next();
    leader.map_or(u32::MAX, |pawn| moves_to_queen(side, pawn))
}

/// Whether all pawns share a file, and the runner's have an enemy ahead.
fn is_shut_in(pawns: Pawns, runner: Color) -> bool {
    let foremost = runner.fold_wb(pawns.all().last(), pawns.all().first());
    pawns.files().is_power_of_two() && foremost.is_some_and(|at| pawns.of[!runner].contains(at))
}

/// Whether a pawn with nothing ahead of it is quicker than any enemy pawn could be.
fn has_free_run(pawns: Pawns, runner: Color, lead: Lead) -> bool {
    let time = fastest(pawns, !runner) - u32::from(lead == Lead::Clear);
    let in_time = |&pawn: &_| moves_to_queen(runner, pawn) <= time;
    let mut quick = pawns.leading(runner).take_while(in_time);
    quick.any(|pawn| (front_span(runner, pawn) & pawns.all()).is_empty())
}
