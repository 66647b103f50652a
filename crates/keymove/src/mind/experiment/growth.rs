//! Table 1 of 1962 at scale: how V grows with D, and how it goes with E.

use std::io;

use keymove_board::Board;
use keymove_formats::{Record, fen};
use keymove_mind::search::{Parameters, explore};
use serde::Serialize;

use super::{
    Findings, Report, Run,
    statistics::{Pair, explained, exponential, figure, mean, pearson, spearman, straight_line},
};
use crate::{
    chart::{Axis, Chart, Figure, Series},
    words::{count, number},
};

/// D, E and V in the paper's Table 1.
const PAPER: [[f64; 3]; 4] = [
    [4.0, 69.0, 14.0],
    [2.0, 9.0, 5.0],
    [3.0, 77.0, 5.0],
    [8.0, 62.0, 19.0],
];
/// A depth with fewer mates has too uncertain a mean to take part in the fits.
const LEAST_MATES: usize = 5;

/// The findings of [`growth`].
#[derive(Clone, Debug, Serialize)]
pub struct Growth {
    /// The model's name for people.
    pub model: &'static str,
    /// Positions read.
    pub positions: u64,
    /// Mates found.
    pub found: u64,
    /// The means at each depth.
    pub levels: Vec<Level>,
    /// V = a + bD, through the means of the depths with five mates or more, if there are three.
    pub linear: Option<Fit>,
    /// V = abᴰ, through the same means.
    pub exponential: Option<Fit>,
    /// Pearson's correlation of E with V.
    pub pearson: Option<f64>,
    /// Spearman's correlation of E with V.
    pub spearman: Option<f64>,
    /// Spearman's correlation of V with the false leads, E − V, which do not contain it.
    pub spearman_false_leads: Option<f64>,
    #[serde(skip)]
    mates: Vec<Mate>,
}

/// The mates of one depth.
#[derive(Clone, Debug, Serialize)]
pub struct Level {
    /// D.
    pub depth: usize,
    /// How many.
    pub mates: usize,
    /// Their mean E.
    pub exploration: f64,
    /// Their mean V.
    pub verification: f64,
    /// The mean of the most positions held at once.
    pub memory: f64,
    /// Spearman's correlation of E with V among them.
    pub spearman: Option<f64>,
}

/// A curve fitted by least squares.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fit {
    /// The constant or the factor.
    pub a: f64,
    /// The slope or the base.
    pub b: f64,
    /// The share of the variance that it accounts for.
    pub r_squared: f64,
}

#[derive(Clone, Debug)]
struct Mate {
    line: u64,
    fen: String,
    depth: usize,
    exploration: f64,
    verification: f64,
    memory: f64,
}

fn linear_curve(a: f64, b: f64, depth: f64) -> f64 {
    a + b * depth
}

fn exponential_curve(a: f64, b: f64, depth: f64) -> f64 {
    a * b.powf(depth)
}

/// Measures the trees of every mate that a model finds.
pub fn growth(run: Run, parameters: &Parameters) -> io::Result<Report<Growth>> {
    let measure = |(): &mut (), record: &Record| {
        let tree = explore(&Board::from(&record.position), parameters);
        Some(Mate {
            depth: tree.depth()?,
            verification: tree.verification()? as f64,
            exploration: tree.exploration() as f64,
            memory: tree.memory() as f64,
            line: record.line,
            fen: fen(&record.position),
        })
    };
    let add = |(positions, mates): &mut (u64, Vec<Mate>), mate: Option<Mate>| {
        *positions += 1;
        mates.extend(mate);
    };
    let report = run.gather(|| Ok(()), measure, (0, Vec::new()), add)?;
    Ok(report.map(|(positions, mates)| Growth::of(parameters.title(), positions, mates)))
}

impl Level {
    fn of(mates: &[&Mate]) -> Level {
        let sizes: Vec<_> = mates
            .iter()
            .map(|it| (it.exploration, it.verification))
            .collect();
        Level {
            depth: mates[0].depth,
            mates: mates.len(),
            exploration: mean(sizes.iter().map(|size| size.0)),
            verification: mean(sizes.iter().map(|size| size.1)),
            memory: mean(mates.iter().map(|mate| mate.memory)),
            spearman: spearman(&sizes),
        }
    }

    fn point(&self) -> Pair {
        (self.depth as f64, self.verification)
    }
}

