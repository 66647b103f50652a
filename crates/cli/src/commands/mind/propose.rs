use anyhow::{Result, ensure};
use keymove::{
    batch::Share,
    formats::Record,
    mind::memory::{self, DEFAULT_TOP, Net, NoRules, Proposals},
};

use super::{learn::between, net::NetOption};
use crate::{
    driver::{self, PositionJob},
    options::{Common, Input},
    output::Status,
    style,
};

/// Choose a move by learned rules alone, with no search, and show the rule that fired
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove mind move \"r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w\" --top 2")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    net: NetOption,
    /// How many moves to give
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TOP)]
    #[arg(allow_negative_numbers = true, value_parser = between(1, 1000))]
    top: usize,
    /// Give every legal move
    #[arg(long, conflicts_with = "top")]
    all: bool,
}

struct Player<'a> {
    net: &'a Net,
    top: usize,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let net = args.net.open()?;
    ensure!(!net.rules.is_blank(), NoRules);
    let player = Player {
        net: &net,
        top: if args.all { usize::MAX } else { args.top },
    };
    Ok(driver::run(args.input.open()?, common, &player, |_| Ok(()))?.status())
}

impl PositionJob for Player<'_> {
    type Worker = ();
    type Answer = Proposals;

    fn worker(&self, _: Share) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), _: Share, record: &Record) -> Result<Proposals> {
        Ok(memory::propose(&record.position, self.net, self.top)?)
    }

    fn text(&self, _: &Record, found: &Proposals, alone: bool) -> String {
        match alone {
            true => found.text(*style::SCREEN),
            false => format!("{}\n  {}\n", found.fen, found.headline()),
        }
    }

    fn weight(found: &Proposals) -> usize {
        found.moves.iter().map(|mv| mv.production.len()).sum()
    }
}
