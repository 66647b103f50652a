//! `keymove mind` and its subcommands.

#[expect(dead_code)]
mod outputs;

use anyhow::Result;

use crate::{options::Common, output::Status};

/// Run Herbert Simon's models of how people search, see and remember chess
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run an experiment on a file, and write its table (CSV) and its plot (SVG)
    #[command(subcommand)]
    Experiment(Experiment),
}

#[derive(clap::Subcommand)]
enum Experiment {}

pub fn run(args: &Args, _common: &Common) -> Result<Status> {
    match &args.command {
        Command::Experiment(experiment) => match *experiment {},
    }
}
