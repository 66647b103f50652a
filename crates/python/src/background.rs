//! Work on another thread, so that the caller's can heed Ctrl-C and needs no large stack.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Result;
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{errors, session::Session};

/// How often a waiting caller lets Python handle signals.
pub const SIGNAL_POLL: Duration = Duration::from_millis(20);
/// How long work gets to save what it has, after Ctrl-C. Slower work ends unwatched.
const WIND_DOWN: Duration = Duration::from_secs(2);
/// Searches recurse deeply. Untouched stack costs no memory.
const STACK_BYTES: usize = 16 << 20;

pub type Stop = Arc<AtomicBool>;
pub type Task<T> = Box<dyn FnOnce(&Stop) -> Result<T> + Send>;

pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    builder.spawn(work).map(drop)
}

/// Does the work without the GIL. If a signal's handler raises an exception, the work is stopped.
pub fn wait<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, mut receiver)) = (Stop::default(), mpsc::channel());
    let flag = Arc::clone(&stop);
    spawn(move || drop(sender.send(work(&flag))))?;
    let mut receive = |patience| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(patience))
    };
    loop {
        match receive(SIGNAL_POLL) {
            Ok(result) => {
                Session::current(py).warn(py)?;
                return result.map_err(errors::exception);
            }
            Err(RecvTimeoutError::Disconnected) => return Err(panicked()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interruption) = py.check_signals() {
            stop.store(true, Relaxed);
            drop(receive(WIND_DOWN));
            return Err(interruption);
        }
    }
}

pub fn panicked() -> PyErr {
    PyRuntimeError::new_err("keymove failed on an internal error, which it printed on stderr")
}
