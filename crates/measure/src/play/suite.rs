//! Counting the positions of a test suite in which an engine plays the right move.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use keymove_formats::{Reader, Record, fen, uci};
use shakmaty::san::SanPlus;

use super::player::Player;

#[derive(clap::Args)]
pub struct Args {
    /// The engine's command; quote it if it has arguments
    engine: String,
    /// EPD lines with `bm` or `am`
    file: PathBuf,
    /// What follows `go`
    #[arg(long, default_value = "movetime 1000")]
    go: String,
    /// A UCI option
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

/// The moves of an operation, in UCI notation.
fn moves(record: &Record, opcode: &str) -> Result<Vec<String>> {
    let convert = |text: &String| {
        Ok(uci(
            &record.position,
            text.parse::<SanPlus>()?.san.to_move(&record.position)?,
        ))
    };
    let moves: Result<_> = record
        .operands(opcode)
        .unwrap_or_default()
        .iter()
        .map(convert)
        .collect();
    moves.with_context(|| format!("line {}: {opcode}", record.line))
}

pub fn run(args: &Args) -> Result<()> {
    let mut player = Player::start(&args.engine, &args.option)?;
    let (mut solved, mut count, mut nodes, mut depths) = (0, 0, 0, 0);
    for record in Reader::open(&args.file)? {
        let record = record?;
        let (best, avoided) = (moves(&record, "bm")?, moves(&record, "am")?);
        ensure!(
            best.len() + avoided.len() > 0,
            "line {} has neither bm nor am",
            record.line
        );
        player.new_game()?;
        let reply = player.think(&format!("fen {}", fen(&record.position)), &args.go)?;
        if (best.is_empty() || best.contains(&reply.mv)) && !avoided.contains(&reply.mv) {
            solved += 1;
        } else {
            println!("line {}: played {}", record.line, reply.mv);
        }
        (count, nodes, depths) = (count + 1, nodes + reply.nodes, depths + reply.depth);
    }
    println!(
        "{solved} of {count} solved, {nodes} nodes, mean depth {:.1}",
        depths as f64 / f64::from(count)
    );
    Ok(())
}
