use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::{Result, bail};
use clap::{builder::RangedU64ValueParser, value_parser};
use keymove::{
    batch::Batch,
    formats::{ReadError, pgn::Games},
    mind::memory::{
        self, Collection, Learned, Lessons, MAX_CHUNKS, MAX_GAMES, MAX_RULES, NetFile, Schooling,
        Watch,
    },
};

use crate::{
    interrupt::{self, STOP},
    options::Common,
    output::{self, Status, Usage},
    progress, style,
};

/// Grow a net of chunks and rules from games, for `recall` and `move`
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove mind learn games.pgn --chunks 10 -o mine.net")]
pub struct Args {
    /// Files of PGN (plain, .gz or .zst), or - for standard input
    #[arg(value_name = "GAMES", required = true)]
    files: Vec<PathBuf>,
    /// Where to save the net; nothing but an earlier net is replaced
    #[arg(short, long, value_name = "NET")]
    output: PathBuf,
    /// The configurations of two to seven men to learn
    #[arg(long, value_name = "N", default_value_t = Lessons::default().chunks)]
    #[arg(allow_negative_numbers = true, value_parser = between(0, MAX_CHUNKS))]
    chunks: usize,
    /// The most pattern-to-move rules to learn; 0 saves most of the time
    #[arg(long, value_name = "N", default_value_t = Lessons::default().rules)]
    #[arg(allow_negative_numbers = true, value_parser = between(0, MAX_RULES))]
    rules: usize,
    /// Take only the first N games
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = between(1, MAX_GAMES))]
    games: Option<usize>,
    /// The first move whose positions teach chunks
    #[arg(long, value_name = "N", default_value_t = Schooling::default().plies.start / 2 + 1)]
    #[arg(allow_negative_numbers = true, value_parser = between(1, MAX_MOVE))]
    first_move: usize,
    /// The last such move
    #[arg(long, value_name = "N", default_value_t = Schooling::default().plies.end / 2)]
    #[arg(allow_negative_numbers = true, value_parser = between(1, MAX_MOVE))]
    last_move: usize,
    /// The most king's steps between a man and the rest of his chunk
    #[arg(long, value_name = "N", default_value_t = Schooling::default().reach)]
    #[arg(allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=7))]
    reach: u32,
}

const MAX_MOVE: usize = 10_000;

pub fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

/// Counts the records of inputs for the progress line, and reports the bad ones.
#[derive(Default)]
pub struct Tally {
    read: AtomicU64,
    bad: AtomicU64,
}

impl Tally {
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        progress::during(
            || {
                Some(format!(
                    "{} read",
                    style::count(self.read.load(Relaxed), "record")
                ))
            },
            work,
        )
    }

    pub fn counter(
        &self,
        name: &str,
        common: &Common,
    ) -> impl Fn(Option<ReadError>) + Send + use<'_> {
        let (name, json) = (name.to_owned(), common.json);
        move |fault| {
            self.read.fetch_add(1, Relaxed);
            if let Some(fault) = fault {
                self.bad.fetch_add(1, Relaxed);
                // Work that ends in a file goes on even if no one reads the output.
                let _ = progress::aside(|| output::bad_record(&format!("{name}, {fault}"), json));
            }
        }
    }

    pub fn status(&self) -> Status {
        match (STOP.load(Relaxed), self.bad.load(Relaxed)) {
            (true, _) => Status::Interrupted,
            (false, 0) => Status::Success,
            (false, _) => Status::Failure,
        }
    }
}

pub fn batch(common: &Common) -> Batch<'static> {
    Batch {
        threads: common.threads(),
        live: false,
        stop: &STOP,
    }
}

/// Reads games and learns from them, showing the progress of both.
pub fn learn(
    files: &[PathBuf],
    limit: Option<usize>,
    lessons: &Lessons,
    tally: &Tally,
    common: &Common,
) -> Result<Learned> {
    let mut collection = Collection::new(limit);
    for file in files {
        let games = Games::open(file)?;
        let each = tally.counter(games.name(), common);
        tally.during(|| collection.read(games, batch(common), each))?;
    }
    let watch = Watch::new(&STOP);
    let describe = || {
        let [chunks, rules] =
            [&watch.chunks, &watch.rules].map(|learned| learned.load(Relaxed) as u64);
        Some(format!(
            "{} and {} learned",
            style::count(chunks, "chunk"),
            style::count(rules, "rule")
        ))
    };
    Ok(progress::during(describe, || {
        memory::learn(&collection, lessons, common.threads(), &watch)
    })?)
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let (first, last) = (args.first_move, args.last_move);
    if first > last {
        bail!(Usage(format!(
            "--first-move {first} is after --last-move {last}"
        )));
    }
    let schooling = Schooling {
        plies: 2 * (first - 1)..2 * last,
        reach: args.reach,
        seed: common.seed,
    };
    let lessons = Lessons {
        chunks: args.chunks,
        rules: args.rules,
        schooling,
    };
    let (file, name, tally) = (
        NetFile::new(&args.output)?,
        args.output.display(),
        Tally::default(),
    );
    interrupt::catch()?;
    let learned = learn(&args.files, args.games, &lessons, &tally, common)?;
    if !learned.complete {
        if file.is_taken() || learned.chunks + learned.rules == 0 {
            output::note(&format!("interrupted; nothing was written to {name}"));
            return Ok(Status::Interrupted);
        }
        output::note("interrupted; the net holds what was learned so far");
    }
    let bytes = file.save(&learned.net)?;
    let text = match common.json {
        true => output::json_line(&learned)?,
        false => {
            let details = format!(
                "{name}, {}, {}",
                style::count(bytes as u64, "byte"),
                style::time(learned.seconds)
            );
            format!("{}  {}\n", learned.headline(), style::dim(&details))
        }
    };
    output::print(&text).or_else(output::ignore_closed_pipe)?;
    Ok(tally.status())
}
