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
mod endings;
mod entry;
pub mod guide;
mod inquiry;
pub mod lessons;
mod line;
mod node;
pub mod problem;
mod prover;
pub mod puzzle;
mod question;
mod search;
mod solve;
mod strategy;
mod table;

pub use answer::{Answer, Mate, NoMate, Variation};
pub use endings::TableSources;
pub use prover::{OutOfMemory, Prover};
pub use question::{Goal, Limits, MAX_MATE, Question, Rules};
pub use strategy::{Instruction, Strategy};

/// Parameters under measurement.
pub static mut TUNE: [f32; 80] = {
    let mut t = [0.0; 80];
    t[41] = 4.0;
    t[58] = 6.0;
    t[67] = 100.0;
    t[68] = 4.0;
    t[69] = 2.0;
    t[70] = 4.0;
    t[46] = 1.0;
    t[47] = 1.0;
    t[48] = 1.0;
    t[49] = 100.0;
    t[56] = 0.8;
    t[57] = 64.0;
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
    t[0] = 1.4;
    t[1] = 4.5;
    t[2] = 0.56;
    t[3] = 0.39;
    t[4] = 0.23;
    t[5] = 0.46;
    t[6] = 0.43;
    t[7] = 0.0;
    t[8] = 2.0;
    t[9] = 1.385;
    t[10] = 10.0;
    t[11] = -1.9;
    t[12] = 2.0;
    t[13] = 0.0;
    t[14] = 0.475;
    t[16] = 0.08;
    t[17] = -2.0;
    t[19] = 1.16;
    t[35] = 0.38;
    t[38] = -2.9;
    t[34] = 10.0;
    t[14] = 0.0;
    t[35] = 0.0;
    t[25] = 100.0;
    t[24] = 100.0;
    t[43] = 3.0;
    t[42] = 1.0;
    t[44] = 0.4;
    t[55] = 0.3;
    t[59] = 0.7;
    t[49] = 0.0;
    t[50] = 0.5;
    t[20] = 0.697;
    t[42] = 0.941;
    t[43] = 6.549;
    t[44] = 0.679;
    t[45] = 0.082;
    t[49] = 0.992;
    t[50] = 0.138;
    t[51] = 0.621;
    t[53] = 1.019;
    t[54] = -2.523;
    t[55] = 0.466;
    t[59] = 1.808;
    t[60] = 0.494;
    t[61] = -0.087;
    t[62] = 0.37;
    t[63] = 2.452;
    t[64] = 0.508;
    t[65] = 0.464;
    t[66] = 0.181;
    t[48] = 1.169;
    t[25] = 0.05;
    t[24] = 2.0;
    t[13] = 2.0;
    t[43] = 6.5;
    t[63] = 2.7;
    t[14] = 2.0;
    t[15] = 0.0;
    t[18] = 64.0;
    t
};
#[inline(always)]
fn t(index: usize) -> f32 {
    // SAFETY: written only before any search starts.
    unsafe { TUNE[index] }
}
