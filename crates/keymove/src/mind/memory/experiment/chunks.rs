//! How large the chunks are: those in the net, and those held after a glance.

use keymove_mind::memory::{Address, MAX_CHUNK_MEN, scramble};
use shakmaty::{Board, Position};

use super::{ExperimentError, Findings, Table};
use crate::chart::{Axis, Chart, Figure, Series};
use crate::mind::memory::{Exam, Net, Span};
use crate::words::count;

/// Chunks by their number of men, less one.
#[derive(Default)]
struct Sizes([f64; MAX_CHUNK_MEN]);

impl Sizes {
    fn of(net: &Net, chunks: impl Iterator<Item = Address>) -> Sizes {
        let mut sizes = Sizes::default();
        chunks.for_each(|address| sizes.0[net.chunks.image(address).len() - 1] += 1.0);
        sizes
    }

    fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    fn share(&self, men: usize) -> f64 {
        self.0[men - 1] / self.total().max(1.0)
    }

    fn mean(&self) -> f64 {
        (1..=MAX_CHUNK_MEN)
            .map(|men| men as f64 * self.share(men))
            .sum()
    }
}

/// Counts chunks by size in the net, in glances at the positions, and in glances at their men
/// scattered at random.
pub fn chunks(exam: &Exam, net: &Net, span: Span, seed: u64) -> Result<Findings, ExperimentError> {
    let positions = exam.size()?;
    let held = |show: &dyn Fn(&Board) -> Board| {
        let glances = exam
            .positions
            .iter()
            .flat_map(|position| net.chunks.glance(&show(position.board()), span));
        Sizes::of(net, glances.map(|held| held.address))
    };
    let (known, game, random) = (
        Sizes::of(net, net.chunks.addresses()),
        held(&Board::clone),
        held(&|board| scramble(board, seed)),
    );
    let row = |men| {
        vec![
            men as f64,
            known.0[men - 1],
            known.share(men),
            game.share(men),
            random.share(men),
        ]
    };
    let rows = Table {
        columns: &["men", "chunks", "in_net", "held", "held_random"],
        rows: (1..=MAX_CHUNK_MEN).map(row).collect(),
    };
    let note = format!(
        "{}, a net of {}.",
        exam.words(),
        count(net.chunks.len() as u64, "chunk")
    );
    let glance = |what: &str, sizes: &Sizes| {
        format!(
            "A glance at {what} holds {:.1} chunks of {:.1} men.",
            sizes.total() / positions,
            sizes.mean()
        )
    };
    let chart = Chart::new(
        Axis::whole("Men in the chunk"),
        Axis::percent("Share of the chunks"),
    )
    .with(Series::bars(
        "Held from game positions",
        rows.points("held"),
    ))
    .with(Series::bars(
        "Held from random boards",
        rows.points("held_random"),
    ))
    .with(Series::bars("In the net", rows.points("in_net")));
    Ok(Findings {
        experiment: "chunks",
        positions: exam.positions.len(),
        figures: vec![
            ("short", exam.short as f64),
            ("size_in_net", known.mean()),
            ("size_held", game.mean()),
            ("size_held_random", random.mean()),
            ("held", game.total() / positions),
            ("held_random", random.total() / positions),
        ],
        figure: Figure::new("The sizes of MAPP's chunks")
            .noted(&note)
            .with(chart),
        summary: vec![
            note,
            format!("The net's chunks have {:.1} men on average.", known.mean()),
            glance("a position", &game),
            glance("a random board", &random),
        ],
        rows,
    })
}
