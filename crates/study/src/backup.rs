//! Backing up values through transpositions and cycles.
//!
//! A value shrinks a little with each move that it backs up through. So the minimax equations have
//! one solution, in which every value but zero leads down to a search or a pin, and play that can
//! only go round is a draw. They are solved as shortest paths are kept up to date: largest values
//! first, and a value that has lost its support is withdrawn before it is worked out again. Only
//! positions that change, and their neighbours, are read.

use std::collections::{BTreeSet, BinaryHeap};

use crate::error::Result;
use crate::graph::Graph;
use crate::node::Id;
use crate::value::Value;

impl Graph {
    /// Brings every value into line with the changes made since the last call.
    pub fn settle(&mut self) -> Result<()> {
        let mut touched = std::mem::take(&mut self.unsettled);
        let mut queue = BinaryHeap::new();
        for &id in &touched {
            queue.extend(self.disagreement(id)?.map(|(size, _)| (size, id)));
        }
        let mut changed: Vec<Id> = touched.iter().copied().collect();
        while let Some((size, id)) = queue.pop() {
            // An entry is out of date if the position has been queued again since.
            let Some((_, due)) = self.disagreement(id)?.filter(|&(now, _)| now == size) else {
                continue;
            };
            let node = self.derived(id)?;
            let is_gain =
                node.value.0.signum() != -due.0.signum() && due.size() > node.value.size();
            node.value = if is_gain { due } else { Value::DRAW };
            if touched.insert(id) {
                changed.push(id);
            }
            for affected in [self.parents(id)?, &[id]].concat() {
                queue.extend(
                    self.disagreement(affected)?
                        .map(|(size, _)| (size, affected)),
                );
            }
        }
        self.prove_draws(changed)
    }

    /// If the value held is not the one due: the larger of their sizes, and the one due.
    fn disagreement(&mut self, id: Id) -> Result<Option<(i64, Value)>> {
        let (held, due) = (self.node(id)?.value, self.value_due(id)?);
        Ok((held != due).then(|| (held.size().max(due.size()), due)))
    }

    fn value_due(&mut self, id: Id) -> Result<Value> {
        let node = self.node(id)?;
        if let Some(centipawns) = node.pin {
            return Ok(Value::estimate(centipawns));
        }
        if node.is_drawn {
            return Ok(Value::DRAW);
        }
        let mut best = node.rest.as_ref().map(|rest| rest.value);
        for edge in self.edges(id)?.clone() {
            best = best.max(Some(self.node(edge.child)?.value.before_move()));
        }
        Ok(best.unwrap_or_default())
    }

    /// Marks the positions whose every move is now proved, and whose best one draws.
    fn prove_draws(&mut self, changed: Vec<Id>) -> Result<()> {
        let mut candidates = BTreeSet::new();
        for id in changed {
            if self.node(id)?.is_exact() {
                candidates.extend(self.parents(id)?);
            }
            candidates.insert(id);
        }
        while let Some(id) = candidates.pop_last() {
            let node = self.node(id)?;
            let mut is_proved = node.value == Value::DRAW
                && !node.is_drawn
                && node.pin.is_none()
                && node.rest.as_ref().is_none_or(|rest| rest.value.is_mate());
            if is_proved {
                for edge in self.edges(id)?.clone() {
                    is_proved &= self.node(edge.child)?.is_exact();
                }
            }
            if is_proved {
                self.derived(id)?.is_drawn = true;
                candidates.extend(self.parents(id)?);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use keymove_engine::Score;
    use shakmaty::{Square, uci::UciMove};

    use super::*;
    use crate::node::{Edge, Rest};

    #[derive(Clone, Default)]
    struct Plain {
        children: Vec<usize>,
        rest: Option<Score>,
        pin: Option<i32>,
    }

    /// The value of the game that is declared drawn after more moves than any win can need.
    fn minimax(plain: &[Plain]) -> Vec<Score> {
        let back = |score| match score {
            Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
        };
        let mut scores = vec![Score::Centipawns(0); plain.len()];
        for _ in 0..4 * plain.len() + 20 {
            let step = |node: &Plain| {
                let moves = node.children.iter().map(|&child| back(scores[child]));
                let best = moves.chain(node.rest).max();
                node.pin.map(Score::Centipawns).or(best).unwrap()
            };
            scores = plain.iter().map(step).collect();
        }
        scores
    }

    fn change_at_random(graph: &mut Graph, plain: &mut [Plain], random: &mut fastrand::Rng) {
        let index = random.usize(..plain.len());
        let (node, id) = (&mut plain[index], index as Id + 1);
        match random.u8(..10) {
            0..4 => {
                let child = random.usize(..SIZE);
                let uci = UciMove::Normal {
                    from: Square::H8,
                    to: Square::new(child as u32),
                    promotion: None,
                };
                node.children.push(child);
                let child = child as Id + 1;
                graph
                    .link(
                        id,
                        Edge {
                            uci,
                            child,
                            visits: 0,
                        },
                    )
                    .unwrap();
            }
            4..6 if !node.children.is_empty() => node.rest = None,
            6 => node.pin = random.bool().then(|| random.i32(-3..=3)),
            7 => node.rest = Some(Score::Mate(random.i32(-3..=3))),
            _ => node.rest = Some(Score::Centipawns(random.i32(-3..=3))),
        }
        copy(graph, id, node);
    }

    fn copy(graph: &mut Graph, id: Id, plain: &Plain) {
        let node = graph.change(id).unwrap();
        node.pin = plain.pin;
        node.rest = plain.rest.map(|score| Rest::new(score.into(), &[], 1));
    }

    const SIZE: usize = 9;

    #[test]
    fn agrees_with_plain_minimax_on_random_graphs_as_they_change() {
        for seed in 0..150 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut graph = Graph::new(rusqlite::Connection::open_in_memory().unwrap());
            graph.db.execute_batch(crate::file::SCHEMA).unwrap();
            let rest = Some(Score::Centipawns(1));
            let mut plain = vec![
                Plain {
                    rest,
                    ..Plain::default()
                };
                SIZE
            ];
            for (index, node) in plain.iter().enumerate() {
                let id = graph.find_or_add(index.to_string()).unwrap();
                copy(&mut graph, id, node);
            }
            for _ in 0..40 {
                for _ in 0..random.usize(1..4) {
                    change_at_random(&mut graph, &mut plain, &mut random);
                }
                graph.settle().unwrap();
                let held = (1..=SIZE as Id).map(|id| graph.node(id).unwrap().value.score());
                assert_eq!(held.collect::<Vec<_>>(), minimax(&plain), "seed {seed}");
            }
        }
    }
}
