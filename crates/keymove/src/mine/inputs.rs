//! The games of several inputs as one stream, and its shards.

use std::{collections::VecDeque, fs, path::PathBuf, str::FromStr, vec};

use keymove_formats::{
    Cause, OpenError,
    pgn::{Games, RawGame},
};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// One of several equal parts of the work: every `count`th game of all the inputs together.
///
/// It is written `I/N`. Shard 0 is shard N, so jobs may be numbered from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    index: u64,
    count: u64,
}

/// A text or a pair of numbers that is no [`Shard`].
#[derive(Debug, Error)]
#[error("expected I/N with I from 1 to N, such as 3/8")]
pub struct BadShard;

impl Shard {
    /// All the work.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Part `index` of `count`.
    pub fn new(index: u64, count: u64) -> Result<Shard, BadShard> {
        let index = index.checked_rem(count).filter(|_| index <= count);
        Ok(Shard {
            index: index.ok_or(BadShard)?,
            count,
        })
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Shard, BadShard> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        let number = |text: &str| text.trim().parse().or(Err(BadShard));
        Shard::new(number(index)?, number(count)?)
    }
}

/// How far the inputs have been read, with a checksum of all that was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// Games and faults, of every shard.
    records: u64,
    checksum: u32,
}

/// A game that is cut out of its input but not parsed. It can be sent to another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unmined {
    pub(super) file: String,
    /// Whether its puzzles name the file.
    pub(super) is_among_files: bool,
    pub(super) raw: RawGame,
}

impl Unmined {
    /// The name of its input.
    pub fn file(&self) -> &str {
        &self.file
    }
}

/// A game, or the message for a fault.
pub(super) type Record = Result<Unmined, String>;

/// PGN inputs, read one after another. A file that cannot be read is a fault in its place.
pub struct Inputs {
    /// Each name, with the size if it is a plain file.
    pub(super) listing: Vec<(String, Option<u64>)>,
    pub(super) shard: Shard,
    unopened: vec::IntoIter<PathBuf>,
    current: Option<(String, Games)>,
    unreadable: VecDeque<OpenError>,
    mark: Mark,
}

impl Inputs {
    /// Takes files, or `-` for standard input. Fails if one is missing, or none can be read.
    pub fn open(paths: &[PathBuf], shard: Shard) -> Result<Inputs, OpenError> {
        let list = |path: &PathBuf| {
            let name = path.display().to_string();
            match fs::metadata(path) {
                _ if name == "-" => Ok((name, None)),
                Ok(found) => Ok((name, found.is_file().then_some(found.len()))),
                Err(error) => {
                    let cause = error.into();
                    Err(OpenError { name, cause })
                }
            }
        };
        let mut inputs = Inputs {
            listing: paths.iter().map(list).collect::<Result<_, _>>()?,
            shard,
            unopened: Vec::from(paths).into_iter(),
            current: None,
            unreadable: VecDeque::new(),
            mark: Mark::default(),
        };
        inputs.open_next();
        match inputs.unreadable.front() {
            Some(error) if inputs.current.is_none() => Err(error.clone()),
            _ => Ok(inputs),
        }
    }

    /// Takes games that are at hand, such as an upload.
    pub fn of(games: Games) -> Inputs {
        Inputs {
            listing: vec![(games.name().into(), Some(0))],
            shard: Shard::WHOLE,
            unopened: Vec::new().into_iter(),
            current: Some((games.name().into(), games)),
            unreadable: VecDeque::new(),
            mark: Mark::default(),
        }
    }

    /// Passes over the records up to a mark, and tells whether they are the ones that it was set by.
    pub fn skip_to(&mut self, mark: Mark) -> bool {
        while self.mark.records < mark.records && self.read().is_some() {}
        self.mark == mark
    }

    /// The shard's next game or the message for a fault, and the mark after it.
    pub fn next_game(&mut self) -> Option<(Mark, Result<Unmined, String>)> {
        loop {
            let (record, concerns_all) = self.read()?;
            if concerns_all || self.mark.records % self.shard.count == self.shard.index {
                return Some((self.mark, record));
            }
        }
    }

    fn open_next(&mut self) {
        self.current = self.unopened.find_map(|path| {
            let games = Games::open(path).map_err(|error| self.unreadable.push_back(error));
            games.ok().map(|games| (games.name().into(), games))
        });
    }

    /// The next record, and whether it is a fault of a whole input, which costs every shard games.
    fn read(&mut self) -> Option<(Record, bool)> {
        let (record, concerns_all) = loop {
            if let Some(error) = self.unreadable.pop_front() {
                break (Err(error.to_string()), true);
            }
            let (name, games) = self.current.as_mut()?;
            match games.next() {
                Some(Ok(raw)) => {
                    let game = Unmined {
                        file: name.clone(),
                        is_among_files: self.listing.len() > 1,
                        raw,
                    };
                    break (Ok(game), false);
                }
                Some(Err(error)) => {
                    let concerns_all = error.cause != Cause::TooLong;
                    break (Err(format!("{name}, {error}")), concerns_all);
                }
                None => self.open_next(),
            }
        };
        let mut hasher = crc32fast::Hasher::new_with_initial(self.mark.checksum);
        hasher.update(record.as_ref().map_or(&[0], |game| &game.raw.text));
        self.mark = Mark {
            records: self.mark.records + 1,
            checksum: hasher.finalize(),
        };
        Some((record, concerns_all))
    }
}
