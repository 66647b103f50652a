//! `keymove study` and its subcommands.

mod exchange;
mod grow;
mod target;
mod text;

use anyhow::Result;
use keymove::study::MAX_PIN;

use self::target::Target;
use crate::{options::Common, output::Status};

/// Keep long-running analysis in a file, and grow it where it matters most
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove study grow reti.study --from \"7K/8/k1P5/7p/8/8/8/8 w\" --nodes 11000 --no-tables
  keymove study pin reti.study --moves \"Kg7 h4 Kf6\" --cp 0
  keymove study show reti.study --moves Kg7
  keymove study export reti.study -o reti.pgn")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Grow(grow::Args),
    /// Show the value, the main line and the alternatives
    #[command(after_help = "\
Examples:
  keymove study import club.study games.pgn
  keymove study show club.study --moves \"e4 e5\"")]
    Show(Target),
    Pin(PinArgs),
    /// Give a pinned position back the value of its moves
    #[command(after_help = "\
Examples:
  keymove study import club.study games.pgn
  keymove study pin club.study --moves e4 --cp 0
  keymove study unpin club.study --moves e4")]
    Unpin(Target),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    Merge(exchange::MergeArgs),
}

/// Fix a position's score, whatever searches say
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove study import club.study games.pgn
  keymove study pin club.study --moves \"e4 e5\" --cp 20")]
struct PinArgs {
    #[command(flatten)]
    target: Target,
    /// The score in centipawns, for the side to move there
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i32).range(-i64::from(MAX_PIN)..=MAX_PIN.into()))]
    cp: i32,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    match &args.command {
        Command::Grow(args) => grow::run(args, common),
        Command::Show(target) => target.show_after(common, |_, _| Ok(())),
        Command::Pin(PinArgs { target, cp }) => {
            target.show_after(common, |study, place| study.pin(place, *cp))
        }
        Command::Unpin(target) => {
            target.show_after(common, |study, place| study.unpin(&place.position()))
        }
        Command::Import(args) => exchange::import(args, common),
        Command::Export(args) => exchange::export(args, common),
        Command::Merge(args) => exchange::merge(args, common),
    }
}
