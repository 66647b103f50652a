//! The tables that a store holds, and what it has to tell its user.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Material, Metric, Table};

pub(super) type Key = (Material, Metric);

#[derive(Default)]
pub(super) struct Cache {
    /// Each table, with the time of its latest use.
    tables: FxHashMap<Key, (Arc<Table>, u64)>,
    clock: u64,
    /// Tables whose files were damaged and have not been replaced.
    pub distrusted: FxHashSet<Key>,
    pub notices: Vec<String>,
}

impl Cache {
    pub fn get(&mut self, key: Key) -> Option<Arc<Table>> {
        let (table, used) = self.tables.get_mut(&key)?;
        self.clock += 1;
        *used = self.clock;
        Some(table.clone())
    }

    pub fn insert(&mut self, table: Table) -> Arc<Table> {
        let table = Arc::new(table);
        self.tables.insert(
            (table.material(), table.metric),
            (table.clone(), self.clock),
        );
        table
    }

    pub fn remove(&mut self, key: Key) {
        self.tables.remove(&key);
    }

    /// The tables in which reading has come across damage.
    pub fn damaged(&self) -> Vec<(Key, Error)> {
        self.tables
            .iter()
            .filter_map(|(&key, (table, _))| Some((key, table.packed()?.damage()?)))
            .collect()
    }

    pub fn memory(&self) -> u64 {
        self.tables.values().map(|(table, _)| table.memory()).sum()
    }

    /// Drops tables that nobody is using, least recently used first, until at most `limit` bytes are held.
    pub fn shrink_to(&mut self, limit: u64) {
        while self.memory() > limit {
            let unused = self
                .tables
                .iter()
                .filter(|(_, (table, _))| Arc::strong_count(table) == 1);
            let Some((&oldest, _)) = unused.min_by_key(|(_, (_, used))| used) else {
                return;
            };
            self.remove(oldest);
        }
    }

    pub fn notify(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}
