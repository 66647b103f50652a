//! `keymove mind` and its subcommands.

mod learn;
mod look;
mod memory_experiments;
mod net;

mod propose;
mod recall;
mod search;
mod search_experiments;

use anyhow::Result;

use crate::{options::Common, output::Status};

/// Run Herbert Simon's models of how people search, see and remember chess
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove mind search \"r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w\" --model mater2
  keymove mind experiment found problems.epd -o found.csv")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Search(search::Args),
    Look(look::Args),
    Learn(learn::Args),
    Recall(recall::Args),
    Move(propose::Args),
    /// Run an experiment on a file, and write its table (CSV) and its plot (SVG)
    #[command(
        subcommand,
        after_help = "\
Example:
  keymove mind experiment found problems.epd -o found.csv"
    )]
    Experiment(Experiment),
}

#[derive(clap::Subcommand)]
enum Experiment {
    #[command(flatten)]
    Search(search_experiments::Experiment),
    #[command(flatten)]
    Memory(memory_experiments::Experiment),
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    match &args.command {
        Command::Search(args) => search::run(args, common),
        Command::Look(args) => look::run(args, common),
        Command::Learn(args) => learn::run(args, common),
        Command::Recall(args) => recall::run(args, common),
        Command::Move(args) => propose::run(args, common),
        Command::Experiment(experiment) => match experiment {
            Experiment::Memory(experiment) => experiment.run(common),
            Experiment::Search(experiment) => search_experiments::run(experiment, common),
        },
    }
}
