//! How hard people find a mate, on the scale of Lichess's puzzle ratings.
//!
//! [`Evidence`] measures a position and its line, and a [`Forest`] weighs that.

mod choice;
mod forest;
mod models;
mod sight;

use std::sync::LazyLock;

use keymove_themes::{Net, turns};
use shakmaty::{Chess, Move};

pub use self::forest::{Forest, Tree};

/// The range of the ratings that the forest has seen.
const LOWEST: f64 = 400.0;
const HIGHEST: f64 = 3000.0;

/// Where a feature comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The number of moves.
    Length,
    /// The search trees of the mating-combinations program and MATER.
    Mater,
    /// How surprising the solution's moves are to the productions.
    Productions,
    /// How familiar MAPP's chunks find the position.
    Chunks,
    /// The themes of the line.
    Themes,
    /// The material, the kings and the final position.
    Position,
    /// The solution's moves, and the moves that compete with them.
    Moves,
}

/// The features of a mate.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The same number for every mate.
    pub values: Vec<i16>,
    /// Each source in turn, with the index of its first value.
    starts: Vec<(Source, usize)>,
}

impl Evidence {
    /// None unless the line has a move and ends in checkmate.
    pub fn of(position: &Chess, line: &[Move]) -> Option<Evidence> {
        let turns = turns(position, line);
        let net = Net::of(&turns.last()?.after)?;
        let mut evidence = Evidence::default();
        evidence.begin(Source::Length).add(turns.len());
        models::measure(&turns, &mut evidence);
        sight::themes(
            &keymove_themes::themes(position, line),
            evidence.begin(Source::Themes),
        );
        sight::position(&turns[0].before, evidence.begin(Source::Position));
        sight::mate(&net, &turns, &mut evidence);
        choice::measure(&turns, evidence.begin(Source::Moves));
        Some(evidence)
    }

    /// Where the value with this index comes from.
    pub fn source(&self, index: usize) -> Option<Source> {
        self.starts
            .iter()
            .rfind(|start| start.1 <= index)
            .map(|start| start.0)
    }

    fn begin(&mut self, source: Source) -> &mut Evidence {
        self.starts.push((source, self.values.len()));
        self
    }

    fn add(&mut self, value: impl TryInto<i16>) {
        self.values.push(value.try_into().unwrap_or(i16::MAX));
    }

    fn add_all<T: TryInto<i16>>(&mut self, values: impl IntoIterator<Item = T>) {
        values.into_iter().for_each(|value| self.add(value));
    }
}

/// The rating of a line that ends in checkmate; none if it does not, or has no move.
pub fn rate(position: &Chess, line: &[Move]) -> Option<u32> {
    static FOREST: LazyLock<Option<Forest>> =
        LazyLock::new(|| Forest::from_bytes(include_bytes!("forest.bin")));
    let points = FOREST
        .as_ref()?
        .predict(&Evidence::of(position, line)?.values)?;
    Some(points.clamp(LOWEST, HIGHEST).round() as u32)
}
