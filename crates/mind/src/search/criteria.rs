//! The five criteria by which the program of 1962 orders its checks.

use std::{fmt, str::FromStr};

use keymove_board::{Kind, Move};
use shakmaty::{Bitboard, Role, Square};

use super::tries::Try;

/// A reason to prefer one check to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    /// A: it is a double or a discovered check.
    Discovered,
    /// B: it is given by a more powerful man.
    Powerful,
    /// C: it leaves fewer replies, not counting the interposition of an undefended man.
    FewReplies,
    /// D: it brings in a man that has not yet moved or checked in this line.
    NewAttacker,
    /// E: it drives the king further from where it stood at the start.
    FarFromBase,
}

const CRITERIA: [Criterion; 5] = [
    Criterion::Discovered,
    Criterion::Powerful,
    Criterion::FewReplies,
    Criterion::NewAttacker,
    Criterion::FarFromBase,
];

/// Pawn to king. A king never checks, but it may make a threat.
const POWER: [u32; 6] = [1, 3, 3, 5, 9, 0];

/// What the criteria need to know of the line so far.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Where the defending king stood at the start.
    pub base: Square,
    /// The attacker's men that have moved or checked.
    pub active: Bitboard,
}

impl Criterion {
    fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }

    /// Higher is better.
    fn merit(self, tried: &Try, line: Line) -> u32 {
        let Try { mv, after, .. } = tried;
        let uncovered = after.checkers().without(mv.to);
        match self {
            Criterion::Discovered => u32::from(uncovered.any() && mv.kind != Kind::Castling),
            Criterion::Powerful => {
                let checkers = after.checkers().into_iter();
                let roles = checkers.filter_map(|square| after.role_at(square));
                POWER[roles.max().unwrap_or(mv.arriving()) as usize - 1]
            }
            Criterion::FewReplies => {
                let serious = |reply: &&Move| !tried.interposes_undefended(**reply);
                u32::MAX - tried.replies().iter().filter(serious).count() as u32
            }
            Criterion::NewAttacker => u32::from(!uncovered.with(mv.from).is_subset(line.active)),
            Criterion::FarFromBase => {
                let king = |reply: &Move| match reply.role {
                    Role::King => reply.to,
                    _ => after.king(after.turn()),
                };
                let replies = tried.replies();
                let distances = replies.iter().map(|reply| king(reply).distance(line.base));
                distances.min().unwrap_or(u32::MAX)
            }
        }
    }
}

/// One to five criteria, the weightiest first. It is written as their letters, such as `CAB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([Option<Criterion>; 5]);

/// Text that is no [`Order`].
#[derive(Debug, thiserror::Error)]
#[error("expected some of the letters A to E, each at most once, such as CABDE")]
pub struct BadOrder;

impl Order {
    /// `ABCDE`
    pub const PAPER: Order = {
        let [a, b, c, d, e] = CRITERIA;
        Order([Some(a), Some(b), Some(c), Some(d), Some(e)])
    };

    /// The 120 orders of all five criteria, alphabetically.
    pub fn all() -> Vec<Order> {
        let spelt = (0..5_usize.pow(5)).map(|number| {
            Order([625, 125, 25, 5, 1].map(|unit| Some(CRITERIA[number / unit % 5])))
        });
        let is_whole = |order: &Order| Order::PAPER.0.iter().all(|one| order.0.contains(one));
        spelt.filter(is_whole).collect()
    }

    /// Compared from the left, and higher is better.
    pub(super) fn merits(self, tried: &Try, line: Line) -> [u32; 5] {
        self.0
            .map(|one| one.map_or(0, |criterion| criterion.merit(tried, line)))
    }
}

impl FromStr for Order {
    type Err = BadOrder;

    fn from_str(text: &str) -> Result<Order, BadOrder> {
        let mut order = [None; 5];
        let letters = text.chars().filter(|&it| it != ',' && !it.is_whitespace());
        for (place, letter) in letters.enumerate() {
            let is_meant = |one: &Criterion| one.letter().eq_ignore_ascii_case(&letter);
            let criterion = Some(CRITERIA.into_iter().find(is_meant).ok_or(BadOrder)?);
            if order.contains(&criterion) {
                return Err(BadOrder);
            }
            order[place] = criterion;
        }
        order[0].map(|_| Order(order)).ok_or(BadOrder)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.0.iter().flatten().map(|one| one.letter());
        f.pad(&letters.collect::<String>())
    }
}
