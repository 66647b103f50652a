//! What the tables or a search say of the game itself, with each side to move.

use std::time::Instant;

use keymove_engine::Engine;
use keymove_prover::{Limits, OutOfMemory, TableSources};
use keymove_tables::{Effort, Material, Wdl};
use serde::Serialize;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::{estimate::Estimator, with_turn};
use crate::analyse::Score;

/// The positions that a check searches if it is given no limit.
pub const DEFAULT_NODES: u64 = 800_000;
/// Without a limit of time, a table that takes longer than this to build is done without.
const TABLE_SECONDS: f64 = 1.0;
/// Under a limit of nodes no larger table is used, so that the answer cannot depend on the disk.
const SMALL_MEN: usize = 4;
/// The default search fills no more than this, and clearing a larger table would outlast it.
const DEFAULT_MEGABYTES: usize = 16;

/// How a game ends with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    /// White wins.
    White,
    /// Black wins.
    Black,
    /// It is drawn.
    Draw,
    /// The search could not tell.
    Unknown,
}

impl GameResult {
    /// A win for this side.
    pub fn won_by(side: Color) -> GameResult {
        side.fold_wb(GameResult::White, GameResult::Black)
    }

    /// The side that wins.
    pub fn winner(self) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&side| self == GameResult::won_by(side))
    }
}

/// How a check was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// By endgame tables, which are exact.
    Tables,
    /// By the engine, whose score is an estimate unless it is a mate.
    Search,
}

/// The result with one side to move.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Finding {
    /// How the game ends.
    pub result: GameResult,
    /// Whether that is certain, and not an estimate.
    pub proved: bool,
    /// A search's score, for the side to move.
    pub score: Option<Score>,
    /// Its score at the end of the fight's line, for the same side.
    pub score_after_line: Option<Score>,
}

/// What tables or a search say of the game.
#[derive(Clone, Debug)]
pub struct Check {
    /// Which of the two.
    pub method: Method,
    /// With each side to move; none for a side whose opponent is in check.
    pub findings: ByColor<Option<Finding>>,
    /// The side that really is to move.
    pub turn: Color,
}

impl Check {
    /// The result with the side to move that the position has.
    pub fn result(&self) -> GameResult {
        self.findings[self.turn].map_or(GameResult::Unknown, |finding| finding.result)
    }

    /// Whether that result is certain.
    pub fn is_proved(&self) -> bool {
        self.findings[self.turn].is_some_and(|finding| finding.proved)
    }
}

pub struct Checker {
    megabytes: usize,
    sources: TableSources,
    /// Made when first needed, with its size.
    engine: Option<(usize, Engine)>,
}

impl Checker {
    pub fn new(megabytes: usize, sources: TableSources) -> Checker {
        Checker {
            megabytes,
            sources,
            engine: None,
        }
    }

    /// `lines` are the fight's, when each side starts.
    pub fn check(
        &mut self,
        position: &Chess,
        lines: &ByColor<Vec<Move>>,
        limits: &Limits,
    ) -> Result<Check, OutOfMemory> {
        let positions = ByColor::new_with(|turn| with_turn(position, turn));
        let look_up = |turn| self.look_up(positions[turn].as_ref()?, limits);
        let mut check = Check {
            method: Method::Tables,
            findings: ByColor::new_with(look_up),
            turn: position.turn(),
        };
        if Color::ALL
            .iter()
            .any(|&turn| check.findings[turn].is_some() != positions[turn].is_some())
        {
            check.method = Method::Search;
            for (turn, position) in positions.zip_color() {
                let searched =
                    position.map(|position| self.search(&position, &lines[turn], limits));
                check.findings[turn] = searched.transpose()?;
            }
        }
        Ok(check)
    }

    fn look_up(&self, position: &Chess, limits: &Limits) -> Option<Finding> {
        let syzygy = self.sources.syzygy.as_ref();
        let by_syzygy = syzygy.and_then(|files| files.wdl(position).ok());
        let result = match by_syzygy.or_else(|| self.by_own_tables(position, limits))? {
            Wdl::Win => GameResult::won_by(position.turn()),
            Wdl::Loss => GameResult::won_by(!position.turn()),
            _ => GameResult::Draw,
        };
        Some(Finding {
            result,
            proved: true,
            score: None,
            score_after_line: None,
        })
    }

    fn by_own_tables(&self, position: &Chess, limits: &Limits) -> Option<Wdl> {
        let (tables, material) = (
            self.sources.tables.as_ref()?,
            Material::of(position.board())?,
        );
        let patience = limits
            .time
            .map_or(TABLE_SECONDS, |time| time.as_secs_f64() / 2.0);
        let is_at_hand = material.men() <= SMALL_MEN
            || limits.nodes.is_none() && tables.seconds_until_ready(material) <= patience;
        let effort = Effort {
            deadline: limits.time.map(|time| Instant::now() + time / 2),
            stop: limits.stop.as_deref(),
            ..Effort::threads(limits.threads)
        };
        is_at_hand.then(|| tables.wdl(position, &effort).ok())?
    }

    /// Each side to move gets half of the limits.
    fn search(
        &mut self,
        position: &Chess,
        line: &[Move],
        limits: &Limits,
    ) -> Result<Finding, OutOfMemory> {
        let mut limits = limits.clone();
        let mut megabytes = self.megabytes;
        if limits.time.is_none() && limits.nodes.is_none() {
            (limits.nodes, limits.threads) = (Some(DEFAULT_NODES), 1);
            megabytes = megabytes.min(DEFAULT_MEGABYTES);
        }
        let engine = match self.engine.take_if(|kept| kept.0 == megabytes) {
            Some((_, engine)) => engine,
            None => Engine::new(megabytes)?,
        };
        let (_, engine) = self.engine.insert((megabytes, engine));
        engine.set_tables(self.sources.clone());
        Ok(Estimator { engine, limits }.estimate(position, line))
    }
}
