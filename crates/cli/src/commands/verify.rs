use std::path::PathBuf;

use anyhow::{Result, ensure};
use keymove::{
    Outcome, Verification,
    formats::open_text,
    proof::{ReadError, Rules},
};

use crate::{
    options::Common,
    output::{self, Status},
    style,
};

/// Check proofs, with no search and no tables
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove solve \"8/k1P5/2K5/8/8/8/8/8 w\" --proof proof.jsonl
  keymove verify proof.jsonl")]
pub struct Args {
    /// A file written by `solve --proof` (plain or .zst), or - for standard input
    file: PathBuf,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let name = match args.file.to_string_lossy() {
        dash if dash == "-" => "standard input".into(),
        path => path,
    };
    let (mut total, mut failed) = (0, 0);
    for (line, verdict) in keymove::verify(open_text(&args.file)?) {
        total += 1;
        let verdict = match verdict {
            Ok(verdict) => verdict,
            Err(error @ ReadError::NotAProofFile) => anyhow::bail!("{name}: {error}"),
            Err(error) => {
                failed += 1;
                let message = style::printable(&format!("{name}, line {line}: {error}"));
                output::bad_record(&message, common.json).or_else(output::ignore_closed_pipe)?;
                continue;
            }
        };
        let text = if common.json {
            output::json_line(&verdict)?
        } else {
            text(&verdict)
        };
        let printed = output::print(&text);
        if let Outcome::Fails { error, .. } = &verdict.outcome {
            failed += 1;
            output::note(&format!("{name}, line {line}: {error}"));
        }
        // The exit status vouches for the whole file, even if the reader has seen enough.
        printed.or_else(output::ignore_closed_pipe)?;
    }
    ensure!(total > 0, "{name} holds no proofs");

    if !common.json {
        let summary = match (total, failed) {
            (1, 0) => "The proof holds.".into(),
            (1, _) => "The proof FAILS.".into(),
            (_, 0) => format!("All {} hold.", style::count(total, "proof")),
            _ => format!(
                "{} of {} FAILED.",
                style::number(failed),
                style::count(total, "proof")
            ),
        };
        output::print(&format!("{}\n", style::bold(&summary)))
            .or_else(output::ignore_closed_pipe)?;
    }
    Ok(if failed == 0 {
        Status::Success
    } else {
        Status::Failure
    })
}

fn text(verdict: &Verification) -> String {
    let winner = verdict.claim.winner().fold_wb("White", "Black");
    let mut claim = match verdict.mate {
        0 => format!("{winner} has mated"),
        moves => format!("{winner} mates in {moves}"),
    };
    if verdict.rules == Rules::Problem {
        claim += " (problem rules)";
    }
    let (word, size) = match verdict.outcome {
        Outcome::Holds { positions, .. } => ("valid", style::count(positions as u64, "position")),
        Outcome::Fails { .. } => ("FAILS", String::new()),
    };
    let row = format!("{word}  {claim:<17}  {size:>17}  ");
    format!(
        "{row}{}\n",
        style::dim(&style::fitted(&verdict.fen, row.len()))
    )
}
