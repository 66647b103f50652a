//! Proof numbers on edges, and quick arithmetic for them.

use keymove_board::Move;

use crate::node::{Finding, Outcome};

/// A move that is still undecided.
#[derive(Clone, Copy)]
pub struct Edge {
    pub mv: Move,
    /// The proof number.
    pub number: f32,
    /// For a defence, how soon to try it.
    pub urgency: f32,
    /// The nodes spent below it.
    pub work: f32,
}

impl Edge {
    #[inline(always)]
    pub fn new(mv: Move, number: f32, urgency: f32) -> Edge {
        Edge {
            mv,
            number,
            urgency,
            work: 0.0,
        }
    }

    /// Takes over the number of an open finding on the node below, and hands on the outcome.
    #[inline(always)]
    pub fn update(&mut self, finding: Finding) -> Outcome {
        if let Outcome::Open(number) = finding.outcome {
            (self.number, self.work) = (number, finding.work);
        }
        finding.outcome
    }
}

/// Two to a power, within 6%, and the same on every machine.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    /// Adding this leaves the float exponent of the result, and eight bits of fraction, lowest.
    const ALIGN: f32 = 32768.0 + 127.0;
    let power = if power > -60.0 { power } else { -60.0 };
    let power = if power < 60.0 { power } else { 60.0 };
    f32::from_bits((power + ALIGN).to_bits() << 16 >> 1)
}

/// The inverse of [`exp2`].
#[inline(always)]
pub fn log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The two least of some positive numbers, and the index of the least, found without branches.
pub struct Ranking([u32; 2]);

impl Ranking {
    const INDEX_MASK: u32 = 511;

    #[inline(always)]
    pub fn of(edges: &[Edge], number: impl Fn(&Edge) -> f32) -> Ranking {
        let (mut least, mut second) = (u32::MAX, u32::MAX);
        for (index, edge) in edges.iter().enumerate() {
            let tagged = number(edge).to_bits() & !Ranking::INDEX_MASK | index as u32;
            (least, second) = (least.min(tagged), second.min(least.max(tagged)));
        }
        Ranking([least, second])
    }

    #[inline(always)]
    pub fn best(&self) -> usize {
        (self.0[0] & Ranking::INDEX_MASK) as usize
    }

    #[inline(always)]
    pub fn second(&self) -> f32 {
        f32::from_bits(self.0[1].min(f32::MAX.to_bits()))
    }
}
