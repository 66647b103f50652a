//! Fitting the evaluation's weights to the results of games.

mod fit;
mod samples;

use std::{fmt::Write, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use keymove_engine::{Mobility, eval::TERMS};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/src/eval/weights");

#[derive(clap::Args)]
pub struct Args {
    /// The games to learn from, in PGN
    games: PathBuf,
    /// Tune only this form of mobility
    #[arg(long, value_parser = Mobility::ALL.map(Mobility::name))]
    mobility: Option<String>,
    /// Passes over the positions
    #[arg(long, default_value_t = 12)]
    epochs: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let is_asked = |form: &Mobility| {
        args.mobility
            .as_ref()
            .is_none_or(|name| name == form.name())
    };
    for mobility in Mobility::ALL.into_iter().filter(is_asked) {
        let samples = samples::read(&args.games, mobility)?;
        let (held_out, training) = samples.split_at(samples.len() / 20);
        ensure!(!held_out.is_empty(), "too few positions with a result");
        let weights = fit::fit(training, args.epochs);
        println!(
            "{}: {} positions, cross-entropy {:.5} in training and {:.5} held out",
            mobility.name(),
            samples.len(),
            fit::loss(training, &weights),
            fit::loss(held_out, &weights),
        );
        let mut text = String::new();
        for term in TERMS {
            text += term.name;
            for weight in &weights[term.start..][..term.len] {
                let [middlegame, endgame] = weight.map(|half| half.round() as i32);
                write!(text, " {middlegame},{endgame}")?;
            }
            text.push('\n');
        }
        let path = format!("{FOLDER}/{}.txt", mobility.name());
        fs::write(&path, text).with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}
