//! Further questions to the prover, on a budget.

use std::time::Instant;

use keymove_proof::Rules;
use keymove_prover::{Goal, Limits, Prover};
use shakmaty::{Chess, Color, Move, Position};

use crate::Request;

/// Questions about mates of up to this many moves cost so little that they are always answered.
const FREE_MOVES: u16 = 2;
/// The nodes that one topic may spend, such as the keys or the defences, beyond its share of the
/// solving's; and the share of those that one question may spend.
const TOPIC_NODES: u64 = 300_000;
const TOPIC_NODES_PER_SOLVING_NODE: u64 = 2;
const QUESTIONS_PER_TOPIC: u64 = 4;

/// The answer to "is there a mate within so many moves?"
pub enum Finding {
    Mate { line: Vec<Move>, is_shortest: bool },
    Refuted,
    Unknown,
}

pub struct Oracle<'a> {
    prover: &'a mut Prover,
    rules: Rules,
    /// For all questions together.
    limits: Limits,
    started: Instant,
    spent: u64,
    topic_nodes: u64,
    topic_end: u64,
}

impl<'a> Oracle<'a> {
    pub fn new(
        prover: &'a mut Prover,
        rules: Rules,
        limits: Limits,
        solving_nodes: u64,
    ) -> Oracle<'a> {
        let topic_nodes = TOPIC_NODES + TOPIC_NODES_PER_SOLVING_NODE * solving_nodes;
        Oracle {
            prover,
            rules,
            limits,
            started: Instant::now(),
            spent: 0,
            topic_nodes,
            topic_end: topic_nodes,
        }
    }

    /// Starts a fresh allowance, so that one hard topic cannot starve the next.
    pub fn next_topic(&mut self) {
        self.topic_end = self.spent + self.topic_nodes;
    }

    pub fn nodes(&self) -> u64 {
        self.spent
    }

    /// Whether the winner mates within so many moves; none if the budget ran out.
    pub fn mates(&mut self, position: &Chess, winner: Color, moves: u16) -> Option<bool> {
        match self.ask(position, winner, moves, false, u64::MAX) {
            Finding::Mate { .. } => Some(true),
            Finding::Refuted => Some(false),
            Finding::Unknown => None,
        }
    }

    /// The fastest such mate that can be found.
    pub fn fastest(&mut self, position: &Chess, winner: Color, moves: u16) -> Finding {
        self.ask(position, winner, moves, true, u64::MAX)
    }

    /// The same, if it takes few nodes.
    pub fn glance(&mut self, position: &Chess, winner: Color, moves: u16, nodes: u64) -> Finding {
        self.ask(position, winner, moves, true, nodes)
    }

    fn ask(
        &mut self,
        position: &Chess,
        winner: Color,
        moves: u16,
        shortest: bool,
        nodes: u64,
    ) -> Finding {
        let is_attack = position.turn() == winner;
        if moves == 0 {
            return match !is_attack && position.is_checkmate() {
                true => Finding::Mate {
                    line: Vec::new(),
                    is_shortest: true,
                },
                false => Finding::Refuted,
            };
        }
        let Some(limits) = self.allowance(moves, nodes) else {
            return Finding::Unknown;
        };
        let goal = if is_attack {
            Goal::MatesWithin(moves)
        } else {
            Goal::IsMatedWithin(moves)
        };
        let request = Request {
            goal,
            shortest,
            rules: self.rules,
            ..Request::default()
        };
        let answer = self.prover.solve(position, request.question(), &limits);
        self.spent += answer.nodes;
        match answer.mate {
            Some(mate) => Finding::Mate {
                line: mate.line,
                is_shortest: mate.shortest,
            },
            None if answer.refuted => Finding::Refuted,
            None => Finding::Unknown,
        }
    }

    fn allowance(&self, moves: u16, nodes: u64) -> Option<Limits> {
        if moves <= FREE_MOVES {
            return Some(Limits::default());
        }
        let end = self.topic_end.min(self.limits.nodes.unwrap_or(u64::MAX));
        let nodes = nodes
            .min(self.topic_nodes / QUESTIONS_PER_TOPIC)
            .min(end.saturating_sub(self.spent));
        let time = self
            .limits
            .time
            .map(|time| time.saturating_sub(self.started.elapsed()));
        (nodes > 0 && time.is_none_or(|time| !time.is_zero())).then(|| Limits {
            time,
            nodes: Some(nodes),
            threads: 1,
            stop: self.limits.stop.clone(),
        })
    }
}
