//! The graph in the file, read a position at a time and changed in transactions.

use std::collections::{BTreeSet, hash_map::Entry};

use foldhash::HashMap;
use rusqlite::{Connection, OptionalExtension, params};
use shakmaty::uci::UciMove;

use crate::error::{Error, Result};
use crate::node::{Edge, Id, Node, Rest, parse_uci};
use crate::value::Value;

/// Between transactions, no more positions than this stay in memory.
const CACHED_POSITIONS: usize = 200_000;

pub(crate) struct Graph {
    pub db: Connection,
    nodes: HashMap<Id, Node>,
    edges: HashMap<Id, Vec<Edge>>,
    parents: HashMap<Id, Vec<Id>>,
    /// Changed in memory, and not yet in the file.
    unsaved: BTreeSet<Id>,
    /// Changed since values were last backed up.
    pub unsettled: BTreeSet<Id>,
    /// SQLite's count of commits by others, when the cache was last known to be good.
    data_version: i64,
    /// This connection's row in the table of nodes searched.
    work_id: Option<i64>,
}

impl Graph {
    pub fn new(db: Connection) -> Graph {
        Graph {
            db,
            nodes: HashMap::default(),
            edges: HashMap::default(),
            parents: HashMap::default(),
            unsaved: BTreeSet::new(),
            unsettled: BTreeSet::new(),
            data_version: 0,
            work_id: None,
        }
    }

    /// Looks at one unchanging state of the file.
    pub fn read<T>(&mut self, look: impl FnOnce(&mut Graph) -> Result<T>) -> Result<T> {
        self.transaction("BEGIN", look)
    }

    /// Makes a change and backs up its values, wholly or not at all.
    pub fn write<T>(&mut self, change: impl FnOnce(&mut Graph) -> Result<T>) -> Result<T> {
        self.transaction("BEGIN IMMEDIATE", |graph| {
            let result = change(graph)?;
            graph.settle()?;
            graph.save()?;
            Ok(result)
        })
    }

    fn transaction<T>(
        &mut self,
        begin: &str,
        work: impl FnOnce(&mut Graph) -> Result<T>,
    ) -> Result<T> {
        self.run(begin, [])?;
        let result = self.refresh().and_then(|()| work(self));
        let result = result.and_then(|result| self.run("COMMIT", []).map(|()| result));
        if result.is_err() {
            // After some errors SQLite has rolled back already.
            let _ = self.run("ROLLBACK", []);
            self.forget();
        }
        result
    }

