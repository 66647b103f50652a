//! A match's score, and the Elo difference that it suggests.

use std::fmt;

/// Standard errors in a 95% interval.
const Z: f64 = 1.96;

/// The first engine's half-points in each game. Games come in pairs with one opening.
#[derive(Default)]
pub struct Standing(pub Vec<u8>);

fn elo(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |games: &[u8]| {
            games.iter().copied().map(f64::from).sum::<f64>() / (2 * games.len()) as f64
        };
        let [wins, draws, losses] =
            [2, 1, 0].map(|points| self.0.iter().filter(|&&game| game == points).count());
        let mean = share(&self.0);
        let percent = (1000.0 * mean).floor() / 10.0;
        write!(
            f,
            "{} games, +{wins} ={draws} -{losses}, {percent:.1}%",
            self.0.len()
        )?;
        // The two games of an opening are not independent, so the pair is the unit.
        let pairs = (self.0.len() / 2) as f64;
        if pairs >= 2.0 {
            let squares: f64 = self
                .0
                .as_chunks::<2>()
                .0
                .iter()
                .map(|pair| (share(pair) - mean).powi(2))
                .sum();
            let margin = Z * (squares / (pairs - 1.0) / pairs).sqrt();
            let [low, middle, high] = [mean - margin, mean, mean + margin].map(elo);
            write!(f, ", Elo {middle:+.0} (95%: {low:+.0} to {high:+.0})")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        let standing = Standing([2, 2, 1, 1].repeat(50));
        assert_eq!(
            standing.to_string(),
            "200 games, +100 =100 -0, 75.0%, Elo +191 (95%: +148 to +240)"
        );
    }
}
