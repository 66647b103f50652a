//! Correlation and slope, with intervals that take the game as the independent unit.
//!
//! A game gives five moments: the means over its positions of x, y, x², y² and xy, for the lead x
//! and the score y. Both statistics are smooth functions of the moments' means over the games, so
//! their variance follows from the moments' covariance by the delta method.

use std::array;

use serde::Serialize;

/// With fewer games, the normal approximation behind the intervals is too poor to report.
pub const LEAST_GAMES: u64 = 50;
/// Standard errors to each side of a 95% interval.
const Z_95: f64 = 1.959_964;
/// A variance below this is rounding error.
const LEAST_VARIANCE: f64 = 1e-9;

type Moments = [f64; 5];

/// A figure with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// How White's lead in a measure goes with White's score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Relation {
    /// Pearson's coefficient.
    pub correlation: Estimate,
    /// The least-squares gain in score, from 0 to 1, for each unit of lead.
    pub slope: Estimate,
}

/// The sums of the games' moments, and of their products.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    games: u64,
    moments: Moments,
    products: [Moments; 5],
}

impl Sums {
    /// Adds a game by the means of its lead and of its squared lead.
    pub fn add(&mut self, lead: f64, squared_lead: f64, score: f64) {
        let moments = [lead, score, squared_lead, score * score, lead * score];
        self.games += 1;
        for (row, moment) in moments.into_iter().enumerate() {
            self.moments[row] += moment;
            for (product, other) in self.products[row].iter_mut().zip(moments) {
                *product += moment * other;
            }
        }
    }

    /// None if the games are too few, or the lead or the score never varies.
    pub fn relation(&self) -> Option<Relation> {
        let [x, y, xx, yy, xy] = self.moments.map(|sum| sum / self.games as f64);
        let (covariance, spread_x, spread_y) = (xy - x * y, xx - x * x, yy - y * y);
        if self.games < LEAST_GAMES || spread_x.min(spread_y) < LEAST_VARIANCE {
            return None;
        }
        // The gradients of those three with respect to the five means.
        let of_covariance = [-y, -x, 0.0, 0.0, 1.0];
        let of_spread_x = [-2.0 * x, 0.0, 1.0, 0.0, 0.0];
        let of_spread_y = [0.0, -2.0 * y, 0.0, 1.0, 0.0];

        let slope = covariance / spread_x;
        let slope_margin = self.margin(|i| (of_covariance[i] - slope * of_spread_x[i]) / spread_x);
        let scale = (spread_x * spread_y).sqrt();
        let r = (covariance / scale).clamp(-1.0, 1.0);
        let r_margin = self.margin(|i| {
            of_covariance[i] / scale
                - r / 2.0 * (of_spread_x[i] / spread_x + of_spread_y[i] / spread_y)
        });
        // On Fisher's scale the error is nearer normal, and the interval stays within ±1.
        let fisher_margin = r_margin / (1.0 - r * r).max(LEAST_VARIANCE);
        Some(Relation {
            correlation: Estimate {
                value: r,
                low: (r.atanh() - fisher_margin).tanh(),
                high: (r.atanh() + fisher_margin).tanh(),
            },
            slope: Estimate {
                value: slope,
                low: slope - slope_margin,
                high: slope + slope_margin,
            },
        })
    }

    /// Half the interval of a statistic with this gradient.
    fn margin(&self, gradient: impl FnMut(usize) -> f64) -> f64 {
        let gradient: Moments = array::from_fn(gradient);
        let games = self.games as f64;
        let along = |row: Moments| row.iter().zip(gradient).map(|(a, b)| a * b).sum::<f64>();
        let mean = along(self.moments) / games;
        let variance = along(self.products.map(along)) / games - mean * mean;
        Z_95 * (variance.max(0.0) / (games - 1.0)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games whose positions share most of their lead. The lead is ±2 by the result, plus noise of
    /// variance 12 for the game and 1/3 for the position.
    fn simulated(random: &mut fastrand::Rng, games: usize) -> Relation {
        let mut sums = Sums::default();
        for _ in 0..games {
            let score = f64::from(random.u8(0..2));
            let shared = 4.0 * score - 2.0 + 12.0 * (random.f64() - 0.5);
            let leads: Vec<_> = (0..random.usize(1..30))
                .map(|_| shared + 2.0 * (random.f64() - 0.5))
                .collect();
            let mean =
                |power| leads.iter().map(|x| x.powi(power)).sum::<f64>() / leads.len() as f64;
            sums.add(mean(1), mean(2), score);
        }
        sums.relation().unwrap()
    }

    #[test]
    fn intervals_hold_the_truth_nineteen_times_in_twenty() {
        let variance: f64 = 4.0 + 12.0 + 1.0 / 3.0;
        let truths = [2.0 / variance.sqrt(), 1.0 / variance];
        let mut random = fastrand::Rng::with_seed(1);
        let mut held = [0; 2];
        for _ in 0..1000 {
            let Relation { correlation, slope } = simulated(&mut random, 200);
            for (index, found) in [correlation, slope].into_iter().enumerate() {
                held[index] += u32::from((found.low..found.high).contains(&truths[index]));
            }
        }
        assert!(held.iter().all(|n| (930..=970).contains(n)), "{held:?}");
    }

    #[test]
    fn too_little_gives_no_figure_and_a_perfect_fit_gives_one() {
        let relation = |games, score: fn(f64) -> f64| {
            let mut sums = Sums::default();
            for lead in (0..games).map(|game| (game % 2) as f64) {
                sums.add(lead, lead, score(lead));
            }
            sums.relation()
        };
        assert_eq!(relation(0, |lead| lead), None);
        assert_eq!(relation(LEAST_GAMES - 1, |lead| lead), None);
        assert_eq!(relation(LEAST_GAMES, |_| 0.5), None);
        let perfect = relation(LEAST_GAMES, |lead| lead).unwrap().correlation;
        assert_eq!([perfect.low, perfect.value, perfect.high], [1.0; 3]);
    }
}
