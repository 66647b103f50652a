//! How often the production player picks the move that was played.

use std::ops::RangeInclusive;

use keymove_formats::{ReadError, pgn::Games};
use keymove_mind::corpus::Score;

use super::{ExperimentError, Findings, Table};
use crate::batch::Batch;
use crate::chart::{Axis, Chart, Figure, Series};
use crate::mind::memory::input::study_games;
use crate::mind::memory::{Net, NoRules, Surprise, percent};
use crate::words::count;

const MIDDLEGAME: RangeInclusive<usize> = 16..=35;
/// Later moves are counted with this one.
const LAST_MOVE: usize = 60;

/// Sums over positions.
#[derive(Clone, Copy, Default)]
struct Hits {
    positions: f64,
    first: f64,
    in_three: f64,
    chance: f64,
    bits: f64,
}

impl Hits {
    fn add(&mut self, found: Surprise) {
        self.positions += 1.0;
        self.first += f64::from(found.rank == 1);
        self.in_three += f64::from(found.rank <= 3);
        self.chance += 1.0 / found.moves as f64;
        self.bits += f64::from(found.bits);
    }

    fn means(&self) -> [f64; 4] {
        [self.first, self.in_three, self.chance, self.bits].map(|sum| sum / self.positions)
    }

    fn sentence(&self, what: &str) -> Option<String> {
        let [first, in_three, chance, _] = self.means().map(percent);
        let positions = count(self.positions as u64, "position");
        (self.positions > 0.0).then(|| {
            format!("{what}, {positions}: the move played is first in {first} (by chance {chance}), and among three in {in_three}.")
        })
    }
}

/// Asks the rules for every move of every game. `each` is called for every game in order, with its
/// fault if it is bad; the rest go on.
pub fn moves(
    games: Games,
    net: &Net,
    batch: Batch,
    each: impl FnMut(Option<ReadError>) + Send,
) -> Result<Findings, ExperimentError> {
    if net.rules.is_blank() {
        return Err(NoRules.into());
    }
    let guess = |score: Score| -> Vec<_> {
        let guess = |(ply, board, played)| Some((ply / 2 + 1, net.rules.surprise(&board, played)?));
        score.moves().filter_map(guess).collect()
    };
    let (mut by_move, mut middlegame, mut all) = (
        [Hits::default(); LAST_MOVE],
        Hits::default(),
        Hits::default(),
    );
    study_games(games, usize::MAX, batch, each, guess, |guesses| {
        for (number, found) in guesses {
            by_move[LAST_MOVE.min(number) - 1].add(found);
            all.add(found);
            if MIDDLEGAME.contains(&number) {
                middlegame.add(found);
            }
        }
    })?;
    if all.positions == 0.0 {
        return Err(ExperimentError::NoPositions { short: 0 });
    }
    let reached = (1..).zip(by_move).filter(|(_, hits)| hits.positions > 0.0);
    let rows = Table {
        columns: &["move", "positions", "first", "in_three", "chance", "bits"],
        rows: reached
            .map(|(number, hits)| [&[number.into(), hits.positions][..], &hits.means()].concat())
            .collect(),
    };
    let chart = Chart::new(
        Axis::whole(format!("Move ({LAST_MOVE} includes all later ones)")),
        Axis::percent("Positions"),
    )
    .with(Series::line("Ranked first", rows.points("first")))
    .with(Series::line(
        "Among the first three",
        rows.points("in_three"),
    ))
    .with(
        Series::line("First by chance", rows.points("chance"))
            .dashed()
            .coloured(5),
    );
    let note = format!(
        "{}, {}.",
        count(all.positions as u64, "position"),
        count(net.rules.count() as u64, "rule")
    );
    let range = format!("Moves {} to {}", MIDDLEGAME.start(), MIDDLEGAME.end());
    Ok(Findings {
        experiment: "moves",
        positions: all.positions as usize,
        figures: vec![
            ("first", all.means()[0]),
            ("middlegame_positions", middlegame.positions),
            ("middlegame_first", middlegame.means()[0]),
            ("middlegame_in_three", middlegame.means()[1]),
        ],
        summary: [middlegame.sentence(&range), all.sentence("All moves")]
            .into_iter()
            .flatten()
            .collect(),
        figure: Figure::new("Where the productions rank the move that was played")
            .noted(note)
            .with(chart),
        rows,
    })
}
