//! The games of an input, as text to be parsed on any thread.

use std::{io::Read, path::Path};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AnnotatedGame, Game, Splitter};
use crate::{
    Cause, Format, OpenError, ReadError,
    input::{Input, decode},
};

/// The text of one game, not yet parsed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RawGame {
    /// Its place in the input, from 1. Bad games count, so the same input always gives the same
    /// numbers.
    pub number: u64,
    /// The line on which it starts.
    pub line: u64,
    /// Its lines, each ended by LF, in the encoding of the input (UTF-8 if that was UTF-16).
    #[serde(serialize_with = "as_decoded", deserialize_with = "as_utf8")]
    pub text: Vec<u8>,
}

fn as_decoded<S: Serializer>(text: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&decode(text))
}

fn as_utf8<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    String::deserialize(deserializer).map(String::into_bytes)
}

impl RawGame {
    /// Reads the tags and replays the main line. Errors give lines of the whole input.
    pub fn parse(&self) -> Result<Game, ReadError> {
        Game::parse_at(&decode(&self.text), self.line)
    }

    /// Reads the variations, comments and glyphs too.
    pub fn parse_annotated(&self) -> Result<AnnotatedGame, ReadError> {
        AnnotatedGame::parse_at(&decode(&self.text), self.line)
    }
}

/// Streams the games of a PGN input, plain, gzip or zstd.
///
/// An `Err` is a game past the size limit, or the point at which the input broke off.
pub struct Games {
    input: Input,
    splitter: Splitter,
}

impl Games {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Self::from_input(Input::open(path.as_ref())?)
    }

    /// Reads any stream.
    pub fn new(stream: impl Read + Send + 'static) -> Result<Self, OpenError> {
        Self::from_input(Input::new(Box::new(stream))?)
    }

    fn from_input(input: Input) -> Result<Self, OpenError> {
        match input.layout.format() {
            Format::Pgn => Ok(Self {
                input,
                splitter: Splitter::default(),
            }),
            other => Err(OpenError {
                name: input.name,
                cause: Cause::NotPgn(other),
            }),
        }
    }

    /// What to call the input in a message.
    pub fn name(&self) -> &str {
        &self.input.name
    }
}

impl Iterator for Games {
    type Item = Result<RawGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.splitter.next_game(&mut self.input.lines)
    }
}
