//! Running cargo and other tools from a task.

use std::{env, process::Command};

use anyhow::{Context, Result, ensure};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The cargo that runs this task, set to work on the whole project from any folder.
pub fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(ROOT);
    cargo
}

/// Runs a command in the project's root, unless it has a folder of its own.
pub fn succeed(command: &mut Command) -> Result<()> {
    if command.get_current_dir().is_none() {
        command.current_dir(ROOT);
    }
    let status = command.status();
    let status = status.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
