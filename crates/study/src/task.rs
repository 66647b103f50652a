//! One step of growth: a move is stored, or the moves that are not get a larger search.
//!
//! When a move is stored, the others get only a small search. Their full one comes if that move
//! disappoints, by when the hash table holds what was learnt below it: Courtois's way back.

use keymove_formats::epd;
use shakmaty::{Chess, Move, Position};

use crate::analyst::{Analyst, Finding};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::node::{Edge, Id, Rest, parse_stored, play_stored, stored_form};
use crate::value::Value;

/// The small search is one part in this many of a new position's.
const LEAF_PARTS: u64 = 6;
/// The full search grows with this power of the visits to the stored moves, to be a match for them.
const SEARCH_GROWTH: f64 = 0.75;
/// The focus's other moves are searched again, however bad they seem, once the search due is this
/// many times the last one and a new position's.
const REVIEW_RATIO: u64 = 8;

/// The searches that make one result.
pub(crate) struct Task {
    pub id: Id,
    position: Chess,
    /// The moves that were stored when the task was made.
    stored: usize,
    /// The move to store, and where it leads. Without one, the other moves are searched again.
    extension: Option<(Move, Chess)>,
    others: Vec<Move>,
    /// The sizes of the two searches.
    child_nodes: u64,
    other_nodes: u64,
    /// What the search that chose the move said, which none of the others beat.
    ceiling: Option<Value>,
    /// If not 0, the task is only a turn of this size for the prover.
    prover_nodes: u64,
}

#[derive(Default)]
pub(crate) struct Findings {
    child: Option<Finding>,
    others: Option<Finding>,
    mate: Option<Rest>,
}

impl Graph {
    /// The size of a full search of the moves that are not stored.
    fn search_due(&mut self, id: Id, leaf_nodes: u64, most_nodes: u64) -> Result<u64> {
        let visits: f64 = self.edges(id)?.iter().map(|edge| edge.visits as f64).sum();
        Ok(((leaf_nodes as f64 * (1.0 + visits).powf(SEARCH_GROWTH)) as u64).min(most_nodes))
    }

    /// Whether the work on the stored moves has so outgrown the others' search that it may have
    /// missed a sacrifice or a mate.
    pub fn needs_review(&mut self, id: Id, leaf_nodes: u64, most_nodes: u64) -> Result<bool> {
        let due = self.search_due(id, leaf_nodes, most_nodes)?;
        let node = self.node(id)?;
        let open = node.rest.as_ref().filter(|rest| !rest.value.is_mate());
        Ok(
            open.is_some_and(|rest| {
                due / REVIEW_RATIO >= leaf_nodes.max(rest.nodes.unsigned_abs())
            }),
        )
    }
}

impl Task {
    /// Stores the best of a position's other moves if their search is large enough to trust, and
    /// otherwise searches them again.
    pub fn new(graph: &mut Graph, id: Id, leaf_nodes: u64, most_nodes: u64) -> Result<Task> {
        let node = graph.node(id)?.clone();
        let (position, due) = (
            node.position()?,
            graph.search_due(id, leaf_nodes, most_nodes)?,
        );
        let mut task = Task {
            id,
            stored: graph.edges(id)?.len(),
            extension: None,
            others: graph.unstored_moves(id, &position)?,
            position,
            child_nodes: 0,
            other_nodes: due,
            ceiling: None,
            prover_nodes: 0,
        };
        let trusted = node.rest.filter(|rest| rest.nodes.unsigned_abs() > due / 2);
        if let Some(rest) = trusted {
            let mut child = task.position.clone();
            let lineless = || Error::Damaged(format!("position {id} has no line"));
            let legal = play_stored(&mut child, rest.first().ok_or_else(lineless)?)?;
            task.others.retain(|&other| other != legal);
            task.child_nodes = if graph.find(&epd(&child))?.is_none() {
                leaf_nodes
            } else {
                0
            };
            task.other_nodes = leaf_nodes.div_ceil(LEAF_PARTS);
            task.ceiling = Some(rest.value);
            task.extension = Some((legal, parse_stored(&epd(&child))?));
        }
        Ok(task)
    }

    /// Has the prover look for a mate.
    pub fn for_prover(graph: &mut Graph, id: Id, nodes: u64) -> Result<Task> {
        let task = Task::new(graph, id, 1, 1)?;
        Ok(Task {
            child_nodes: 0,
            other_nodes: 0,
            prover_nodes: nodes,
            ..task
        })
    }

    /// The most that it searches.
    pub fn nodes(&self) -> u64 {
        self.child_nodes + self.other_nodes + self.prover_nodes
    }

    /// `None` if the curfew came first, or the prover found nothing.
    pub fn search(&self, analyst: &mut Analyst) -> Result<Option<Findings>> {
        let mut findings = Findings::default();
        if self.prover_nodes > 0 {
            findings.mate = analyst.prove(&self.position, self.prover_nodes)?;
            return Ok(findings.mate.is_some().then_some(findings));
        }
        if let Some((_, child)) = self.extension.as_ref().filter(|_| self.child_nodes > 0) {
            findings.child =
                analyst.search(child, child.legal_moves().to_vec(), self.child_nodes)?;
            if findings.child.is_none() {
                return Ok(None);
            }
        }
        if !self.others.is_empty() {
            findings.others =
                analyst.search(&self.position, self.others.clone(), self.other_nodes)?;
            if findings.others.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(findings))
    }

    pub fn record(&self, graph: &mut Graph, findings: Findings) -> Result<()> {
        if let Some(mate) = findings.mate {
            graph.offer(self.id, mate)?;
            return graph.settle().and_then(|()| graph.save());
        }
        if graph.edges(self.id)?.len() != self.stored {
            // Another process has been here first.
            return Ok(());
        }
        let keep = |graph: &mut Graph, id, finding: Finding| {
            graph.change(id)?.is_drawn |= finding.is_drawn;
            graph.offer(id, finding.rest)
        };
        if let Some((legal, position)) = &self.extension {
            let child = graph.find_or_add(epd(position))?;
            graph.link(
                self.id,
                Edge {
                    uci: stored_form(*legal),
                    child,
                    visits: 0,
                },
            )?;
            findings
                .child
                .map_or(Ok(()), |finding| keep(graph, child, finding))?;
        }
        match findings.others {
            Some(mut finding) => {
                if let Some(ceiling) = self.ceiling.filter(|_| !finding.rest.value.is_mate()) {
                    finding.rest.value = finding.rest.value.min(ceiling);
                }
                keep(graph, self.id, finding)?;
            }
            None => graph.change(self.id)?.rest = None,
        }
        graph.settle()?;
        graph.save()
    }
}
