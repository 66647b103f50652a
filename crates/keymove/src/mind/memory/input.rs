//! The games that a net learns from, and the positions that it is tested on.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use keymove_formats::pgn::{Game, Games};
use keymove_formats::{ReadError, Reader};
use keymove_mind::corpus::Score;
use shakmaty::Chess;

use super::LearnError;
use crate::batch::{Batch, Job, Share};

/// The most games that a net learns from. They take about a gigabyte.
pub const MAX_GAMES: usize = 2_000_000;
/// The half-move at which experiments take a game: after Black's 20th move.
pub const DEFAULT_PLY: usize = 40;

/// A function of each record, for a [`Batch`].
struct Each<F>(F);

impl<R, T: Send, F: Fn(R) -> T + Sync> Job<R> for Each<F> {
    type Worker = ();
    type Output = T;
    type Error = io::Error;

    fn worker(&self, _: Share) -> io::Result<()> {
        Ok(())
    }

    fn work(&self, (): &mut (), _: Share, record: R) -> T {
        self.0(record)
    }
}

/// Has `study` look at up to `limit` games on any thread, and `keep` take the results in order.
/// `each` is called for every game, with its fault if it is bad.
pub(super) fn study_games<T: Send>(
    games: Games,
    limit: usize,
    batch: Batch,
    mut each: impl FnMut(Option<ReadError>) + Send,
    study: impl Fn(Score) -> T + Sync,
    mut keep: impl FnMut(T) + Send,
) -> io::Result<()> {
    // What follows a null move is analysis, and was not played.
    let score = |game: Game| Score::new(&game.start, game.moves.iter().map_while(|&step| step));
    let job = Each(|raw: Result<keymove_formats::pgn::RawGame, _>| Ok(study(score(raw?.parse()?))));
    let done = batch.run(games.take(limit), &job, |studied: Result<T, ReadError>| {
        each(studied.map(&mut keep).err());
        Ok(())
    });
    done.map(drop)
}

/// Games to learn from, held in about 450 bytes each.
#[derive(Debug, Default)]
pub struct Collection {
    pub(super) scores: Vec<Score>,
    limit: Option<usize>,
    /// Games that could not be read.
    pub bad: usize,
}

impl Collection {
    /// An empty collection, which takes the first `limit` games or else all.
    pub fn new(limit: Option<usize>) -> Collection {
        Collection {
            limit,
            ..Collection::default()
        }
    }

    /// The games that were read.
    pub fn games(&self) -> usize {
        self.scores.len()
    }

    /// Adds the games of one input. `each` is called for every game in order, with its fault if it
    /// is bad; the rest go on.
    pub fn read(
        &mut self,
        games: Games,
        batch: Batch,
        mut each: impl FnMut(Option<ReadError>) + Send,
    ) -> Result<(), LearnError> {
        let Collection { scores, limit, bad } = self;
        let room = limit
            .unwrap_or(usize::MAX)
            .min(MAX_GAMES + 1)
            .saturating_sub(scores.len() + *bad);
        let count = |fault: Option<ReadError>| {
            *bad += usize::from(fault.is_some());
            each(fault);
        };
        study_games(
            games,
            room,
            batch,
            count,
            |score| score,
            |score| scores.push(score),
        )?;
        match scores.len() + *bad {
            0..=MAX_GAMES => Ok(()),
            _ => Err(LearnError::TooManyGames),
        }
    }
}

/// The positions of an experiment.
#[derive(Debug, Default)]
pub struct Exam {
    /// One for each record.
    pub positions: Vec<Chess>,
    /// Games left out because they end too soon.
    pub short: u64,
}

impl Exam {
    /// Takes each game at half-move `ply`, and any other record, or a game with a `FEN` tag, as it
    /// stands. `each` is called for every record, with its fault if it is bad.
    pub fn read(
        records: Reader,
        ply: usize,
        stop: &AtomicBool,
        mut each: impl FnMut(Option<ReadError>),
    ) -> Exam {
        let mut exam = Exam::default();
        for record in records.take_while(|_| !stop.load(Relaxed)) {
            let taken = record.map(
                |record| match record.game().filter(|game| !game.is_set_up()) {
                    Some(game) => game.position_at(ply).ok(),
                    None => Some(record.position),
                },
            );
            exam.short += u64::from(matches!(taken, Ok(None)));
            each(taken.map(|position| exam.positions.extend(position)).err());
        }
        exam
    }
}
