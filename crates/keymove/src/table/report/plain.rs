//! A report as Markdown, and its tables and sentences as plain text.

use keymove_formats::diagram::{Diagram, TextStyle};

use super::{
    chart::Chart,
    outline::{Figure, Part},
};
use crate::words::number;

/// The characters of a bar that reaches the chart's edge.
const BAR_LENGTH: f64 = 60.0;

pub(super) fn markdown(title: &str, parts: &[Part]) -> String {
    let render = |part: &Part| match part {
        Part::Heading(text) => format!("## {text}\n"),
        Part::Paragraph(text) => format!("{text}\n"),
        Part::Table(rows) => {
            let mut lines: Vec<_> = aligned(rows)
                .iter()
                .map(|cells| format!("| {} |\n", cells.join(" | ")))
                .collect();
            lines.insert(1, format!("|---|{}\n", "--:|".repeat(rows[0].len() - 1)));
            lines.concat()
        }
        Part::Chart(chart) => format!("{}:\n\n```text\n{}```\n", chart.title, bars(chart)),
        Part::Diagrams(figures) => figures.iter().map(figure).collect::<Vec<_>>().join("\n"),
    };
    format!(
        "# {title}\n\n{}",
        parts.iter().map(render).collect::<Vec<_>>().join("\n")
    )
}

pub(super) fn text(parts: &[Part]) -> String {
    let render = |part: &Part| match part {
        Part::Paragraph(text) => Some(format!("{text}\n")),
        Part::Table(rows) => Some(
            aligned(rows)
                .iter()
                .map(|cells| format!("{}\n", cells.join("   ").trim_end()))
                .collect(),
        ),
        _ => None,
    };
    parts
        .iter()
        .filter_map(render)
        .collect::<Vec<_>>()
        .join("\n")
}

/// The cells padded to the widths of their columns: the first to the left, the others to the right.
fn aligned(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let widths: Vec<_> = (0..rows[0].len())
        .map(|column| {
            rows.iter()
                .map(|cells| cells[column].len())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if column == 0 {
            format!("{cell:<width$}")
        } else {
            format!("{cell:>width$}")
        }
    };
    rows.iter()
        .map(|cells| cells.iter().zip(&widths).enumerate().map(pad).collect())
        .collect()
}

fn bars(chart: &Chart) -> String {
    let bars = chart
        .bars()
        .map(|(_, level)| "█".repeat((level * BAR_LENGTH).round() as usize));
    bars.zip(&chart.counts)
        .zip(1..)
        .map(|((bar, &count), moves)| format!("{moves:>3} {bar} {}\n", number(count)))
        .collect()
}

fn figure(
    Figure {
        board,
        fen,
        caption,
    }: &Figure,
) -> String {
    format!(
        "{caption}: `{fen}`\n\n```text\n{}```\n",
        Diagram::new(board).text(TextStyle::ASCII)
    )
}
