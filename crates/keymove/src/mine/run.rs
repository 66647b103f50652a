//! Mining a stream of games on several threads.

use std::{
    io, iter,
    marker::PhantomData,
    sync::{Arc, atomic::AtomicBool},
};

use super::{Criteria, Haul, Inputs, Mark, Miner, Puzzle, inputs::Record};
use crate::batch::{Batch, Job, Share};

/// What became of one game.
#[derive(Debug)]
pub struct Mined {
    /// Where to go on from, by [`Inputs::skip_to`], once this is stored.
    pub mark: Mark,
    /// The puzzles, or a message with the file, line and cause of a fault.
    pub haul: Result<Haul, String>,
}

/// Hands `emit` the result of each game in input order, the same on any number of threads.
///
/// Returns false if `stop` ended the run early. The games emitted until then are whole.
///
/// ```no_run
/// use keymove::mine::{Criteria, Inputs, Shard, mine};
///
/// let inputs = Inputs::open(&["games.pgn.zst".into()], Shard::new(3, 8)?)?;
/// mine(inputs, &Criteria::default(), 4, &Default::default(), |game| {
///     match game.haul {
///         Ok(haul) => haul.puzzles.iter().for_each(|puzzle| println!("{}", puzzle.solution())),
///         Err(message) => eprintln!("{message}"),
///     }
///     Ok::<_, std::io::Error>(())
/// })?;
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn mine<E: From<io::Error> + Send>(
    mut inputs: Inputs,
    criteria: &Criteria,
    threads: usize,
    stop: &Arc<AtomicBool>,
    mut emit: impl FnMut(Mined) -> Result<(), E> + Send,
) -> Result<bool, E> {
    let batch = Batch {
        threads,
        live: inputs.listing.iter().any(|(_, size)| size.is_none()),
        stop,
    };
    let job = Mining {
        criteria,
        stop,
        error: PhantomData,
    };
    let mut has_gap = false;
    let is_read = batch.run(iter::from_fn(move || inputs.next_game()), &job, |mined| {
        // Games after an abandoned one must be dropped too, or their mark would pass over it.
        has_gap |= mined.is_none();
        mined.filter(|_| !has_gap).map_or(Ok(()), &mut emit)
    })?;
    Ok(is_read && !has_gap)
}

struct Mining<'a, E> {
    criteria: &'a Criteria,
    stop: &'a Arc<AtomicBool>,
    error: PhantomData<fn() -> E>,
}

impl<E: From<io::Error> + Send> Job<(Mark, Record)> for Mining<'_, E> {
    type Worker = Miner;
    /// None for a game that a stop cut short.
    type Output = Option<Mined>;
    type Error = E;

    fn worker(&self, _: Share) -> Result<Miner, E> {
        Ok(Miner::new(self.criteria).map_err(io::Error::other)?)
    }

    fn work(&self, miner: &mut Miner, _: Share, (mark, record): (Mark, Record)) -> Option<Mined> {
        let haul = match record {
            Ok(game) => miner.mine_raw(&game, self.stop)?,
            Err(message) => Err(message),
        };
        Some(Mined { mark, haul })
    }

    fn weight(mined: &Option<Mined>) -> usize {
        let haul = mined.as_ref().and_then(|mined| mined.haul.as_ref().ok());
        haul.map_or(0, |haul| haul.puzzles.len() * 2 * size_of::<Puzzle>())
    }
}
