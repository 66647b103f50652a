//! Experiments on recall and on the production player. Each gives [`Findings`].

mod chunks;
mod moves;
mod ordering;
mod recall;
mod zipf;

use std::collections::BTreeMap;
use std::io;

use keymove_engine::OutOfMemory;
use serde::{Serialize, Serializer};
use thiserror::Error;

pub use chunks::chunks;
pub use moves::moves;
pub use ordering::{DEFAULT_DEPTH, ordering};
pub use recall::recall;
pub use zipf::zipf;

use super::{Exam, NoRules, rounded};
use crate::chart::Figure;
use crate::mind::experiment::statistics::{pearson, straight_line};
use crate::words::count;

/// Why an experiment found nothing.
#[derive(Debug, Error)]
pub enum ExperimentError {
    /// The input gave no position that the experiment could use.
    #[error("there is no position to test{}", too_short(*.short))]
    NoPositions {
        /// Games that end before the half-move asked for.
        short: u64,
    },
    /// The experiment needs rules.
    #[error(transparent)]
    NoRules(#[from] NoRules),
    /// The engine could not get its memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// Threads could not be started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn too_short(games: u64) -> String {
    match games {
        0 => String::new(),
        _ => format!(
            ": {} ended before the half-move asked for",
            count(games, "game")
        ),
    }
}

impl Exam {
    fn size(&self) -> Result<f64, ExperimentError> {
        match self.positions.len() {
            0 => Err(ExperimentError::NoPositions { short: self.short }),
            positions => Ok(positions as f64),
        }
    }

    /// `9,000 positions (1,000 games ended too soon)`
    fn words(&self) -> String {
        let positions = count(self.positions.len() as u64, "position");
        match self.short {
            0 => positions,
            short => format!("{positions} ({} ended too soon)", count(short, "game")),
        }
    }
}

/// Numbers in named columns. It serialises as one object a row.
#[derive(Clone, Debug)]
pub struct Table {
    /// The columns' names.
    pub columns: &'static [&'static str],
    /// The rows. A cell that is not a number is empty in CSV, and null in JSON.
    pub rows: Vec<Vec<f64>>,
}

impl Table {
    /// The first column against another.
    fn points(&self, column: &str) -> Vec<(f64, f64)> {
        let index = self.columns.iter().position(|&name| name == column);
        let index = index.expect("experiments plot their own columns");
        self.rows.iter().map(|row| (row[0], row[index])).collect()
    }

    fn cells(&self) -> impl Iterator<Item = Vec<String>> {
        let cell = |&value: &f64| match value.is_finite() {
            true => rounded(value).to_string(),
            false => String::new(),
        };
        let names = self.columns.iter().map(|&name| name.to_owned()).collect();
        [names].into_iter().chain(
            self.rows
                .iter()
                .map(move |row| row.iter().map(cell).collect()),
        )
    }
}

/// Whole numbers as integers, and the rest to four places.
fn json_number(value: f64) -> serde_json::Value {
    match value.fract() == 0.0 {
        true => (value as i64).into(),
        false => rounded(value).into(),
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = |row: &Vec<f64>| -> BTreeMap<_, _> {
            self.columns
                .iter()
                .zip(row.iter().copied().map(json_number))
                .collect()
        };
        serializer.collect_seq(self.rows.iter().map(object))
    }
}

fn by_name<S: Serializer>(figures: &[(&str, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        figures
            .iter()
            .map(|&(name, value)| (name, json_number(value))),
    )
}

/// What an experiment found.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// Its name.
    pub experiment: &'static str,
    /// The positions tested.
    pub positions: usize,
    /// The main figures, by name.
    #[serde(flatten, serialize_with = "by_name")]
    pub figures: Vec<(&'static str, f64)>,
    /// The findings in sentences.
    pub summary: Vec<String>,
    /// The table.
    pub rows: Table,
    #[serde(skip)]
    figure: Figure,
}

impl Findings {
    /// The table as CSV.
    pub fn csv(&self) -> String {
        self.rows.cells().map(|row| row.join(",") + "\n").collect()
    }

    /// The plot, as an `<svg>` element.
    pub fn svg(&self) -> String {
        self.figure.svg()
    }

    /// The findings for a terminal.
    pub fn text(&self) -> String {
        self.summary.join("\n") + "\n"
    }
}

/// The slope of the straight line that fits these points best, and the share of their variance
/// that it explains. They are not numbers if the points are too few.
fn fit(points: &[(f64, f64)]) -> (f64, f64) {
    let slope = straight_line(points).map_or(f64::NAN, |line| line.1);
    (slope, pearson(points).map_or(f64::NAN, |r| r * r))
}
