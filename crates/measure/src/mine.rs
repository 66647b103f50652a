//! `cargo measure bench-mine`: `keymove mine` beside an engine that looks at every position.

use std::{
    io, mem,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use keymove_formats::{
    fen,
    pgn::{Game, Games},
};
use keymove_uci_client::Engine;

use crate::bench::{START_PATIENCE, build};

#[derive(clap::Args)]
pub struct Args {
    /// Games in PGN
    games: PathBuf,
    /// The UCI engine
    #[arg(long, value_name = "PATH")]
    rival: String,
    /// The engine's nodes a position
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,
    /// The engine is timed on this many games, evenly spread
    #[arg(long, value_name = "N", default_value = "10")]
    sample: std::num::NonZero<usize>,
    /// The keymove binary [default: a release build of this checkout]
    #[arg(long, value_name = "PATH")]
    keymove: Option<PathBuf>,
    /// The longest mate
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_mate: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let read = || anyhow::Ok(Games::open(&args.games)?.filter_map(|raw| raw.ok()?.parse().ok()));
    let positions_of = |game: &Game| game.moves.len() + 1;
    let (games, positions) = read()?.fold((0, 0), |(games, positions), game| {
        (games + 1_usize, positions + positions_of(&game))
    });
    ensure!(games > 0, "there are no games");
    let sample: Vec<_> = read()?.step_by(games.div_ceil(args.sample.get())).collect();
    let sampled: usize = sample.iter().map(positions_of).sum();

    let keymove = args.keymove.clone().map_or_else(build, Ok)?;
    let own = cpu_seconds(|| {
        let status = Command::new(&keymove)
            .args(["mine", "--json", "--threads=1"])
            .arg(format!("--max-mate={}", args.max_mate))
            .arg(&args.games)
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.success(), "keymove ended with {status}");
        Ok(())
    })?;
    let start_up = cpu_seconds(|| analyse(args, &[]))?;
    let on_sample = cpu_seconds(|| analyse(args, &sample))? - start_up;
    let rival = on_sample * positions as f64 / sampled as f64;

    println!("{games} games, {positions} positions; the rival was timed on {sampled} positions");
    for (name, seconds) in [("keymove", own), ("rival", rival)] {
        let (rate, each) = (games as f64 / seconds, seconds * 1e6 / positions as f64);
        println!("{name:8}{rate:10.2} games a CPU second{each:10.1} us a position");
    }
    println!("keymove is {:.0} times as fast", rival / own);
    Ok(())
}

/// Has the engine search every position, with its table kept throughout.
fn analyse(args: &Args, games: &[Game]) -> Result<()> {
    let mut engine = Engine::spawn(&args.rival, &[]).with_context(|| args.rival.clone())?;
    let mut ask = |command: &str, reply| {
        let answer = engine.ask(command, reply, START_PATIENCE);
        answer.with_context(|| format!("the rival does not answer `{command}`"))
    };
    ask("uci", "uciok")?;
    ask("setoption name Threads value 1\nisready", "readyok")?;
    for position in games.iter().flat_map(Game::positions) {
        let search = format!("position fen {}\ngo nodes {}", fen(&position), args.nodes);
        ask(&search, "bestmove")?;
    }
    Ok(())
}

/// The user and system time of the processes that `work` runs and waits for.
fn cpu_seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let spent = || {
        // SAFETY: `rusage` is plain numbers, and the call only fills it in.
        let (status, usage) = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage), usage)
        };
        ensure!(status == 0, io::Error::last_os_error());
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        Ok(seconds(usage.ru_utime) + seconds(usage.ru_stime))
    };
    let before = spent()?;
    work()?;
    Ok(spent()? - before)
}
