//! Logistic regression by Adam, held near textbook piece values.

use keymove_engine::eval::WEIGHT_COUNT;

use super::samples::Sample;

/// Middlegame and endgame values.
pub type Weights = Vec<[f32; 2]>;

/// The advantage that multiplies the odds of winning by e. It fixes the size of a centipawn.
const CENTIPAWNS_PER_LOGIT: f32 = 170.0;
/// The first five weights start here, and the rest at zero.
const MATERIAL: [[f32; 2]; 5] = [
    [80.0, 120.0],
    [340.0, 380.0],
    [360.0, 400.0],
    [480.0, 680.0],
    [1050.0, 1250.0],
];
/// How far from its start a weight is expected to end. Masters give up material only for
/// compensation, so their games alone would make it seem cheap.
const SPREAD: f32 = 10.0;
const MATERIAL_SPREAD: f32 = 2.5;
const BATCH: usize = 4096;
const FIRST_RATE: f32 = 1.0;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;

/// White's expected points, and the shares of the middlegame and endgame weights in them.
fn predict(sample: &Sample, weights: &Weights) -> (f32, [f32; 2]) {
    let mut sums = [0.0; 2];
    for &(index, count) in &sample.features {
        let weight = weights[usize::from(index)];
        sums = [0, 1].map(|half| sums[half] + weight[half] * f32::from(count));
    }
    let shares = [
        sample.phase,
        (1.0 - sample.phase) * sample.scales[usize::from(sums[1] > 0.0)],
    ];
    let centipawns = sums[0] * shares[0] + sums[1] * shares[1];
    (
        1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT).exp()),
        shares,
    )
}

pub fn loss(samples: &[Sample], weights: &Weights) -> f64 {
    let surprise = |sample: &Sample| {
        let expected = predict(sample, weights).0.clamp(1e-6, 1.0 - 1e-6);
        f64::from(-sample.result * expected.ln() - (1.0 - sample.result) * (1.0 - expected).ln())
    };
    samples.iter().map(surprise).sum::<f64>() / samples.len() as f64
}

pub fn fit(samples: &[Sample], epochs: usize) -> Weights {
    let zeros = vec![[0.0_f32; 2]; WEIGHT_COUNT];
    let mut start = zeros.clone();
    start[..MATERIAL.len()].copy_from_slice(&MATERIAL);
    let (mut weights, mut means, mut squares) = (start.clone(), zeros.clone(), zeros.clone());
    let (mut order, mut random) = (Vec::from_iter(samples), fastrand::Rng::with_seed(0));
    for epoch in 0..epochs {
        let rate = FIRST_RATE * (1.0 - epoch as f32 / epochs as f32).powi(2);
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let mut gradient = zeros.clone();
            for sample in batch {
                let (expected, shares) = predict(sample, &weights);
                let slopes =
                    shares.map(|share| share * (expected - sample.result) / CENTIPAWNS_PER_LOGIT);
                for &(index, count) in &sample.features {
                    let sum = &mut gradient[usize::from(index)];
                    *sum = [0, 1].map(|half| sum[half] + slopes[half] * f32::from(count));
                }
            }
            let share_of_prior = batch.len() as f32 / samples.len() as f32;
            for index in 0..WEIGHT_COUNT {
                let spread = if index < MATERIAL.len() {
                    MATERIAL_SPREAD
                } else {
                    SPREAD
                };
                for half in 0..2 {
                    let pull = (weights[index][half] - start[index][half]) / (spread * spread);
                    let slope = gradient[index][half] + share_of_prior * pull;
                    let (mean, square) = (&mut means[index][half], &mut squares[index][half]);
                    *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
                    *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope;
                    weights[index][half] -= rate * *mean / (square.sqrt() + f32::EPSILON);
                }
            }
        }
    }
    weights
}
