//! `keymove explain` against Lichess's own themes and ratings.

mod measure;
mod train;

use anyhow::{Context, Result, ensure};
use keymove::{Limits, Request, Solver, explain::Explanation};
use keymove_formats::{Puzzle, Reader};

/// As much as `keymove explain` has by default.
const HASH_MEGABYTES: usize = 256;
/// Enough for any puzzle, and the same on every machine.
const NODES: u64 = 5_000_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print each theme's F1, the rating's RMSE and the speed
    Measure(Puzzles),
    /// Fit the rating to the puzzles, and rewrite its weights
    Train(train::Args),
}

impl Command {
    pub fn run(&self) -> Result<()> {
        match self {
            Command::Measure(puzzles) => measure::run(puzzles),
            Command::Train(args) => train::run(args),
        }
    }
}

#[derive(clap::Args)]
pub struct Puzzles {
    /// Mate puzzles in Lichess's CSV
    csv: String,
}

impl Puzzles {
    /// Explains each puzzle from its position alone.
    fn explain(&self, mut visit: impl FnMut(&Puzzle, Explanation)) -> Result<()> {
        let mut solver = Solver::new(HASH_MEGABYTES)?;
        let limits = Limits {
            nodes: Some(NODES),
            ..Limits::default()
        };
        let mut is_empty = true;
        for record in Reader::from_argument(&self.csv)? {
            let record = record?;
            let puzzle = record
                .puzzle()
                .with_context(|| format!("{} is not puzzle CSV", self.csv))?;
            visit(
                puzzle,
                solver.explain(&record.position, &Request::default(), &limits),
            );
            is_empty = false;
        }
        ensure!(!is_empty, "{} holds no puzzles", self.csv);
        Ok(())
    }
}

fn root_mean_square(errors: &[f64]) -> f64 {
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt()
}
