//! The quantised network: a position becomes a context, and the context plus a move's rows become
//! that move's scores.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, i16x32, i32x16, prelude::*};

use super::features::{MOVE_ROWS, MoveRows, POSITION_ROWS};

/// Neurons that sum a position's rows.
pub const POSITION_WIDTH: usize = 64;
/// Neurons that sum the context and a move's rows.
pub const MOVE_WIDTH: usize = 32;
/// Scores for each move.
pub const OUTPUTS: usize = 2;
/// The stored value of 1.0, in weights and activations alike.
pub const ONE: f32 = 256.0;

const LANES: usize = 32;
const POSITION_VECTORS: usize = POSITION_WIDTH / LANES;
const MOVE_VECTORS: usize = MOVE_WIDTH / LANES;

/// The weights for one side, in the order of the weights file, as little-endian integers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Network {
    /// Summed and rectified.
    pub position_rows: [[i16; POSITION_WIDTH]; POSITION_ROWS],
    /// From each pair of position neurons to each move neuron.
    pub context: [[[i16; 2]; MOVE_WIDTH]; POSITION_WIDTH / 2],
    /// Summed with the context and rectified.
    pub move_rows: [[i16; MOVE_WIDTH]; MOVE_ROWS],
    /// From the move neurons to each score.
    pub outputs: [[i16; MOVE_WIDTH]; OUTPUTS],
}

/// A running sum of position rows.
pub struct PositionSum<S: Simd>([i16x32<S>; POSITION_VECTORS]);

/// What a position adds to each of its moves.
pub struct Context<S: Simd>([i16x32<S>; MOVE_VECTORS]);

#[inline(always)]
fn vector<S: Simd>(simd: S, row: &[i16], index: usize) -> i16x32<S> {
    i16x32::from_slice(simd, &row[index * LANES..][..LANES])
}

impl<S: Simd> PositionSum<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        PositionSum([i16x32::splat(simd, 0); POSITION_VECTORS])
    }
}

impl Network {
    #[inline(always)]
    pub(crate) fn add_row<S: Simd>(&self, simd: S, sum: &mut PositionSum<S>, row: u16) {
        let row = &self.position_rows[usize::from(row)];
        for (index, lanes) in sum.0.iter_mut().enumerate() {
            *lanes += vector(simd, row, index);
        }
    }

    #[inline(always)]
    pub(crate) fn context<S: Simd>(&self, simd: S, sum: &PositionSum<S>) -> Context<S> {
        let mut pairs = [0i32; POSITION_WIDTH / 2];
        for (lanes, pairs) in sum.0.iter().zip(pairs.as_chunks_mut::<{ LANES / 2 }>().0) {
            lanes
                .max(i16x32::splat(simd, 0))
                .bitcast::<i32x16<S>>()
                .store_slice(pairs);
        }
        let mut totals = [i32x16::splat(simd, 0); 2 * MOVE_VECTORS];
        for (&pair, weights) in pairs.iter().zip(&self.context) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            for (index, total) in totals.iter_mut().enumerate() {
                *total += simd
                    .pairwise_dot_product_i16x32(pair, vector(simd, weights.as_flattened(), index));
            }
        }
        let shift = (ONE as u32).ilog2();
        let mut context = [i16x32::splat(simd, 0); MOVE_VECTORS];
        for (index, lanes) in context.iter_mut().enumerate() {
            *lanes = simd.saturating_narrow_i32x16(
                totals[2 * index] >> shift,
                totals[2 * index + 1] >> shift,
            );
        }
        Context(context)
    }

    #[inline(always)]
    pub(crate) fn score<S: Simd>(
        &self,
        simd: S,
        context: &Context<S>,
        rows: MoveRows,
    ) -> [f32; OUTPUTS] {
        let mut totals = [i32x16::splat(simd, 0); OUTPUTS];
        for (index, &lanes) in context.0.iter().enumerate() {
            let mut sum = lanes;
            for row in rows {
                sum += vector(simd, &self.move_rows[usize::from(row)], index);
            }
            let active = sum.max(i16x32::splat(simd, 0));
            for (total, weights) in totals.iter_mut().zip(&self.outputs) {
                *total += simd.pairwise_dot_product_i16x32(active, vector(simd, weights, index));
            }
        }
        let mut scores = [0.0; OUTPUTS];
        for (score, total) in scores.iter_mut().zip(totals) {
            *score = simd.reduce_sum_i32x16(total) as f32 / (ONE * ONE);
        }
        scores
    }
}
