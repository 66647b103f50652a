//! The `keymove` command. It parses options and prints; the chess is in the `keymove` library.
//!
//! It is a library so that the Python package can hold the same command.

mod commands;
mod driver;
mod interrupt;
mod options;
mod output;
mod progress;
mod question;
mod saving;
mod style;

use std::ffi::OsString;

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

/// Runs a command line, whose first word is the program's name, and gives its exit status.
///
/// Call it once in a process: it takes over Ctrl-C, and it exits after `--help` or a usage error.
pub fn run(words: Vec<OsString>) -> u8 {
    let (status, json) = if words.len() <= 1 {
        (commands::uci::run(), false)
    } else {
        let Cli { command, common } = Cli::parse_from(words);
        (command.run(&common), common.json)
    };
    status.unwrap_or_else(|error| Status::after_fatal(&error, json)) as u8
}
