//! Solved against time, as an SVG picture.

use keymove::chart::{Axis, Chart, Figure, Series};

use super::curve::{Curve, time_text};

/// The time axis starts here, in seconds, or lower if that leaves less than two decades.
const EARLIEST: f64 = 0.001;

/// A staircase for each curve, in its solver's colour, dashed if it was told the length.
pub fn svg(suite: &str, curves: &[Curve], limit: f64) -> String {
    let earliest = EARLIEST.min(limit / 100.0);
    let total = curves.iter().map(|curve| curve.tried).fold(1, usize::max);
    let mut chart = Chart::new(
        Axis::log("time a position (log scale)")
            .between(earliest, limit)
            .labelled(time_text),
        Axis::whole("").between(0.0, total as f64),
    );
    let mut ranked: Vec<_> = curves.iter().collect();
    ranked.sort_by_key(|curve| std::cmp::Reverse(curve.solved_in(limit)));
    let mut solvers = Vec::new();
    for curve in ranked {
        if !solvers.contains(&&curve.solver) {
            solvers.push(&curve.solver);
        }
        let colour = solvers.iter().take_while(|&&name| *name != curve.solver);
        let name = format!("{} {}", curve.solved_in(limit), curve.label());
        let steps = Series::steps(name, corners(curve, earliest, limit)).coloured(colour.count());
        chart = chart.with(if curve.told { steps.dashed() } else { steps });
    }
    let title = format!("Best known mates found, of {total} positions ({suite})");
    Figure::new(title).names_at_ends().with(chart).svg()
}

fn corners(curve: &Curve, earliest: f64, limit: f64) -> Vec<(f64, f64)> {
    let between = &curve.times()[curve.solved_in(earliest)..curve.solved_in(limit)];
    let times = [&[earliest], between, &[limit]].concat().into_iter();
    times
        .map(|time| (time, curve.solved_in(time) as f64))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_steps_up_at_its_times_and_its_name_stays_text() {
        let mut curve = Curve::new("a<b", false);
        for seconds in [Some(0.0), Some(0.5), Some(2.0), None] {
            curve.add(seconds);
        }
        assert_eq!(
            corners(&curve, 0.1, 1.0),
            [(0.1, 1.0), (0.5, 2.0), (1.0, 2.0)]
        );
        assert!(svg("s", &[curve], 1.0).contains("2 a&lt;b"));
    }
}
