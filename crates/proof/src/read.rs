use std::io::{self, BufRead, Read};

use serde::Deserialize;
use shakmaty::{CastlingMode, Chess, PositionError, fen::Fen};
use thiserror::Error;

use crate::{Claim, Ending, FORMAT, MAX_MATE, Rules, strategy::Strategy};

/// The longest line that is read: a proof of about forty million positions.
const MAX_LINE_BYTES: u64 = 2 << 30;

/// Why a line is not a proof.
#[derive(Debug, Error)]
pub enum ReadError {
    /// The file could not be read; nothing follows this error.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not start with a JSON object; nothing follows this error.
    #[error("not a proof file: expected one JSON object a line, as `solve --proof` writes")]
    NotAProofFile,
    /// The line is past the size limit; nothing follows this error.
    #[error("the line is longer than the limit of {} GiB", MAX_LINE_BYTES >> 30)]
    TooLarge,
    /// The line is in a format that this release does not know.
    #[error("proof format {0} is unknown; this release reads format {FORMAT}")]
    UnknownFormat(u64),
    /// The line is not JSON, or a field is missing or wrong.
    #[error("malformed proof: {0}")]
    Malformed(String),
    /// The `fen` field is not a legal position.
    #[error("bad \"fen\": {0}")]
    Position(String),
    /// The claim is past the length limit.
    #[error("mate in {0} is past the limit of {MAX_MATE}")]
    TooLong(u32),
}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return ReadError::Malformed("the line ends before the proof does".into());
        }
        // The parser sees one line at a time, so its line number would mislead.
        ReadError::Malformed(error.to_string().replace(" at line 1 column", " at column"))
    }
}

/// A claim and the strategy offered for it, not yet checked.
pub struct Proof {
    /// What the proof sets out to show.
    pub claim: Claim,
    pub(crate) strategy: Strategy,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

#[derive(Deserialize)]
struct Fields {
    format: u64,
    fen: String,
    rules: Rules,
    result: Ending,
    mate: u32,
    strategy: Strategy,
}

impl Proof {
    /// Parses one line of a proof file.
    pub fn from_json(line: &[u8]) -> Result<Proof, ReadError> {
        let fields: Fields = serde_json::from_slice(line).map_err(|error| {
            // Another version may have other fields, and the version is then the better message.
            match serde_json::from_slice(line) {
                Ok(Version { format }) if format != FORMAT => ReadError::UnknownFormat(format),
                _ => error.into(),
            }
        })?;
        if fields.format != FORMAT {
            return Err(ReadError::UnknownFormat(fields.format));
        }
        if fields.mate > MAX_MATE {
            return Err(ReadError::TooLong(fields.mate));
        }
        Ok(Proof {
            claim: Claim {
                position: parse_position(&fields.fen).map_err(ReadError::Position)?,
                rules: fields.rules,
                result: fields.result,
                mate: fields.mate,
            },
            strategy: fields.strategy,
        })
    }
}

fn parse_position(fen: &str) -> Result<Chess, String> {
    let fen = fen.parse::<Fen>().map_err(|error| error.to_string())?;
    let mode = CastlingMode::detect(fen.as_setup());
    fen.into_position(mode)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| error.to_string())
}

/// Reads a proof file's text, giving each proof with its line number.
///
/// A damaged line gives an error in its place, and the rest are still read.
pub struct ProofReader<R> {
    input: R,
    line: Vec<u8>,
    line_number: u64,
    started: bool,
    ended: bool,
}

impl<R: BufRead> ProofReader<R> {
    /// Reads from text that is already decompressed.
    pub fn new(input: R) -> Self {
        ProofReader {
            input,
            line: Vec::new(),
            line_number: 0,
            started: false,
            ended: false,
        }
    }

    /// Fills `self.line` with the next line that is not blank. False at the end of the file.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        loop {
            self.line_number += 1;
            // Looking first refuses a large file of another kind without reading it.
            let first = self.input.fill_buf()?.trim_ascii_start().first();
            if !self.started && first.is_some_and(|&byte| byte != b'{') {
                return Err(ReadError::NotAProofFile);
            }
            self.line.clear();
            let mut bounded = self.input.by_ref().take(MAX_LINE_BYTES);
            match bounded.read_until(b'\n', &mut self.line)? as u64 {
                0 => return Ok(false),
                MAX_LINE_BYTES => return Err(ReadError::TooLarge),
                _ if self.line.trim_ascii().is_empty() => {}
                _ => {
                    self.started = true;
                    return Ok(true);
                }
            }
        }
    }
}

impl<R: BufRead> Iterator for ProofReader<R> {
    type Item = (u64, Result<Proof, ReadError>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let read = self.read_line();
        self.ended = !matches!(read, Ok(true));
        let proof = match read {
            Ok(true) => Proof::from_json(self.line.trim_ascii_end()),
            Ok(false) => return None,
            Err(error) => Err(error),
        };
        Some((self.line_number, proof))
    }
}
