//! The solution as a problem magazine prints it.

use std::slice;

use super::{
    Attack, Defence, Dual, Play, Problem, Try,
    layout::{Place, Row},
};

/// A section branches as deep as fits this many lines; beyond that, a row follows one defence.
const SOLUTION_LINES: usize = 60;
const TRY_LINES: usize = 40;
/// Deeper branches would leave no room for the moves.
const MAX_LEVELS: usize = 5;
const MAX_DUALS: usize = 8;

impl Problem {
    /// The set play, tries, solution and duals, each under its heading and before an empty line.
    pub fn magazine(&self) -> String {
        let (diagram, report) = (Place::diagram(&self.stipulation.position), &self.report);
        let set_play = report.set_play.as_deref().unwrap_or_default();
        let tries = report.tries.as_deref().unwrap_or_default();

        let tries = deepest_fit(0, TRY_LINES, |levels| {
            lines(tries.iter().map(|one| try_row(&diagram, one, levels)))
        });
        // One key always gets its variations, but a heap of cooks may not.
        let least = usize::from(report.keys.len() == 1);
        let solution = deepest_fit(least, SOLUTION_LINES, |levels| {
            lines(report.keys.iter().map(|key| {
                let row = Row::new(vec![diagram.choice([key.mv]) + "!"]);
                with_sequel(row, &diagram, key, levels)
            }))
        });
        let sections = [
            (
                "Set play",
                lines(variation_rows(&diagram.after(None), set_play, 0)),
            ),
            ("Tries", tries),
            ("Solution", solution),
            ("Duals", lines(dual_rows(&diagram, &report.duals()))),
        ];
        let filled = sections.iter().filter(|(_, text)| !text.is_empty());
        filled
            .map(|(heading, text)| format!("{heading}\n{text}\n"))
            .collect()
    }
}

fn lines(rows: impl IntoIterator<Item = Row>) -> String {
    let mut text = String::new();
    rows.into_iter().for_each(|row| row.write(&mut text, 1));
    text
}

fn deepest_fit(least: usize, max_lines: usize, write: impl Fn(usize) -> String) -> String {
    let deeper = (least + 1..=MAX_LEVELS).map(&write);
    let fitting = deeper.take_while(|text| text.lines().count() <= max_lines);
    fitting.last().unwrap_or_else(|| write(least))
}

fn try_row(diagram: &Place, attempt: &Try, levels: usize) -> Row {
    let place = diagram.after(attempt.mv);
    let mut row = Row::new(vec![diagram.choice([attempt.mv]) + "?"]);
    row.words.extend(intention(&place, &attempt.play));
    let refutation = format!(
        "but {}{}!",
        place.number(true),
        place.name(attempt.refutation)
    );
    if levels > 0 && !attempt.play.variations.is_empty() {
        row.branches = variation_rows(&place, &attempt.play.variations, 0);
        row.branches.push(Row::new(vec![refutation]));
    } else {
        row.words.push(refutation);
    }
    row
}

/// The threats in brackets, or `zugzwang`; nothing after a check.
fn intention(place: &Place, play: &Play) -> Option<String> {
    if play.threats.is_empty() {
        return play.is_zugzwang.then(|| "zugzwang".into());
    }
    let threats = play.threats.iter().map(|threat| threat.mv);
    Some(format!("({})", place.after(None).choice(threats)))
}

/// A row that starts with `words`, names the answers, and goes on from the first of them.
fn answer_row(mut words: Vec<String>, place: &Place, answers: &[Attack], levels: usize) -> Row {
    words.push(place.choice(answers.iter().map(|answer| answer.mv)));
    with_sequel(Row::new(words), place, &answers[0], levels)
}

/// Adds what follows an attack to the row that ends in it.
fn with_sequel(mut row: Row, before: &Place, attack: &Attack, levels: usize) -> Row {
    let place = before.after(attack.mv);
    let Some(play) = &attack.play else {
        row.words
            .extend(place.line(attack.line.iter().copied().map(Some)).0);
        return row;
    };
    if levels == 0 {
        let (step, answers) = match play.variations.first() {
            Some(longest) if longest.answers[0].moves + 1 == attack.moves => {
                (Some(longest.mv), &longest.answers)
            }
            _ => (None, &play.threats),
        };
        let (words, next) = place.line([step]);
        row.words.extend(words);
        return answer_row(row.words, &next, answers, 0);
    }

    let has_long_threat = play.threats.first().is_some_and(|threat| threat.moves > 1);
    if has_long_threat {
        let threat_row = |threat| {
            let words = vec!["threat:".into()];
            answer_row(
                words,
                &place.after(None),
                slice::from_ref(threat),
                levels - 1,
            )
        };
        row.branches
            .extend(play.threats.iter().take(1).map(threat_row));
    }
    if !has_long_threat || play.threats.len() > 1 {
        row.words.extend(intention(&place, play));
    }
    row.branches
        .extend(variation_rows(&place, &play.variations, levels - 1));

    // A forced reply to a check needs no row of its own.
    if play.threats.is_empty() && !play.is_zugzwang && row.branches.len() == 1 {
        let mut only = row.branches.remove(0);
        only.words[0].drain(..place.number(true).len());
        row.words.append(&mut only.words);
        row.branches = only.branches;
    }
    row
}

/// One row for each set of defences with the same answers. It goes on from the first of them.
fn variation_rows(place: &Place, defences: &[Defence], levels: usize) -> Vec<Row> {
    let mut groups: Vec<(Vec<String>, Vec<&Defence>)> = Vec::new();
    for defence in defences {
        let next = place.after(defence.mv);
        let answers: Vec<_> = defence
            .answers
            .iter()
            .map(|one| next.name(one.mv))
            .collect();
        let length = defence.answers[0].moves;
        match groups
            .iter_mut()
            .find(|(known, group)| *known == answers && group[0].answers[0].moves == length)
        {
            Some((_, group)) => group.push(defence),
            None => groups.push((answers, vec![defence])),
        }
    }
    let row = |(_, group): (_, Vec<&Defence>)| {
        let mut words: Vec<_> = group.iter().map(|one| place.name(one.mv) + ",").collect();
        words[0].insert_str(0, &place.number(true));
        words[group.len() - 1].pop();
        answer_row(words, &place.after(group[0].mv), &group[0].answers, levels)
    };
    groups.into_iter().map(row).collect()
}

fn dual_rows(diagram: &Place, duals: &[Dual]) -> Vec<Row> {
    let row = |dual: &Dual| {
        let (mut words, place) = diagram.line(dual.line.iter().copied());
        words.push(place.choice(dual.moves.iter().copied()));
        words.extend(dual.is_promotion().then(|| "(promotion)".into()));
        Row::new(words)
    };
    let mut rows: Vec<_> = duals.iter().take(MAX_DUALS).map(row).collect();
    if duals.len() > MAX_DUALS {
        rows.push(Row::new(vec![format!(
            "and {} more",
            duals.len() - MAX_DUALS
        )]));
    }
    rows
}
