//! Fitting both networks to a body of lessons.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use keymove_prover::guide::Guide;
use keymove_prover::guide::network::Network;
use keymove_prover::lessons::Lesson;

use crate::examples::Examples;
use crate::model::Model;

/// One run of examples in this many is held out, to report the loss on.
const HELD_OUT: usize = 50;
/// Both fall in a straight line to zero.
const LEARNING_RATE: f32 = 0.15;
const WEIGHT_DECAY: f32 = 0.001;
const EXAMPLES_PER_DECAY: usize = 8192;

/// Trains new networks from random weights.
pub fn fit(lessons: &[Lesson], epochs: usize, rng: &mut Rng) -> Box<Guide> {
    let mut guide: Box<Guide> = bytemuck::zeroed_box();
    for (side, network) in guide.networks.iter_mut().enumerate() {
        let mut examples = Examples::default();
        let of_side = lessons
            .iter()
            .filter(|lesson| usize::from(lesson.plies % 2) == side);
        of_side.for_each(|lesson| examples.add(lesson));
        let [odds, work] = dispatch!(Level::new(), _ => fit_side(&examples, epochs, rng, network));
        let name = ["defence", "attack"][side];
        eprintln!(
            "{name}: {} examples; held-out loss {odds:.4} bits in odds, {work:.3} in work",
            examples.len()
        );
    }
    guide
}

#[inline(always)]
fn fit_side(examples: &Examples, epochs: usize, rng: &mut Rng, network: &mut Network) -> [f32; 2] {
    let (held_out, mut order): (Vec<usize>, Vec<usize>) = (0..examples.len())
        .partition(|index| (index / EXAMPLES_PER_DECAY) % HELD_OUT == HELD_OUT - 1);
    let trained = order.len();
    let mut model = Model::random(rng);
    let mut steps_left = epochs * trained;
    for _ in 0..epochs {
        rng.shuffle(&mut order);
        for batch in order.chunks(EXAMPLES_PER_DECAY) {
            let remaining = steps_left as f32 / (epochs * trained) as f32;
            for &index in batch {
                model.learn(&examples.get(index), LEARNING_RATE * remaining);
            }
            model.decay(1.0 - WEIGHT_DECAY * remaining);
            steps_left -= batch.len();
        }
    }
    model.quantise(network);

    let mut totals = [0.0; 2];
    for &index in &held_out {
        let losses = model.learn(&examples.get(index), 0.0);
        totals = [totals[0] + losses[0], totals[1] + losses[1]];
    }
    totals.map(|total| total / held_out.len().max(1) as f32)
}