    fn refresh(&mut self) -> Result<()> {
        let version = self.number("PRAGMA data_version")?;
        if version != self.data_version || self.nodes.len() > CACHED_POSITIONS {
            self.data_version = version;
            self.forget();
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.parents.clear();
        self.unsaved.clear();
        self.unsettled.clear();
    }

    /// Writes the changed positions, so that queries see them.
    pub fn save(&mut self) -> Result<()> {
        let mut update = self.db.prepare_cached(
            "UPDATE position SET value = ?2, drawn = ?3, pin = ?4,
                rest_value = ?5, rest_line = ?6, rest_nodes = ?7 WHERE id = ?1",
        )?;
        for id in std::mem::take(&mut self.unsaved) {
            let node = &self.nodes[&id];
            let rest = node.rest.as_ref();
            update.execute(params![
                id,
                node.value.0,
                node.is_drawn,
                node.pin,
                rest.map(|rest| rest.value.0),
                rest.map(Rest::line_text),
                rest.map(|rest| rest.nodes),
            ])?;
        }
        Ok(())
    }

    pub fn run(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    fn number(&self, sql: &str) -> Result<i64> {
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_row([], |row| row.get(0))?)
    }

    /// Positions are never removed, so the last id counts them without a scan.
    pub fn positions(&self) -> Result<u64> {
        let last = self.number("SELECT ifnull(max(id), 0) FROM position");
        last.map(i64::unsigned_abs)
    }

    pub fn nodes_searched(&self) -> Result<u64> {
        let total = self.number("SELECT ifnull(sum(nodes), 0) FROM work");
        total.map(i64::unsigned_abs)
    }

    /// Each sitting has a row of its own, so that a merge counts shared work once.
    pub fn count_work(&mut self, nodes: u64) -> Result<()> {
        if nodes == 0 {
            return Ok(());
        }
        if self.work_id.is_none() {
            self.work_id = Some(self.number("SELECT random()")?);
        }
        self.run(
            "INSERT INTO work VALUES (?1, ?2) ON CONFLICT DO UPDATE SET nodes = nodes + ?2",
            params![self.work_id, nodes],
        )
    }

    pub fn find(&self, epd: &str) -> Result<Option<Id>> {
        let mut query = self
            .db
            .prepare_cached("SELECT id FROM position WHERE epd = ?1")?;
        Ok(query.query_row([epd], |row| row.get(0)).optional()?)
    }

    /// Finds a position, or adds it with no moves and no search.
    pub fn find_or_add(&mut self, epd: String) -> Result<Id> {
        if let Some(id) = self.find(&epd)? {
            return Ok(id);
        }
        self.run("INSERT INTO position (epd) VALUES (?1)", [&epd])?;
        let id = self.db.last_insert_rowid();
        let node = Node {
            epd,
            value: Value::DRAW,
            is_drawn: false,
            pin: None,
            rest: None,
        };
        self.nodes.insert(id, node);
        self.edges.insert(id, Vec::new());
        self.parents.insert(id, Vec::new());
        self.unsettled.insert(id);
        Ok(id)
    }

    pub fn node(&mut self, id: Id) -> Result<&Node> {
        Ok(match self.nodes.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let sql = format!("SELECT {} FROM position WHERE id = ?1", Node::COLUMNS);
                let mut query = self.db.prepare_cached(&sql)?;
                let mut rows = query.query([id])?;
                let missing = || Error::Damaged(format!("position {id} is missing"));
                place.insert(Node::from_row(rows.next()?.ok_or_else(missing)?)?)
            }
        })
    }

    /// For what follows from the graph, and so unsettles nothing.
    pub fn derived(&mut self, id: Id) -> Result<&mut Node> {
        self.node(id)?;
        self.unsaved.insert(id);
        Ok(self.nodes.get_mut(&id).expect("it was just loaded"))
    }

    pub fn change(&mut self, id: Id) -> Result<&mut Node> {
        self.unsettled.insert(id);
        self.derived(id)
    }

    /// The stored moves, in the order of their text whether or not they were cached.
    pub fn edges(&mut self, id: Id) -> Result<&mut Vec<Edge>> {
        Ok(match self.edges.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let sql = "SELECT uci, child, visits FROM move WHERE parent = ?1 ORDER BY uci";
                let mut query = self.db.prepare_cached(sql)?;
                let edges = query.query_and_then([id], |row| -> Result<Edge> {
                    Ok(Edge {
                        uci: parse_uci(&row.get::<_, String>(0)?)?,
                        child: row.get(1)?,
                        visits: row.get(2)?,
                    })
                })?;
                place.insert(edges.collect::<Result<_>>()?)
            }
        })
    }

    pub fn parents(&mut self, id: Id) -> Result<&[Id]> {
        Ok(match self.parents.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let mut query = self
                    .db
                    .prepare_cached("SELECT parent FROM move WHERE child = ?1")?;
                let parents = query.query_map([id], |row| row.get(0))?;
                place.insert(parents.collect::<rusqlite::Result<_>>()?)
            }
        })
    }

    pub fn is_stored(&mut self, id: Id, uci: UciMove) -> Result<bool> {
        Ok(self.edges(id)?.iter().any(|edge| edge.uci == uci))
    }

    /// Stores a move, unless it is there already.
    pub fn link(&mut self, parent: Id, edge: Edge) -> Result<()> {
        if self.is_stored(parent, edge.uci)? {
            return Ok(());
        }
        let text = edge.uci.to_string();
        let row = params![parent, text, edge.child, edge.visits];
        self.run("INSERT INTO move VALUES (?1, ?2, ?3, ?4)", row)?;
        let edges = self.edges(parent)?;
        edges.insert(
            edges.partition_point(|other| other.uci.to_string() < text),
            edge,
        );
        if let Some(parents) = self.parents.get_mut(&edge.child) {
            parents.push(parent);
        }
        self.unsettled.insert(parent);
        Ok(())
    }

    pub fn set_visits(&mut self, parent: Id, uci: UciMove, visits: i64) -> Result<()> {
        if let Some(edge) = self.edges(parent)?.iter_mut().find(|edge| edge.uci == uci) {
            edge.visits = visits;
        }
        self.run(
            "UPDATE move SET visits = ?3 WHERE parent = ?1 AND uci = ?2",
            params![parent, uci.to_string(), visits],
        )
    }
}
