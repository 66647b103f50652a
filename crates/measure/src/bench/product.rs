//! Timing the keymove binary, one process a position so that each starts with an empty hash
//! table and no endgame tables.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Budget, Solver, suite::Problem};

pub struct Product {
    path: PathBuf,
    budget: Budget,
}

impl Product {
    pub fn new(path: Option<PathBuf>, budget: Budget) -> Result<Product> {
        let path = path.map_or_else(build, Ok)?;
        Ok(Product { path, budget })
    }
}

/// Builds the release binary, and asks cargo where it is.
pub fn build() -> Result<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--release", "--package", "keymove-cli"])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "keymove does not build");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .find_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
        .context("cargo built no binary")
}

impl Solver for Product {
    fn time_to_mate(&mut self, problem: &Problem, told: bool) -> Result<Option<f64>> {
        let Budget {
            time,
            threads,
            hash,
        } = self.budget;
        let tables = tempfile::tempdir()?;
        let output = Command::new(&self.path)
            .args(["solve", &problem.fen, "--json"])
            .arg(format!("--time={}", time.as_secs_f64()))
            .arg(format!("--threads={threads}"))
            .arg(format!("--hash={hash}"))
            .arg("--tables")
            .arg(tables.path())
            .args(told.then(|| format!("--mate={}", problem.mate)))
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| format!("cannot run {}", self.path.display()))?;
        ensure!(output.status.success(), "it ended with {}", output.status);

        let answer: Value = serde_json::from_slice(&output.stdout)?;
        let mate = match answer["result"].as_str() {
            Some("mate") => answer["mate"].as_i64(),
            Some("mated") => answer["mate"].as_i64().map(|moves| -moves),
            Some("no_mate") => {
                eprintln!("warning: the listed mate is denied in {}", problem.fen);
                None
            }
            _ => None,
        };
        let is_solved = mate.is_some_and(|mate| problem.is_met_by(mate));
        let seconds = || answer["found_seconds"].as_f64().context("no found_seconds");
        is_solved.then(seconds).transpose()
    }
}
