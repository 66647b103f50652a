//! Learning a net from games.

use std::{io, time::Instant};

use keymove_mind::{memory::Chunks, productions::Rules};
use serde::Serialize;
use thiserror::Error;

use super::{Collection, MAX_CHUNKS, MAX_GAMES, MAX_RULES, Net, Schooling, Watch};
use crate::words::{count, number};

/// What to learn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lessons {
    /// Exactly this many chunks.
    pub chunks: usize,
    /// Up to this many rules, as far as the games support them.
    pub rules: usize,
    /// What the chunks are learned from. Its seed is the rules' too.
    pub schooling: Schooling,
}

impl Default for Lessons {
    /// Those of the shipped net: Simon's estimate of a master's chunks, and 40,000 rules.
    fn default() -> Lessons {
        Lessons {
            chunks: 32_000,
            rules: 40_000,
            schooling: Schooling::default(),
        }
    }
}

/// Why no net was learned.
#[derive(Debug, Error)]
pub enum LearnError {
    /// The input holds no game that could be read.
    #[error("there are no games to learn from")]
    NoGames,
    /// The games do not hold as many chunks as were asked for.
    #[error("too few games for {}: {}", count(*.wanted as u64, "chunk"), shortage(*.games, *.found))]
    TooFewGames {
        /// The games read.
        games: usize,
        /// The chunks asked for.
        wanted: usize,
        /// The most that can be had.
        found: usize,
    },
    /// There are more than [`MAX_GAMES`].
    #[error("there are more than {} games; set a number of games to take", number(MAX_GAMES as u64))]
    TooManyGames,
    /// More was asked for than a net can hold.
    #[error("a net holds at most {} chunks and {} rules", number(MAX_CHUNKS as u64), number(MAX_RULES as u64))]
    TooLarge,
    /// Threads could not be started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn shortage(games: usize, found: usize) -> String {
    let (games, chunks) = (count(games as u64, "game"), count(found as u64, "chunk"));
    match found {
        0 => format!("a chunk must recur in two games, and none does in {games}; add games"),
        _ => format!(
            "only {chunks} can be learned from {games}; add games, or ask for at most {found}"
        ),
    }
}

/// The result of [`learn`].
#[derive(Clone, Debug, Serialize)]
pub struct Learned {
    /// What was learned.
    #[serde(skip)]
    pub net: Net,
    /// Games learned from.
    pub games: usize,
    /// Games that could not be read.
    pub bad: usize,
    /// Configurations of two to seven men.
    pub chunks: usize,
    /// Pattern-to-move rules.
    pub rules: usize,
    /// False if learning was stopped early. The net is then a smaller one.
    pub complete: bool,
    /// The time taken, without that of reading the games.
    pub seconds: f64,
}

impl Learned {
    /// One sentence for people.
    pub fn headline(&self) -> String {
        let [chunks, rules, games] = [
            (self.chunks, "chunk"),
            (self.rules, "rule"),
            (self.games, "game"),
        ]
        .map(|(number, noun)| count(number as u64, noun));
        format!("Learned {chunks} and {rules} from {games}.")
    }
}

/// Learns chunks and rules. The net is the same on any number of threads.
pub fn learn(
    collection: &Collection,
    lessons: &Lessons,
    threads: usize,
    watch: &Watch,
) -> Result<Learned, LearnError> {
    let (started, games) = (Instant::now(), &collection.scores[..]);
    if lessons.chunks > MAX_CHUNKS || lessons.rules > MAX_RULES {
        return Err(LearnError::TooLarge);
    } else if games.is_empty() {
        return Err(LearnError::NoGames);
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .build();
    let pool = pool.map_err(io::Error::other)?;
    let chunks = pool.install(|| Chunks::learn(games, lessons.chunks, &lessons.schooling, watch));
    if chunks.len() < lessons.chunks && !watch.is_stopped() {
        let (games, wanted, found) = (games.len(), lessons.chunks, chunks.len());
        return Err(LearnError::TooFewGames {
            games,
            wanted,
            found,
        });
    }
    let rules = pool.install(|| Rules::learn(games, lessons.rules, lessons.schooling.seed, watch));
    Ok(Learned {
        games: games.len(),
        bad: collection.bad,
        chunks: chunks.len(),
        rules: if rules.is_blank() { 0 } else { rules.count() },
        complete: !watch.is_stopped(),
        seconds: started.elapsed().as_secs_f64(),
        net: Net {
            games: games.len() as u32,
            chunks,
            rules,
        },
    })
}
