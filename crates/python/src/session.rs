//! What a process keeps between calls: idle solvers, open tables, a net, and messages for the user.

use std::{
    ffi::CString,
    fs,
    num::NonZero,
    path::{self, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::SystemTime,
};

use anyhow::{Context, Result};
use keymove::{
    Solver, TableSources,
    formats::ReadError,
    mind::memory::{Net, open_net},
    table::{Syzygy, Tables},
};
use pyo3::{exceptions::PyUserWarning, prelude::*};

/// Locked only under the GIL, so never at the moment of a fork.
static CURRENT: Mutex<Option<&'static Session>> = Mutex::new(None);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Leaves the parent's session behind, as threads that the child lacks may hold its locks.
#[pyfunction]
pub fn after_fork() {
    *lock(&CURRENT) = None;
}

#[derive(Default)]
pub struct Session {
    /// Asking the system takes longer than a mate in one.
    pub cores: usize,
    /// Each with its megabytes.
    idle_solvers: Mutex<Vec<(usize, Solver)>>,
    tables: Latest<(Option<PathBuf>, u64), Tables>,
    syzygy: Latest<Vec<PathBuf>, Syzygy>,
    net: Latest<(PathBuf, u64, SystemTime), Net>,
    notices: Mutex<Vec<String>>,
}

impl Session {
    pub fn current(_: Python) -> &'static Session {
        lock(&CURRENT).get_or_insert_with(|| {
            Box::leak(Box::new(Session {
                cores: thread::available_parallelism().map_or(1, NonZero::get),
                ..Session::default()
            }))
        })
    }

    pub fn take_solver(&self, megabytes: usize) -> Result<Solver> {
        let mut idle = lock(&self.idle_solvers);
        match idle.iter().rposition(|solver| solver.0 == megabytes) {
            Some(place) => Ok(idle.swap_remove(place).1),
            None => {
                // Tables of another size would only hold memory.
                idle.clear();
                Ok(Solver::new(megabytes)?)
            }
        }
    }

    pub fn return_solver(&self, megabytes: usize, solver: Solver) {
        let solver = solver.with_tables(TableSources::default());
        lock(&self.idle_solvers).push((megabytes, solver));
    }

    pub fn tables(&self, folder: Option<PathBuf>, memory: u64) -> Result<Arc<Tables>> {
        let open = |(folder, _): &(Option<PathBuf>, u64)| Ok(Tables::new(folder.clone(), memory));
        self.tables.get((folder, memory), open)
    }

    pub fn syzygy(&self, folders: Vec<PathBuf>) -> Result<Arc<Syzygy>> {
        self.syzygy
            .get(folders, |folders| Ok(Syzygy::open(folders)?))
    }

    /// A net is read again once its file has changed.
    pub fn net(&self, file: PathBuf) -> Result<Arc<Net>> {
        let found = fs::metadata(&file).with_context(|| file.display().to_string())?;
        let key = (path::absolute(&file)?, found.len(), found.modified()?);
        self.net.get(key, |_| Ok(open_net(&file)?))
    }

    /// What keeps a message for each fault in the input with this name.
    pub fn reporter(&'static self, name: &str) -> impl Fn(Option<ReadError>) + use<> {
        let name = name.to_owned();
        move |fault| {
            fault
                .into_iter()
                .for_each(|fault| self.notify(format!("{name}, {fault}")))
        }
    }

    /// Keeps a message for [`warn`](Self::warn).
    pub fn notify(&self, message: String) {
        lock(&self.notices).push(message);
    }

    /// Issues a Python warning for each message, and for each damaged or unsaved table.
    pub fn warn(&self, py: Python) -> PyResult<()> {
        let mut notices = std::mem::take(&mut *lock(&self.notices));
        let tables = lock(&self.tables.0).as_ref().map(|held| held.1.clone());
        notices.extend(tables.iter().flat_map(|tables| tables.take_notices()));
        notices.into_iter().try_for_each(|notice| {
            PyErr::warn(
                py,
                &py.get_type::<PyUserWarning>(),
                &CString::new(notice)?,
                1,
            )
        })
    }
}

/// The value for the key that was last asked for.
struct Latest<K, V>(Mutex<Option<(K, Arc<V>)>>);

impl<K, V> Default for Latest<K, V> {
    fn default() -> Self {
        Latest(Mutex::new(None))
    }
}

impl<K: PartialEq, V> Latest<K, V> {
    fn get(&self, key: K, make: impl FnOnce(&K) -> Result<V>) -> Result<Arc<V>> {
        let mut latest = lock(&self.0);
        if let Some((_, value)) = latest.as_ref().filter(|held| held.0 == key) {
            return Ok(Arc::clone(value));
        }
        let value = Arc::new(make(&key)?);
        *latest = Some((key, Arc::clone(&value)));
        Ok(value)
    }
}
