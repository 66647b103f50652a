//! The engine's opinion of a position.
//!
//! An engine is slow to see a zugzwang that is many spare moves away. So it starts at the end of the
//! fight's line and works back, and its hash table carries what it has learnt. It is free to leave
//! the line anywhere.

use std::sync::atomic::Ordering;

use keymove_engine::{self as engine, Engine, Game, Request};
use keymove_prover::Limits;
use shakmaty::{Chess, Move, Position};

use super::{Finding, GameResult};
use crate::analyse::Score;

/// In centipawns: a score that needs no second look, and one that counts as a win.
const CRUSHING: i32 = 1000;
const WON: i32 = 600;
/// A smaller lead also counts, if the fight's line ends in a position worth this much.
const LEADING: i32 = 200;
const WON_AFTER_LINE: i32 = 500;
/// A shallower search says nothing but mate.
const MIN_DEPTH: u32 = 10;

/// The parts of a whole check's limits that each step for one side to move gets.
const FIRST_LOOK: u32 = 32;
const LINE_END: u32 = 8;
const WAY_BACK: u32 = 8;
const POSITION: u32 = 5;

impl Finding {
    /// Whether the result is proved, or rests on the position's own score and not on the line's.
    pub fn is_firm(self) -> bool {
        self.proved || matches!(self.score, Some(Score::Cp(centipawns)) if centipawns.abs() >= WON)
    }
}

pub struct Estimator<'a> {
    pub engine: &'a mut Engine,
    pub limits: Limits,
}

impl Estimator<'_> {
    pub fn estimate(&mut self, position: &Chess, line: &[Move]) -> Finding {
        let (mut score, mut is_deep) = self.search(position, FIRST_LOOK);
        let mut after_line = None;
        if !is_deep || score.value().abs() < CRUSHING {
            after_line = self.walk_back(position, line);
            (score, is_deep) = self.search(position, POSITION);
        }
        let is_mate = matches!(score, engine::Score::Mate(_));
        let proved = is_mate || position.is_game_over();
        let wins = |sign: i32| {
            let ends_won = after_line.is_some_and(|end| sign * end.value() >= WON_AFTER_LINE);
            sign * score.value() >= if ends_won { LEADING } else { WON }
        };
        let result = match score.value() {
            _ if !proved && !is_deep => GameResult::Unknown,
            0 => GameResult::Draw,
            _ if wins(1) => GameResult::won_by(position.turn()),
            _ if wins(-1) => GameResult::won_by(!position.turn()),
            _ => GameResult::Unknown,
        };
        Finding {
            result,
            proved,
            score: Some(score.into()),
            score_after_line: after_line.map(Score::from),
        }
    }

    /// The score at the line's end, for the side that starts it.
    fn walk_back(&mut self, start: &Chess, line: &[Move]) -> Option<engine::Score> {
        let mut position = start.clone();
        let mut path = Vec::from_iter(line.iter().map(|&mv| {
            position.play_unchecked(mv);
            position.clone()
        }));
        let end = path.pop()?;
        let (score, _) = self.search(&end, LINE_END);
        for position in path.iter().rev() {
            self.search(position, WAY_BACK * path.len() as u32);
        }
        Some(match score {
            _ if end.turn() == start.turn() => score,
            engine::Score::Centipawns(centipawns) => engine::Score::Centipawns(-centipawns),
            engine::Score::Mate(0) => engine::Score::Mate(1),
            engine::Score::Mate(moves) => engine::Score::Mate(-moves),
        })
    }

    /// The score within one part of the limits, and whether the search went deep enough to trust.
    fn search(&mut self, position: &Chess, parts: u32) -> (engine::Score, bool) {
        let Limits {
            time,
            nodes,
            threads,
            stop,
        } = self.limits.clone();
        let request = Request {
            threads,
            ..Request::default()
        };
        let share = engine::Limits {
            nodes: nodes.map(|nodes| nodes.div_ceil(parts.into())),
            time: time.map(|time| time / parts),
            stop,
            ..Default::default()
        };
        let report = self
            .engine
            .search(&Game::new(position.clone()), &request, &share);
        let is_stopped = share.stop.is_some_and(|stop| stop.load(Ordering::Relaxed));
        (
            report.best().score,
            report.depth >= MIN_DEPTH && !is_stopped,
        )
    }
}
