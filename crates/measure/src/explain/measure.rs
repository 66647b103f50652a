//! Themes, ratings and speed on a file of puzzles.

use std::collections::BTreeMap;
use std::hint::black_box;

use anyhow::Result;
use cpu_time::ProcessTime;
use keymove::explain::{Theme, themes};

use super::{Puzzles, root_mean_square};

/// How often a theme was given by keymove, by Lichess, and by both.
#[derive(Clone, Copy, Default)]
struct Agreement {
    ours: u32,
    theirs: u32,
    both: u32,
}

impl Agreement {
    fn add(&mut self, ours: bool, theirs: bool) {
        self.ours += u32::from(ours);
        self.theirs += u32::from(theirs);
        self.both += u32::from(ours && theirs);
    }

    fn f1(self) -> f64 {
        f64::from(2 * self.both) / f64::from(self.ours + self.theirs)
    }
}

/// For the line that keymove finds, and for the puzzle's stored one.
type Scores = [Agreement; 2];

pub fn run(puzzles: &Puzzles) -> Result<()> {
    let started = ProcessTime::now();
    let mut scores = BTreeMap::<Theme, Scores>::new();
    let mut classic = Scores::default();
    let mut errors = BTreeMap::<u16, Vec<f64>>::new();
    let (mut count, mut unrated) = (0_u32, 0);
    puzzles.explain(|puzzle, explanation| {
        black_box(explanation.text());
        let of_stored_line = themes(&explanation.solution.position, &puzzle.solution);
        for &theme in Theme::ALL {
            let theirs = puzzle.themes.iter().any(|name| name == theme.name());
            for (index, ours) in [&explanation.themes, &of_stored_line]
                .into_iter()
                .enumerate()
            {
                scores.entry(theme).or_default()[index].add(ours.contains(&theme), theirs);
                if Theme::CLASSIC_MATES.contains(&theme) {
                    classic[index].add(ours.contains(&theme), theirs);
                }
            }
        }
        count += 1;
        match (
            explanation.rating.zip(explanation.solution.answer.mate),
            puzzle.rating,
        ) {
            (Some((ours, mate)), Some(theirs)) => errors
                .entry(mate.moves)
                .or_default()
                .push(f64::from(ours) - f64::from(theirs)),
            _ => unrated += 1,
        }
    })?;
    let seconds = started.elapsed().as_secs_f64();

    println!("theme               puzzles  precision  recall     F1  F1 on the stored line");
    for (theme, scores) in scores.iter().filter(|(_, scores)| scores[0].theirs > 0) {
        print_row(theme.name(), scores);
    }
    print_row("the eight, pooled", &classic);
    let classic_f1 = Theme::CLASSIC_MATES.map(|theme| scores[&theme][0].f1());
    println!(
        "the eight, mean F1: {:.3}\n",
        classic_f1.iter().sum::<f64>() / classic_f1.len() as f64
    );
    for (moves, errors) in &errors {
        println!(
            "mate in {moves}: RMSE {:.1} on {}",
            root_mean_square(errors),
            errors.len()
        );
    }
    let all: Vec<_> = errors.into_values().flatten().collect();
    println!(
        "all: RMSE {:.1} on {}; {unrated} without both ratings",
        root_mean_square(&all),
        all.len()
    );
    println!(
        "{:.0} puzzles a CPU second, with solving and text",
        f64::from(count) / seconds
    );
    Ok(())
}

fn print_row(name: &str, [found, stored]: &Scores) {
    let share = |whole| f64::from(found.both) / f64::from(whole);
    let (precision, recall) = (share(found.ours), share(found.theirs));
    println!(
        "{name:18} {:8} {precision:10.3} {recall:7.3} {:6.3} {:6.3}",
        found.theirs,
        found.f1(),
        stored.f1()
    );
}
