//! An axis as it is asked for, and as it is laid out for the values on it.

use std::ops::Range;

use plotters::coord::{
    ranged1d::{DefaultFormatting, KeyPointHint, Ranged},
    types::RangedCoordf64,
};

use crate::words::number;

/// A label needs about this many pixels along its axis, or its width if that is more.
const LABEL_SPACING: u32 = 38;
/// Rounding error, as a share of one step between labels.
const SLACK: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
enum Scale {
    Linear,
    Whole,
    Log,
    Named(Vec<String>),
}

/// One direction of a chart. Its ends are round numbers that hold every point, unless they are set.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) title: String,
    scale: Scale,
    ends: Option<(f64, f64)>,
    format: fn(f64) -> String,
}

impl Axis {
    fn new(title: impl Into<String>, scale: Scale) -> Axis {
        Axis {
            title: title.into(),
            scale,
            ends: None,
            format: plain,
        }
    }

    /// An even scale that includes zero.
    pub fn linear(title: impl Into<String>) -> Axis {
        Axis::new(title, Scale::Linear)
    }

    /// An even scale that includes zero, labelled at whole numbers only.
    pub fn whole(title: impl Into<String>) -> Axis {
        Axis::new(title, Scale::Whole)
    }

    /// An even scale on which 1 is written `100%`.
    pub fn percent(title: impl Into<String>) -> Axis {
        Axis::linear(title).labelled(|share| plain(100.0 * share) + "%")
    }

    /// A logarithmic scale. Points at zero or below are left out.
    pub fn log(title: impl Into<String>) -> Axis {
        Axis::new(title, Scale::Log)
    }

    /// Names at 0, 1, 2 and so on, from the left or from the top.
    pub fn named(names: impl IntoIterator<Item = impl Into<String>>) -> Axis {
        let names = names.into_iter().map(Into::into);
        Axis::new("", Scale::Named(names.collect()))
    }

    /// Sets the ends.
    #[must_use]
    pub fn between(self, low: f64, high: f64) -> Axis {
        let ends = (low < high && self.admits(low) && self.admits(high)).then_some((low, high));
        Axis { ends, ..self }
    }

    /// Sets how values are written.
    #[must_use]
    pub fn labelled(self, format: fn(f64) -> String) -> Axis {
        Axis { format, ..self }
    }

    pub(super) fn admits(&self, value: f64) -> bool {
        value.is_finite() && (value > 0.0 || self.scale != Scale::Log)
    }

    pub(super) fn is_named(&self) -> bool {
        matches!(self.scale, Scale::Named(_))
    }

    pub(super) fn label(&self, value: f64) -> String {
        match &self.scale {
            Scale::Named(names) => names.get(value as usize).cloned().unwrap_or_default(),
            _ => (self.format)(value),
        }
    }

    /// Lays the axis out over `pixels`, for these values.
    pub(super) fn ruler(&self, values: &[f64], pixels: u32, is_upright: bool) -> Ruler {
        let admitted = values.iter().copied().filter(|&value| self.admits(value));
        let (low, high) = self.ends.unwrap_or_else(|| {
            let ends = (f64::INFINITY, f64::NEG_INFINITY);
            admitted.fold(ends, |ends, value| (value.min(ends.0), value.max(ends.1)))
        });
        let spacing = match is_upright || !high.is_finite() {
            true => LABEL_SPACING,
            false => LABEL_SPACING.max(super::draw::text_width(&self.label(high.ceil())) + 16),
        };
        let room = (pixels / spacing).max(2) as usize + 1;
        let (ends, ticks) = match &self.scale {
            Scale::Named(names) => {
                let (first, last) = (-0.5, names.len().max(1) as f64 - 0.5);
                let ends = if is_upright { last..first } else { first..last };
                (ends, (0..names.len()).map(|place| place as f64).collect())
            }
            Scale::Log if low <= high => self.log_ticks(low, high, room),
            Scale::Log => self.log_ticks(1.0, 10.0, room),
            _ if self.ends.is_some() => self.even_ticks(low, high, room),
            _ => self.even_ticks(low.min(0.0), high.max(0.0), room),
        };
        let is_log = self.scale == Scale::Log;
        Ruler {
            ends,
            ticks,
            is_log,
        }
    }

    fn even_ticks(&self, low: f64, high: f64, room: usize) -> (Range<f64>, Vec<f64>) {
        let high = if high > low { high } else { low + 1.0 };
        let mut step = match RangedCoordf64::from(low..high).key_points(room)[..] {
            [first, second, ..] => second - first,
            _ => high - low,
        };
        if self.scale == Scale::Whole {
            step = step.round().max(1.0);
        }
        let (first, last) = ((low / step + SLACK).floor(), (high / step - SLACK).ceil());
        let ticks = (first as i64..=last as i64).map(|place| place as f64 * step);
        let ends = self.ends.unwrap_or((first * step, last * step));
        let within = ends.0 - SLACK * step..=ends.1 + SLACK * step;
        let ticks = ticks.filter(|tick| within.contains(tick));
        (ends.0..ends.1, ticks.collect())
    }

    fn log_ticks(&self, low: f64, high: f64, room: usize) -> (Range<f64>, Vec<f64>) {
        let first = (low.log10() + SLACK).floor() as i32;
        let last = ((high.log10() - SLACK).ceil() as i32).max(first + 1);
        let decades = (last - first) as usize;
        let digits: &[f64] = match (room - 1) / decades {
            0 | 1 => &[1.0],
            _ if decades > 2 => &[1.0, 3.0],
            2 => &[1.0, 3.0],
            _ => &[1.0, 2.0, 5.0],
        };
        let rounds = |digits: &'static [f64]| {
            (first..=last).flat_map(move |power| digits.iter().map(move |d| d * 10_f64.powi(power)))
        };
        let (low, high) = self.ends.unwrap_or_else(|| {
            let start = 10_f64.powi(first);
            let holds = |&end: &f64| end > start && end >= high * (1.0 - SLACK);
            (start, rounds(digits).find(holds).unwrap_or(high))
        });
        let within = low * (1.0 - SLACK)..=high * (1.0 + SLACK);
        let ticks = rounds(digits).filter(|tick| within.contains(tick));
        (low..high, ticks.step_by(decades / room + 1).collect())
    }
}

/// `1,200`, `0.25`
fn plain(value: f64) -> String {
    let rounded: f64 = format!("{value:.9e}").parse().unwrap_or(value);
    match rounded {
        0.0 => "0".into(),
        1000.0.. if rounded.fract() == 0.0 => number(rounded as u64),
        _ => rounded.to_string(),
    }
}

/// An axis with its ends and its labelled values settled.
#[derive(Clone)]
pub(super) struct Ruler {
    pub ends: Range<f64>,
    pub ticks: Vec<f64>,
    is_log: bool,
}

impl Ranged for Ruler {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        let even = |value: f64| if self.is_log { value.ln() } else { value };
        let (start, end) = (even(self.ends.start), even(self.ends.end));
        let share = ((even(*value) - start) / (end - start)).clamp(0.0, 1.0);
        limit.0 + (share * f64::from(limit.1 - limit.0)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match hint.weight().allow_light_points() {
            true => Vec::new(),
            false => self.ticks.clone(),
        }
    }

    fn range(&self) -> Range<f64> {
        self.ends.clone()
    }
}
