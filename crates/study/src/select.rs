//! Choosing the most critical position to work on.
//!
//! From the focus down, each side takes the choice with the lowest price: what it concedes against
//! the best choice, plus a charge that grows with the attention that it has had. The main line
//! gets most, and an alternative gets a share that falls off with what it seems to lose.

use foldhash::HashSet;

use crate::error::Result;
use crate::graph::Graph;
use crate::node::{Edge, Id};
use crate::value::Value;

/// At first, a choice that concedes this many centipawns gets 1/e of the attention.
const TOLERANCE: f64 = 4.0;
/// Centipawns for the square root of the visits, so that in the end every choice is looked at again.
const DOUBT: f64 = 0.5;
/// The moves that are not stored count as having had this many visits for each one that is.
const VISITS_PER_STORED_MOVE: f64 = 10.0;
/// At a lead of this size, differences count a quarter as much as in a level position.
const LARGE_LEAD: f64 = 400.0;

#[derive(Clone, Copy)]
enum Choice {
    Stored(Edge),
    Rest,
}

/// A position on the way down.
struct Step {
    id: Id,
    /// Dearest first; the last is being tried.
    choices: Vec<Choice>,
}

impl Graph {
    /// A position that has had only a glance. The latest comes first, so that a line is searched
    /// from its end and each search profits from the one before.
    pub fn next_waiting(&mut self, taken: &HashSet<Id>) -> Result<Option<Id>> {
        let sql = "SELECT id FROM position WHERE rest_nodes = 0 ORDER BY id DESC";
        for id in self
            .db
            .prepare_cached(sql)?
            .query_map([], |row| row.get(0))?
        {
            let id = id?;
            if !taken.contains(&id) {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// The position whose best unstored move matters most, other than those `taken`.
    pub fn most_critical(&mut self, focus: Id, taken: &HashSet<Id>) -> Result<Option<Id>> {
        let mut seen = HashSet::from_iter([focus]);
        let mut path = vec![self.step(focus)?];
        while let Some(Step { id, choices }) = path.last_mut() {
            match choices.last() {
                Some(Choice::Rest) if !taken.contains(id) => {
                    let found = *id;
                    for step in &path {
                        if let Some(Choice::Stored(edge)) = step.choices.last() {
                            self.set_visits(step.id, edge.uci, edge.visits.saturating_add(1))?;
                        }
                    }
                    return Ok(Some(found));
                }
                Some(&Choice::Stored(edge)) if seen.insert(edge.child) => {
                    path.push(self.step(edge.child)?);
                }
                Some(_) => drop(choices.pop()),
                None => drop(path.pop()),
            }
        }
        Ok(None)
    }

    /// The choices that more work could change.
    fn step(&mut self, id: Id) -> Result<Step> {
        let node = self.node(id)?;
        let mut priced = Vec::new();
        if !node.is_exact() {
            let rest = node.rest.as_ref().filter(|rest| !rest.value.is_mate());
            let rest = rest.map(|rest| rest.value);
            let edges = self.edges(id)?.clone();
            let visits = VISITS_PER_STORED_MOVE * edges.len() as f64;
            priced.extend(rest.map(|value| (price(value, visits), Choice::Rest)));
            for edge in edges {
                let child = self.node(edge.child)?;
                if !child.is_exact() && child.pin.is_none() {
                    let price = price(child.value.before_move(), edge.visits as f64);
                    priced.push((price, Choice::Stored(edge)));
                }
            }
        }
        priced.sort_by(|a, b| b.0.total_cmp(&a.0));
        let choices = priced.into_iter().map(|(_, choice)| choice).collect();
        Ok(Step { id, choices })
    }
}

fn price(value: Value, visits: f64) -> f64 {
    let centipawns = f64::from(value.centipawns());
    TOLERANCE * visits.ln_1p() + DOUBT * visits.sqrt()
        - centipawns / (1.0 + centipawns.abs() / LARGE_LEAD)
}
