//! A survey as a picture: a panel for each phase, a dot and its interval for each measure.

use super::{Estimate, Measure, PhaseSurvey, Survey, label};
use crate::{
    chart::{Axis, Chart, Figure, Series},
    words::number,
};

impl Survey {
    /// The correlations with their intervals, as an SVG document.
    pub fn svg(&self) -> String {
        let all = self.phases.iter().flat_map(correlations);
        let (low, high) = all.fold((0.0, 0.1), |(low, high), (_, found)| {
            (found.low.min(low), found.high.max(high))
        });
        let shared =
            Axis::linear("").between((low * 10.0).floor() / 10.0, (high * 10.0).ceil() / 10.0);
        let swap_off = match self.swap_off {
            true => " (undenied by swap-off)",
            false => "",
        };
        let figure = Figure::new("Mobility and the result, with material level")
            .noted(format!(
                "Correlation of White's lead with White's score, and its 95% interval{swap_off}"
            ))
            .sized(1060, 400);
        let panels = self.phases.iter().map(|phase| panel(phase, shared.clone()));
        panels.fold(figure, Figure::with).svg()
    }
}

fn correlations(phase: &PhaseSurvey) -> impl Iterator<Item = (usize, Estimate)> {
    let measures = Measure::ALL.into_iter();
    measures.filter_map(|measure| Some((measure as usize, phase.relation(measure)?.correlation)))
}

fn panel(phase: &PhaseSurvey, shared: Axis) -> Chart {
    let (hartmanns, larssons): (Vec<_>, Vec<_>) =
        correlations(phase).partition(|&(row, _)| row < Measure::ByPiece as usize);
    let groups = [("Hartmann's measures", hartmanns), ("Larsson's", larssons)];
    Chart::new(shared, Axis::named(Measure::ALL.map(label)))
        .headed(format!(
            "{}: {} games",
            phase.phase.label(),
            number(phase.games)
        ))
        .with_all(groups.map(|(name, rows)| {
            Series::dots(name, rows.iter().map(|&(row, r)| (r.value, row as f64)))
                .with_intervals(rows.iter().map(|(_, r)| (r.low, r.high)))
                .with_tips(rows.iter().map(|(_, r)| format!("{:.3}", r.value)))
        }))
}
