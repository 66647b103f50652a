//! A survey as an SVG picture: a panel for each phase, a dot and its interval for each measure.

use std::fmt::{self, Display, Formatter};

use super::{Measure, PhaseSurvey, Survey, label};
use crate::words::count;

const LEFT: f64 = 132.0;
const PANEL: f64 = 180.0;
const GAP: f64 = 32.0;
const WIDTH: f64 = LEFT + 4.0 * (PANEL + GAP);
const TOP: f64 = 108.0;
const ROW: f64 = 26.0;
const BOTTOM: f64 = TOP + ROW * Measure::ALL.len() as f64;
const HEIGHT: f64 = BOTTOM + 36.0;
const MOST_STEPS: f64 = 5.0;
const HARTMANN: &str = "#0072b2";
const LARSSON: &str = "#d55e00";

impl Survey {
    /// The correlations with their intervals, as an SVG document.
    pub fn svg(&self) -> String {
        Plot::of(self).to_string()
    }
}

struct Plot<'a> {
    survey: &'a Survey,
    step: f64,
    /// The ends of the axis that all panels share, in steps.
    first: i32,
    last: i32,
}

impl Plot<'_> {
    fn of(survey: &Survey) -> Plot<'_> {
        let (mut low, mut high) = (0.0_f64, 0.1_f64);
        for phase in &survey.phases {
            for found in Measure::ALL.iter().filter_map(|&m| phase.relation(m)) {
                low = low.min(found.correlation.low);
                high = high.max(found.correlation.high);
            }
        }
        let fits = |step: &f64| (high / step).ceil() - (low / step).floor() <= MOST_STEPS;
        let step = [0.1, 0.2].into_iter().find(fits).unwrap_or(0.5);
        Plot {
            survey,
            step,
            first: (low / step).floor() as i32,
            last: (high / step).ceil() as i32,
        }
    }

    fn x(&self, correlation: f64) -> f64 {
        PANEL * (correlation / self.step - f64::from(self.first))
            / f64::from(self.last - self.first)
    }

    fn panel(&self, f: &mut Formatter, phase: &PhaseSurvey) -> fmt::Result {
        writeln!(
            f,
            r#"<text y="{}"><tspan font-weight="bold">{}</tspan><tspan dx="8" font-size="12">{}</tspan></text>"#,
            TOP - 12.0,
            phase.phase.label(),
            count(phase.games, "game"),
        )?;
        for tick in self.first..=self.last {
            let value = f64::from(tick) * self.step;
            let (x, shade) = (self.x(value), if tick == 0 { "#888" } else { "#ddd" });
            writeln!(
                f,
                r#"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="{shade}"/><text x="{x:.1}" y="{}" text-anchor="middle" font-size="12">{value:.1}</text>"#,
                BOTTOM + 18.0,
            )?;
        }
        for measure in Measure::ALL {
            let Some(found) = phase.relation(measure).map(|found| found.correlation) else {
                continue;
            };
            let [low, x, high] = [found.low, found.value, found.high].map(|r| self.x(r));
            let is_hartmanns = (measure as usize) < Measure::ByPiece as usize;
            let (y, colour) = (y(measure), if is_hartmanns { HARTMANN } else { LARSSON });
            writeln!(
                f,
                r#"<path d="M{low:.1} {y}H{high:.1}m0 -6v12M{low:.1} {y}m0 -6v12" stroke="{colour}"/><circle cx="{x:.1}" cy="{y}" r="3" fill="{colour}"><title>{:.3}</title></circle>"#,
                found.value,
            )?;
        }
        Ok(())
    }
}

fn y(measure: Measure) -> f64 {
    TOP + ROW * (measure as usize as f64 + 0.5)
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#333">
<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>
<text x="16" y="30" font-size="16" font-weight="bold">Mobility and the result, with material level</text>
<text x="16" y="54">Correlation of White's lead with White's score, and its 95% interval, for<tspan dx="4" fill="{HARTMANN}">Hartmann's measures</tspan><tspan dx="4">and</tspan><tspan dx="4" fill="{LARSSON}">Larsson's</tspan>{}</text>"##,
            if self.survey.swap_off {
                " (undenied by swap-off)"
            } else {
                ""
            },
        )?;
        for measure in Measure::ALL {
            writeln!(
                f,
                r##"<text x="16" y="{}">{}</text><path d="M{LEFT} {}H{}" stroke="#f0f0f0"/>"##,
                y(measure) + 4.0,
                label(measure),
                y(measure),
                WIDTH - GAP,
            )?;
        }
        for (place, phase) in self.survey.phases.iter().enumerate() {
            let left = LEFT + place as f64 * (PANEL + GAP);
            writeln!(f, r#"<g transform="translate({left})">"#)?;
            self.panel(f, phase)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}
