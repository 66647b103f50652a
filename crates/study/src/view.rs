//! What a study says of a position.

use std::cmp::Reverse;

use foldhash::HashSet;
use keymove_engine::{Score, WON_CENTIPAWNS};
use shakmaty::{Chess, Move, Position, uci::UciMove};

use crate::Study;
use crate::error::Result;
use crate::graph::Graph;
use crate::node::{Edge, Id, Rest, play_stored};
use crate::value::Value;

/// The half-moves after which the fifty-move rule draws.
const CLOCK_LIMIT: i64 = 100;

/// A position's value, or one move's.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// For the side to move. A mate is forced in at most that many moves, within the fifty-move rule.
    pub score: Score,
    /// Whether it is a proved mate or a proved draw.
    pub is_exact: bool,
    /// Whether it is a pinned score.
    pub is_pinned: bool,
    /// A mate that is proved, but so long that the fifty-move rule might come first.
    pub mate_without_clock: Option<i32>,
    /// The best play, until a pin, a repetition or the end of a search's line.
    pub line: Vec<Move>,
}

/// What a study says of a position.
#[derive(Clone, Debug)]
pub struct View {
    /// The position.
    pub position: Chess,
    /// Its value and main line.
    pub best: Assessment,
    /// The stored moves and the best of the others, best first.
    pub moves: Vec<Assessment>,
    /// Positions in the whole study.
    pub positions: u64,
    /// Nodes searched for the whole study, ever.
    pub nodes: u64,
}

/// A way on from a position.
pub(crate) enum Way {
    Stored(Edge),
    Rest(Rest),
}

impl Study {
    /// The value of a position in the study. Its fifty-move clock decides whether a mate is certain.
    pub fn view(&mut self, position: &Chess) -> Result<View> {
        self.graph.read(|graph| {
            let id = graph.require(position)?;
            let mut moves = Vec::new();
            for (value, way) in graph.ways(id)? {
                let (is_exact, is_pinned) = match &way {
                    Way::Rest(_) => (value.is_mate(), false),
                    Way::Stored(edge) => {
                        let child = graph.node(edge.child)?;
                        (child.is_exact(), child.pin.is_some())
                    }
                };
                let mut end = position.clone();
                let line = graph
                    .line(id, way)?
                    .into_iter()
                    .map(|uci| play_stored(&mut end, uci));
                let line = line.collect::<Result<_>>()?;
                moves.push(Assessment {
                    is_pinned,
                    line,
                    ..Assessment::new(position, value, is_exact)
                });
            }
            let node = graph.node(id)?;
            let best = Assessment {
                is_pinned: node.pin.is_some(),
                line: moves.first().map_or_default(|best| best.line.clone()),
                ..Assessment::new(position, node.value, node.is_exact())
            };
            let (positions, nodes) = (graph.positions()?, graph.nodes_searched()?);
            Ok(View {
                position: position.clone(),
                best,
                moves,
                positions,
                nodes,
            })
        })
    }
}

impl Assessment {
    /// The graph knows no clock, so the position's own is applied here.
    pub(crate) fn new(position: &Chess, value: Value, is_exact: bool) -> Assessment {
        let plies_left = (CLOCK_LIMIT - i64::from(position.halfmoves())).max(0);
        let (score, is_exact, mate_without_clock) = match value.score() {
            _ if plies_left == 0 && !position.is_checkmate() => (Score::Centipawns(0), true, None),
            Score::Mate(moves) if value.mate_plies() > Some(plies_left) => (
                Score::Centipawns(moves.signum() * WON_CENTIPAWNS),
                false,
                Some(moves),
            ),
            score => (score, is_exact, None),
        };
        Assessment {
            score,
            is_exact,
            is_pinned: false,
            mate_without_clock,
            line: Vec::new(),
        }
    }
}

impl Graph {
    /// The stored moves and the best of the others, best first; among equals, the best founded.
    pub fn ways(&mut self, id: Id) -> Result<Vec<(Value, Way)>> {
        let mut ways = Vec::new();
        for edge in self.edges(id)?.clone() {
            let child = self.node(edge.child)?;
            let trust = if child.is_exact() {
                i64::MAX
            } else {
                edge.visits
            };
            ways.push((child.value.before_move(), trust, Way::Stored(edge)));
        }
        let rest = self
            .node(id)?
            .rest
            .clone()
            .filter(|rest| !rest.line.is_empty());
        ways.extend(rest.map(|rest| (rest.value, -1, Way::Rest(rest))));
        ways.sort_by_key(|&(value, trust, _)| Reverse((value, trust)));
        Ok(ways
            .into_iter()
            .map(|(value, _, way)| (value, way))
            .collect())
    }

    fn line(&mut self, from: Id, first: Way) -> Result<Vec<UciMove>> {
        let (mut line, mut seen) = (Vec::new(), HashSet::from_iter([from]));
        let mut next = Some(first);
        while let Some(way) = next.take() {
            match way {
                Way::Rest(rest) => line.extend(rest.line),
                Way::Stored(edge) => {
                    line.push(edge.uci);
                    if seen.insert(edge.child) && self.node(edge.child)?.pin.is_none() {
                        next = self
                            .ways(edge.child)?
                            .into_iter()
                            .next()
                            .map(|(_, way)| way);
                    }
                }
            }
        }
        Ok(line)
    }
}
