//! What a report says, apart from how each format sets it.

use std::collections::BTreeMap;

use keymove_formats::fen;
use shakmaty::{Board, Color, Position};

use super::{Report, chart::Chart};
use crate::{
    table::{MutualZugzwang, SideCounts, Statistics, side_name},
    words::{count, number},
};

/// More diagrams than these would bury the rest. The CSV form lists the others.
const MAX_LONGEST_DIAGRAMS: usize = 6;
const MAX_ZUGZWANG_DIAGRAMS: usize = 300;

const COUNTING: &str = "Counts are over the full board, with the side that has just moved not in check and identical men counted once. \
    Castling, en passant rights and the fifty-move rule are left out. Distances are in the winner's moves.";

pub(super) enum Part {
    Heading(&'static str),
    Paragraph(String),
    /// Rows of cells, the first being the header. All columns but the first hold numbers.
    Table(Vec<Vec<String>>),
    Chart(Chart),
    Diagrams(Vec<Figure>),
}

pub(super) struct Figure {
    pub board: Board,
    pub fen: String,
    pub caption: String,
}

pub(super) fn summary(statistics: &Statistics) -> Vec<Part> {
    let example = |winner| {
        statistics
            .longest_mates
            .iter()
            .find(|it| it.winner == winner)
    };
    let longest = Color::ALL.into_iter().filter_map(example).map(|it| {
        format!(
            "Longest win for {}: mate in {}, {}",
            side_name(it.winner),
            it.moves,
            it.fen
        )
    });
    let sentences: Vec<_> = longest.chain([zugzwang_count(statistics)]).collect();
    histogram(statistics)
        .into_iter()
        .chain([totals(statistics), Part::Paragraph(sentences.join("\n"))])
        .collect()
}

pub(super) fn parts(report: &Report) -> Vec<Part> {
    let statistics = &report.statistics;
    let mut parts = vec![Part::Paragraph(COUNTING.into()), totals(statistics)];
    if let Some(table) = histogram(statistics) {
        parts.push(Part::Heading("Distance to mate"));
        parts.extend(winners(statistics).map(|winner| {
            Part::Chart(Chart::new(side_name(winner), &statistics.side(winner).wins))
        }));
        parts.extend([table, Part::Heading("Longest mates")]);
        parts.extend(winners(statistics).flat_map(|winner| longest_mates(statistics, winner)));
    }
    if let Some(first) = report.line.first() {
        let caption = format!(
            "{} mates in {}",
            side_name(first.before.turn()),
            statistics.longest.unwrap_or(0)
        );
        parts.extend([
            Part::Heading("An optimal line"),
            Part::Paragraph("The winner mates as soon as it can, and the loser holds out as long as it can. Moves in brackets are equally good.".into()),
            Part::Diagrams(vec![Figure { board: first.before.board().clone(), fen: fen(&first.before), caption }]),
            Part::Paragraph(report.line.iter().enumerate().map(|(place, ply)| ply.notation(place == 0)).collect::<Vec<_>>().join(" ")),
        ]);
    }
    parts.extend([
        Part::Heading("Mutual zugzwangs"),
        Part::Paragraph(zugzwang_count(statistics)),
    ]);
    if statistics.zugzwangs.len() > MAX_ZUGZWANG_DIAGRAMS {
        parts.push(Part::Paragraph(format!("The first {MAX_ZUGZWANG_DIAGRAMS} are shown. The CSV form of this report lists them all.")));
    }
    if !statistics.zugzwangs.is_empty() {
        parts.push(Part::Diagrams(
            statistics
                .zugzwangs
                .iter()
                .take(MAX_ZUGZWANG_DIAGRAMS)
                .map(zugzwang)
                .collect(),
        ));
    }
    parts
}

fn winners(statistics: &Statistics) -> impl Iterator<Item = Color> {
    Color::ALL
        .into_iter()
        .filter(|&turn| !statistics.side(turn).wins.is_empty())
}

fn totals(statistics: &Statistics) -> Part {
    let column = |side: &SideCounts| {
        [
            side.wins.values().sum(),
            side.draws,
            side.losses.values().sum(),
            side.legal,
        ]
        .map(number)
    };
    let (white, black) = (
        column(&statistics.white_to_move),
        column(&statistics.black_to_move),
    );
    let rows = ["Wins", "Draws", "Losses", "Legal"]
        .into_iter()
        .zip(white)
        .zip(black)
        .map(|((name, white), black)| vec![name.to_owned(), white, black]);
    let header = [&statistics.material, "White to move", "Black to move"]
        .map(str::to_owned)
        .to_vec();
    Part::Table([header].into_iter().chain(rows).collect())
}

/// A row for each distance, and a column for each outcome that occurs.
fn histogram(statistics: &Statistics) -> Option<Part> {
    let mut columns: Vec<(String, &BTreeMap<u32, u64>)> = Vec::new();
    for winner in Color::ALL {
        columns.push((
            format!("{} moves and wins", side_name(winner)),
            &statistics.side(winner).wins,
        ));
        columns.push((
            format!("{} moves and loses", side_name(!winner)),
            &statistics.side(!winner).losses,
        ));
    }
    columns.retain(|(_, counts)| !counts.is_empty());
    let longest = *columns.iter().flat_map(|(_, counts)| counts.keys()).max()?;
    let header = ["Mate in".to_owned()]
        .into_iter()
        .chain(columns.iter().map(|(name, _)| name.clone()))
        .collect();
    let row = |moves: u32| {
        let cells = columns
            .iter()
            .map(|(_, counts)| counts.get(&moves).copied().map(number).unwrap_or_default());
        [moves.to_string()].into_iter().chain(cells).collect()
    };
    Some(Part::Table(
        [header].into_iter().chain((0..=longest).map(row)).collect(),
    ))
}

fn longest_mates(statistics: &Statistics, winner: Color) -> [Part; 2] {
    let (moves, positions) = statistics
        .side(winner)
        .wins
        .last_key_value()
        .unwrap_or((&0, &0));
    let caption = format!("{} mates in {moves}", side_name(winner));
    let all: Vec<_> = statistics
        .longest_mates
        .iter()
        .filter(|it| it.winner == winner)
        .collect();
    let shown = if all.len() > MAX_LONGEST_DIAGRAMS {
        "These are some of them."
    } else {
        "These are all of them, apart from mirror images."
    };
    let figures = all.iter().take(MAX_LONGEST_DIAGRAMS).map(|it| Figure {
        board: it.board.clone(),
        fen: it.fen.clone(),
        caption: caption.clone(),
    });
    let text = format!(
        "{}'s longest win takes {}, in {}. {shown}",
        side_name(winner),
        count((*moves).into(), "move"),
        count(*positions, "position")
    );
    [Part::Paragraph(text), Part::Diagrams(figures.collect())]
}

fn zugzwang_count(statistics: &Statistics) -> String {
    match statistics.zugzwangs.len() as u64 {
        0 => "There is no mutual zugzwang.".to_owned(),
        classes => format!(
            "There are {}, or {} apart from mirror images.",
            count(statistics.mutual_zugzwangs, "mutual zugzwang"),
            number(classes)
        ),
    }
}

fn zugzwang(zugzwang: &MutualZugzwang) -> Figure {
    let fate = |mated_in: Option<u32>| {
        mated_in.map_or("draws".to_owned(), |moves| format!("is mated in {moves}"))
    };
    let caption = format!(
        "White to move {}; Black to move {}",
        fate(zugzwang.white_mated_in),
        fate(zugzwang.black_mated_in)
    );
    Figure {
        board: zugzwang.board.clone(),
        fen: zugzwang.fen.clone(),
        caption,
    }
}
