//! The tuned weights, kept as text: a line for each term, with `middlegame,endgame` pairs.

use std::sync::LazyLock;

use super::{Mobility, TERMS, WEIGHT_COUNT};

/// The endgame value in the high half and the middlegame value in the low, so one sum adds both.
pub(super) type Packed = i32;
pub(super) type Weights = [Packed; WEIGHT_COUNT];

#[inline(always)]
pub(super) fn unpack(packed: Packed) -> [i32; 2] {
    [i32::from(packed as i16), packed.wrapping_add(0x8000) >> 16]
}

pub(super) fn of(mobility: Mobility) -> &'static Weights {
    static NONE: LazyLock<Weights> = LazyLock::new(|| parse(include_str!("weights/none.txt")));
    static PAWNS: LazyLock<Weights> = LazyLock::new(|| parse(include_str!("weights/pawns.txt")));
    static MOVES: LazyLock<Weights> = LazyLock::new(|| parse(include_str!("weights/moves.txt")));
    match mobility {
        Mobility::None => &NONE,
        Mobility::Pawns => &PAWNS,
        Mobility::Moves => &MOVES,
    }
}

/// A term that has no line yet weighs nothing until it is tuned.
fn parse(text: &str) -> Weights {
    let mut weights = [0; WEIGHT_COUNT];
    for line in text.lines() {
        let mut words = line.split(' ');
        let name = words.next();
        let term = TERMS.iter().find(|term| Some(term.name) == name);
        let term = term.expect("the built-in weights name only known terms");
        for (weight, pair) in weights[term.start..][..term.len].iter_mut().zip(words) {
            let halves = pair
                .split(',')
                .map(|half| half.parse::<i32>().expect("a whole number"));
            *weight = halves.zip([0, 16]).map(|(half, shift)| half << shift).sum();
        }
    }
    weights
}
