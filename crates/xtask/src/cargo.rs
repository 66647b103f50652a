//! Running cargo from a task.

use std::{env, process::Command};

/// The cargo that runs this task, set to work on the whole project from any folder.
pub fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    cargo
}
