//! `keymove table` and its subcommands.

mod build;
mod files;
mod probe;
mod report;
mod watch;

use anyhow::Result;

use crate::{interrupt, options::Common, output::Status};

/// Build, probe and report on exact endgame tables of up to five men
#[derive(clap::Args)]
#[command(after_help = "\
A material is spelt KBNvK, KBNK or kbn-k. A table that is missing is built when it is first needed.

Examples:
  keymove table probe \"8/8/8/8/2r5/8/2k5/K6Q w\"
  keymove table stats KBNK
  keymove table report KPvK -o kpk.html")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Probe(probe::Args),
    Stats(report::StatsArgs),
    Report(report::ReportArgs),
    Build(build::Args),
    /// List the tables in the folder
    #[command(after_help = "\
Example:
  keymove table list")]
    List,
    Verify(files::VerifyArgs),
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    interrupt::catch()?;
    let status = match &args.command {
        Command::Probe(args) => probe::run(args, common),
        Command::Stats(args) => report::stats(args, common),
        Command::Report(args) => report::report(args, common),
        Command::Build(args) => build::run(args, common),
        Command::List => files::list(common),
        Command::Verify(args) => files::verify(args, common),
    };
    status.or_else(watch::unless_interrupted)
}
