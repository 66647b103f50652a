//! Which puzzles are wanted.

use std::time::Duration;

use keymove_prover::puzzle::EXHAUSTIVE_MATE;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use super::{Origin, Puzzle};

/// The default of [`Criteria::nodes`].
pub const DEFAULT_NODES: u64 = 1000;

/// Which puzzles are wanted. The default is all of up to three moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Criteria {
    /// The shortest mate, in moves.
    pub min_mate: u16,
    /// The longest mate, in moves.
    pub max_mate: u16,
    /// The nodes that each position gets to find a mate longer than [`EXHAUSTIVE_MATE`].
    pub nodes: u64,
    /// A limit on the time for that, which makes the longer mates depend on the machine.
    pub time: Option<Duration>,
    /// Only this player's mates: a whole name, or the part before its comma, in any case.
    pub player: Option<String>,
    /// Only mates that were missed.
    pub missed: bool,
    /// Only games in which both players are rated at least this.
    pub min_elo: Option<u32>,
    /// Only games in which both players are rated at most this.
    pub max_elo: Option<u32>,
    /// Leave out a puzzle that is the same chance [`again`](Puzzle::again).
    pub distinct: bool,
}

impl Default for Criteria {
    fn default() -> Criteria {
        Criteria {
            min_mate: 1,
            max_mate: EXHAUSTIVE_MATE,
            nodes: DEFAULT_NODES,
            time: None,
            player: None,
            missed: false,
            min_elo: None,
            max_elo: None,
            distinct: false,
        }
    }
}

impl Criteria {
    /// The sides of a game whose mates are wanted.
    pub(super) fn solvers(&self, game: &Origin) -> ByColor<bool> {
        let is_in_range = |elo: Option<u32>| {
            self.min_elo.is_none_or(|min| elo >= Some(min))
                && self
                    .max_elo
                    .is_none_or(|max| elo.is_some_and(|elo| elo <= max))
        };
        let are_in_range = is_in_range(game.white_elo) && is_in_range(game.black_elo);
        ByColor::new_with(|side: Color| {
            let name = side.fold_wb(&game.white, &game.black).as_deref();
            let is_named = |wanted| name.is_some_and(|name| is_same_player(name, wanted));
            are_in_range && self.player.as_deref().is_none_or(is_named)
        })
    }

    pub(super) fn admits(&self, puzzle: &Puzzle) -> bool {
        puzzle.mate() >= self.min_mate
            && (!self.missed || puzzle.played == Some(false))
            && !(self.distinct && puzzle.again)
    }
}

fn is_same_player(name: &str, wanted: &str) -> bool {
    let words = |text: &str| {
        let text = text.to_lowercase().replace(',', " ");
        let mut words: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
        // "Tal, Mikhail" is "Mikhail Tal".
        words.sort_unstable();
        words
    };
    let surname = name.split(',').next().unwrap_or(name);
    [words(name), words(surname)].contains(&words(wanted))
}
