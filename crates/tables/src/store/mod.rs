//! The store that loads, builds, saves and forgets tables.

mod cache;
mod folder;
mod plan;

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use self::{
    cache::{Cache, Key},
    folder::file_name,
    plan::{Plan, Purpose},
};
use crate::{
    Effort, Ending, Error, MAX_MEN, Material, Metric, Table,
    buffer::Buffer,
    generate::{Generator, Needs},
};

/// A memory cap under which every table can be built, given a folder to save to.
pub const DEFAULT_MEMORY: u64 = 2 << 30;

/// Endgame tables, built when first needed and kept in a folder.
///
/// ```
/// use keymove_tables::{DEFAULT_MEMORY, Effort, Tables, Value};
/// use shakmaty::{Board, Color};
///
/// let tables = Tables::new(None, DEFAULT_MEMORY);
/// let ending = tables.ending("KRvK".parse()?, &Effort::threads(1))?;
/// let board: Board = "7K/8/8/8/8/8/2k5/1R6".parse()?;
/// assert_eq!(ending.probe(&board, Color::White, None), Some(Value::Win(31)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tables {
    folder: Option<PathBuf>,
    memory_cap: u64,
    cache: Mutex<Cache>,
    /// Held while building a large table, and while building small ones.
    building: [Mutex<()>; 2],
}

/// A table's file in the folder.
#[derive(Clone, Debug)]
pub struct TableFile {
    /// The material that its name gives.
    pub material: Material,
    /// The metric that its name gives.
    pub metric: Metric,
    /// Where it is.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
}

impl TableFile {
    /// Opens the file, and checks that it holds the table that its name gives.
    pub fn open(&self) -> Result<Table, Error> {
        open_as(&self.path, (self.material, self.metric))
    }
}

impl Tables {
    /// A store that uses at most `memory_cap` bytes. Without a folder, or with one that cannot be written to, what it
    /// builds is kept in memory only. Nothing is touched until a table is asked for.
    pub fn new(folder: Option<PathBuf>, memory_cap: u64) -> Tables {
        Tables {
            folder,
            memory_cap,
            cache: Mutex::default(),
            building: Default::default(),
        }
    }

    /// Where tables are kept.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The mate tables of `material` and of all that it converts into, loaded or built as quickly as possible: new
    /// tables of up to four men are not saved.
    pub fn ending(&self, material: Material, effort: &Effort) -> Result<Ending, Error> {
        self.provide(&[material], Metric::Mate, Purpose::Search, effort)
            .map(Ending::new)
    }

    /// The seconds that [`ending`](Self::ending) should take on one thread, given what is in memory and on disk.
    pub fn seconds_until_ready(&self, material: Material) -> f64 {
        let plan = Plan::new(
            self,
            &[material],
            Metric::Mate,
            Purpose::Search,
            &Effort::threads(1),
        );
        plan.map_or(f64::INFINITY, |plan| plan.seconds())
    }

    /// One table. If it is missing, it is built and, where possible, saved.
    pub fn table(
        &self,
        material: Material,
        metric: Metric,
        effort: &Effort,
    ) -> Result<Arc<Table>, Error> {
        let material = material.stronger_first();
        let held = self.cache().get((material, metric));
        match held.filter(|table| {
            table
                .packed()
                .is_none_or(|packed| !material.is_small() && packed.damage().is_none())
        }) {
            Some(table) => Ok(table),
            None => {
                Ok(self.provide(&[material], metric, Purpose::Probe, effort)?[&material].clone())
            }
        }
    }

    /// Makes sure that the folder has sound files for `materials` and all that they convert into. Finished files
    /// stay if it is stopped, so a second call goes on from there.
    pub fn build(
        &self,
        materials: &[Material],
        metric: Metric,
        effort: &Effort,
    ) -> Result<(), Error> {
        self.provide(materials, metric, Purpose::Build, effort)
            .map(drop)
    }

    /// Generates one table and throws it away, for timing generation apart from packing and saving.
    pub fn rehearse(
        &self,
        material: Material,
        metric: Metric,
        effort: &Effort,
    ) -> Result<(), Error> {
        let material = material.stronger_first();
        self.mending(|| {
            let needs = self.needs(material, metric, effort)?;
            self.make_room(material, material.working_bytes())?;
            effort.run(|| {
                Generator::new(material, metric, &needs, effort)
                    .run(|_, _| Ok(()))
                    .map(drop)
            })
        })
    }