impl Growth {
    fn of(model: &'static str, positions: u64, mates: Vec<Mate>) -> Growth {
        let mut by_depth: Vec<_> = mates.iter().collect();
        by_depth.sort_by_key(|mate| mate.depth);
        let levels: Vec<_> = by_depth
            .chunk_by(|one, other| one.depth == other.depth)
            .map(Level::of)
            .collect();
        let firm = levels.iter().filter(|level| level.mates >= LEAST_MATES);
        let means: Vec<_> = firm.map(Level::point).collect();
        let fit = |found: Option<Pair>, curve: fn(f64, f64, f64) -> f64| {
            let (a, b) = found.filter(|_| means.len() > 2)?;
            let r_squared = explained(&means, |depth| curve(a, b, depth))?;
            Some(Fit { a, b, r_squared })
        };
        let sizes: Vec<_> = mates
            .iter()
            .map(|it| (it.exploration, it.verification))
            .collect();
        let false_leads: Vec<_> = sizes.iter().map(|&(e, v)| (e - v, v)).collect();
        Growth {
            model,
            positions,
            found: mates.len() as u64,
            linear: fit(straight_line(&means), linear_curve),
            exponential: fit(exponential(&means), exponential_curve),
            levels,
            pearson: pearson(&sizes),
            spearman: spearman(&sizes),
            spearman_false_leads: spearman(&false_leads),
            mates,
        }
    }

    fn headline(&self) -> String {
        let (mates, positions) = (count(self.found, "mate"), count(self.positions, "position"));
        format!("{} finds {mates} in {positions}", self.model)
    }
}

impl Findings for Growth {
    fn csv(&self) -> String {
        let rows = self.mates.iter().map(|mate| {
            let Mate {
                line,
                fen,
                depth,
                exploration,
                verification,
                memory,
            } = mate;
            format!("{line},{fen},{depth},{exploration},{verification},{memory}\n")
        });
        "line,fen,depth,exploration,verification,memory\n".to_owned() + &rows.collect::<String>()
    }

    fn svg(&self) -> String {
        let deepest = self.levels.last().map_or(1, |level| level.depth);
        let fitted = |name, fit: Option<Fit>, curve: fn(f64, f64, f64) -> f64| {
            let Fit { a, b, .. } = fit?;
            let depths = (4..=4 * deepest).map(|quarters| quarters as f64 / 4.0);
            let points = depths.map(|depth| (depth, curve(a, b, depth)));
            Some(Series::line(name, points.filter(|point| point.1 >= 0.0)))
        };
        let paper = |x: usize| {
            Series::dots("Table 1 of 1962", PAPER.map(|row| (row[x], row[2]))).coloured(1)
        };
        let by_depth = Chart::new(Axis::whole("depth D"), Axis::whole("verification V"))
            .with_all(fitted("Linear fit", self.linear, linear_curve).map(|it| it.coloured(2)))
            .with_all(
                fitted("Exponential fit", self.exponential, exponential_curve)
                    .map(|it| it.dashed().coloured(3)),
            )
            .with(Series::dots("Mean at a depth", self.levels.iter().map(Level::point)).coloured(5))
            .with(paper(0));
        let sizes = self
            .mates
            .iter()
            .map(|mate| (mate.exploration, mate.verification));
        let by_exploration = Chart::new(Axis::log("exploration E"), Axis::log("verification V"))
            .with(Series::dots("One mate", sizes).faint())
            .with(paper(1));
        Figure::new("The size of the verification tree")
            .noted(self.headline())
            .with(by_depth)
            .with(by_exploration)
            .svg()
    }

    fn text(&self) -> String {
        let mut text = format!(
            "{}.\n\n  D   Mates   Mean E  Mean V    V/D  Memory  E with V\n",
            self.headline()
        );
        for level in &self.levels {
            let Level {
                depth,
                exploration,
                verification,
                memory,
                ..
            } = level;
            text += &format!(
                "{depth:>3}{:>8}{exploration:>9.1}{verification:>8.1}{:>7.1}{memory:>8.1}{:>10}\n",
                number(level.mates as u64),
                verification / *depth as f64,
                figure(level.spearman),
            );
        }
        text += &match self.linear.zip(self.exponential) {
            Some((line, curve)) => format!(
                "\nLinear:      V = {:.2} D {:+.2}, R^2 {:.3}\nExponential: V = {:.2} * {:.2}^D, R^2 {:.3}\n",
                line.b, line.a, line.r_squared, curve.a, curve.b, curve.r_squared,
            ),
            None => format!("\nA fit needs three depths with {LEAST_MATES} mates each.\n"),
        };
        text + &format!(
            "E with V: Spearman {}, Pearson {}. E - V with V: Spearman {}.\n\
             In 1962: V linear in D, at two to three positions a move; little correlation of E with V.\n",
            figure(self.spearman),
            figure(self.pearson),
            figure(self.spearman_false_leads),
        )
    }
}
