//! Counting move sequences, to test the move generator against others.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Instant,
};

use keymove_board::Board;
use keymove_formats::{fen, uci};
use serde::Serialize;
use shakmaty::Chess;
use thiserror::Error;

/// The deepest count that is attempted, in half-moves.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// Shallower counts end sooner than a thread starts.
const LEAST_SHARED_DEPTH: u32 = 4;

/// A count this deep takes a moment, and is not broken off.
const UNBROKEN_DEPTH: u32 = 4;

/// The depth is past [`MAX_PERFT_DEPTH`].
#[derive(Debug, Error)]
#[error("the depth is past the limit of {MAX_PERFT_DEPTH}")]
pub struct PerftTooDeep;

/// The result of [`perft`].
#[derive(Clone, Debug, Serialize)]
pub struct Perft {
    /// The position.
    pub fen: String,
    /// The length of the sequences, in half-moves.
    pub depth: u32,
    /// How many there are.
    pub nodes: u64,
    /// How many start with each move, by its UCI name.
    pub moves: BTreeMap<String, u64>,
    /// The time taken.
    pub seconds: f64,
}

/// Counts the legal move sequences of `depth` half-moves.
///
/// ```
/// let count = keymove::perft(&keymove::shakmaty::Chess::new(), 4, 2)?;
/// assert_eq!((count.nodes, count.moves["e2e4"]), (197_281, 13_160));
/// # Ok::<_, keymove::PerftTooDeep>(())
/// ```
pub fn perft(position: &Chess, depth: u32, threads: usize) -> Result<Perft, PerftTooDeep> {
    let count = perft_until(position, depth, threads, &AtomicBool::new(false))?;
    Ok(count.expect("nothing raises the flag"))
}

/// Like [`perft`], but gives none once `stop` is raised.
pub fn perft_until(
    position: &Chess,
    depth: u32,
    threads: usize,
    stop: &AtomicBool,
) -> Result<Option<Perft>, PerftTooDeep> {
    if depth > MAX_PERFT_DEPTH {
        return Err(PerftTooDeep);
    }
    let started = Instant::now();
    let board = Board::from(position);
    let mut counts: Vec<_> = board.moves().iter().map(|&first| (first, 0)).collect();
    counts.retain(|_| depth > 0);

    let workers = if depth < LEAST_SHARED_DEPTH {
        1
    } else {
        threads.min(counts.len())
    };
    let uncounted = Mutex::new(counts.iter_mut());
    let next = || uncounted.lock().ok()?.next();
    let count_some = || {
        while let Some((first, nodes)) = next() {
            *nodes = count(&board.play(*first), depth - 1, stop);
        }
    };
    thread::scope(|scope| {
        for _ in 1..workers {
            scope.spawn(count_some);
        }
        count_some();
    });

    let name = |first| uci(position, board.export_move(first));
    let moves: BTreeMap<_, _> = counts
        .into_iter()
        .map(|(first, nodes)| (name(first), nodes))
        .collect();
    Ok((!stop.load(Ordering::Relaxed)).then(|| Perft {
        fen: fen(position),
        depth,
        nodes: if depth == 0 { 1 } else { moves.values().sum() },
        moves,
        seconds: started.elapsed().as_secs_f64(),
    }))
}

fn count(board: &Board, depth: u32, stop: &AtomicBool) -> u64 {
    match depth {
        _ if stop.load(Ordering::Relaxed) => 0,
        ..=UNBROKEN_DEPTH => keymove_board::perft(board, depth),
        _ => {
            let after = |&step| count(&board.play(step), depth - 1, stop);
            board.moves().iter().map(after).sum()
        }
    }
}
