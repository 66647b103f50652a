//! Solved against time, as an SVG picture.

use std::fmt::{self, Write};

use super::curve::{Curve, time_text};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 460.0;
const LEFT: f64 = 56.0;
/// The margin beyond this holds the curves' labels.
const RIGHT: f64 = 640.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 404.0;
const LABEL_SPACING: f64 = 17.0;
/// The time axis starts here, in seconds, or lower if that leaves less than two decades.
const EARLIEST: f64 = 0.001;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555", "#56b4e9",
];

struct Axes {
    earliest: f64,
    limit: f64,
    total: usize,
}

impl Axes {
    fn x(&self, seconds: f64) -> f64 {
        let share = (seconds / self.earliest)
            .max(1.0)
            .log(self.limit / self.earliest);
        LEFT + share * (RIGHT - LEFT)
    }

    fn y(&self, solved: usize) -> f64 {
        BOTTOM - solved as f64 / self.total as f64 * (BOTTOM - TOP)
    }
}

pub fn svg(suite: &str, curves: &[Curve], limit: f64) -> Result<String, fmt::Error> {
    let axes = Axes {
        earliest: EARLIEST.min(limit / 100.0),
        limit,
        total: curves.iter().map(|curve| curve.tried).fold(1, usize::max),
    };
    let mut out = String::new();
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#333">
<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>
<text x="{LEFT}" y="30" font-size="16" font-weight="bold">Best known mates found, of {} positions ({})</text>"##,
        axes.total,
        escape(suite),
    )?;
    grid(&mut out, &axes)?;

    let mut ranked: Vec<_> = curves.iter().collect();
    ranked.sort_by_key(|curve| std::cmp::Reverse(curve.solved_in(limit)));
    let mut solvers = Vec::new();
    let mut label_y = f64::MIN;
    for (rank, curve) in ranked.iter().enumerate() {
        if !solvers.contains(&&curve.solver) {
            solvers.push(&curve.solver);
        }
        let shade = solvers
            .iter()
            .take_while(|&&name| *name != curve.solver)
            .count();
        let lowest = BOTTOM - (ranked.len() - 1 - rank) as f64 * LABEL_SPACING;
        let level = axes.y(curve.solved_in(limit)).min(lowest);
        label_y = level.max(label_y + LABEL_SPACING);
        draw(
            &mut out,
            &axes,
            curve,
            COLOURS[shade % COLOURS.len()],
            label_y,
        )?;
    }
    Ok(out + "</svg>\n")
}

fn grid(out: &mut String, axes: &Axes) -> fmt::Result {
    let step = (0..)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
        .find(|step| axes.total / step <= 6)
        .unwrap_or(1);
    for solved in (0..=axes.total).step_by(step) {
        let y = axes.y(solved);
        writeln!(
            out,
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/><text x="{}" y="{:.1}" text-anchor="end">{solved}</text>"##,
            LEFT - 8.0,
            y + 4.0,
        )?;
    }
    let decades = (-6..6).map(|power| 10_f64.powi(power));
    for seconds in decades.flat_map(|decade| [decade, 3.0 * decade]) {
        if (axes.earliest..=axes.limit).contains(&seconds) {
            let x = axes.x(seconds);
            writeln!(
                out,
                r##"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="#eee"/><text x="{x:.1}" y="{}" text-anchor="middle">{}</text>"##,
                BOTTOM + 20.0,
                time_text(seconds),
            )?;
        }
    }
    writeln!(
        out,
        r#"<text x="{}" y="{}" text-anchor="middle">time a position (log scale)</text>"#,
        (LEFT + RIGHT) / 2.0,
        BOTTOM + 42.0,
    )
}

/// A staircase, dashed if the solver was told the length, with its label at the right.
fn draw(out: &mut String, axes: &Axes, curve: &Curve, colour: &str, label_y: f64) -> fmt::Result {
    let (at_start, at_end) = (curve.solved_in(axes.earliest), curve.solved_in(axes.limit));
    write!(out, r#"<path d="M{LEFT} {:.1}"#, axes.y(at_start))?;
    for solved in at_start..at_end {
        let (x, y) = (axes.x(curve.times()[solved]), axes.y(solved + 1));
        write!(out, "H{x:.1}V{y:.1}")?;
    }
    let dashes = if curve.told { "5 3" } else { "none" };
    writeln!(
        out,
        r#"H{RIGHT}" fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round" stroke-dasharray="{dashes}"/>
<text x="{}" y="{:.1}" fill="{colour}"><tspan font-weight="bold">{at_end}</tspan><tspan dx="6">{}</tspan></text>"#,
        RIGHT + 8.0,
        label_y + 4.0,
        escape(&curve.label()),
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_steps_up_at_its_times_and_its_name_stays_text() {
        let mut curve = Curve::new("a<b", false);
        for seconds in [Some(0.0), Some(1.0), Some(2.0), None] {
            curve.add(seconds);
        }
        let picture = svg("s", &[curve], 1.0).unwrap();
        assert!(picture.contains(r#"d="M56 316.0H640.0V228.0H640""#));
        assert!(picture.contains("a&lt;b"));
    }
}
