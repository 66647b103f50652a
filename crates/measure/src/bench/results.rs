//! Measured times, and the TSV file that stores them.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt,
};

use anyhow::{Context, Result, bail, ensure};

use super::{curve::Curve, suite::Problem};

const HEADER: &str = "suite\tposition\trival\ttold\tseconds";

/// A mate that is reported as a run is being stopped, this much past its limit, is still on time.
const OVERRUN: f64 = 1.01;

/// One solver's time on one position.
pub struct Row {
    pub suite: String,
    pub position: String,
    pub solver: String,
    pub told: bool,
    /// None if the best known mate was not found in time.
    pub seconds: Option<f64>,
}

#[derive(Default)]
pub struct Results {
    rows: Vec<Row>,
    index: HashMap<(String, String, String, bool), usize>,
}

impl Results {
    /// Adds a row, in place of any earlier one for the same run and position.
    pub fn insert(&mut self, row: Row) {
        let key = (
            row.suite.clone(),
            row.position.clone(),
            row.solver.clone(),
            row.told,
        );
        let at = *self.index.entry(key).or_insert(self.rows.len());
        match self.rows.get_mut(at) {
            Some(earlier) => *earlier = row,
            None => self.rows.push(row),
        }
    }

    pub fn load(&mut self, text: &str) -> Result<()> {
        let mut lines = text.lines().zip(1..);
        let header = lines.next().map(|(line, _)| line);
        ensure!(header == Some(HEADER), "the first line is not {HEADER:?}");
        for (line, number) in lines.filter(|(line, _)| !line.is_empty()) {
            self.insert(parse_row(line).with_context(|| format!("line {number}"))?);
        }
        Ok(())
    }

    pub fn only_suite(&self) -> Result<String> {
        let suites: BTreeSet<_> = self.rows.iter().map(|row| row.suite.as_str()).collect();
        match Vec::from_iter(suites)[..] {
            [only] => Ok(only.into()),
            ref several => bail!("choose a --suite from {several:?}"),
        }
    }

    /// A curve for each run on the suite, best first, over `problems` if given.
    pub fn curves(&self, suite: &str, problems: Option<&[Problem]>, limit: f64) -> Vec<Curve> {
        let on_time = |time: f64| {
            if time <= limit * OVERRUN {
                time.min(limit)
            } else {
                time
            }
        };
        let chosen: Option<HashSet<_>> = problems.map(|all| all.iter().map(|p| &p.epd).collect());
        let is_chosen = |row: &Row| {
            chosen
                .as_ref()
                .is_none_or(|set| set.contains(&row.position))
        };
        let mut curves: Vec<Curve> = Vec::new();
        for row in self
            .rows
            .iter()
            .filter(|row| row.suite == suite && is_chosen(row))
        {
            let same_run = |curve: &Curve| curve.solver == row.solver && curve.told == row.told;
            let at = curves.iter().position(same_run).unwrap_or_else(|| {
                curves.push(Curve::new(&row.solver, row.told));
                curves.len() - 1
            });
            curves[at].add(row.seconds.map(on_time));
        }
        curves.sort_by_key(|curve| std::cmp::Reverse(curve.times().len()));
        curves
    }
}

fn parse_row(line: &str) -> Result<Row> {
    let (suite, position, solver, told, seconds) = match line.split('\t').collect::<Vec<_>>()[..] {
        [suite, position, solver, told] => (suite, position, solver, told, ""),
        [suite, position, solver, told, seconds] => (suite, position, solver, told, seconds),
        _ => bail!("expected five fields"),
    };
    ensure!(matches!(told, "yes" | "no"), "`told` is neither yes nor no");
    let seconds = (!seconds.is_empty())
        .then(|| seconds.parse::<f64>())
        .transpose()?;
    ensure!(
        seconds.is_none_or(|time| time >= 0.0),
        "`seconds` is not a time"
    );
    Ok(Row {
        suite: suite.into(),
        position: position.into(),
        solver: solver.into(),
        told: told == "yes",
        seconds,
    })
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for row in &self.rows {
            let told = if row.told { "yes" } else { "no" };
            let seconds = row.seconds.map(|time| time.to_string()).unwrap_or_default();
            let Row {
                suite,
                position,
                solver,
                ..
            } = row;
            writeln!(f, "{suite}\t{position}\t{solver}\t{told}\t{seconds}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_merge_and_round_trip() {
        let first = format!("{HEADER}\ns\tA\tx\tno\t0.5\ns\tB\tx\tno\t\ns\tA\ty\tyes\t\n");
        let mut results = Results::default();
        results.load(&first).unwrap();
        assert_eq!(results.to_string(), first);

        results
            .load(&format!("{HEADER}\ns\tB\tx\tno\t0.25\n"))
            .unwrap();
        let curves = results.curves("s", None, 1.0);
        assert_eq!(curves[0].times(), [0.25, 0.5]);
        assert_eq!((curves[0].solved_in(0.25), curves[0].tried), (1, 2));
        assert_eq!((curves[1].solved_in(9.0), curves[1].tried), (0, 1));
        assert!(
            results
                .load(&format!("{HEADER}\ns\tB\tx\tno\tNaN\n"))
                .is_err()
        );
    }
}
