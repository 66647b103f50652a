//! A table laid out for reading. Every figure comes straight from the table.

mod chart;
mod csv;
mod html;
mod latex;
mod outline;
mod plain;

use std::path::Path;

use keymove_formats::{move_number, parse_position, san};
use keymove_tables::{Effort, Error, Material, Metric, Tables};
use shakmaty::{Chess, Position};

use super::{Statistics, probe::played, statistics};

/// The ways to write a [`Report`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportFormat {
    /// One page with no outside references.
    Html,
    /// Markdown, with the chart and diagrams as text.
    Markdown,
    /// A whole document, whose diagrams need the `chessboard` package.
    Latex,
    /// One row for each figure, position and move.
    Csv,
}

impl ReportFormat {
    /// The format with this name or file extension, in either case.
    pub fn named(name: &str) -> Option<ReportFormat> {
        match name.to_lowercase().as_str() {
            "html" | "htm" => Some(ReportFormat::Html),
            "md" | "markdown" => Some(ReportFormat::Markdown),
            "tex" | "latex" => Some(ReportFormat::Latex),
            "csv" => Some(ReportFormat::Csv),
            _ => None,
        }
    }

    /// The format that a file's extension names.
    pub fn of_file(path: &Path) -> Option<ReportFormat> {
        ReportFormat::named(path.extension()?.to_str()?)
    }
}

/// The histogram, longest mates and mutual zugzwangs of a material, and an optimal line with its alternatives.
///
/// ```
/// use keymove::table::{DEFAULT_MEMORY, Effort, Report, ReportFormat, Tables};
///
/// let tables = Tables::new(None, DEFAULT_MEMORY);
/// let report = Report::new(&tables, "KBNK".parse()?, &Effort::threads(1))?;
/// assert!(report.render(ReportFormat::Markdown).contains("10,822,184"));
/// # Ok::<_, keymove::table::Error>(())
/// ```
pub struct Report {
    /// The figures.
    pub statistics: Statistics,
    /// Best play from one of the longest mates.
    line: Vec<Ply>,
}

/// A move of the optimal line.
struct Ply {
    before: Chess,
    /// The move played, then every other that is as good, in SAN.
    moves: Vec<String>,
    plies_to_mate: u32,
}

impl Report {
    /// Gathers the report of a material, building its table if it is missing.
    pub fn new(tables: &Tables, material: Material, effort: &Effort) -> Result<Report, Error> {
        let statistics = statistics(tables, material, effort)?;
        let longest = statistics
            .longest_mates
            .iter()
            .filter(|it| Some(it.moves) == statistics.longest);
        let start = longest.filter_map(|it| parse_position(&it.fen).ok()).next();
        let line = start.map_or(Ok(Vec::new()), |start| optimal_line(tables, start, effort))?;
        Ok(Report { statistics, line })
    }

    /// The whole document.
    pub fn render(&self, format: ReportFormat) -> String {
        let (title, parts) = (self.title(), outline::parts(self));
        match format {
            ReportFormat::Html => html::render(&title, &parts),
            ReportFormat::Markdown => plain::markdown(&title, &parts),
            ReportFormat::Latex => latex::render(&title, &parts),
            ReportFormat::Csv => csv::render(self),
        }
    }

    fn title(&self) -> String {
        format!("The {} ending", self.statistics.material)
    }
}

impl Statistics {
    /// The totals, the histogram, the longest mates and the number of zugzwangs, as text for a terminal.
    pub fn text(&self) -> String {
        plain::text(&outline::summary(self))
    }
}

impl Ply {
    /// `26.Kd7 (Kd8)`, or for Black's reply `Bb8`.
    fn notation(&self, opens_line: bool) -> String {
        let number = if opens_line || self.before.turn().is_white() {
            move_number(&self.before)
        } else {
            String::new()
        };
        match &self.moves[1..] {
            [] => format!("{number}{}", self.moves[0]),
            others => format!("{number}{} ({})", self.moves[0], others.join(", ")),
        }
    }
}

fn optimal_line(tables: &Tables, mut position: Chess, effort: &Effort) -> Result<Vec<Ply>, Error> {
    let mut line = Vec::new();
    loop {
        let value = tables.value(&position, Metric::Mate, effort)?;
        let mut optimal = Vec::new();
        for step in position.legal_moves() {
            if tables
                .value(&played(&position, step), Metric::Mate, effort)?
                .before_move()
                == value
            {
                optimal.push(step);
            }
        }
        let (Some(&first), Some(plies_to_mate)) = (optimal.first(), value.plies()) else {
            return Ok(line);
        };
        let moves = optimal.iter().map(|&step| san(&position, step)).collect();
        let after = played(&position, first);
        line.push(Ply {
            before: std::mem::replace(&mut position, after),
            moves,
            plies_to_mate,
        });
    }
}
