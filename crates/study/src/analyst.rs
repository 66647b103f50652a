//! One thread's searches: by the tables, the built-in engine or an external one.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use keymove_engine::{Engine, Game, Limits, Request, Score, WON_CENTIPAWNS};
use keymove_prover::{Goal, Prover, Question};
use keymove_tables::{Material, Wdl};
use shakmaty::{Chess, EnPassantMode, Move, Position};

use crate::Effort;
use crate::edit::{game_over, is_dead_draw};
use crate::error::Result;
use crate::external::External;
use crate::node::Rest;
use crate::value::Value;

/// Tables of up to this many men are built when they are met; larger ones must be on disk.
const SMALL_MEN: usize = 4;
/// For the prover, and for the built-in engine when it only helps an external one.
const ASSISTANT_MEGABYTES: usize = 16;

/// When all searches must end.
#[derive(Clone, Copy)]
pub(crate) struct Curfew<'a> {
    pub effort: &'a Effort,
    pub deadline: Option<Instant>,
}

impl Curfew<'_> {
    fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn has_come(&self) -> bool {
        self.effort
            .stop
            .as_ref()
            .is_some_and(|stop| stop.load(Relaxed))
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// What a search has found.
pub(crate) struct Finding {
    pub rest: Rest,
    /// Whether the whole position is proved a draw.
    pub is_drawn: bool,
}

pub(crate) struct Analyst<'a> {
    curfew: Curfew<'a>,
    engine: Engine,
    external: Option<External<'a>>,
    /// Searched since this was last taken.
    pub nodes: u64,
}

impl<'a> Analyst<'a> {
    pub fn new(curfew: Curfew<'a>) -> Result<Analyst<'a>> {
        let effort = curfew.effort;
        let share = (effort.megabytes / effort.threads.max(1)).max(1);
        let external = effort
            .engine
            .as_ref()
            .map(|engine| External::new(engine, share, curfew));
        let mut engine = Engine::new(if external.is_some() {
            ASSISTANT_MEGABYTES
        } else {
            share
        })?;
        engine.set_tables(effort.tables.clone());
        Ok(Analyst {
            curfew,
            engine,
            external,
            nodes: 0,
        })
    }

    /// The best of `moves`, or `None` if the curfew cut the search short.
    pub fn search(
        &mut self,
        position: &Chess,
        moves: Vec<Move>,
        nodes: u64,
    ) -> Result<Option<Finding>> {
        let mut is_drawn = is_dead_draw(position);
        if let Some(rest) = game_over(position) {
            return Ok(Some(Finding { rest, is_drawn }));
        }
        let known = self.look_up(position);
        is_drawn |= known == Some(Wdl::Draw);
        let mut request = Request {
            moves,
            ..Request::default()
        };
        let mut limits = Limits {
            nodes: Some(nodes),
            ..Limits::default()
        };
        let (score, line) = if is_drawn || known.is_some() {
            // The engine then reads the tables that are ready, whatever their size.
            request.build_tables = false;
            limits.depth = is_drawn.then_some(2);
            self.search_built_in(position, &request, limits)
        } else if let Some(external) = &mut self.external {
            let Some(answer) = external.search(position, &request.moves, nodes)? else {
                return Ok(None);
            };
            self.nodes = self.nodes.saturating_add(answer.nodes);
            match answer.score {
                Score::Mate(moves) => {
                    limits.mate = Some(moves);
                    match self.search_built_in(position, &request, limits) {
                        proved @ (Score::Mate(_), _) => proved,
                        _ => (unproved_mate(moves), answer.line),
                    }
                }
                estimate => (estimate, answer.line),
            }
        } else {
            self.search_built_in(position, &request, limits)
        };
        let rest = Rest::new(Value::from(score), &line, nodes);
        Ok((!self.curfew.has_come()).then_some(Finding { rest, is_drawn }))
    }

    /// A mate by either side, if the prover finds one in about this many nodes.
    pub fn prove(&mut self, position: &Chess, nodes: u64) -> Result<Option<Rest>> {
        let effort = self.curfew.effort;
        let question = Question {
            goal: Goal::Best,
            ..Question::default()
        };
        let limits = keymove_prover::Limits {
            time: self.curfew.time_left(),
            nodes: Some(nodes),
            threads: 1,
            stop: effort.stop.clone(),
        };
        let mut prover = Prover::new(ASSISTANT_MEGABYTES)?.with_tables(effort.tables.clone());
        let answer = prover.solve(position, question, &limits);
        self.nodes += answer.nodes;
        Ok(answer.mate.map(|mate| {
            let sign = if mate.winner == position.turn() {
                1
            } else {
                -1
            };
            Rest::new(
                Score::Mate(sign * i32::from(mate.moves)).into(),
                &mate.line,
                nodes,
            )
        }))
    }

    fn search_built_in(
        &mut self,
        position: &Chess,
        request: &Request,
        limits: Limits,
    ) -> (Score, Vec<Move>) {
        let limits = Limits {
            time: self.curfew.time_left(),
            stop: self.curfew.effort.stop.clone(),
            ..limits
        };
        let report = self
            .engine
            .search(&Game::new(position.clone()), request, &limits);
        self.nodes += report.nodes;
        (report.best().score, report.best().moves.clone())
    }

    /// The result by the tables. Of Syzygy files only draws are taken, as they give no mates.
    fn look_up(&self, position: &Chess) -> Option<Wdl> {
        if position.castles().any() {
            return None;
        }
        let by_syzygy = || {
            let result = self
                .curfew
                .effort
                .tables
                .syzygy
                .as_ref()?
                .wdl_after_zeroing(position);
            result.filter(|&result| result == Wdl::Draw)
        };
        self.probe(position).or_else(by_syzygy)
    }

    fn probe(&self, position: &Chess) -> Option<Wdl> {
        let Curfew { effort, deadline } = self.curfew;
        let (tables, material) = (
            effort.tables.tables.as_ref()?,
            Material::of(position.board())?,
        );
        // Under a node limit nothing may depend on what is on disk.
        let is_at_hand = || effort.nodes.is_none() && tables.seconds_until_ready(material) == 0.0;
        if material.men() > SMALL_MEN && !is_at_hand() {
            return None;
        }
        let building = keymove_tables::Effort {
            deadline,
            stop: effort.stop.as_deref(),
            ..keymove_tables::Effort::threads(1)
        };
        let en_passant = position.ep_square(EnPassantMode::Legal);
        let ending = tables.ending(material, &building).ok()?;
        Some(
            match ending.probe(position.board(), position.turn(), en_passant)? {
                keymove_tables::Value::Win(_) => Wdl::Win,
                keymove_tables::Value::Draw => Wdl::Draw,
                keymove_tables::Value::Loss(_) => Wdl::Loss,
            },
        )
    }
}

/// A mate that only another engine vouches for is a very large estimate.
fn unproved_mate(moves: i32) -> Score {
    let size = WON_CENTIPAWNS - moves.saturating_abs().min(WON_CENTIPAWNS / 2);
    Score::Centipawns(if moves > 0 { size } else { -size })
}
