//! Charts as SVG: lines, dots, bars and intervals on linear, logarithmic or named axes.
//!
//! ```
//! use keymove::chart::{Axis, Chart, Figure, Series};
//!
//! let chart = Chart::new(Axis::log("Chunks"), Axis::percent("Men recalled"))
//!     .with(Series::line("The law", [(1.0, 0.0), (32_000.0, 0.81)]).dashed())
//!     .with(Series::dots("MAPP", [(1144.0, 0.55)]));
//! let svg = Figure::new("Recall & practice").with(chart).svg();
//! assert!(svg.starts_with("<svg") && svg.contains("Recall &amp; practice"));
//! ```

mod axis;
mod draw;
mod series;

pub use axis::Axis;
pub use series::Series;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub(crate) const COLOURS: [[u8; 3]; 7] = [
    [0x00, 0x72, 0xb2],
    [0xd5, 0x5e, 0x00],
    [0x00, 0x9e, 0x73],
    [0xcc, 0x79, 0xa7],
    [0xe6, 0x9f, 0x00],
    [0x55, 0x55, 0x55],
    [0x56, 0xb4, 0xe9],
];

/// Two axes and what is drawn between them.
#[derive(Clone, Debug)]
pub struct Chart {
    heading: String,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
}

impl Chart {
    /// An empty chart.
    pub fn new(x: Axis, y: Axis) -> Chart {
        Chart {
            heading: String::new(),
            x,
            y,
            series: Vec::new(),
        }
    }

    /// Puts a heading above this chart, to tell it from its neighbours.
    #[must_use]
    pub fn headed(self, heading: impl Into<String>) -> Chart {
        let heading = heading.into();
        Chart { heading, ..self }
    }

    /// Adds a series, in the next colour unless it has one.
    #[must_use]
    pub fn with(mut self, mut series: Series) -> Chart {
        series.colour.get_or_insert(self.series.len());
        self.series.push(series);
        self
    }

    /// Adds several series.
    #[must_use]
    pub fn with_all(self, series: impl IntoIterator<Item = Series>) -> Chart {
        series.into_iter().fold(self, Chart::with)
    }
}

/// Charts side by side, under one title and one legend.
#[derive(Clone, Debug)]
pub struct Figure {
    title: String,
    note: String,
    size: (u32, u32),
    names_at_ends: bool,
    charts: Vec<Chart>,
}

impl Figure {
    /// An empty figure of 900 by 460 pixels.
    pub fn new(title: impl Into<String>) -> Figure {
        Figure {
            title: title.into(),
            note: String::new(),
            size: (900, 460),
            names_at_ends: false,
            charts: Vec::new(),
        }
    }

    /// Puts a line of text under the title.
    #[must_use]
    pub fn noted(self, note: impl Into<String>) -> Figure {
        let note = note.into();
        Figure { note, ..self }
    }

    /// Sets the size in pixels.
    #[must_use]
    pub fn sized(self, width: u32, height: u32) -> Figure {
        let size = (width, height);
        Figure { size, ..self }
    }

    /// Names each series beside its last point, and not in a legend.
    #[must_use]
    pub fn names_at_ends(mut self) -> Figure {
        self.names_at_ends = true;
        self
    }

    /// Adds a chart to the right of the others.
    #[must_use]
    pub fn with(mut self, chart: Chart) -> Figure {
        self.charts.push(chart);
        self
    }

    /// An `<svg>` element with no ids, styles or outside references.
    pub fn svg(&self) -> String {
        draw::svg(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(chart: Chart) -> Vec<String> {
        let svg = Figure::new("").with(chart).svg();
        let texts = svg.lines().filter(|line| !line.starts_with('<'));
        texts.map(str::to_owned).collect()
    }

    #[test]
    fn axes_cover_the_points_with_round_labels() {
        let chart = Chart::new(Axis::log(""), Axis::percent(""));
        let found = labels(chart.with(Series::dots("", [(2.0, 0.05), (90_000.0, 0.28)])));
        for label in ["1", "1,000", "100,000", "0%", "30%"] {
            assert!(found.iter().any(|text| text == label), "{label}: {found:?}");
        }
    }

    #[test]
    fn points_that_have_no_place_are_left_out() {
        let points = [
            (0.0, 1.0),
            (5.0, f64::NAN),
            (5.0, f64::INFINITY),
            (5.0, 1.0),
        ];
        for count in 0..=points.len() {
            let dots = Series::dots("", points[..count].iter().copied());
            let chart = Chart::new(Axis::log("x"), Axis::linear("y")).with(dots);
            let svg = Figure::new("").with(chart).svg();
            assert_eq!(svg.matches("<circle").count(), count / points.len());
        }
    }

    #[test]
    fn names_and_tips_stay_text() {
        let bars = Series::bars("<a>", [(0.0, 1.0)]).with_tips(["<b>".to_owned()]);
        let chart = Chart::new(Axis::named(["<c>"]), Axis::linear("<d>")).with(bars);
        let svg = Figure::new("<e>\"").with(chart).svg();
        for letter in 'a'..='e' {
            assert!(svg.contains(&format!("&lt;{letter}&gt;")), "{letter}");
            assert!(
                !svg.contains(&format!("\n<{letter}>")) && !svg.contains(&format!("><{letter}>")),
                "{letter}"
            );
        }
    }
}
