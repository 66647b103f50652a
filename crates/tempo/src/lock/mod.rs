//! Whether the kings are locked in mutual zugzwang.

mod duel;
mod horizon;
mod placements;

use shakmaty::{ByColor, Color, Square, attacks::king_attacks};

pub use self::duel::Terms;
use self::duel::{Wins, Workspace};
use crate::race::Exhausted;

/// The most pawn structures that are searched for each side's wins in the kings' duel.
pub const MAX_CORE_STRUCTURES: usize = 5_000;

/// What the kings' duel is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// A pawn that cannot be won back at once, or a queen.
    Pawn,
    /// The game: every pawn takes part, and play goes on until one queens.
    Game,
}

/// The result of the kings' duel, in which the pawns outside the core make no spare moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    /// The winner when each side must move first; `None` if neither side wins.
    pub winner: ByColor<Option<Color>>,
    /// What the winner wins.
    pub stake: Stake,
}

impl Lock {
    /// Whether each side does worse by moving than by waiting.
    pub fn holds(self) -> bool {
        worth(self.winner.white, Color::White) < worth(self.winner.black, Color::White)
    }

    /// Whether this side loses by giving way, and does not merely miss a win.
    pub fn is_fatal(self, side: Color) -> bool {
        self.winner[side] == Some(!side)
    }

    /// What holds in both cases.
    pub(crate) fn weaker(self, other: Lock) -> Lock {
        let pairs = self.winner.zip(other.winner);
        Lock {
            winner: pairs.map(|(a, b)| a.filter(|_| a == b)),
            ..self
        }
    }
}

fn worth(winner: Option<Color>, side: Color) -> i32 {
    winner.map_or(0, |winner| if winner == side { 1 } else { -1 })
}

/// The duel's result in one pawn structure, wherever the kings stand.
pub struct Chart {
    terms: Terms,
    /// Black's are on the board turned over.
    wins: ByColor<Wins>,
}

impl Chart {
    fn winner(&self, kings: ByColor<Square>, turn: Color) -> Option<Color> {
        let turned = kings.map(Square::flip_vertical);
        if self.wins.white[turn].contains(kings.white, kings.black) {
            Some(Color::White)
        } else if self.wins.black[!turn].contains(turned.black, turned.white) {
            Some(Color::Black)
        } else {
            None
        }
    }

    pub fn lock(&self, kings: ByColor<Square>) -> Lock {
        Lock {
            winner: ByColor::new_with(|turn| self.winner(kings, turn)),
            stake: self.terms.stake,
        }
    }

    /// A king that can step to an empty square and do as well as by waiting; `first`'s if it can.
    pub fn free_king(&self, kings: ByColor<Square>, first: Color) -> Option<(Color, Square)> {
        let free = |side| Some((side, self.free_step(kings, side)?));
        free(first).or_else(|| free(!first))
    }

    fn free_step(&self, kings: ByColor<Square>, side: Color) -> Option<Square> {
        let pawns = self.terms.pawns;
        let barred = pawns.all() | pawns.attacks(!side) | king_attacks(kings[!side]);
        let waiting = worth(self.winner(kings, !side), side);
        (king_attacks(kings[side]) & !barred)
            .into_iter()
            .find(|&to| {
                let mut after = kings;
                after[side] = to;
                worth(self.winner(after, !side), side) >= waiting
            })
    }
}

/// Makes charts. It keeps the last few, since in a game the kings move more often than the pawns.
#[derive(Default)]
pub struct Surveyor {
    workspace: Workspace,
    recent: Vec<(Terms, Result<Box<Chart>, Exhausted>)>,
}

impl Surveyor {
    const KEPT: usize = 8;

    pub fn chart(&mut self, terms: Terms) -> Result<&Chart, Exhausted> {
        let latest = match self.recent.iter().position(|kept| kept.0 == terms) {
            Some(place) => self.recent.remove(place),
            None => (terms, self.survey(terms)),
        };
        self.recent.truncate(Self::KEPT - 1);
        self.recent.insert(0, latest);
        self.recent[0].1.as_deref().map_err(|_| Exhausted)
    }

    fn survey(&mut self, terms: Terms) -> Result<Box<Chart>, Exhausted> {
        let wins = ByColor {
            white: self.workspace.solve(terms)?,
            black: self.workspace.solve(terms.flipped())?,
        };
        Ok(Box::new(Chart { terms, wins }))
    }
}
