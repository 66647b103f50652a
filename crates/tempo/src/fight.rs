//! The fight for the last spare move: the sum of the components, and how to play it.

use rustc_hash::FxHashMap;
use shakmaty::{Bitboard, ByColor, Color};

use crate::{
    Refusal,
    component::{Bounds, Value, Valuer},
    games::{Games, Outcome},
    pawns::{Pawns, Step},
    race::{Exhausted, Lead, MAX_COMPONENT_POSITIONS},
};

/// Pawns that can meet no others.
#[derive(Clone, Debug)]
pub struct Component {
    /// Where they stand.
    pub squares: Bitboard,
    /// What they are worth.
    pub value: Value,
    /// Who would win the fight if these were the only pawns.
    pub outcome: Outcome,
    /// Whether any of them can move.
    pub is_mobile: bool,
}

/// The game in which only the pawns outside the core move. A side wins by making a queen, and
/// loses if it has no move.
#[derive(Clone, Debug)]
pub struct Fight {
    /// From the a-file on.
    pub components: Vec<Component>,
    /// The sum of their values.
    pub sum: Value,
    /// Who wins.
    pub outcome: Outcome,
    /// The play when each side starts.
    pub plans: ByColor<Plan>,
}

/// The play when one side starts.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Every move that wins the fight.
    pub winning_moves: Vec<Step>,
    /// One way for it to go, with right play by the winner.
    pub line: Vec<Step>,
    /// How that line ends.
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

/// A move, the component that it is in, and all the components after it.
struct Choice {
    step: Step,
    part: usize,
    after: Vec<Pawns>,
}

fn choices(parts: &[Pawns], turn: Color) -> impl Iterator<Item = Choice> {
    parts.iter().enumerate().flat_map(move |(part, pawns)| {
        pawns.steps(turn).map(move |step| {
            let mut after: Vec<_> = parts.iter().map(|pawns| pawns.lapsed()).collect();
            after[part] = pawns.play(turn, step);
            Choice { step, part, after }
        })
    })
}

pub struct Referee<'a> {
    valuer: &'a mut Valuer,
    /// The few positions that their sum leaves open, and whether the side to move wins them.
    searched: FxHashMap<(Vec<Pawns>, Color), bool>,
}

impl<'a> Referee<'a> {
    pub fn new(valuer: &'a mut Valuer) -> Self {
        Referee {
            valuer,
            searched: FxHashMap::default(),
        }
    }

    pub fn fight(&mut self, parts: &[Pawns]) -> Result<Fight, Refusal> {
        let mut components = Vec::with_capacity(parts.len());
        let mut sum = ByColor::new_with(|_| Games::ZERO);
        for &pawns in parts {
            self.valuer.races.renew_budget();
            let too_large = |Exhausted| Refusal::ComponentTooLarge(pawns.all());
            let (component, bounds) = self.component(pawns).map_err(too_large)?;
            if self.is_close_race(pawns).map_err(too_large)? {
                return Err(Refusal::Race(pawns.all()));
            }
            sum = self.add(sum, bounds);
            components.push(component);
        }
        let mobile = components.iter().filter(|component| component.is_mobile);
        let mobile = mobile.fold(Bitboard::EMPTY, |all, component| all | component.squares);
        self.valuer.races.renew_budget();
        let too_large = |Exhausted| Refusal::ComponentTooLarge(mobile);
        let outcome = self.outcome(parts).map_err(too_large)?;
        let outcome = outcome.ok_or(Refusal::Race(mobile))?;
        let mut plan = |turn| self.plan(parts, turn, outcome.winner(turn));
        let plans = ByColor {
            white: plan(Color::White).map_err(too_large)?,
            black: plan(Color::Black).map_err(too_large)?,
        };
        let unreduced = || {
            Value::new(|notation| {
                let terms = components.iter().map(|part| part.value.spelled(notation));
                Vec::from_iter(terms.filter(|&term| term != "0")).join(" + ")
            })
        };
        Ok(Fight {
            sum: self.valuer.exact_name(sum).unwrap_or_else(unreduced),
            components,
            outcome,
            plans,
        })
    }

