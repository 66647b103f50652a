//! Simon's assumption that the kth commonest chunk is 1/k as common as the first.

use std::iter::successors;

use keymove_mind::Man;
use keymove_mind::memory::Address;
use shakmaty::Position;

use super::{ExperimentError, Findings, Table, fit};
use crate::chart::{Axis, Chart, Figure, Series};
use crate::mind::memory::{Exam, Net, Span};
use crate::words::count;

/// Each rank in the table is larger than the last by this part of it.
const RANK_STEP_DIVISOR: usize = 5;
/// Smaller counts are too uncertain for the fit.
const LEAST_COUNT: f64 = 5.0;

/// In how many positions each chunk's men stand, whether or not a glance finds them.
fn presence(exam: &Exam, net: &Net) -> Vec<u32> {
    let words = exam.positions.len().div_ceil(64);
    let mut positions_with = vec![vec![0_u64; words]; Man::COUNT];
    for (index, position) in exam.positions.iter().enumerate() {
        for (square, piece) in position.board() {
            positions_with[Man::new(piece, square).index()][index / 64] |= 1 << (index % 64);
        }
    }
    let positions = |address: Address| {
        let men = net.chunks.image(address);
        let common = |word: usize| {
            men.iter()
                .fold(!0, |all, man| all & positions_with[man.index()][word])
        };
        (0..words).map(|word| common(word).count_ones()).sum()
    };
    net.chunks.addresses().map(positions).collect()
}

/// In how many glances each chunk is held.
fn uses(exam: &Exam, net: &Net, span: Span) -> Vec<u32> {
    let mut uses = vec![0; net.chunks.len()];
    let held = exam
        .positions
        .iter()
        .flat_map(|position| net.chunks.glance(position.board(), span));
    held.filter_map(|held| held.address.number())
        .for_each(|number| uses[number - 1] += 1);
    uses
}

/// Ranks the chunks by how often they are present in the positions, and by how often they are
/// held, and fits a power law to each. Zipf's has the exponent -1.
pub fn zipf(exam: &Exam, net: &Net, span: Span) -> Result<Findings, ExperimentError> {
    exam.size()?;
    let [present, held] = [presence(exam, net), uses(exam, net, span)].map(|mut counts| {
        counts.sort_unstable_by(|one, other| other.cmp(one));
        counts
    });
    let ranks = successors(Some(1), |rank: &usize| {
        Some(rank + rank.div_ceil(RANK_STEP_DIVISOR))
    });
    let row = |rank: usize| {
        let harmonic = |counts: &[u32]| f64::from(counts[0]) / rank as f64;
        vec![
            rank as f64,
            present[rank - 1].into(),
            harmonic(&present),
            held[rank - 1].into(),
            harmonic(&held),
        ]
    };
    let rows = Table {
        columns: &["rank", "present", "present_zipf", "held", "held_zipf"],
        rows: ranks
            .take_while(|&rank| rank <= present.len())
            .map(row)
            .collect(),
    };
    let note = format!(
        "{}, a net of {}.",
        exam.words(),
        count(net.chunks.len() as u64, "chunk")
    );
    let mut figure = Figure::new("How common the chunks are").noted(&note);
    let (mut summary, mut figures) = (vec![note], vec![("short", exam.short as f64)]);
    for (heading, [column, law, exponent, explained]) in [
        (
            "Present on the board",
            ["present", "present_zipf", "present_exponent", "present_r2"],
        ),
        (
            "Held after a glance",
            ["held", "held_zipf", "held_exponent", "held_r2"],
        ),
    ] {
        let sure = rows
            .points(column)
            .into_iter()
            .filter(|point| point.1 >= LEAST_COUNT);
        let (slope, share) = fit(&sure
            .map(|(rank, count)| (rank.ln(), count.ln()))
            .collect::<Vec<_>>());
        figures.extend([(exponent, slope), (explained, share)]);
        summary.push(match share.is_finite() {
            true => format!("{heading}: frequency goes as rank to the power {slope:.2} (R² {share:.2}); Zipf's is -1."),
            false => format!("{heading}: too few positions for a fit."),
        });
        let harmonic = rows.points(law).into_iter().filter(|point| point.1 >= 1.0);
        figure = figure.with(
            Chart::new(Axis::log("Rank of the chunk"), Axis::log("Positions"))
                .headed(heading)
                .with(Series::dots("Found", rows.points(column)))
                .with(Series::line("Zipf's law", harmonic).dashed().coloured(5)),
        );
    }
    Ok(Findings {
        experiment: "zipf",
        positions: exam.positions.len(),
        figures,
        summary,
        rows,
        figure,
    })
}
