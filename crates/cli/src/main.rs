//! The `keymove` command. It parses options and prints; the chess is in the `keymove` library.

mod commands;
mod driver;
mod interrupt;
mod options;
mod output;
mod progress;
mod style;

use std::process::ExitCode;

use clap::Parser;

use crate::{commands::Command, options::Common, output::Status};

/// A chess solver that gives the answer and a proof that anyone can check
#[derive(Parser)]
#[command(
    name = "keymove",
    version,
    after_help = "\
Examples:
  keymove solve \"kbK5/pp6/1P6/8/8/8/8/R7 w\" --proof morphy.jsonl
  keymove verify morphy.jsonl"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let status = command.run(&common);
    ExitCode::from(status.unwrap_or_else(|error| Status::after_fatal(&error, common.json)) as u8)
}
