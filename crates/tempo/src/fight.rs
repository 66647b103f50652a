//! The fight for the last spare move: the sum of the components, and the moves that win.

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
    /// Every move that wins, when each side starts.
    pub winning_moves: ByColor<Vec<Step>>,
}

/// A move, the component that it is in, and all the components after it.
pub struct Choice {
    pub step: Step,
    pub part: usize,
    pub after: Vec<Pawns>,
}

impl Choice {
    fn new(parts: &[Pawns], turn: Color, part: usize, step: Step) -> Choice {
        let mut after: Vec<_> = parts.iter().map(|pawns| pawns.lapsed()).collect();
        after[part] = parts[part].play(turn, step);
        Choice { step, part, after }
    }
}

pub fn choices(parts: &[Pawns], turn: Color) -> impl Iterator<Item = Choice> {
    parts.iter().enumerate().flat_map(move |(part, pawns)| {
        let choose = move |step| Choice::new(parts, turn, part, step);
        pawns.steps(turn).map(choose)
    })
}

pub struct Referee<'a> {
    pub valuer: &'a mut Valuer,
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
            let (component, bounds) = self.appraise(pawns)?;
            sum = self.add(sum, bounds);
            components.push(component);
        }
        let mobile = components.iter().filter(|component| component.is_mobile);
        let mobile = mobile.fold(Bitboard::EMPTY, |all, component| all | component.squares);
        self.valuer.races.renew_budget();
        let too_large = |Exhausted| Refusal::ComponentTooLarge(mobile);
        let outcome = self.outcome(parts).map_err(too_large)?;
        let outcome = outcome.ok_or(Refusal::Race(mobile))?;
        let mut winning_moves = ByColor::<Vec<Step>>::default();
        for turn in Color::ALL {
            if outcome.winner(turn) == turn {
                winning_moves[turn] = self.winning_moves(parts, turn).map_err(too_large)?;
            }
        }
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
            winning_moves,
        })
    }

    fn appraise(&mut self, pawns: Pawns) -> Result<(Component, Bounds), Refusal> {
        if let Some(known) = self.valuer.appraised.get(&pawns) {
            return known.clone();
        }
        self.valuer.races.renew_budget();
        let appraisal = match (self.component(pawns), self.is_close_race(pawns)) {
            (Ok(component), Ok(false)) => Ok(component),
            (Ok(_), Ok(true)) => Err(Refusal::Race(pawns.all())),
            _ => Err(Refusal::ComponentTooLarge(pawns.all())),
        };
        self.valuer.appraised.insert(pawns, appraisal.clone());
        appraisal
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
        let white = self.valuer.games.sum(a.white, b.white);
        let black = match (a.white, b.white) == (a.black, b.black) {
            true => white,
            false => self.valuer.games.sum(a.black, b.black),
        };
        Bounds { white, black }
    }

    fn plus(&mut self, sum: Bounds, pawns: Pawns) -> Result<Bounds, Exhausted> {
        let bounds = self.valuer.bounds(pawns)?;
        Ok(self.add(sum, bounds))
    }

    /// Whether the side to move wins this sum, unless that lies between its bounds.
    fn verdict(&mut self, sum: Bounds, turn: Color) -> Option<bool> {
        let mut loses = |game| self.valuer.games.is_as_good(!turn, game, Games::ZERO);
        match loses(sum[!turn]) {
            true => Some(false),
            false => (!loses(sum[turn])).then_some(true),
        }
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
            sum = self.plus(sum, if has_right { pawns } else { pawns.lapsed() })?;
        }
        if let Some(wins) = self.verdict(sum, turn) {
            return Ok(Some(wins));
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
    pub fn wins_starting(&mut self, parts: &[Pawns], turn: Color) -> Result<bool, Exhausted> {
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

    fn winning_moves(&mut self, parts: &[Pawns], turn: Color) -> Result<Vec<Step>, Exhausted> {
        let mut moves = Vec::new();
        for (part, pawns) in parts.iter().enumerate() {
            let mut others = ByColor::new_with(|_| Games::ZERO);
            for other in parts[..part].iter().chain(&parts[part + 1..]) {
                others = self.plus(others, other.lapsed())?;
            }
            for step in pawns.steps(turn) {
                let sum = self.plus(others, pawns.play(turn, step))?;
                let reply_wins = match self.verdict(sum, !turn) {
                    Some(wins) if !step.is_promotion() => wins,
                    _ => self.wins_starting(&Choice::new(parts, turn, part, step).after, !turn)?,
                };
                moves.extend((!reply_wins).then_some(step));
            }
        }
        moves.sort_by_key(|step| (step.from.file(), step.from, step.to));
        Ok(moves)
    }
}
