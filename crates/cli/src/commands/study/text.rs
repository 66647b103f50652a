//! A position of a study, for people.

use keymove::{
    analyse::Score,
    formats::{diagram::Diagram, fen, numbered_san},
    shakmaty::Position,
    study::{Assessment, View},
};

use crate::style::{self, SCREEN, bold, count, dim};

/// The score, its mark and the spaces after them.
const LINE_COLUMN: usize = 17;

pub fn full(view: &View) -> String {
    let View { position, best, .. } = view;
    let mut diagram = Diagram::new(position.board()).with_bottom(position.turn());
    if let Some(&first) = best.line.first() {
        diagram = diagram.with_move(first);
    }
    let mover = position.turn().fold_wb("White", "Black");
    let score = format!(
        "Score for {mover}: {} {}",
        Score::from(best.score),
        mark(best)
    );
    let mut lines = vec![
        diagram.text(*SCREEN),
        format!("{mover} to move  {}", dim(&fen(position))),
        bold(score.trim_end()),
    ];
    lines.extend(best.mate_without_clock.map(|moves| {
        let length = count(moves.unsigned_abs().into(), "move");
        format!("Mate in {length} is proved, but the fifty-move rule might come first.")
    }));
    lines.push(String::new());
    for choice in &view.moves {
        let line = style::fitted(&numbered_san(position, &choice.line), LINE_COLUMN);
        lines.push(format!(
            "{:>7} {:<7}  {line}",
            Score::from(choice.score),
            mark(choice)
        ));
    }
    let (positions, nodes) = (count(view.positions, "position"), count(view.nodes, "node"));
    lines.push(dim(&format!("{positions} and {nodes} in the study")));
    lines.join("\n") + "\n"
}

fn mark(assessment: &Assessment) -> &'static str {
    match (assessment.is_pinned, assessment.is_exact) {
        (true, _) => "pinned",
        (_, true) => "exact",
        _ => "",
    }
}
