//! Whether the rules put the engine's best move earlier than the engine's own first pass does.

use keymove_board::MoveList;
use keymove_engine::{Engine, Game, Limits, Request};
use shakmaty::{Chess, Position};

use super::{ExperimentError, Findings, Table};
use crate::batch::{Batch, Job, Share};
use crate::chart::{Axis, Chart, Figure, Series};
use crate::mind::memory::{Exam, Net, NoRules, percent, surprise};

/// The depth of the search whose move counts as best, in half-moves.
pub const DEFAULT_DEPTH: u32 = 10;
const HASH_MEGABYTES: usize = 16;
/// The table's rows.
const PLACES: usize = 20;

/// Where the best move comes in one position, from 1.
struct Places {
    rules: usize,
    first_pass: usize,
    moves: usize,
}

struct Ranking<'a> {
    net: &'a Net,
    depth: u32,
}

impl Job<Chess> for Ranking<'_> {
    type Worker = Engine;
    /// None where there is no choice of move.
    type Output = Option<Places>;
    type Error = ExperimentError;

    fn worker(&self, _: Share) -> Result<Engine, ExperimentError> {
        Ok(Engine::new(HASH_MEGABYTES)?)
    }

    fn work(&self, engine: &mut Engine, _: Share, position: Chess) -> Option<Places> {
        let game = Game::new(position);
        let mut search = |depth, lines| {
            let request = Request {
                lines,
                prover: false,
                ..Request::default()
            };
            engine.clear();
            engine.search(
                &game,
                &request,
                &Limits {
                    depth: Some(depth),
                    ..Limits::default()
                },
            )
        };
        let best = search(self.depth, 1).best_move()?;
        let found = surprise(game.position(), self.net, best).filter(|found| found.moves > 1)?;
        let lines = search(1, MoveList::CAPACITY).lines;
        let first_pass = 1 + lines
            .iter()
            .position(|line| line.moves.first() == Some(&best))?;
        Some(Places {
            rules: found.rank,
            first_pass,
            moves: found.moves,
        })
    }
}

/// Finds each position's best move by a search to `depth`, and sees how early the rules rank it,
/// and how early a search of one half-move and its captures does.
pub fn ordering(
    exam: &Exam,
    net: &Net,
    depth: u32,
    batch: Batch,
) -> Result<Findings, ExperimentError> {
    if net.rules.is_blank() {
        return Err(NoRules.into());
    }
    let mut found = Vec::new();
    let open = exam
        .positions
        .iter()
        .filter(|position| !position.is_game_over());
    let open: Vec<_> = open.cloned().collect();
    batch.run(open.into_iter(), &Ranking { net, depth }, |places| {
        found.extend(places);
        Ok(())
    })?;
    if found.is_empty() {
        return Err(ExperimentError::NoPositions { short: exam.short });
    }
    let mean = |of: &dyn Fn(&Places) -> f64| found.iter().map(of).sum::<f64>() / found.len() as f64;
    let row = |place: usize| {
        vec![
            place as f64,
            mean(&|best| (best.rules <= place).into()),
            mean(&|best| (best.first_pass <= place).into()),
            mean(&|best| (place as f64 / best.moves as f64).min(1.0)),
        ]
    };
    let rows = Table {
        columns: &["place", "rules", "first_pass", "chance"],
        rows: (1..=PLACES).map(row).collect(),
    };
    let means = [
        mean(&|best| best.rules as f64),
        mean(&|best| best.first_pass as f64),
    ];
    let sentence = |who: &str, index: usize| {
        format!(
            "{who} the best move first in {}, and in place {:.1} on average.",
            percent(rows.rows[0][index + 1]),
            means[index]
        )
    };
    let note = format!(
        "{} with a choice of move, searched to depth {depth}.",
        crate::words::count(found.len() as u64, "position")
    );
    let chart = Chart::new(
        Axis::whole("Moves tried"),
        Axis::percent("Positions whose best move is among them"),
    )
    .with(Series::line("The productions", rows.points("rules")).dotted())
    .with(Series::line("The engine at depth 1", rows.points("first_pass")).dotted())
    .with(
        Series::line("Chance", rows.points("chance"))
            .dashed()
            .coloured(5),
    );
    Ok(Findings {
        experiment: "ordering",
        positions: found.len(),
        figures: vec![
            ("short", exam.short as f64),
            ("rules_mean_place", means[0]),
            ("first_pass_mean_place", means[1]),
        ],
        figure: Figure::new("How early the engine's best move is tried")
            .noted(&note)
            .with(chart),
        summary: vec![
            note,
            sentence("The productions put", 0),
            sentence("The engine at depth 1 puts", 1),
        ],
        rows,
    })
}
