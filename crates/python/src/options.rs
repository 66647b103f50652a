//! Keyword arguments, checked as the command line checks its flags. `None` means the default.

use std::{
    cell::Cell,
    fmt::Display,
    ops::RangeInclusive,
    path::{self, PathBuf},
    str::FromStr,
    time::Duration,
};

use keymove::{DEFAULT_TIME, Limits, TableSources, table};
use pyo3::{
    conversion::FromPyObjectOwned,
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};

use crate::{errors, session::Session};

const MAX_THREADS: usize = 1024;
const DEFAULT_MEGABYTES: usize = 256;
/// About thirty years; a deadline further off can overflow the system's clock.
const MAX_SECONDS: f64 = 1e9;

pub struct Options<'py> {
    /// Those that no one has asked for yet.
    unread: Bound<'py, PyDict>,
    /// Kept, as both a job and its runner may ask.
    threads: Cell<usize>,
    pub py: Python<'py>,
    pub session: &'static Session,
}

pub fn invalid(name: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

impl<'py> Options<'py> {
    /// Fails if `take` leaves an option unread.
    pub fn read<T>(
        given: Bound<'py, PyDict>,
        take: impl FnOnce(&Options<'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        let session = Session::current(given.py());
        let options = Options {
            unread: given.copy()?,
            py: given.py(),
            threads: Cell::new(session.cores),
            session,
        };
        let taken = take(&options)?;
        match options.unread.iter().next() {
            Some((name, _)) => Err(PyTypeError::new_err(format!("unknown option '{name}'"))),
            None => Ok(taken),
        }
    }

    pub fn object(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        if self.unread.is_empty() {
            return Ok(None);
        }
        let value = self.unread.get_item(name)?;
        if value.is_some() {
            self.unread.del_item(name)?;
        }
        Ok(value.filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let value = self.object(name)?;
        value.map(|value| convert(name, &value)).transpose()
    }

    pub fn required<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        self.get(name)?.ok_or_else(|| missing(name))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> PyResult<Option<T>>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let check = |given: i128| {
            let number = T::try_from(given).ok().filter(|it| range.contains(it));
            let (least, most) = (range.start(), range.end());
            number.ok_or_else(|| invalid(name, format!("{given} is not from {least} to {most}")))
        };
        self.get(name)?.map(check).transpose()
    }

    /// The value that goes with the name that was given; by default, the first.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
        let Some(given) = self.get::<String>(name)? else {
            return Ok(choices[0].1);
        };
        let chosen = choices.iter().find(|choice| choice.0 == given);
        chosen.map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            invalid(name, format!("'{given}' is none of {}", names.join(", ")))
        })
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let parsed = self.get::<String>(name)?.map(|text| text.parse());
        parsed.transpose().map_err(|cause| invalid(name, cause))
    }

    pub fn seconds(&self, name: &str) -> PyResult<Option<Duration>> {
        match self.get::<f64>(name)? {
            None => Ok(None),
            Some(time) if time > 0.0 => Ok(Some(Duration::from_secs_f64(time.min(MAX_SECONDS)))),
            Some(_) => Err(invalid(name, "expected a number of seconds above zero")),
        }
    }

    /// One path or any number.
    pub fn paths(&self, name: &str) -> PyResult<Vec<PathBuf>> {
        let Some(given) = self.object(name)? else {
            return Ok(Vec::new());
        };
        match (convert(name, &given), given.try_iter()) {
            (Err(_), Ok(several)) => several.map(|path| convert(name, &path?)).collect(),
            (one, _) => Ok(vec![one?]),
        }
    }

    pub fn ply(&self) -> PyResult<Option<usize>> {
        self.number("ply", 0..=usize::MAX)
    }

    pub fn seed(&self) -> PyResult<u64> {
        Ok(self.number("seed", 0..=u64::MAX)?.unwrap_or(0))
    }

    pub fn threads(&self) -> PyResult<usize> {
        if let Some(threads) = self.number("threads", 1..=MAX_THREADS)? {
            self.threads.set(threads);
        }
        Ok(self.threads.get())
    }

    pub fn megabytes(&self) -> PyResult<usize> {
        let megabytes = self.number("hash", 1..=usize::MAX)?;
        Ok(megabytes.unwrap_or(DEFAULT_MEGABYTES))
    }

    pub fn nodes(&self) -> PyResult<Option<u64>> {
        self.number("nodes", 1..=u64::MAX)
    }

    /// The time and the nodes. With neither, a search that is not otherwise bounded gets a default.
    pub fn limits(&self, is_bounded: bool) -> PyResult<Limits> {
        let nodes = self.nodes()?;
        let default_time = (nodes.is_none() && !is_bounded).then_some(DEFAULT_TIME);
        Ok(Limits {
            time: self.seconds("time")?.or(default_time),
            nodes,
            ..Limits::default()
        })
    }

    pub fn table_sources(&self) -> PyResult<TableSources> {
        // What is kept between calls must not depend on the working folder.
        let folder = self.get("tables")?.or_else(table::default_folder);
        let folder = folder.map(path::absolute).transpose()?;
        let syzygy = self.paths("syzygy")?.into_iter().map(path::absolute);
        let syzygy = syzygy.collect::<Result<Vec<_>, _>>()?;
        let megabytes = self.number("table_memory", 1..=u64::from(u32::MAX))?;
        let memory = megabytes.map_or(table::DEFAULT_MEMORY, |megabytes| megabytes << 20);

        let tables = (!self.flag("no_tables")?).then(|| self.session.tables(folder, memory));
        let syzygy = (!syzygy.is_empty()).then(|| self.session.syzygy(syzygy));
        Ok(TableSources {
            tables: tables.transpose().map_err(errors::exception)?,
            syzygy: syzygy.transpose().map_err(errors::exception)?,
        })
    }
}

pub fn missing(name: &str) -> PyErr {
    PyTypeError::new_err(format!("{name} must be given"))
}

pub fn convert<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<T> {
    value.extract().map_err(|error: T::Error| {
        let (error, py): (PyErr, _) = (error.into(), value.py());
        match error.is_instance_of::<PyTypeError>(py) {
            true => PyTypeError::new_err(format!("{name}: {}", error.value(py))),
            false => invalid(name, error.value(py)),
        }
    })
}
