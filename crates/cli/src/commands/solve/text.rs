//! Solutions laid out for a terminal.

use std::{path::Path, time::Duration};

use keymove::{
    Solution, Verdict,
    formats::{diagram::Diagram, fen, numbered_san},
    shakmaty::Position,
    tree,
};

use crate::{
    driver::Summary,
    style::{self, SCREEN, bold, dim},
};

/// A search that went on this long after finding its mate says when it found it.
const NOTICEABLE_SECONDS: f64 = 0.05;

/// The diagram, the answer, the variations and the cost.
pub fn full(solution: &Solution) -> String {
    let (position, answer) = (&solution.position, &solution.answer);
    let winner = answer.mate.as_ref().map(|mate| mate.winner);
    let mut diagram = Diagram::new(position.board()).with_bottom(winner.unwrap_or(position.turn()));
    let key = solution
        .line()
        .first()
        .filter(|_| solution.verdict() == Verdict::Mate);
    if let Some(&key) = key {
        diagram = diagram.with_move(key);
    }

    let mut lines = Vec::from_iter(solution.id.as_deref().map(style::printable));
    lines.push(diagram.text(*SCREEN));
    let mover = position.turn().fold_wb("White", "Black");
    lines.push(format!("{mover} to move  {}", dim(&fen(position))));
    lines.push(bold(&solution.headline()));
    lines.extend(solution.remarks());
    lines.extend(key.map(|_| format!("Key: {}", bold(&first_move(solution)))));
    lines.push(String::new());
    if let Some(mate) = answer.mate.as_ref().filter(|mate| mate.line.len() > 1) {
        lines.push(tree::draw(
            position,
            mate.winner,
            &mate.variations,
            SCREEN.unicode,
        ));
    }
    let seconds = answer.elapsed.as_secs_f64();
    let mut cost = format!(
        "{} in {}",
        style::count(answer.nodes, "node"),
        style::time(seconds)
    );
    let found = answer
        .mate
        .as_ref()
        .map(|mate| mate.found_after.as_secs_f64());
    if let Some(found) = found.filter(|found| seconds - found > NOTICEABLE_SECONDS) {
        cost += &format!("; the mate was found after {}", style::time(found));
    }
    lines.push(dim(&cost));
    lines.join("\n") + "\n"
}

/// One row of a list: the input's line number, the answer, the first move, the time and the name.
pub fn row(line: u64, solution: &Solution) -> String {
    let name = solution
        .id
        .as_deref()
        .map_or_else(|| fen(&solution.position), style::printable);
    let row = format!(
        "{line:>5}  {:<19} {:<11} {:>8}  ",
        solution.brief(),
        first_move(solution),
        style::time(solution.answer.elapsed.as_secs_f64()),
    );
    format!("{row}{}\n", dim(&style::fitted(&name, row.len())))
}

pub fn progress(known: &Solution, elapsed: Duration) -> String {
    let state = match &known.answer.mate {
        Some(mate) => format!(
            "Mate in {} by {}; looking for a shorter one.",
            mate.moves,
            first_move(known)
        ),
        None => known.headline().replace("Unknown", "Searching"),
    };
    format!("{:.1} s  {state}", elapsed.as_secs_f64())
}

fn first_move(solution: &Solution) -> String {
    numbered_san(
        &solution.position,
        solution.line().get(..1).unwrap_or_default(),
    )
}

/// Counts of each kind of answer.
#[derive(Default)]
pub struct Tally {
    mates: u64,
    shortest: u64,
    no_mate: u64,
    unknown: u64,
}

impl Tally {
    pub fn add(&mut self, solution: &Solution) {
        *match solution.verdict() {
            Verdict::Mate | Verdict::Mated => &mut self.mates,
            Verdict::NoMate => &mut self.no_mate,
            Verdict::Unknown => &mut self.unknown,
        } += 1;
        self.shortest += u64::from(
            solution
                .answer
                .mate
                .as_ref()
                .is_some_and(|mate| mate.shortest),
        );
    }

    /// The totals if there were several records, and where the proofs are.
    pub fn closing(&self, summary: &Summary, proofs: Option<&Path>) -> String {
        let (mates, shortest) = (
            style::count(self.mates, "mate"),
            style::number(self.shortest),
        );
        let mut text = summary.totals([
            (self.mates, format!("{mates} ({shortest} proved shortest)")),
            (
                self.no_mate,
                format!("{} with no mate", style::number(self.no_mate)),
            ),
            (
                self.unknown,
                format!("{} unknown", style::number(self.unknown)),
            ),
        ]);
        if let Some(path) = proofs.filter(|_| summary.answered > 0) {
            text += &format!(
                "Saved {} to {}\n",
                style::count(self.mates, "proof"),
                path.display()
            );
        }
        text
    }
}
