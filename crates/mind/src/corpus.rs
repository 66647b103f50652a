//! The games that the models learn from, kept small and shown in seeded samples.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use keymove_board::{Board, Move};
use rayon::prelude::*;
use shakmaty::{Chess, Position};

/// Games replayed between two looks at the stop flag.
const BLOCK: usize = 2048;

/// The main line of a game, in four bytes a move.
#[derive(Clone, Debug)]
pub struct Score {
    start: Board,
    /// Half-moves played before `start`.
    first_ply: usize,
    moves: Box<[Move]>,
}

impl Score {
    /// A starting position and the legal moves played from it.
    pub fn new(start: &Chess, moves: impl IntoIterator<Item = shakmaty::Move>) -> Score {
        Score {
            start: Board::from(start),
            first_ply: (start.fullmoves().get() as usize - 1) * 2 + start.turn().fold_wb(0, 1),
            moves: moves.into_iter().map(Move::from).collect(),
        }
    }

    /// The number of half-moves.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// Each move, after the number of half-moves before it and the position in which it was played.
    pub fn moves(&self) -> impl Iterator<Item = (usize, Board, Move)> {
        let mut board = self.start;
        let numbered = self.moves.iter().zip(self.first_ply..);
        numbered.map(move |(&mv, ply)| {
            let after = board.play(mv);
            (ply, std::mem::replace(&mut board, after), mv)
        })
    }

    /// Which positions lie in a range of half-moves. If none does, the nearest, so that short
    /// games and bare diagrams teach something too.
    fn within(&self, plies: &Range<usize>) -> Range<usize> {
        let index = |ply: usize| ply.saturating_sub(self.first_ply);
        let first = index(plies.start).min(self.moves.len());
        first..index(plies.end).clamp(first + 1, self.moves.len() + 1)
    }
}

/// How far learning has come, and a way to end it early.
#[derive(Debug)]
pub struct Watch<'a> {
    /// Once true, learning ends with what it has.
    pub stop: &'a AtomicBool,
    /// Chunks learned so far.
    pub chunks: AtomicUsize,
    /// Rules learned so far.
    pub rules: AtomicUsize,
}

impl<'a> Watch<'a> {
    /// Nothing learned yet.
    pub fn new(stop: &'a AtomicBool) -> Watch<'a> {
        Watch {
            stop,
            chunks: AtomicUsize::new(0),
            rules: AtomicUsize::new(0),
        }
    }

    /// Whether learning has been told to end.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// About `positions` positions, drawn evenly from a range of half-moves in every game.
pub(crate) struct Sample {
    pub plies: Range<usize>,
    pub positions: usize,
    pub seed: u64,
}

/// One position of a sample.
pub(crate) struct Shown<'a> {
    pub game: u32,
    pub board: &'a Board,
    /// None at the end of the game.
    pub played: Option<Move>,
    pub rng: &'a mut Rng,
}

impl Sample {
    /// Has `study` look at each position on any thread, and hands the results to `keep` in the
    /// order of the games, so that what is learned does not depend on the threads.
    pub fn show<T: Send>(
        &self,
        games: &[Score],
        watch: &Watch,
        study: impl Fn(Shown) -> Option<T> + Sync,
        mut keep: impl FnMut(T),
    ) {
        let available: usize = games
            .iter()
            .map(|game| game.within(&self.plies).len())
            .sum();
        // A small sample passes over whole games, which spares replaying them.
        let game_share = (self.positions as f64 / games.len() as f64).min(1.0);
        let position_share = self.positions as f64 / available as f64 / game_share;
        let replay = |number: usize, mut rng: Rng| {
            let (game, mut results) = (&games[number], Vec::new());
            let (wanted, mut board) = (game.within(&self.plies), game.start);
            for index in 0..wanted.end {
                let played = game.moves.get(index).copied();
                if index >= wanted.start && rng.f64() < position_share {
                    let (game, board, rng) = (number as u32, &board, &mut rng);
                    results.extend(study(Shown {
                        game,
                        board,
                        played,
                        rng,
                    }));
                }
                board = played.map_or(board, |mv| board.play(mv));
            }
            results
        };
        let mut rng = Rng::with_seed(self.seed);
        let chosen: Vec<_> = (0..games.len())
            .filter_map(|number| (rng.f64() < game_share).then_some((number, rng.u64(..))))
            .collect();
        for block in chosen.chunks(BLOCK).take_while(|_| !watch.is_stopped()) {
            let results: Vec<_> = block
                .par_iter()
                .map(|&(number, seed)| replay(number, Rng::with_seed(seed)))
                .collect();
            results.into_iter().flatten().for_each(&mut keep);
        }
    }
}
