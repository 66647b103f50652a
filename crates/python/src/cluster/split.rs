//! Cutting the inputs into parts, without parsing their records.

use std::{
    fs,
    iter::{self, Fuse, Peekable},
    path::PathBuf,
    sync::{
        Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
};

use anyhow::{Context, Result};
use pyo3::{prelude::*, types::PyDict};

use super::{Piece, append, pack};
use crate::{
    background::{self, SIGNAL_POLL},
    errors, games, jobs,
    options::Options,
    session::lock,
};

/// A file's first parts are small, so that a short job keeps all workers busy. They then grow by
/// their first size every so many parts, so that a long job has few. Sizes never depend on the
/// cluster, so a rerun on any other finds the same parts.
const FIRST_GAMES: usize = 32;
const FIRST_POSITIONS: usize = 1;
const PARTS_PER_STEP: usize = 16;
const MAX_STEPS: usize = 256;
/// A part ends early once it is this long, before compression.
const MAX_PART_BYTES: usize = 16 << 20;

type Pieces = Box<dyn Iterator<Item = Piece> + Send>;

struct Cutter {
    pieces: Peekable<Fuse<Pieces>>,
    first_size: usize,
    max_steps: usize,
    /// The file of the last part, and how many it has given.
    file: String,
    parts: usize,
}

impl Piece {
    fn file(&self) -> Option<&str> {
        match self {
            Piece::Game(game) => Some(game.file()),
            Piece::Position { file, .. } => Some(file),
            Piece::Fault(_) => None,
        }
    }
}

impl Cutter {
    /// No part spans two files, so a change to one file leaves the parts of the others as they are.
    fn cut(&mut self) -> Result<Option<Vec<u8>>> {
        let mut lines = Vec::new();
        let Some(first) = self.pieces.next() else {
            return Ok(None);
        };
        append(&mut lines, &first)?;
        if let Some(file) = first.file() {
            if file != self.file {
                (self.file, self.parts) = (file.to_owned(), 0);
            }
            let steps = (1 + self.parts / PARTS_PER_STEP).min(self.max_steps);
            self.parts += 1;
            for _ in 1..self.first_size * steps {
                let fits = lines.len() < MAX_PART_BYTES;
                let belongs = |next: &Piece| fits && next.file().is_none_or(|name| name == file);
                match self.pieces.next_if(belongs) {
                    Some(piece) => append(&mut lines, &piece)?,
                    None => break,
                }
            }
        }
        pack(&lines).map(Some)
    }
}

/// An iterator of parts, cut on a thread of its own. While the input is slow it gives empty ones,
/// so that the client can see to the parts that are finished.
#[pyclass(frozen, module = "keymove._native")]
pub struct Splitter(Mutex<Receiver<Result<Option<Vec<u8>>>>>);

#[pymethods]
impl Splitter {
    #[new]
    fn new(job: &str, options: Bound<PyDict>) -> PyResult<Splitter> {
        Options::read(options, |options| {
            let fixed_size = options.number("part_size", 1..=usize::MAX)?;
            let (pieces, first_size) = match job {
                "mine" => (games(options)?, FIRST_GAMES),
                _ => (positions(options)?, FIRST_POSITIONS),
            };
            let mut cutter = Cutter {
                pieces: pieces.fuse().peekable(),
                first_size: fixed_size.unwrap_or(first_size),
                max_steps: fixed_size.map_or(MAX_STEPS, |_| 1),
                file: String::new(),
                parts: 0,
            };
            let (sender, receiver) = mpsc::sync_channel(1);
            background::spawn(move || while sender.send(cutter.cut()).is_ok() {})?;
            Ok(Splitter(Mutex::new(receiver)))
        })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        match py.detach(|| lock(&self.0).recv_timeout(SIGNAL_POLL)) {
            Ok(part) => part.map_err(errors::exception),
            Err(RecvTimeoutError::Timeout) => Ok(Some(Vec::new())),
            Err(RecvTimeoutError::Disconnected) => Err(background::panicked()),
        }
    }
}

fn games(options: &Options) -> PyResult<Pieces> {
    let mut inputs = games::open_inputs(options)?;
    let games = iter::from_fn(move || inputs.next_game());
    Ok(Box::new(games.map(|(_, game)| {
        game.map_or_else(Piece::Fault, Piece::Game)
    })))
}

fn positions(options: &Options) -> PyResult<Pieces> {
    let (files, ply) = (games::files(options)?, options.ply()?);
    for file in files.iter().filter(|&file| file != "-") {
        let found = fs::metadata(file).with_context(|| file.display().to_string());
        found.map_err(errors::exception)?;
    }
    let pieces = move |file: PathBuf| -> Pieces {
        let mut reader = match jobs::open(&file, ply) {
            Ok(reader) => reader,
            Err(error) => return Box::new(iter::once(Piece::Fault(error.to_string()))),
        };
        Box::new(iter::from_fn(move || {
            let (raw, file) = (reader.next_raw()?, reader.name().to_owned());
            Some(match raw {
                Ok(raw) => Piece::Position { file, raw },
                Err(error) => Piece::Fault(format!("{file}, {error}")),
            })
        }))
    };
    Ok(Box::new(files.into_iter().flat_map(pieces)))
}
