use anyhow::Result;
use keymove::{MAX_PERFT_DEPTH, Perft, batch::Share, formats::Record};

use crate::{
    driver::{self, PositionJob},
    options::{Common, Input},
    output::Status,
    style,
};

/// Count the legal move sequences of a given length, to test a move generator
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove perft \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq\" --depth 4")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The length of the sequences, in half-moves
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    Ok(driver::run(args.input.open()?, common, args, |_| Ok(()))?.status())
}

impl PositionJob for Args {
    type Worker = ();
    type Answer = Perft;

    fn worker(&self, _: Share) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), share: Share, record: &Record) -> Result<Perft> {
        Ok(keymove::perft(&record.position, self.depth, share.threads)?)
    }

    fn text(&self, _: &Record, perft: &Perft, alone: bool) -> String {
        if !alone {
            return format!("{:>13}  {}\n", perft.nodes, perft.fen);
        }
        // Plain digits, as engines print them, so that the two lists can be compared with diff.
        let by_move: String = perft
            .moves
            .iter()
            .map(|(uci, nodes)| format!("{uci}: {nodes}\n"))
            .collect();
        let total = style::bold(&format!("Nodes at depth {}: {}", perft.depth, perft.nodes));
        format!(
            "{by_move}\n{total}  {}\n",
            style::dim(&style::time(perft.seconds))
        )
    }
}
