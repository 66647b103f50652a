//! The positions of a benchmark.

use std::path::Path;

use anyhow::{Context, Result};
use keymove_formats::{Reader, epd, fen};

pub struct Problem {
    pub fen: String,
    /// The first four fields of the FEN, which name the position in the results.
    pub epd: String,
    /// The best known mate; negative if the side to move is mated.
    pub mate: i64,
}

impl Problem {
    /// Whether a mate is by the right side, and no longer than the best known.
    pub fn is_met_by(&self, mate: i64) -> bool {
        (mate > 0) == (self.mate > 0) && mate.abs() <= self.mate.abs()
    }
}

pub fn name(path: &Path) -> String {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    file.chars()
        .take_while(|c| !matches!(c, '_' | '.'))
        .collect()
}

pub fn read(path: &Path, first: usize) -> Result<Vec<Problem>> {
    let problems = Reader::open(path)?.take(first).map(|record| {
        let record = record?;
        let mate = record
            .stated_mate
            .with_context(|| format!("line {} states no mate", record.line))?;
        Ok(Problem {
            fen: fen(&record.position),
            epd: epd(&record.position),
            mate: mate.into(),
        })
    });
    problems
        .collect::<Result<_>>()
        .with_context(|| path.display().to_string())
}
