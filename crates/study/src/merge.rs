//! One study into another.

use foldhash::HashMap;
use rusqlite::params;

use crate::Study;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::node::{Edge, Id, Node, parse_uci};
use crate::notes::Note;

/// What a merge did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Merged {
    /// Positions that were new.
    pub added: u64,
    /// Positions that the two studies pin differently. The receiving study's pins were kept.
    pub pin_conflicts: u64,
}

impl Study {
    /// Adds another study's positions, moves, comments and pins, wholly or not at all. Of two
    /// searches of a position, a proof or else the larger is kept.
    pub fn merge(&mut self, other: &mut Study) -> Result<Merged> {
        if self.path == other.path {
            return Err(Error::SameStudy);
        }
        other
            .graph
            .read(|theirs| self.graph.write(|ours| ours.absorb(theirs)))
    }
}

impl Graph {
    fn absorb(&mut self, theirs: &Graph) -> Result<Merged> {
        let (before, mut pin_conflicts) = (self.positions()?, 0);
        let (mut ids, mut rests) = (HashMap::<Id, Id>::default(), Vec::new());
        theirs.each_row(
            &format!("SELECT {}, id FROM position ORDER BY id", Node::COLUMNS),
            |row| {
                let node = Node::from_row(row)?;
                node.position()?;
                let id = self.find_or_add(node.epd)?;
                ids.insert(row.get("id")?, id);
                let own = self.change(id)?;
                own.is_drawn |= node.is_drawn;
                own.pin = own.pin.or(node.pin);
                pin_conflicts += u64::from(node.pin.is_some() && node.pin != own.pin);
                rests.extend(node.rest.map(|rest| (id, rest)));
                Ok(())
            },
        )?;
        let ours = |id: Id| {
            let missing = || Error::Damaged(format!("position {id} is missing"));
            ids.get(&id).copied().ok_or_else(missing)
        };
        theirs.each_row("SELECT parent, uci, child, visits FROM move", |row| {
            let uci = parse_uci(&row.get::<_, String>(1)?)?;
            let edge = Edge {
                uci,
                child: ours(row.get(2)?)?,
                visits: row.get(3)?,
            };
            self.link(ours(row.get(0)?)?, edge)
        })?;
        // Only now is it known which searches are of a move that has been stored.
        for (id, rest) in rests {
            self.offer(id, rest)?;
        }
        theirs.each_row("SELECT position, uci, glyphs, comment FROM note", |row| {
            let note = Note {
                glyphs: row.get(2)?,
                comment: row.get(3)?,
            };
            self.annotate(
                ours(row.get(0)?)?,
                parse_uci(&row.get::<_, String>(1)?)?,
                &note,
            )
        })?;
        for (id, position) in theirs.starts(i64::MAX)? {
            self.add_start(ours(id)?, &position)?;
        }
        theirs.each_row("SELECT id, nodes FROM work", |row| {
            self.run(
                "INSERT INTO work VALUES (?1, ?2) ON CONFLICT DO UPDATE SET nodes = max(nodes, ?2)",
                params![row.get::<_, i64>(0)?, row.get::<_, i64>(1)?],
            )
        })?;
        self.glance_at_changes(u64::MAX)?;
        Ok(Merged {
            added: self.positions()? - before,
            pin_conflicts,
        })
    }

    fn each_row(
        &self,
        sql: &str,
        mut visit: impl FnMut(&rusqlite::Row) -> Result<()>,
    ) -> Result<()> {
        let mut query = self.db.prepare(sql)?;
        query.query_and_then([], |row| visit(row))?.collect()
    }
}
