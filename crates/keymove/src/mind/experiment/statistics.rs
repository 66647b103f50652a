//! Correlations and least squares. Each gives None where the figure is undefined.

pub(super) type Pair = (f64, f64);

/// A part of a whole, which is 0 if there is no whole.
pub(super) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// `12.3%`
pub(in crate::mind) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `0.12`, or a dash.
pub(super) fn figure(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}"))
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}

/// The means, and the variances and covariance about them.
fn moments(pairs: &[Pair]) -> (Pair, Pair, f64) {
    let of = |term: &dyn Fn(f64, f64) -> f64| mean(pairs.iter().map(|&(x, y)| term(x, y)));
    let (x0, y0) = (of(&|x, _| x), of(&|_, y| y));
    let variances = (of(&|x, _| (x - x0).powi(2)), of(&|_, y| (y - y0).powi(2)));
    ((x0, y0), variances, of(&|x, y| (x - x0) * (y - y0)))
}

/// A variance below this is rounding error.
const LEAST_VARIANCE: f64 = 1e-12;

pub(in crate::mind) fn pearson(pairs: &[Pair]) -> Option<f64> {
    let (_, (xx, yy), xy) = moments(pairs);
    (pairs.len() > 2 && xx.min(yy) > LEAST_VARIANCE).then(|| xy / (xx * yy).sqrt())
}

/// Pearson's coefficient of the ranks, where equal values share their mean rank.
pub(super) fn spearman(pairs: &[Pair]) -> Option<f64> {
    let (mut xs, mut ys): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    xs.sort_by(f64::total_cmp);
    ys.sort_by(f64::total_cmp);
    let rank = |sorted: &[f64], value| {
        (sorted.partition_point(|&it| it < value) + sorted.partition_point(|&it| it <= value))
            as f64
    };
    let ranks: Vec<_> = pairs
        .iter()
        .map(|&(x, y)| (rank(&xs, x), rank(&ys, y)))
        .collect();
    pearson(&ranks)
}

/// The a and b of y = a + bx.
pub(in crate::mind) fn straight_line(pairs: &[Pair]) -> Option<Pair> {
    let ((x0, y0), (xx, _), xy) = moments(pairs);
    (xx > LEAST_VARIANCE).then(|| (y0 - x0 * xy / xx, xy / xx))
}

/// The a and b of y = abˣ, with b from 1 to 5 in hundredths. The errors are in y, not in its
/// logarithm, so that this fit and a straight line compete on the same terms.
pub(super) fn exponential(pairs: &[Pair]) -> Option<Pair> {
    let fits = (100..=500).filter_map(|hundredths| {
        let base = f64::from(hundredths) / 100.0;
        let products: f64 = pairs.iter().map(|&(x, y)| y * base.powf(x)).sum();
        let factor = products / pairs.iter().map(|&(x, _)| base.powf(2.0 * x)).sum::<f64>();
        Some((explained(pairs, |x| factor * base.powf(x))?, (factor, base)))
    });
    fits.max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|best| best.1)
}

/// R², the share of y's variance that a curve accounts for.
pub(super) fn explained(pairs: &[Pair], curve: impl Fn(f64) -> f64) -> Option<f64> {
    let (_, (_, yy), _) = moments(pairs);
    let error = mean(pairs.iter().map(|&(x, y)| (y - curve(x)).powi(2)));
    (yy > LEAST_VARIANCE).then(|| 1.0 - error / yy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn anscombes_first_set_has_its_published_figures() {
        let xs = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
        let ys = [
            8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68,
        ];
        let pairs: Vec<_> = xs.into_iter().zip(ys).collect();
        let (a, b) = straight_line(&pairs).unwrap();
        let found = [
            Some(a),
            Some(b),
            pearson(&pairs),
            explained(&pairs, |x| a + b * x),
        ];
        assert_eq!(found.map(figure), ["3.00", "0.50", "0.82", "0.67"]);
    }

    #[test]
    fn a_doubling_is_exponential_and_in_perfect_rank_order() {
        let pairs = [(1.0, 6.0), (2.0, 12.0), (2.0, 12.0), (5.0, 96.0)];
        let (factor, base) = exponential(&pairs).unwrap();
        assert_eq!(
            [Some(factor), Some(base), spearman(&pairs)].map(figure),
            ["3.00", "2.00", "1.00"]
        );
        assert_eq!(
            (
                pearson(&[(1.0, 1.0); 4]),
                straight_line(&[]),
                exponential(&[])
            ),
            (None, None, None)
        );
    }
}
