//! The value of one component.
//!
//! Two rules of chess do not fit a sum. A queen ends the whole game, so that threats in different
//! components race each other; and the right to take en passant ends with a move elsewhere. So each
//! component is valued twice, once for each side, with both doubts settled against that side. What
//! a side wins by its own value it really wins. Nearly always the two values are the same.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shakmaty::{ByColor, Color};

use crate::{
    Component, Refusal,
    games::{Game, Games, Notation, Number},
    pawns::Pawns,
    race::{Exhausted, Lead, Races},
};

/// More than all spare moves together.
const ENDLESS: i32 = 1 << 9;
/// A side's own breakthrough outweighs any spare moves, and the enemy's outweighs all its own.
const OWN_QUEEN: i32 = 1 << 10;
const ENEMY_QUEEN: i32 = 1 << 16;

/// The least that each side can count on.
pub type Bounds = ByColor<Game>;

/// The name of a value, in which infinity is a pawn that queens by force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// Such as `2down*`, `1/2` or `{inf|0}`.
    pub ascii: Arc<str>,
    /// Such as `⇓∗`, `1/2` or `{∞|0}`.
    pub unicode: Arc<str>,
}

impl Value {
    pub(crate) fn new(spell: impl Fn(Notation) -> String) -> Value {
        Value {
            ascii: spell(Notation::Ascii).into(),
            unicode: spell(Notation::Unicode).into(),
        }
    }

    /// The name in one notation.
    pub fn spelled(&self, notation: Notation) -> &str {
        notation.pick(&self.ascii, &self.unicode)
    }
}

#[derive(Default)]
pub struct Valuer {
    pub games: Games,
    pub races: Races,
    /// Components as positions have had them.
    pub appraised: FxHashMap<Pawns, Result<(Component, Bounds), Refusal>>,
    bounds: FxHashMap<Pawns, Bounds>,
    capped: FxHashMap<Game, Game>,
    names: FxHashMap<Game, Value>,
}

impl Valuer {
    pub fn bounds(&mut self, pawns: Pawns) -> Result<Bounds, Exhausted> {
        let pawns = pawns.at_the_edge();
        if let Some(&known) = self.bounds.get(&pawns) {
            return Ok(known);
        }
        let bounds = match pawns.en_passant_taker() {
            Some(taker) => self.bounds_with_right(pawns, taker)?,
            None => self.as_it_stands(pawns)?,
        };
        self.bounds.insert(pawns, bounds);
        Ok(bounds)
    }

    /// The value if a right to take en passant lasted until the next move in this component.
    pub fn as_it_stands(&mut self, pawns: Pawns) -> Result<Bounds, Exhausted> {
        let queened = Color::ALL.into_iter().find(|&side| pawns.has_queened(side));
        if let Some(side) = queened {
            return Ok(self.queen(side));
        }
        for side in Color::ALL {
            if self.races.is_through(pawns, side, Lead::First)? {
                return Ok(self.queen(side));
            }
        }
        let options = ByColor {
            white: self.options(pawns, Color::White)?,
            black: self.options(pawns, Color::Black)?,
        };
        let white = self.seen_by(Color::White, &options);
        let is_exact = options.iter().flatten().all(|to| to.white == to.black);
        let black = if is_exact {
            white
        } else {
            self.seen_by(Color::Black, &options)
        };
        Ok(Bounds { white, black })
    }

    /// The taker can count only on a capture made at once, as if the double step were a threat.
    fn bounds_with_right(&mut self, pawns: Pawns, taker: Color) -> Result<Bounds, Exhausted> {
        let mut bounds = self.as_it_stands(pawns)?;
        if bounds[taker] != self.bounds(pawns.lapsed())?[taker] {
            let mut options = ByColor::new_with(|_| vec![self.queen(!taker)]);
            options[taker] = self.options(pawns, taker)?;
            bounds[taker] = self.seen_by(taker, &options);
        }
        Ok(bounds)
    }

    /// A breakthrough if there is one, and otherwise every move that does not allow one.
    fn options(&mut self, pawns: Pawns, side: Color) -> Result<Vec<Bounds>, Exhausted> {
        if self.races.threatens(pawns, side, Lead::First)? {
            return Ok(vec![self.queen(side)]);
        }
        let mut options = Vec::new();
        for step in pawns.steps(side) {
            let after = pawns.play(side, step);
            if !self.races.threatens(after, !side, Lead::First)? {
                options.push(self.bounds(after)?);
            }
        }
        Ok(options)
    }

    fn seen_by(&mut self, viewer: Color, options: &ByColor<Vec<Bounds>>) -> Game {
        let seen = |side: Color| Vec::from_iter(options[side].iter().map(|to| to[viewer]));
        self.games.game(&seen(Color::White), &seen(Color::Black))
    }

    fn queen(&mut self, side: Color) -> Bounds {
        ByColor::new_with(|viewer| {
            let size = if viewer == side {
                OWN_QUEEN
            } else {
                ENEMY_QUEEN
            };
            self.games.number(Number::whole(side.fold_wb(size, -size)))
        })
    }

    /// The name, if both sides' values have the same.
    pub fn exact_name(&mut self, bounds: Bounds) -> Option<Value> {
        let capped = bounds.map(|game| self.cap(game));
        (capped.white == capped.black).then(|| self.name(capped.white))
    }

    /// The name, or else the two between which the value lies.
    pub fn range_name(&mut self, bounds: Bounds) -> Value {
        self.exact_name(bounds).unwrap_or_else(|| {
            let ByColor { white, black } = bounds.map(|game| {
                let capped = self.cap(game);
                self.name(capped)
            });
            Value::new(|notation| {
                format!("{}..{}", white.spelled(notation), black.spelled(notation))
            })
        })
    }

    fn name(&mut self, game: Game) -> Value {
        let spelled = |notation: Notation| {
            let endless = notation.pick("inf", "∞");
            self.games
                .name_with(game, notation, &|number| match number {
                    _ if number >= Number::whole(ENDLESS) => endless.to_owned(),
                    _ if number <= Number::whole(-ENDLESS) => format!("-{endless}"),
                    _ => number.to_string(),
                })
        };
        let known = self.names.entry(game);
        known.or_insert_with(|| Value::new(spelled)).clone()
    }

    /// The game with every breakthrough worth the same.
    fn cap(&mut self, game: Game) -> Game {
        let stops = self.games.stops(game);
        if stops.black >= Number::whole(ENDLESS) {
            return self.games.number(Number::whole(OWN_QUEEN));
        }
        if stops.white <= Number::whole(-ENDLESS) {
            return self.games.number(Number::whole(-OWN_QUEEN));
        }
        if self.games.as_number(game).is_some() {
            return game;
        }
        if let Some(&known) = self.capped.get(&game) {
            return known;
        }
        let options: ByColor<Vec<_>> = ByColor::new_with(|side| {
            let options = self.games.options(game, side).into_iter();
            options.map(|to| self.cap(to)).collect()
        });
        let capped = self.games.game(&options.white, &options.black);
        self.capped.insert(game, capped);
        capped
    }
}
