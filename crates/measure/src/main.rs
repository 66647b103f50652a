//! Benchmarks, long checks and tuning, run as `cargo measure COMMAND`. Each command is one module.

mod bench;
mod explain;
#[cfg(unix)]
mod mine;
mod play;
mod tables;
mod tempo;
mod tune;

use clap::Parser;

/// Benchmarks, long checks and tuning for keymove
#[derive(Parser)]
#[command(bin_name = "cargo measure")]
enum Command {
    /// Time keymove and UCI rivals on an EPD file of mates, and plot solved against time
    #[command(after_help = bench::EXAMPLES)]
    Bench(Box<bench::Args>),
    /// Compare the games that `keymove mine` and a UCI engine get through in a CPU second
    #[cfg(unix)]
    BenchMine(mine::Args),
    /// Check the endgame tables against outside figures, or time them
    Tables(tables::Args),
    /// Check `keymove tempo` against brute force, the tables and a UCI engine, and time it
    Tempo(tempo::Args),
    /// Fit the engine's evaluation to the results of games, and rewrite its weights
    Tune(tune::Args),
    /// Measure the themes and ratings of `keymove explain`, or retrain the rating
    #[command(subcommand)]
    Explain(explain::Command),
    /// Play a match between two UCI engines
    Match(play::Args),
    /// Run a UCI engine on an EPD file of best moves
    Suite(play::suite::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        #[cfg(unix)]
        Command::BenchMine(args) => mine::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Tempo(args) => tempo::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Explain(command) => command.run(),
        Command::Match(args) => play::run(&args),
        Command::Suite(args) => play::suite::run(&args),
    }
}
