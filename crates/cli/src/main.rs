//! The `keymove` program.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    ExitCode::from(keymove_cli::run(env::args_os().collect()))
}
