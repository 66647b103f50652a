//! A rule in words.

use std::fmt;

use shakmaty::{Color, File, Rank, Square};

use super::Rules;
use super::facts::{FACTS, Feature, SQUARES, Values, all_values};
use crate::man::Man;

/// The whole of one rule. It shows as a sentence, which leaves no part of the condition out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Production {
    /// Which man goes where: `a knight from f3 to d4-e5`, where `d4-e5` is a rectangle.
    pub action: String,
    /// All of these must hold.
    pub when: Vec<String>,
    /// None of these may hold.
    pub unless: Vec<String>,
}

impl fmt::Display for Production {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move {}", self.action)?;
        for (lead, clauses) in [(" if ", &self.when), (", unless ", &self.unless)] {
            for (index, clause) in clauses.iter().enumerate() {
                f.write_str(if index == 0 { lead } else { "; " })?;
                f.write_str(clause)?;
            }
        }
        f.write_str(".")
    }
}

impl Rules {
    /// The rule at a place in the list, from 1, with the squares and colours of the side to move.
    pub fn production(&self, rule: usize, mover: Color) -> Option<Production> {
        let allowed = self.condition(rule)?;
        let mut production = Production {
            action: action(&allowed, mover),
            when: Vec::new(),
            unless: Vec::new(),
        };
        // The action has said which man it is, and his squares.
        let features = SQUARES + Feature::Special as usize..FACTS;
        let mut facts: Vec<_> = features.chain(0..SQUARES).collect();
        facts.retain(|&fact| allowed[fact] != all_values(fact));
        // What must be there says more than what may be absent, so it comes first.
        facts.sort_by_key(|&fact| allowed[fact] & 1);
        for fact in facts {
            let (values, barred) = (allowed[fact], all_values(fact) & !allowed[fact]);
            // The first value of most facts is "nothing", and "unless nothing" reads badly.
            let says_barred = barred.count_ones() < values.count_ones() && barred & 1 == 0;
            let Production { when, unless, .. } = &mut production;
            match Feature::of(fact) {
                Some(feature) if says_barred && !feature.is_scale() => {
                    unless.push(clause(feature, barred))
                }
                Some(feature) => when.push(clause(feature, values)),
                None if values.count_ones() == 1 => when.push(occupants(fact, values, mover)),
                None => {
                    when.extend(
                        (barred & 1 != 0).then(|| format!("a man is on {}", square(fact, mover))),
                    );
                    unless.extend((barred > 1).then(|| occupants(fact, barred & !1, mover)));
                }
            }
        }
        Some(production)
    }
}

fn members(values: u16) -> impl Iterator<Item = usize> {
    (0..u16::BITS as usize).filter(move |value| values >> value & 1 != 0)
}

/// The least and the greatest.
fn ends(values: u16) -> (usize, usize) {
    (
        members(values).next().unwrap_or(0),
        members(values).last().unwrap_or(0),
    )
}

/// `a, b or c`
fn alternatives(names: impl Iterator<Item = impl AsRef<str>>) -> String {
    let (mut names, mut text) = (names.peekable(), String::new());
    while let Some(name) = names.next() {
        if !text.is_empty() {
            text += if names.peek().is_some() { ", " } else { " or " };
        }
        text += name.as_ref();
    }
    text
}

fn action(allowed: &[u16; FACTS], mover: Color) -> String {
    let values = |feature: Feature| allowed[SQUARES + feature as usize];
    let is_free = |feature: Feature| values(feature) == all_values(SQUARES + feature as usize);
    let barred = all_values(SQUARES + Feature::Man as usize) & !values(Feature::Man);
    let mut action = match barred.count_ones() {
        0 => "any man".to_owned(),
        1 | 2 => format!("any man but {}", clause(Feature::Man, barred)),
        _ => clause(Feature::Man, values(Feature::Man)),
    };
    for (word, file, rank) in [
        ("from", Feature::FromFile, Feature::FromRank),
        ("to", Feature::ToFile, Feature::ToRank),
    ] {
        let ((west, east), (near, far)) = (ends(values(file)), ends(values(rank)));
        let (south, north) = mover.fold_wb((near, far), (7 - far, 7 - near));
        let corner =
            |file: usize, rank: usize| Square::from_coords(File::ALL[file], Rank::ALL[rank]);
        let (first, last) = (corner(west, south), corner(east, north));
        if first == last {
            action += &format!(" {word} {first}");
        } else if !is_free(file) || !is_free(rank) {
            action += &format!(" {word} {first}-{last}");
        }
    }
    action
}

fn clause(feature: Feature, values: u16) -> String {
    let ((before, after), (first, last)) = (feature.frame(), ends(values));
    let stretch = |low: &dyn fmt::Display, high: Option<&dyn fmt::Display>| match high {
        None => format!("{before}at least {low}{after}"),
        Some(high) if first == 0 => format!("{before}at most {high}{after}"),
        Some(high) => format!("{before}between {low} and {high}{after}"),
    };
    match feature.values() {
        Values::Scale(names) if last > first + 1 => stretch(
            &names[first],
            (last + 1 < names.len()).then_some(&names[last]),
        ),
        Values::Kinds(names) | Values::Scale(names) => [
            before,
            &alternatives(members(values).map(|value| names[value])),
            after,
        ]
        .concat(),
        Values::Numbers(lowest) => match lowest.get(last + 1).map(|next| next - 1) {
            Some(high) if high == lowest[first] => format!("{before}{high}{after}"),
            Some(high) => stretch(&lowest[first], Some(&high)),
            None => stretch(&lowest[first], None),
        },
    }
}

/// The square that a fact is about, which for Black is turned over.
fn square(fact: usize, mover: Color) -> Square {
    mover.fold_wb(Square::ALL[fact], Square::ALL[fact].flip_vertical())
}

fn occupants(fact: usize, values: u16, mover: Color) -> String {
    let square = square(fact, mover);
    let name = |occupant: usize| {
        if occupant == 0 {
            return "no man".to_owned();
        }
        let piece = Man::of(occupant as u8, square).piece();
        let color = if piece.color.is_white() {
            mover
        } else {
            !mover
        };
        let role = ["pawn", "knight", "bishop", "rook", "queen", "king"][piece.role as usize - 1];
        ["a ", color.fold_wb("white ", "black "), role].concat()
    };
    format!("{} is on {square}", alternatives(members(values).map(name)))
}
