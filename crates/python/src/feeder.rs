//! Positions from a Python iterator, which is only ever advanced on its caller's thread.

use std::{
    sync::mpsc::{self, Sender},
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyException, prelude::*, types::PyIterator};

use crate::input::Given;

/// How far the iterator is read ahead of the results.
const MAX_UNANSWERED: usize = 4096;
/// One helping is this many positions, or fewer if they are slow in coming.
const HELPING: usize = 256;
const HELPING_TIME: Duration = Duration::from_millis(2);

/// A position, or why an object is none.
type Portion = Result<Given, String>;

pub struct Feeder {
    /// None once the iterator has ended.
    sender: Option<Sender<Vec<Portion>>>,
    with_history: bool,
    unanswered: usize,
    /// What the iterator raised, which is due after the results before it.
    pub failure: Option<PyErr>,
}

impl Feeder {
    pub fn new(with_history: bool) -> (Feeder, impl Iterator<Item = Portion> + Send) {
        let (sender, receiver) = mpsc::channel();
        let feeder = Feeder {
            sender: Some(sender),
            with_history,
            unanswered: 0,
            failure: None,
        };
        (feeder, receiver.into_iter().flatten())
    }

    pub fn answered(&mut self, count: usize) {
        self.unanswered -= count;
    }

    /// Passes on one helping if there is room, and tells whether there is room for another.
    pub fn feed(&mut self, mut positions: Bound<PyIterator>) -> PyResult<bool> {
        let Some(sender) = self.sender.as_ref().filter(|_| self.has_room()) else {
            return Ok(false);
        };
        let (py, began) = (positions.py(), Instant::now());
        let (mut helping, mut has_ended) = (Vec::new(), false);
        while !has_ended && helping.len() < HELPING && began.elapsed() < HELPING_TIME {
            let copy = |position| Given::new(&position, self.with_history);
            match positions.next().map(|position| position.map(copy)) {
                Some(Err(error) | Ok(Err(error))) if !error.is_instance_of::<PyException>(py) => {
                    return Err(error);
                }
                Some(Ok(given)) => helping.push(given.map_err(|error| error.value(py).to_string())),
                Some(Err(error)) => (self.failure, has_ended) = (Some(error), true),
                None => has_ended = true,
            }
        }
        self.unanswered += helping.len();
        if sender.send(helping).is_err() || has_ended {
            self.sender = None;
        }
        Ok(self.sender.is_some() && self.has_room())
    }

    fn has_room(&self) -> bool {
        self.unanswered + HELPING <= MAX_UNANSWERED
    }
}
