//! The puzzles of one game.

use std::{
    hash::Hasher,
    sync::{Arc, atomic::AtomicBool},
};

use fnv::FnvHasher;
use keymove_formats::{pgn::Game, play};
use keymove_prover::{
    OutOfMemory, Prover,
    puzzle::{self, EXHAUSTIVE_MATE, Hunt},
};
use shakmaty::{ByColor, Move, Position, Square};

use super::{Criteria, Origin, Puzzle, Unmined};
use crate::explain::classify;

/// The table's size follows from the criteria alone, since it can change how far a budget goes.
const NODES_PER_MEGABYTE: u64 = 128;
const LEAST_MEGABYTES: u64 = 4;
const MOST_MEGABYTES: u64 = 64;

const ID_DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ID_LENGTH: u32 = 10;

/// What a game yields.
#[derive(Clone, Debug, Default)]
pub struct Haul {
    /// In the order of the game.
    pub puzzles: Vec<Puzzle>,
    /// False if the players or their ratings ruled the game out.
    pub searched: bool,
    /// Long mates that were found, but cost too much to make puzzles of.
    pub unsettled: u64,
}

/// Finds puzzles game by game. No result depends on the games before it.
pub struct Miner {
    prover: Prover,
    criteria: Criteria,
}

impl Miner {
    /// A miner with a small hash table of its own.
    pub fn new(criteria: &Criteria) -> Result<Miner, OutOfMemory> {
        let is_budgeted = criteria.max_mate > EXHAUSTIVE_MATE;
        let megabytes = u64::from(is_budgeted) * criteria.nodes / NODES_PER_MEGABYTE;
        Ok(Miner {
            prover: Prover::new(megabytes.clamp(LEAST_MEGABYTES, MOST_MEGABYTES) as usize)?,
            criteria: criteria.clone(),
        })
    }

    /// The puzzles of a game, which they name by this number.
    pub fn mine(&mut self, game: &Game, number: u64) -> Haul {
        self.mine_until(game, number, None).unwrap_or_default()
    }

    /// The puzzles of a game from [`Inputs`](super::Inputs), or a message with the file, line and
    /// cause of its fault. Gives none once `stop` is raised.
    pub fn mine_raw(
        &mut self,
        game: &Unmined,
        stop: &Arc<AtomicBool>,
    ) -> Option<Result<Haul, String>> {
        let parsed = match game.raw.parse() {
            Ok(parsed) => parsed,
            Err(error) => return Some(Err(format!("{}, {error}", game.file))),
        };
        let mut haul = self.mine_until(&parsed, game.raw.number, Some(stop))?;
        for puzzle in &mut haul.puzzles {
            puzzle.game.file = game.is_among_files.then(|| game.file.clone());
        }
        Some(Ok(haul))
    }

    /// Like [`mine`](Self::mine), but gives none once `stop` is raised.
    pub fn mine_until(
        &mut self,
        game: &Game,
        number: u64,
        stop: Option<&Arc<AtomicBool>>,
    ) -> Option<Haul> {
        let origin = Origin::new(game, number);
        let hunt = Hunt {
            max_mate: self.criteria.max_mate,
            nodes: self.criteria.nodes,
            time: self.criteria.time,
            solvers: self.criteria.solvers(&origin),
            stop: stop.cloned(),
        };
        if !(hunt.solvers.white || hunt.solvers.black) {
            return Some(Haul::default());
        }
        let catch = self.prover.puzzles(&game.start, &game.moves, &hunt)?;
        let mut puzzles = describe(game, &origin, catch.puzzles);
        puzzles.retain(|puzzle| self.criteria.admits(puzzle));
        for puzzle in &mut puzzles {
            (puzzle.themes, puzzle.rating) =
                classify(&mut self.prover, &puzzle.position, &puzzle.line);
        }
        Some(Haul {
            puzzles,
            searched: true,
            unsettled: catch.unsettled,
        })
    }
}

/// Sets each mate in its game.
fn describe(game: &Game, origin: &Origin, mates: Vec<puzzle::Puzzle>) -> Vec<Puzzle> {
    let fingerprint = if mates.is_empty() {
        0
    } else {
        fingerprint(game)
    };
    let (mut position, mut lead_in, mut ply) = (game.start.clone(), None, 0);
    let mut last_missed = ByColor::<Option<(Square, Option<Square>, usize)>>::default();
    let describe = |found: puzzle::Puzzle| {
        for &step in &game.moves[ply..found.ply] {
            lead_in = step.map(|mv| (position.clone(), mv));
            play(&mut position, step);
        }
        ply = found.ply;
        let sequel = &game.moves[ply..ply + found.followed + usize::from(found.strayed)];
        let game_line: Vec<Move> = sequel.iter().flatten().copied().collect();
        let solver = position.turn();
        let played = if game_line.is_empty() {
            let has_not_won = game.outcome.is_some_and(|end| end.winner() != Some(solver));
            (has_not_won && ply == game.moves.len()).then_some(false)
        } else {
            Some(!found.strayed)
        };
        let key = found.line.first();
        let chance = key.map(|key| (key.to(), key.from(), found.line.len()));
        let missed = chance.filter(|_| found.strayed);
        Puzzle {
            id: id(fingerprint, ply),
            position: position.clone(),
            lead_in: lead_in.clone(),
            line: found.line,
            mates: found.mates,
            themes: Vec::new(),
            rating: None,
            played,
            game_line,
            again: std::mem::replace(last_missed.get_mut(solver), missed) == chance,
            ply,
            game: origin.clone(),
        }
    };
    mates.into_iter().map(describe).collect()
}

/// The same on every machine, and however the game's text is laid out.
fn fingerprint(game: &Game) -> u64 {
    let mut hasher = FnvHasher::default();
    for name in ["Event", "Site", "Date", "Round", "White", "Black", "FEN"] {
        hasher.write(game.tags.get(name).unwrap_or_default().as_bytes());
        hasher.write_u8(0);
    }
    for mv in game.moves.iter().flatten() {
        hasher.write(&[mv.from().unwrap_or(mv.to()) as u8, mv.to() as u8]);
    }
    hasher.finish()
}

fn id(fingerprint: u64, ply: usize) -> String {
    let mut hasher = FnvHasher::with_key(fingerprint);
    hasher.write(&(ply as u64).to_le_bytes());
    let base = ID_DIGITS.len() as u64;
    let digit = |place| ID_DIGITS[(hasher.finish() / base.pow(place) % base) as usize];
    (0..ID_LENGTH).map(digit).map(char::from).collect()
}