    /// The table files in the folder, smallest material first.
    pub fn files(&self) -> Result<Vec<TableFile>, Error> {
        let mut files = Vec::new();
        for material in Material::up_to(MAX_MEN)? {
            for metric in [Metric::Mate, Metric::Zeroing] {
                let path = self.path((material, metric)).ok_or(Error::NoFolder)?;
                match path.metadata() {
                    Ok(found) => files.push(TableFile {
                        material,
                        metric,
                        path,
                        bytes: found.len(),
                    }),
                    Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                    Err(cause) => return Err(Error::Io { path, cause }),
                }
            }
        }
        Ok(files)
    }

    /// What the user should be told, each thing once: damaged files, and tables that could not be saved.
    pub fn take_notices(&self) -> Vec<String> {
        self.discard_damaged();
        std::mem::take(&mut self.cache().notices)
    }

    /// The tables that `material` converts into.
    pub(crate) fn needs(
        &self,
        material: Material,
        metric: Metric,
        effort: &Effort,
    ) -> Result<Needs, Error> {
        self.provide(&material.conversions(), metric, Purpose::Probe, effort)
    }

    /// Runs `work` again for as long as it comes across damaged files, which are discarded in between.
    pub(crate) fn mending<T>(
        &self,
        mut work: impl FnMut() -> Result<T, Error>,
    ) -> Result<T, Error> {
        // More than every table could explain: a disk that spoils what is written must not keep us here.
        const MAX_ATTEMPTS: usize = 300;
        for _ in 1..MAX_ATTEMPTS {
            match work() {
                Err(Error::Damaged { .. }) if self.discard_damaged() => {}
                result => return result,
            }
        }
        work()
    }

    /// Refuses work on `material` that takes `bytes` beside the tables in use.
    pub(crate) fn make_room(&self, material: Material, bytes: u64) -> Result<(), Error> {
        let (mut cache, cap) = (self.cache(), self.memory_cap);
        cache.shrink_to(cap.saturating_sub(bytes));
        match cache.memory() + bytes {
            needed if needed > cap => Err(Error::Memory {
                material,
                needed,
                cap,
            }),
            // Asking for the memory without touching it finds a system limit before any work is done.
            _ => Buffer::zeroed(bytes as usize).map(drop),
        }
    }

    /// Removes a table's file, so that it is built again.
    pub(crate) fn discard(&self, key: Key) {
        let mut cache = self.cache();
        cache.remove(key);
        if self
            .path(key)
            .is_some_and(|path| std::fs::remove_file(path).is_err())
        {
            cache.distrusted.insert(key);
        }
    }

    fn report_and_discard(&self, key: Key, fault: &Error) {
        self.cache()
            .notify(format!("{fault}; it is discarded and built again"));
        self.discard(key);
    }

    fn discard_damaged(&self) -> bool {
        let damaged = self.cache().damaged();
        damaged
            .iter()
            .for_each(|(key, fault)| self.report_and_discard(*key, fault));
        !damaged.is_empty()
    }

    fn provide(
        &self,
        wanted: &[Material],
        metric: Metric,
        purpose: Purpose,
        effort: &Effort,
    ) -> Result<Needs, Error> {
        self.discard_damaged();
        self.mending(|| Plan::new(self, wanted, metric, purpose, effort)?.carry_out(effort))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path(&self, (material, metric): Key) -> Option<PathBuf> {
        self.folder
            .as_ref()
            .map(|folder| folder.join(file_name(material, metric)))
    }

    /// A table that is in memory or on disk. With `sound_file`, only a file counts, and all its checksums must hold.
    fn find(
        &self,
        key: Key,
        sound_file: bool,
        effort: &Effort,
    ) -> Result<Option<Arc<Table>>, Error> {
        let held = self.cache().get(key);
        if key.0 == Material::BARE_KINGS || (held.is_some() && !sound_file) {
            return Ok(held);
        }
        let Some(path) = self
            .path(key)
            .filter(|_| !self.cache().distrusted.contains(&key))
        else {
            return Ok(None);
        };
        let checked = |table: Table| {
            table
                .packed()
                .filter(|_| sound_file)
                .map_or(Ok(()), |packed| packed.check(effort))
                .map(|()| table)
        };
        match open_as(&path, key).and_then(checked) {
            Ok(table) => Ok(Some(self.cache().insert(table))),
            Err(fault @ Error::Damaged { .. }) => {
                self.report_and_discard(key, &fault);
                Ok(None)
            }
            // A file that is absent or out of reach is built again, and saving says what is wrong with the folder.
            Err(Error::Io { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn open_as(path: &Path, key: Key) -> Result<Table, Error> {
    let table = Table::open(path)?;
    if (table.material(), table.metric) != key {
        return Err(Error::Damaged {
            path: path.to_owned(),
            cause: "it holds another table than its name says",
        });
    }
    Ok(table)
}
