//! Adding positions and moves, so that each position keeps a search of its other moves.

use keymove_engine::{Engine, Game, Limits, Request};
use keymove_formats::{epd, fen};
use rusqlite::params;
use shakmaty::{Chess, Move, Position};

use crate::error::Result;
use crate::graph::Graph;
use crate::node::{Edge, Id, Rest, parse_stored, stored_form};
use crate::value::Value;

/// The most that a glance may search.
const GLANCE_NODES: u64 = 400;

impl Graph {
    /// The positions from which the study was begun, with their clocks. The first is its root.
    pub fn starts(&self, most: i64) -> Result<Vec<(Id, Chess)>> {
        let mut query = self
            .db
            .prepare_cached("SELECT position, fen FROM start ORDER BY id LIMIT ?1")?;
        let starts = query.query_and_then([most], |row| {
            Ok((row.get(0)?, parse_stored(&row.get::<_, String>(1)?)?))
        })?;
        starts.collect()
    }

    /// Finds a position, or adds it as a start.
    pub fn enter(&mut self, position: &Chess) -> Result<Id> {
        if let Some(id) = self.find(&epd(position))? {
            return Ok(id);
        }
        let id = self.find_or_add(epd(position))?;
        self.add_start(id, position)?;
        Ok(id)
    }

    pub fn add_start(&self, id: Id, position: &Chess) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO start (position, fen) VALUES (?1, ?2)";
        self.run(sql, params![id, fen(position)])
    }

    /// Stores a move of `position`, plays it, and gives the position that it leads to.
    pub fn advance(&mut self, parent: Id, position: &mut Chess, legal: Move) -> Result<Id> {
        position.play_unchecked(legal);
        let (uci, child) = (stored_form(legal), self.find_or_add(epd(position))?);
        self.link(
            parent,
            Edge {
                uci,
                child,
                visits: 0,
            },
        )?;
        Ok(child)
    }

    /// Keeps a search of at least the moves that are not stored, if it is the best one known.
    pub fn offer(&mut self, id: Id, rest: Rest) -> Result<()> {
        self.take_stale_rest(id)?;
        if !self.is_current(id, &rest)? {
            return self.hand_down(id, rest);
        }
        let held = &mut self.change(id)?.rest;
        if held.as_ref().is_none_or(|held| rest.supersedes(held)) {
            *held = Some(rest);
        }
        Ok(())
    }

    /// Removes a search whose move has since been stored.
    fn take_stale_rest(&mut self, id: Id) -> Result<()> {
        match self.node(id)?.rest.clone() {
            Some(rest) if !self.is_current(id, &rest)? => {
                self.change(id)?.rest = None;
                self.hand_down(id, rest)
            }
            _ => Ok(()),
        }
    }

    /// Follows a proved mate through the stored moves of its line, so that the proof is not lost.
    fn hand_down(&mut self, id: Id, rest: Rest) -> Result<()> {
        let (Some(first), true) = (rest.first(), rest.value.is_mate()) else {
            return Ok(());
        };
        let position = self.node(id)?.position()?;
        if rest.value < Value::DRAW
            && let Some(other) = self.unstored_moves(id, &position)?.first()
        {
            // All the moves were proved to lose, so those that are left still do.
            self.offer(
                id,
                Rest {
                    line: vec![stored_form(*other)],
                    ..rest
                },
            )?;
        }
        let edge = self
            .edges(id)?
            .iter()
            .find(|edge| edge.uci == first)
            .copied();
        match edge.filter(|_| rest.line.len() > 1) {
            Some(edge) => {
                let (value, line) = (rest.value.after_move(), rest.line[1..].to_vec());
                self.offer(
                    edge.child,
                    Rest {
                        value,
                        line,
                        ..rest
                    },
                )
            }
            None => Ok(()),
        }
    }

    /// A search says nothing of the other moves once its own is stored.
    fn is_current(&mut self, id: Id, rest: &Rest) -> Result<bool> {
        rest.first()
            .map_or(Ok(true), |uci| Ok(!self.is_stored(id, uci)?))
    }

    pub fn unstored_moves(&mut self, id: Id, position: &Chess) -> Result<Vec<Move>> {
        let edges = self.edges(id)?;
        let is_new = |&legal: &Move| edges.iter().all(|edge| edge.uci != stored_form(legal));
        Ok(position.legal_moves().into_iter().filter(is_new).collect())
    }

    /// Gives a glance of one half-move to each changed position whose other moves have no search.
    /// It looks at no more than `budget` nodes in all, and tells how many.
    pub fn glance_at_changes(&mut self, budget: u64) -> Result<u64> {
        for id in self.unsettled.clone() {
            self.take_stale_rest(id)?;
        }
        let (mut engine, mut spent) = (None, 0);
        for id in self.unsettled.clone() {
            if self.node(id)?.rest.is_some() {
                continue;
            }
            let position = self.node(id)?.position()?;
            let moves = self.unstored_moves(id, &position)?;
            let rest = if let Some(rest) = game_over(&position) {
                Some(rest)
            } else if moves.is_empty() {
                None
            } else if spent >= budget {
                Some(Rest::new(Value::DRAW, &moves[..1], 0))
            } else {
                let engine = match &mut engine {
                    Some(engine) => engine,
                    None => engine.insert(Engine::new(1)?),
                };
                let request = Request {
                    moves,
                    prover: false,
                    ..Request::default()
                };
                let nodes = Some(GLANCE_NODES.min(budget - spent));
                let limits = Limits {
                    depth: Some(1),
                    nodes,
                    ..Limits::default()
                };
                let report = engine.search(&Game::new(position.clone()), &request, &limits);
                spent += report.nodes;
                let value = Value::from(report.best().score);
                Some(Rest::new(
                    value,
                    &report.best().moves,
                    value.is_mate().into(),
                ))
            };
            let node = self.change(id)?;
            node.rest = rest;
            node.is_drawn |= is_dead_draw(&position);
        }
        self.count_work(spent)?;
        Ok(spent)
    }
}

/// What stands for the search of a position with no legal move.
pub(crate) fn game_over(position: &Chess) -> Option<Rest> {
    let value = if position.is_check() {
        Value::CHECKMATED
    } else {
        Value::DRAW
    };
    position
        .legal_moves()
        .is_empty()
        .then(|| Rest::new(value, &[], 1))
}

pub(crate) fn is_dead_draw(position: &Chess) -> bool {
    position.is_insufficient_material() || position.is_stalemate()
}
