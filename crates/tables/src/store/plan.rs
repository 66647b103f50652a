//! Working out and doing what a request for tables takes.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    time::Duration,
};

use rayon::prelude::*;

use super::{Tables, folder::Writer};
use crate::{
    Effort, Error, Material, Metric, Progress, Table,
    file::{Contents, Packed},
    generate::{Generator, Needs},
    material::with_ancestry,
};

/// Why tables are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To probe them and all that they convert into. Small ones are not worth the wait of saving.
    Search,
    /// To probe them. What is built is saved if it can be.
    Probe,
    /// To have files of them and of all that they convert into.
    Build,
}

pub(super) struct Plan<'a> {
    store: &'a Tables,
    metric: Metric,
    purpose: Purpose,
    /// The tables at hand.
    ready: Needs,
    /// The tables to unpack, build or save, in order, with the seconds that each should take.
    jobs: Vec<(Material, f64)>,
}

impl<'a> Plan<'a> {
    pub fn new(
        store: &'a Tables,
        wanted: &[Material],
        metric: Metric,
        purpose: Purpose,
        effort: &Effort,
    ) -> Result<Plan<'a>, Error> {
        let (mut ready, mut failure) = (Needs::default(), None);
        let materials = with_ancestry(wanted, |material| {
            match store.find((material, metric), purpose == Purpose::Build, effort) {
                Ok(found) => ready.extend(found.map(|table| (material, table))),
                Err(error) => failure = Some(error),
            }
            purpose != Purpose::Probe || !ready.contains_key(&material)
        });
        failure.map_or(Ok(()), Err)?;
        let mut plan = Plan {
            store,
            metric,
            purpose,
            ready,
            jobs: Vec::new(),
        };
        let missing = materials
            .iter()
            .filter(|material| !plan.ready.contains_key(material));
        let sources: Vec<_> = missing
            .flat_map(|material| material.conversions())
            .collect();
        for material in materials {
            let is_read = purpose != Purpose::Build || sources.contains(&material);
            match plan.ready.get(&material) {
                None => plan
                    .jobs
                    .push((material, material.own_seconds(plan.packs(material)))),
                Some(table) if table.packed().is_some() && material.is_small() && is_read => {
                    plan.jobs.push((material, material.unpack_seconds()))
                }
                Some(_) => {}
            }
        }
        Ok(plan)
    }

    pub fn seconds(&self) -> f64 {
        self.jobs
            .iter()
            .fold(0.0, |sum, (_, seconds)| sum + seconds)
    }

    fn packs(&self, material: Material) -> bool {
        !material.is_small()
            || (self.purpose != Purpose::Search && material != Material::BARE_KINGS)
    }

    fn missing(&self) -> impl Iterator<Item = Material> {
        self.jobs
            .iter()
            .map(|&(material, _)| material)
            .filter(|material| !self.ready.contains_key(material))
    }

    /// Refuses what would not fit, and then does the work.
    pub fn carry_out(mut self, effort: &Effort) -> Result<Needs, Error> {
        let Some(&(last, _)) = self.jobs.last() else {
            return Ok(self.ready);
        };
        let writer = self.writer()?;
        self.make_room(last, writer.is_some())?;
        let (total, done, jobs) = (
            self.seconds(),
            Mutex::new(0.0),
            std::mem::take(&mut self.jobs),
        );
        // Small tables of one generation need nothing from each other, and are too quick to share between threads.
        let together = |(a, _): &(Material, f64), (b, _): &(Material, f64)| {
            a.is_small() && (a.men(), a.pawns()) == (b.men(), b.pawns())
        };
        effort.run(|| {
            for generation in jobs.chunk_by(together) {
                let _turn = wait_for(
                    &self.store.building[usize::from(generation[0].0.is_small())],
                    effort,
                )?;
                let tables = generation
                    .par_iter()
                    .with_max_len(1)
                    .map(|&(material, seconds)| {
                        let report = |finished: bool| {
                            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                            *done += if finished { seconds } else { 0.0 };
                            let is_built = material != Material::BARE_KINGS
                                && !self.ready.contains_key(&material);
                            if let Some(tell) = effort.progress.filter(|_| is_built) {
                                tell(Progress {
                                    material,
                                    metric: self.metric,
                                    finished,
                                    done: *done,
                                    total,
                                });
                            }
                        };
                        report(false);
                        let table = self.obtain(material, writer.as_ref(), effort)?;
                        report(true);
                        Ok((material, table))
                    });
                let tables = tables.collect::<Result<Vec<_>, Error>>()?;
                self.ready.extend(tables);
            }
            Ok(self.ready)
        })
    }

    /// The right to save, if there is anything to save. Only a request for files fails without it.
    fn writer(&self) -> Result<Option<Writer<'a>>, Error> {
        let bytes: u64 = self
            .missing()
            .filter(|&material| self.packs(material))
            .map(Material::file_bytes)
            .sum();
        match (&self.store.folder, self.purpose) {
            _ if bytes == 0 => Ok(None),
            (None, Purpose::Build) => Err(Error::NoFolder),
            (None, _) => Ok(None),
            (Some(folder), _) => self.unless_optional(Writer::new(folder, bytes)),
        }
    }

    fn unless_optional<T>(&self, saving: Result<T, Error>) -> Result<Option<T>, Error> {
        match saving {
            Err(error @ (Error::Io { .. } | Error::Disk { .. }))
                if self.purpose != Purpose::Build =>
            {
                self.store
                    .cache()
                    .notify(format!("tables are kept in memory only: {error}"));
                Ok(None)
            }
            saving => saving.map(Some),
        }
    }

    fn make_room(&self, material: Material, can_save: bool) -> Result<(), Error> {
        let kept = |&(material, _): &(Material, f64)| match material.is_small() {
            true => material.cells(),
            false if can_save => 0,
            false => material.file_bytes(),
        };
        let more = self.jobs.iter().map(kept).sum::<u64>()
            + self
                .missing()
                .map(Material::working_bytes)
                .max()
                .unwrap_or(0);
        self.store.make_room(material, more)
    }

    /// One table, in the form in which it is kept. Another thread or process may have made it in the meantime.
    fn obtain(
        &self,
        material: Material,
        writer: Option<&Writer>,
        effort: &Effort,
    ) -> Result<Arc<Table>, Error> {
        let key = (material, self.metric);
        let found = match self.ready.get(&material) {
            Some(table) => Some(table.clone()),
            None => self
                .store
                .find(key, self.purpose == Purpose::Build, effort)?,
        };
        let table = match found {
            Some(table) if material.is_small() && table.packed().is_some() => {
                table.unpacked(effort)?
            }
            Some(table) => return Ok(table),
            None => self.build(material, writer, effort)?,
        };
        Ok(self.store.cache().insert(table))
    }

    /// Builds a table and saves it where that is wanted. A small one is kept plain, and a large one packed.
    fn build(
        &self,
        material: Material,
        writer: Option<&Writer>,
        effort: &Effort,
    ) -> Result<Table, Error> {
        let generator = Generator::new(material, self.metric, &self.ready, effort);
        let save = |writer: &Writer, contents: &Contents| {
            let path = self.unless_optional(writer.save(contents, effort))?;
            if path.is_some() {
                self.store
                    .cache()
                    .distrusted
                    .remove(&(material, self.metric));
            }
            Ok::<_, Error>(path)
        };
        if material.is_small() {
            let table = generator.plain()?;
            if let Some(writer) = writer.filter(|_| self.packs(material)) {
                save(writer, &Contents::of(&table, effort)?)?;
            }
            return Ok(table);
        }
        let contents = Contents::generate(generator)?;
        match writer.map_or(Ok(None), |writer| save(writer, &contents))? {
            Some(path) => Table::open(&path),
            None => Packed::in_memory(&contents, effort).map(Table::from_packed),
        }
    }
}

/// Waits for other threads to finish building, but not past the deadline.
fn wait_for<'a>(lock: &'a Mutex<()>, effort: &Effort) -> Result<MutexGuard<'a, ()>, Error> {
    loop {
        effort.check()?;
        match lock.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}
