//! Trains the prover's guide: the prover practises, a network is fitted to what it found, and the
//! stronger prover practises again.

mod examples;
mod fit;
mod model;
mod practice;
mod seeds;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fastrand::Rng;
use keymove_prover::Prover;
use keymove_prover::guide::Guide;

use practice::Practice;

const HASH_MEGABYTES: usize = 64;
/// The latest lessons that are kept for fitting, at about 600 bytes each.
const MAX_LESSONS: usize = 6_000_000;

/// Trains the prover's guide from EPD, PGN and puzzle files, starting with the weights it has.
#[derive(Parser)]
struct Options {
    /// Problems, games or puzzles. Each file gets the same effort; name one twice to double that.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the weights.
    #[arg(short, long)]
    output: PathBuf,
    /// Rounds of practice and fitting.
    #[arg(long, default_value_t = 2)]
    rounds: u32,
    /// Millions of nodes to search in each round.
    #[arg(long, default_value_t = 150.0)]
    nodes: f64,
    /// Passes over the lessons in each fitting.
    #[arg(long, default_value_t = 3)]
    epochs: usize,

    /// Seeds every random choice.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let files = options
        .files
        .iter()
        .map(|path| seeds::read(path))
        .collect::<Result<Vec<_>>>()?;
    let mut rng = Rng::with_seed(options.seed);
    let mut guide = Guide::built_in();
    let mut lessons = Vec::new();
    for round in 1..=options.rounds {
        let prover = Prover::new(HASH_MEGABYTES)?.with_guide(guide);
        let mut practice = Practice {
            prover,
            rng: &mut rng,
            lessons: &mut lessons,
            nodes: 0,
        };
        practice.work_through(&files, (options.nodes * 1e6) as u64);
        lessons.drain(..lessons.len().saturating_sub(MAX_LESSONS));
        ensure!(
            !lessons.is_empty(),
            "the searches taught nothing; raise --nodes"
        );
        eprintln!("round {round}: {} lessons", lessons.len());
        guide = Box::leak(fit::fit(&lessons, options.epochs, &mut rng));
        fs::write(&options.output, bytemuck::bytes_of(guide))
            .with_context(|| options.output.display().to_string())?;
    }
    Ok(())
}
