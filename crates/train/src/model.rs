//! One side's network in floating point: its loss, its gradient step, and its quantisation.

use fastrand::Rng;
use keymove_prover::guide::features::{MOVE_ROWS, POSITION_ROWS};
use keymove_prover::guide::network::{MOVE_WIDTH, Network, ONE, OUTPUTS, POSITION_WIDTH};
use keymove_prover::guide::{ODDS, WORK};

use crate::examples::{Example, Label};

/// The weight of the error in work beside the error in odds.
const WORK_LOSS: f32 = 0.1;
/// Weights stay within this, so that sums of rows fit sixteen bits.
const MAX_WEIGHT: f32 = 3.0;
/// Keeps a row's first steps small.
const FIRST_ENERGY: f32 = 0.5;
/// The dense layers see every example, and so take smaller steps.
const DENSE_RATE: f32 = 0.5;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const WIDTH: usize>([f32; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    const ZERO: Self = Row([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Self, factor: f32) {
        self.0
            .iter_mut()
            .zip(&other.0)
            .for_each(|(sum, term)| *sum += factor * term);
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut lanes = [0.0; 16];
        for (left, right) in self
            .0
            .as_chunks::<16>()
            .0
            .iter()
            .zip(other.0.as_chunks::<16>().0)
        {
            (0..16).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
        }
        for half in [8, 4, 2, 1] {
            (0..half).for_each(|lane| lanes[lane] += lanes[lane + half]);
        }
        lanes[0]
    }

    #[inline(always)]
    fn rectify(&mut self) {
        self.0
            .iter_mut()
            .for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    }

    /// Zeroes a gradient where the neuron was off.
    #[inline(always)]
    fn gate(&mut self, active: &Self) {
        self.0
            .iter_mut()
            .zip(&active.0)
            .for_each(|(slope, &on)| *slope = if on > 0.0 { *slope } else { 0.0 });
    }
}

/// Rows of weights trained by AdaGrad, with one accumulator a row.
struct Layer<const WIDTH: usize> {
    rows: Vec<Row<WIDTH>>,
    energy: Vec<f32>,
}

impl<const WIDTH: usize> Layer<WIDTH> {
    fn random(rows: usize, spread: f32, rng: &mut Rng) -> Self {
        let row = |_| Row(std::array::from_fn(|_| spread * (2.0 * rng.f32() - 1.0)));
        Layer {
            rows: (0..rows).map(row).collect(),
            energy: vec![FIRST_ENERGY; rows],
        }
    }

    #[inline(always)]
    fn sum(&self, mut sum: Row<WIDTH>, rows: &[u16]) -> Row<WIDTH> {
        rows.iter()
            .for_each(|&row| sum.add(&self.rows[usize::from(row)], 1.0));
        sum.rectify();
        sum
    }

    /// Moves a row against `factor` times a gradient whose squared length is `energy`.
    #[inline(always)]
    fn descend(&mut self, row: usize, gradient: &Row<WIDTH>, factor: f32, energy: f32, rate: f32) {
        self.energy[row] += factor * factor * energy;
        self.rows[row].add(gradient, -rate * factor / self.energy[row].sqrt());
    }

    fn decay(&mut self, factor: f32) {
        let weights = self.rows.iter_mut().flat_map(|row| &mut row.0);
        weights.for_each(|weight| *weight = (*weight * factor).clamp(-MAX_WEIGHT, MAX_WEIGHT));
    }

    fn quantised(&self, row: usize) -> [i16; WIDTH] {
        self.rows[row].0.map(|weight| (weight * ONE).round() as i16)
    }
}

pub struct Model {
    position: Layer<POSITION_WIDTH>,
    context: Layer<MOVE_WIDTH>,
    moves: Layer<MOVE_WIDTH>,
    outputs: Layer<MOVE_WIDTH>,
    /// Of the example in hand: each move's neurons, and its scores or their errors.
    activations: Vec<(Row<MOVE_WIDTH>, [f32; OUTPUTS])>,
}

impl Model {
    pub fn random(rng: &mut Rng) -> Model {
        Model {
            position: Layer::random(POSITION_ROWS, 0.05, rng),
            context: Layer::random(POSITION_WIDTH, 0.2, rng),
            moves: Layer::random(MOVE_ROWS, 0.1, rng),
            outputs: Layer::random(OUTPUTS, 0.5, rng),
            activations: Vec::new(),
        }
    }

    /// Returns the example's losses in odds and in work, and learns from it unless `rate` is zero.
    #[inline(always)]
    pub fn learn(&mut self, example: &Example, rate: f32) -> [f32; OUTPUTS] {
        let position = self.position.sum(Row::ZERO, example.position);
        let mut context = Row::ZERO;
        for (row, &value) in self.context.rows.iter().zip(&position.0) {
            context.add(row, value);
        }
        self.activations.clear();
        for label in example.moves {
            let neurons = self.moves.sum(context, &label.rows);
            let mut scores = [0.0; OUTPUTS];
            for (score, weights) in scores.iter_mut().zip(&self.outputs.rows) {
                *score = weights.dot(&neurons);
            }
            self.activations.push((neurons, scores));
        }
        let losses = [self.odds_errors(example), self.work_errors(example.moves)];
        if rate > 0.0 {
            self.descend(example, &position, rate);
        }
        losses
    }

    /// Cross-entropy over the moves and "none succeeds", whose odds are one.
    #[inline(always)]
    fn odds_errors(&mut self, example: &Example) -> f32 {
        let (mut all, mut right) = (1.0, f32::from(!example.has_succeeded));
        for ((_, scores), label) in self.activations.iter_mut().zip(example.moves) {
            scores[ODDS] = scores[ODDS].clamp(-40.0, 40.0).exp2();
            all += scores[ODDS];
            right += f32::from(label.may_be_success) * scores[ODDS];
        }
        for ((_, scores), label) in self.activations.iter_mut().zip(example.moves) {
            scores[ODDS] *= 1.0 / all - f32::from(label.may_be_success) / right;
        }
        (all / right).log2()
    }

    #[inline(always)]
    fn work_errors(&mut self, labels: &[Label]) -> f32 {
        let known = labels.iter().filter(|label| label.work().is_some()).count();
        let share = 1.0 / (known.max(1) as f32).sqrt();
        let mut loss = 0.0;
        for ((_, scores), label) in self.activations.iter_mut().zip(labels) {
            let error = label.work().map_or(0.0, |work| scores[WORK] - work);
            loss += share * error * error;
            scores[WORK] = WORK_LOSS * share * error;
        }
        loss
    }

    #[inline(always)]
    fn descend(&mut self, example: &Example, position: &Row<POSITION_WIDTH>, rate: f32) {
        /// Moves whose errors are all smaller teach nothing worth the time.
        const NEGLIGIBLE: f32 = 1e-3;
        let mut context_slope = Row::ZERO;
        let mut output_slopes = [Row::ZERO; OUTPUTS];
        for ((neurons, errors), label) in self.activations.iter().zip(example.moves) {
            if errors.iter().all(|error| error.abs() < NEGLIGIBLE) {
                continue;
            }
            let mut slope = Row::ZERO;
            for (output, &error) in errors.iter().enumerate() {
                slope.add(&self.outputs.rows[output], error);
                output_slopes[output].add(neurons, error);
            }
            slope.gate(neurons);
            context_slope.add(&slope, 1.0);
            let energy = slope.dot(&slope);
            for row in label.rows {
                self.moves.descend(row.into(), &slope, 1.0, energy, rate);
            }
        }
        for (output, slope) in output_slopes.iter().enumerate() {
            self.outputs
                .descend(output, slope, 1.0, slope.dot(slope), DENSE_RATE * rate);
        }

        let energy = context_slope.dot(&context_slope);
        let mut slope = Row::ZERO;
        for (neuron, &value) in position
            .0
            .iter()
            .enumerate()
            .filter(|(_, value)| **value > 0.0)
        {
            slope.0[neuron] = self.context.rows[neuron].dot(&context_slope);
            self.context
                .descend(neuron, &context_slope, value, energy, DENSE_RATE * rate);
        }
        let energy = slope.dot(&slope);
        for &row in example.position {
            self.position.descend(row.into(), &slope, 1.0, energy, rate);
        }
    }

    /// Shrinks the sparse weights, which would otherwise learn single positions by heart.
    pub fn decay(&mut self, factor: f32) {
        self.position.decay(factor);
        self.moves.decay(factor);
    }

    pub fn quantise(&self, network: &mut Network) {
        network
            .position_rows
            .iter_mut()
            .enumerate()
            .for_each(|(row, stored)| *stored = self.position.quantised(row));
        network
            .move_rows
            .iter_mut()
            .enumerate()
            .for_each(|(row, stored)| *stored = self.moves.quantised(row));
        network.outputs = std::array::from_fn(|row| self.outputs.quantised(row));
        for (pair, stored) in network.context.iter_mut().enumerate() {
            let (even, odd) = (
                self.context.quantised(2 * pair),
                self.context.quantised(2 * pair + 1),
            );
            *stored = std::array::from_fn(|neuron| [even[neuron], odd[neuron]]);
        }
    }
}
