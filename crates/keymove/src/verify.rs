//! Checking a file of proofs.

use std::io::{BufReader, Read};

use keymove_formats::{fen, uci};
use keymove_proof::{Claim, Ending, Proof, ProofReader, ReadError, Rules};
use serde::Serialize;

/// The verdict on one proof.
#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    /// Where play starts.
    pub fen: String,
    /// The rules that the proof names.
    pub rules: Rules,
    /// Whether the side to move is claimed to mate or to be mated.
    pub result: Ending,
    /// The number of moves claimed.
    pub mate: u32,
    /// Whether the proof holds.
    pub valid: bool,
    /// What the checker found.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The claim, as values.
    #[serde(skip)]
    pub claim: Claim,
}

/// What the checker found in a proof.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// Every defence is mated in time.
    Holds {
        /// The winner's moves against the longest defence.
        longest: u32,
        /// The positions of the strategy that the defender can reach.
        positions: usize,
    },
    /// Some line is not.
    Fails {
        /// The cause, the position and the line, in words.
        error: String,
        /// The FEN where it fails.
        failed_at: String,
        /// The moves that lead there, in UCI notation.
        line: Vec<String>,
    },
}

impl From<Proof> for Verification {
    fn from(proof: Proof) -> Verification {
        let start = &proof.claim.position;
        let outcome = match proof.check() {
            Ok(checked) => Outcome::Holds {
                longest: checked.longest,
                positions: checked.positions,
            },
            Err(flaw) => Outcome::Fails {
                error: flaw.to_string(),
                failed_at: fen(&flaw.position),
                line: flaw.line.iter().map(|&played| uci(start, played)).collect(),
            },
        };
        Verification {
            fen: fen(start),
            rules: proof.claim.rules,
            result: proof.claim.result,
            mate: proof.claim.mate,
            valid: matches!(outcome, Outcome::Holds { .. }),
            outcome,
            claim: proof.claim,
        }
    }
}

/// Checks each proof in the text of a proof file, and gives its line number and verdict.
///
/// [`formats::open_text`](crate::formats::open_text) opens a file that may be compressed.
///
/// ```
/// let text = r#"{"format":1,"fen":"6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1","rules":"game","result":"mate","mate":1,"strategy":{"6rk/6pp/8/6N1/8/8/8/K7 w - -":"g5f7"}}"#;
/// let (line, verdict) = keymove::verify(text.as_bytes()).next().unwrap();
/// assert!(line == 1 && verdict?.valid);
/// # Ok::<_, keymove::proof::ReadError>(())
/// ```
pub fn verify(text: impl Read) -> impl Iterator<Item = (u64, Result<Verification, ReadError>)> {
    ProofReader::new(BufReader::new(text))
        .map(|(line, proof)| (line, proof.map(Verification::from)))
}
