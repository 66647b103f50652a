//! One run's solved count as a function of time.

/// The table's columns, as shares of the time limit.
const COLUMNS: [f64; 5] = [0.01, 0.03, 0.1, 0.25, 1.0];

pub struct Curve {
    pub solver: String,
    pub told: bool,
    pub tried: usize,
    times: Vec<f64>,
}

impl Curve {
    pub fn new(solver: &str, told: bool) -> Curve {
        Curve {
            solver: solver.into(),
            told,
            tried: 0,
            times: Vec::new(),
        }
    }

    pub fn add(&mut self, seconds: Option<f64>) {
        self.tried += 1;
        if let Some(seconds) = seconds {
            self.times.insert(self.solved_in(seconds), seconds);
        }
    }

    /// The times of the solved positions, shortest first.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    pub fn solved_in(&self, seconds: f64) -> usize {
        self.times.partition_point(|&time| time <= seconds)
    }

    pub fn label(&self) -> String {
        label(&self.solver, self.told)
    }
}

pub fn label(solver: &str, told: bool) -> String {
    format!("{solver}{}", if told { ", told the length" } else { "" })
}

/// A time in milliseconds or seconds, whichever reads better.
pub fn time_text(seconds: f64) -> String {
    let microseconds = (seconds * 1e6).round();
    if seconds < 1.0 {
        format!("{} ms", microseconds / 1e3)
    } else {
        format!("{} s", microseconds / 1e6)
    }
}

/// Solved counts at several times, as a Markdown table.
pub fn table(curves: &[Curve], limit: f64) -> String {
    let width = curves
        .iter()
        .map(|curve| curve.label().len())
        .fold(6, usize::max);
    let line = |name: &str, cells: [String; COLUMNS.len()], tried: String| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>7} |")).collect();
        format!("| {name:width$} |{cells} {tried:>7} |\n")
    };
    let times = COLUMNS.map(|share| share * limit);
    let rule = || "------:".to_string();
    let mut table = line("Solver", times.map(time_text), "of".into());
    table += &line(&"-".repeat(width), times.map(|_| rule()), rule());
    for curve in curves {
        let solved = times.map(|time| curve.solved_in(time).to_string());
        table += &line(&curve.label(), solved, curve.tried.to_string());
    }
    table
}
