//! Recall against the size of the net, beside Simon's logarithmic law.

use keymove_mind::memory::{Chunks, Marks, scramble};
use shakmaty::{Board, Position};

use super::{ExperimentError, Findings, Table, fit};
use crate::chart::{Axis, Chart, Figure, Series};
use crate::mind::memory::{Exam, Net, Span, percent};
use crate::words::{count, number};

/// The original MAPP's chunks and its recall, through which Simon drew his law.
const ORIGINAL: (usize, f64) = (1144, 0.55);
/// The chunks that he expected a master to have, and the master's recall.
const MASTER: (usize, f64) = (32_000, 0.81);
const SIZES: [usize; 11] = [
    0, 10, 30, 100, 300, ORIGINAL.0, 3000, 10_000, MASTER.0, 100_000, 300_000,
];
/// Room and time for any board.
const UNLIMITED: Span = Span {
    memory: 64,
    fixations: 64,
};
const COLUMNS: &[&str] = &[
    "chunks",
    "recalled",
    "margin",
    "wrong",
    "law",
    "random",
    "chunk_size",
    "random_chunk_size",
    "chunks_needed",
    "random_chunks_needed",
];

/// Means over the boards.
#[derive(Default)]
struct Means {
    recalled: f64,
    /// Half the width of the 95% interval of `recalled`.
    margin: f64,
    /// Of the men placed.
    wrong: f64,
    chunk_size: f64,
    /// To hold the whole board.
    chunks_needed: f64,
}

fn test(net: &Chunks, boards: &[Board], span: Span) -> Means {
    let (mut means, mut squares, weight) = (Means::default(), 0.0, 1.0 / boards.len() as f64);
    for shown in boards {
        let memory = net.glance(shown, span);
        let recalled = net.reconstruct(memory.iter().map(|held| held.address));
        let (marks, placed) = (
            Marks::new(shown, &recalled),
            recalled.occupied().count() as f64,
        );
        let share = marks.correct.count() as f64 / shown.occupied().count() as f64;
        means.recalled += weight * share;
        squares += weight * share * share;
        means.wrong += weight * marks.wrong.count() as f64 / placed.max(1.0);
        means.chunk_size += weight * placed / memory.len().max(1) as f64;
        means.chunks_needed += weight * net.glance(shown, UNLIMITED).len() as f64;
    }
    let variance = (squares - means.recalled.powi(2)).max(0.0);
    Means {
        margin: 1.96 * (variance / (boards.len() - 1) as f64).sqrt(),
        ..means
    }
}

fn law(chunks: usize) -> f64 {
    ORIGINAL.1 * (chunks as f64).ln() / (ORIGINAL.0 as f64).ln()
}

/// Tests the net as it was at each of several sizes, on the positions and on their men scattered
/// at random.
pub fn recall(exam: &Exam, net: &Net, span: Span, seed: u64) -> Result<Findings, ExperimentError> {
    exam.size()?;
    let boards: Vec<_> = exam
        .positions
        .iter()
        .map(|position| position.board().clone())
        .collect();
    let scattered: Vec<_> = boards.iter().map(|board| scramble(board, seed)).collect();
    let full = net.chunks.len();
    let mut summary = vec![format!(
        "{}, {} in memory.",
        exam.words(),
        count(span.memory as u64, "chunk")
    )];
    let mut rows = Table {
        columns: COLUMNS,
        rows: Vec::new(),
    };
    for size in SIZES.into_iter().filter(|&size| size < full).chain([full]) {
        let younger = net.chunks.first(size);
        let (game, random) = (
            test(&younger, &boards, span),
            test(&younger, &scattered, span),
        );
        rows.rows.push(vec![
            size as f64,
            game.recalled,
            game.margin,
            game.wrong,
            law(size),
            random.recalled,
            game.chunk_size,
            random.chunk_size,
            game.chunks_needed,
            random.chunks_needed,
        ]);
        if [ORIGINAL.0, MASTER.0, full].contains(&size) {
            summary.push(format!(
                "With {}: {} recalled (the law gives {}), {} of the placed men wrong, {} of random boards.",
                count(size as u64, "chunk"), percent(game.recalled), percent(law(size.max(1))), percent(game.wrong), percent(random.recalled),
            ));
        }
    }
    let learned = rows
        .points("recalled")
        .into_iter()
        .filter(|point| point.0 > 0.0);
    let curve: Vec<_> = learned.map(|(size, share)| (size.ln(), share)).collect();
    let (slope, master_at) = (fit(&curve).0, crossing(&curve, MASTER.1).exp().round());
    summary.push(match master_at.is_finite() {
        true => format!(
            "The master's 81% is reached at about {} chunks.",
            number(master_at as u64)
        ),
        false => "Recall does not cross the master's 81% at these sizes.".into(),
    });
    Ok(Findings {
        experiment: "recall",
        positions: boards.len(),
        figures: vec![
            ("short", exam.short as f64),
            ("slope", slope),
            ("master_at", master_at),
        ],
        figure: plot(&rows).noted(&summary[0]),
        summary,
        rows,
    })
}

/// Where a curve first rises through a level, or not a number.
fn crossing(curve: &[(f64, f64)], level: f64) -> f64 {
    let pair = curve
        .array_windows()
        .find(|[low, high]| low.1 < level && level <= high.1);
    pair.map_or(f64::NAN, |[low, high]| {
        low.0 + (high.0 - low.0) * (level - low.1) / (high.1 - low.1)
    })
}

/// `100`, `10k`, `1M`: three charts side by side have no room for all the zeros.
fn short(chunks: f64) -> String {
    match chunks.round() {
        whole @ 1e6.. => format!("{}M", whole / 1e6),
        whole @ 1e3.. => format!("{}k", whole / 1e3),
        whole => whole.to_string(),
    }
}

fn plot(table: &Table) -> Figure {
    let chart = |heading: &str, y: Axis, [game, random]: [&str; 2]| {
        Chart::new(Axis::log("Chunks in the net").labelled(short), y)
            .headed(heading)
            .with(Series::line("Game positions", table.points(game)).dotted())
            .with(Series::line("Random boards", table.points(random)).dotted())
    };
    let point = |(chunks, share): (usize, f64)| [(chunks as f64, share)];
    let recall = chart(
        "Recall",
        Axis::percent("Men recalled").between(0.0, 1.0),
        ["recalled", "random"],
    )
    .with(
        Series::line("Simon's law", table.points("law"))
            .dashed()
            .coloured(5),
    )
    .with(Series::dots("The original MAPP", point(ORIGINAL)).coloured(2))
    .with(Series::dots("The master, at Simon's estimate", point(MASTER)).coloured(3));
    Figure::new("MAPP's recall as its net grows")
        .sized(1260, 480)
        .with(recall)
        .with(chart(
            "Size of the chunks held",
            Axis::linear("Men in a chunk"),
            ["chunk_size", "random_chunk_size"],
        ))
        .with(chart(
            "Chunks that the whole board needs",
            Axis::linear("Chunks"),
            ["chunks_needed", "random_chunks_needed"],
        ))
}
