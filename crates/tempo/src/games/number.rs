//! Fractions whose denominator is a power of two: the numbers among short games.

use std::{
    fmt,
    ops::{Add, Bound, Neg, RangeBounds},
};

const FRACTION_BITS: u32 = 64;
const ONE: i128 = 1 << FRACTION_BITS;

/// A whole number of 2⁻⁶⁴ths. A finer fraction takes a game more than 64 moves long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(i128);

impl Number {
    /// Zero.
    pub const ZERO: Number = Number(0);

    /// A whole number.
    pub const fn whole(value: i32) -> Number {
        Number(value as i128 * ONE)
    }

    /// The weight of the last binary digit, or 1 for a whole number.
    fn unit(self) -> i128 {
        1 << self.0.trailing_zeros().min(FRACTION_BITS)
    }

    /// Where Left can move in the canonical form.
    pub(super) fn left_option(self) -> Option<Number> {
        (self.0 > 0 || self.unit() < ONE).then(|| Number(self.0 - self.unit()))
    }

    /// The number in a range that is born first, unless the range is empty.
    pub(super) fn simplest(range: (Bound<Number>, Bound<Number>)) -> Option<Number> {
        if range.contains(&Number::ZERO) {
            return Some(Number::ZERO);
        }
        let least = match range.0 {
            Bound::Included(low) if low > Number::ZERO => low.0,
            Bound::Excluded(low) if low >= Number::ZERO => low.0 + 1,
            _ => return Number::simplest_negative(range),
        };
        let units = (0..=FRACTION_BITS).rev().map(|bits| 1 << bits);
        units
            .map(|unit: i128| Number((least + unit - 1) & -unit))
            .take_while(|_| range.contains(&Number(least)))
            .find(|candidate| range.contains(candidate))
    }

    fn simplest_negative((low, high): (Bound<Number>, Bound<Number>)) -> Option<Number> {
        Number::simplest((high.map(Neg::neg), low.map(Neg::neg))).map(Neg::neg)
    }
}

impl Add for Number {
    type Output = Number;

    fn add(self, other: Number) -> Number {
        Number(self.0 + other.0)
    }
}

impl Neg for Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number(-self.0)
    }
}

impl fmt::Display for Number {
    /// `2`, `-3/4`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / self.unit(), ONE / self.unit()) {
            (whole, 1) => write!(f, "{whole}"),
            (numerator, denominator) => write!(f, "{numerator}/{denominator}"),
        }
    }
}