    fn component(&mut self, pawns: Pawns) -> Result<(Component, Bounds), Exhausted> {
        let bounds = match pawns.en_passant {
            Some(_) => self.valuer.as_it_stands(pawns)?,
            None => self.valuer.bounds(pawns)?,
        };
        let wins_starting = ByColor {
            white: self.wins_starting(&[pawns], Color::White)?,
            black: self.wins_starting(&[pawns], Color::Black)?,
        };
        let component = Component {
            squares: pawns.all(),
            value: self.valuer.range_name(bounds),
            outcome: Outcome::new(wins_starting),
            is_mobile: pawns.mobile().any(),
        };
        Ok((component, bounds))
    }

    /// Whether a side can queen first only by letting the other queen next.
    fn is_close_race(&mut self, pawns: Pawns) -> Result<bool, Exhausted> {
        let races = &mut self.valuer.races;
        for side in Color::ALL {
            if races.threatens(pawns, side, Lead::First)?
                && !races.threatens(pawns, side, Lead::Clear)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add(&mut self, a: Bounds, b: Bounds) -> Bounds {
        ByColor::new_with(|side| self.valuer.games.sum(a[side], b[side]))
    }

    /// The outcome, if the values alone decide it.
    fn outcome(&mut self, parts: &[Pawns]) -> Result<Option<Outcome>, Exhausted> {
        let (white, black) = (
            self.by_sum(parts, Color::White)?,
            self.by_sum(parts, Color::Black)?,
        );
        let both = white.zip(black);
        Ok(both.map(|(white, black)| Outcome::new(ByColor { white, black })))
    }

    /// Whether the side to move wins, if the values alone decide it.
    fn by_sum(&mut self, parts: &[Pawns], turn: Color) -> Result<Option<bool>, Exhausted> {
        let mut sum = ByColor::new_with(|_| Games::ZERO);
        for &pawns in parts {
            let has_right = pawns.en_passant_taker() == Some(turn);
            let bounds = self
                .valuer
                .bounds(if has_right { pawns } else { pawns.lapsed() })?;
            sum = self.add(sum, bounds);
        }
        let games = &mut self.valuer.games;
        if games.is_as_good(!turn, sum[!turn], Games::ZERO) {
            return Ok(Some(false));
        }
        if !games.is_as_good(!turn, sum[turn], Games::ZERO) {
            return Ok(Some(true));
        }
        // A right to take en passant is gone after any move, and the doubt about it with it.
        if parts
            .iter()
            .all(|pawns| pawns.en_passant_taker() != Some(turn))
        {
            return Ok(None);
        }
        let mut verdict = Some(false);
        for choice in choices(parts, turn) {
            match self.by_sum(&choice.after, !turn)? {
                Some(false) => return Ok(Some(true)),
                Some(true) => {}
                None => verdict = None,
            }
        }
        Ok(verdict)
    }

    /// Whether the side to move wins. Where the values leave a race open, it is played out.
    fn wins_starting(&mut self, parts: &[Pawns], turn: Color) -> Result<bool, Exhausted> {
        if parts.iter().any(|pawns| pawns.has_queened(!turn)) {
            return Ok(false);
        }
        if let Some(wins) = self.by_sum(parts, turn)? {
            return Ok(wins);
        }
        let key = (parts.to_vec(), turn);
        if let Some(&known) = self.searched.get(&key) {
            return Ok(known);
        }
        if self.searched.len() >= MAX_COMPONENT_POSITIONS {
            return Err(Exhausted);
        }
        let mut wins = false;
        for choice in choices(parts, turn) {
            if !self.wins_starting(&choice.after, !turn)? {
                wins = true;
                break;
            }
        }
        self.searched.insert(key, wins);
        Ok(wins)
    }

    fn plan(&mut self, parts: &[Pawns], mut turn: Color, winner: Color) -> Result<Plan, Exhausted> {
        let mut winning_moves = Vec::new();
        for choice in choices(parts, turn).take_while(|_| turn == winner) {
            if !self.wins_starting(&choice.after, !turn)? {
                winning_moves.push(choice.step);
            }
        }
        winning_moves.sort_by_key(|step| (step.from.file(), step.from, step.to));
        let (mut parts, mut line) = (parts.to_vec(), Vec::new());
        let finish = loop {
            let choice = if turn == winner {
                self.attack(&parts, turn)?
            } else {
                self.resist(&parts, turn)?
            };
            let Some(choice) = choice else {
                break self.finish(&parts, winner)?;
            };
            line.push(choice.step);
            if choice.step.is_promotion() {
                break Finish::Breakthrough;
            }
            (parts, turn) = (choice.after, !turn);
        };
        Ok(Plan {
            winning_moves,
            line,
            finish,
        })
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
