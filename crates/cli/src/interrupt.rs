//! Ctrl-C, as a flag that searches watch.

use std::{
    process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use crate::output::Status;

/// Raised by Ctrl-C, and when the output fails. Work in hand then ends with what it knows.
pub static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A second Ctrl-C quits at once, unless it comes this soon: `timeout` sends each signal twice.
const GRACE: Duration = Duration::from_millis(500);

/// Has Ctrl-C raise [`STOP`]. A command that does not call this is simply ended by it.
pub fn catch() -> Result<()> {
    let mut first = None;
    ctrlc::set_handler(move || {
        STOP.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
            process::exit(Status::Interrupted as i32);
        }
    })
    .context("cannot catch Ctrl-C")
}
