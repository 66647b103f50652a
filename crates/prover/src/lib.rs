//! Finds, proves and refutes forced mates.
//!
//! ```
//! use keymove_prover::{Limits, Prover, Question};
//!
//! let position = keymove_formats::parse_position("8/k1P5/2K5/8/8/8/8/8 w")?;
//! let answer = Prover::new(16)?.solve(&position, Question::default(), &Limits::default());
//! let mate = answer.mate.expect("a rook mates where a queen stalemates");
//! assert_eq!((mate.moves, mate.shortest), (2, true));
//! assert_eq!(mate.line[0].promotion(), Some(shakmaty::Role::Rook));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod budget;
mod campaign;
mod entry;
pub mod guide;
mod inquiry;
pub mod lessons;
mod line;
mod node;
mod prover;
mod question;
mod search;
mod solve;
mod strategy;
mod table;

pub use answer::{Answer, Mate, NoMate, Variation};
pub use prover::{OutOfMemory, Prover};
pub use question::{Goal, Limits, MAX_MATE, Question, Rules};
pub use strategy::{Instruction, Strategy};

/// Parameters under measurement.
pub static mut TUNE: [f32; 48] = {
    let mut t = [0.0; 48];
    t[0] = 2.0;
    t[1] = 16.0;
    t[2] = 1.0;
    t[3] = 1.0;
    t[4] = 1.0;
    t[5] = 1.0;
    t[6] = 0.0;
    t[7] = 0.0;
    t[8] = 0.5;
    t[9] = 1.2;
    t[10] = 1.0;
    t[11] = 0.0;
    t[12] = 4.0;
    t[16] = 0.6;
    t[2] = 0.5;
    t[3] = 0.3;
    t[5] = 0.6;
    t[4] = 0.6;
    t[8] = 1.0;
    t[30] = 64.0;
    t[15] = 8.0;
    t[18] = 8.0;
    t[19] = 1.05;
    t[36] = 4.0;
    t[37] = 0.1;
    t[39] = 8.0;
    t[31] = 512.0;
    t[32] = 2.0;
    t[33] = 8.0;
    t[34] = 8.0;
    t[20] = 2.0;
    t[21] = 0.3;
    t[22] = 64.0;
    t[23] = 30.0;
    t[24] = 2.0;
    t[25] = 0.05;
    t[26] = 0.5;
    t[27] = 0.01;
    t[28] = 2.0;
    t[29] = 16.0;
    t
};
#[inline(always)]
fn t(index: usize) -> f32 {
    // SAFETY: written only before any search starts.
    unsafe { TUNE[index] }
}
