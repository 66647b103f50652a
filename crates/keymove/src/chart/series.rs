//! What a chart shows.

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Line,
    Dots,
    Bars,
}

/// Points drawn in one way and one colour. A series with no name stays out of the legend.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) name: String,
    pub(super) shape: Shape,
    pub(super) points: Vec<Point>,
    pub(super) colour: Option<usize>,
    pub(super) is_dashed: bool,
    pub(super) is_dotted: bool,
    pub(super) is_faint: bool,
    pub(super) intervals: Vec<(f64, f64)>,
    pub(super) tips: Vec<String>,
}

impl Series {
    fn new(name: String, shape: Shape, points: Vec<Point>) -> Series {
        Series {
            name,
            shape,
            points,
            colour: None,
            is_dashed: false,
            is_dotted: shape == Shape::Dots,
            is_faint: false,
            intervals: Vec::new(),
            tips: Vec::new(),
        }
    }

    /// A line through points given as `(x, y)`.
    pub fn line(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Series {
        Series::new(name.into(), Shape::Line, points.into_iter().collect())
    }

    /// A line that keeps each point's level until the next point.
    pub fn steps(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Series {
        let mut corners: Vec<Point> = Vec::new();
        for (x, y) in points {
            corners.extend(corners.last().map(|&(_, level)| (x, level)));
            corners.push((x, y));
        }
        Series::line(name, corners)
    }

    /// A dot at each point.
    pub fn dots(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Series {
        Series::new(name.into(), Shape::Dots, points.into_iter().collect())
    }

    /// A bar up to each point, whose x is a whole number. Several series stand side by side.
    pub fn bars(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Series {
        Series::new(name.into(), Shape::Bars, points.into_iter().collect())
    }

    /// Takes the colour of a chart's series with this index.
    #[must_use]
    pub fn coloured(self, index: usize) -> Series {
        let colour = Some(index);
        Series { colour, ..self }
    }

    /// Dashes a line.
    #[must_use]
    pub fn dashed(mut self) -> Series {
        self.is_dashed = true;
        self
    }

    /// Puts a dot on each point of a line.
    #[must_use]
    pub fn dotted(mut self) -> Series {
        self.is_dotted = true;
        self
    }

    /// Makes dots small and pale, for a cloud of them.
    #[must_use]
    pub fn faint(mut self) -> Series {
        self.is_faint = true;
        self
    }

    /// Gives each point a whisker from one x to another.
    #[must_use]
    pub fn with_intervals(mut self, intervals: impl IntoIterator<Item = (f64, f64)>) -> Series {
        self.intervals.extend(intervals);
        self
    }

    /// Gives each point a text that a browser shows under the pointer.
    #[must_use]
    pub fn with_tips(mut self, tips: impl IntoIterator<Item = String>) -> Series {
        self.tips.extend(tips);
        self
    }
}
