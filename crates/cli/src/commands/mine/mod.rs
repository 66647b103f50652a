mod outlet;
mod summary;

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use clap::{
    builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use keymove::{
    MAX_MATE,
    mine::{self, Criteria, DEFAULT_NODES, EXHAUSTIVE_MATE, Format, Inputs, Shard},
};

use self::outlet::Outlets;
use crate::{
    interrupt::{self, STOP},
    options::{self, Common},
    output::{self, Status, Usage},
    progress, style,
};

/// Find mate puzzles in games, played or missed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove mine games.pgn
  keymove mine games.pgn --player Morphy --missed -o homework.html
  keymove mine games.pgn --min-mate 2 --max-mate 5 --shard 1/8 -o part1.csv")]
pub struct Args {
    /// Files of PGN (plain, .gz or .zst), or - for standard input
    #[arg(value_name = "GAMES", required = true)]
    games: Vec<PathBuf>,
    /// Write to a .csv, .pgn, .jsonl, .html or .txt file; the same command resumes it after a kill
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the puzzles [default: by the file's extension, or else text]
    #[arg(long, value_parser = PossibleValuesParser::new(["text", "csv", "pgn", "jsonl", "html"])
        .try_map(|name| Format::named(&name).ok_or("no such format")))]
    format: Option<Format>,
    /// Start afresh even if the file exists
    #[arg(long, requires = "output")]
    force: bool,
    /// The shortest mate, in moves
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_MATE)))]
    min_mate: u16,
    /// The longest mate, in moves; up to 3, none is missed [default: 3, or --min-mate if more]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MAX_MATE)))]
    max_mate: Option<u16>,
    /// Each position's budget for finding a mate of more than 3 moves [default: 1000, or no limit
    /// with --time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The same budget as time, which makes those mates depend on the machine
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = options::seconds)]
    time: Option<Duration>,
    /// Only this player's mates: the whole name, or the part before its comma
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    player: Option<String>,
    /// Only mates that the player missed
    #[arg(long)]
    missed: bool,
    /// Only games in which both players are rated at least this
    #[arg(long, value_name = "ELO")]
    min_elo: Option<u32>,
    /// Only games in which both players are rated at most this
    #[arg(long, value_name = "ELO")]
    max_elo: Option<u32>,
    /// Leave out a mate that the player has just missed and now has again
    #[arg(long)]
    distinct: bool,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Do only every Nth game, from the Ith; shard 0 is shard N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Args {
    fn criteria(&self) -> Result<Criteria> {
        let max_mate = self.max_mate.unwrap_or(EXHAUSTIVE_MATE.max(self.min_mate));
        if self.min_mate > max_mate {
            bail!(Usage("--min-mate is above --max-mate".into()));
        }
        if self.max_elo.is_some_and(|max| self.min_elo > Some(max)) {
            bail!(Usage("--min-elo is above --max-elo".into()));
        }
        Ok(Criteria {
            min_mate: self.min_mate,
            max_mate,
            nodes: self
                .nodes
                .unwrap_or(self.time.map_or(DEFAULT_NODES, |_| u64::MAX)),
            time: self.time,
            player: self.player.clone(),
            missed: self.missed,
            min_elo: self.min_elo,
            max_elo: self.max_elo,
            distinct: self.distinct,
        })
    }
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let started = Instant::now();
    let criteria = args.criteria()?;
    let mut inputs = Inputs::open(&args.games, args.shard.unwrap_or(Shard::WHOLE))?;
    let mut outlets = Outlets::open(args, common.json, &mut inputs, &criteria)?;
    let earlier = outlets.writer().tally();
    if earlier.games + earlier.faults > 0 {
        output::note(&format!("resuming after {}", earlier.brief()));
    }
    interrupt::catch()?;

    let shown = Mutex::new(earlier);
    let shown = || shown.lock().unwrap_or_else(PoisonError::into_inner);
    let emit = |mined| {
        outlets.add(&mined)?;
        *shown() = outlets.writer().tally();
        STOP.fetch_or(outlets.writer().is_full(), Relaxed);
        anyhow::Ok(())
    };
    let is_read = progress::during(
        || Some(summary::progress(&shown(), &earlier, started.elapsed())),
        || mine::mine(inputs, &criteria, common.threads(), &STOP, emit),
    )?;

    let tally = outlets.writer().tally();
    let is_complete = is_read || outlets.writer().is_full();
    let is_resumable = outlets.is_resumable();
    outlets.finish(is_complete)?;
    let time = style::time(started.elapsed().as_secs_f64());
    for line in summary::closing(&tally, &time) {
        output::note(&line);
    }
    Ok(if !is_complete {
        output::note(match is_resumable {
            true => "interrupted; the same command goes on from here",
            false => "interrupted",
        });
        Status::Interrupted
    } else if tally.faults > 0 {
        Status::Failure
    } else {
        Status::Success
    })
}
