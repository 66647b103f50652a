//! The `keymove` command. It parses options and prints; the chess is in the `keymove` library.

mod commands;
mod driver;
mod interrupt;
mod options;
mod output;
mod progress;
mod style;

use std::{env, process::ExitCode};

use clap::Parser;

use crate::{commands::Command, options::Common, output::Status};

/// A chess solver that gives the answer and a proof that anyone can check
#[derive(Parser)]
#[command(
    name = "keymove",
    version,
    after_help = "\
With no arguments, keymove speaks UCI to a chess GUI.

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
    let (status, json) = if env::args_os().len() <= 1 {
        (commands::uci::run(), false)
    } else {
        let Cli { command, common } = Cli::parse();
        (command.run(&common), common.json)
    };
    ExitCode::from(status.unwrap_or_else(|error| Status::after_fatal(&error, json)) as u8)
}
