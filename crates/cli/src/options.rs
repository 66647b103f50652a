//! Options that several commands share.

use std::{env, fs, num::NonZero, path::PathBuf, sync::Arc, thread, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use clap::{builder::RangedU64ValueParser, value_parser};
use keymove::{
    batch::Share,
    formats::{Format, Reader},
    table::{self, Syzygy, Tables},
};

use crate::{interrupt, output::Usage};

const MAX_THREADS: u64 = 1024;
/// About thirty years; a deadline further off can overflow the system's clock.
const MAX_SECONDS: f64 = 1e9;

/// Options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Common options", next_display_order = 100)]
pub struct Common {
    /// Print one JSON object a record, one a line
    #[arg(long, global = true)]
    pub json: bool,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// Memory for a search's hash tables, in all
    #[arg(long, global = true, value_name = "MB", default_value = "256")]
    #[arg(allow_negative_numbers = true, value_parser = megabytes)]
    pub hash: usize,
    /// The seed of any random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub tables: TableOptions,
}

impl Common {
    pub fn threads(&self) -> usize {
        let all_cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.unwrap_or_else(all_cores)
    }
}

/// Which endgame tables to use.
#[derive(clap::Args)]
pub struct TableOptions {
    /// The folder for endgame tables [default: $KEYMOVE_TABLES, or else in the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Neither build nor use keymove's endgame tables
    #[arg(long, global = true)]
    no_tables: bool,
    /// Memory for endgame tables, beside --hash
    #[arg(long, global = true, value_name = "MB", default_value_t = table::DEFAULT_MEMORY >> 20)]
    #[arg(allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    table_memory: u64,
    /// A folder of your own Syzygy files, or several as in PATH
    #[arg(long, global = true, value_name = "DIR")]
    syzygy: Vec<PathBuf>,
}

impl TableOptions {
    /// A store of keymove's own tables, unless they are turned off.
    pub fn store(&self) -> Option<Tables> {
        let folder = self.tables.clone().or_else(table::default_folder);
        (!self.no_tables).then(|| Tables::new(folder, self.table_memory << 20))
    }

    /// All the tables that a search may use.
    pub fn sources(&self) -> Result<keymove::TableSources> {
        Ok(keymove::TableSources {
            tables: self.store().map(Arc::new),
            syzygy: self.syzygy()?.map(Arc::new),
        })
    }

    pub fn required_store(&self) -> Result<Tables> {
        self.store().with_context(|| {
            Usage("this command needs tables, and --no-tables turns them off".into())
        })
    }

    pub fn syzygy(&self) -> Result<Option<Syzygy>> {
        let folders: Vec<_> = self.syzygy.iter().flat_map(env::split_paths).collect();
        Ok((!folders.is_empty())
            .then(|| Syzygy::open(&folders))
            .transpose()?)
    }
}

/// How long to search each position.
#[derive(clap::Args)]
pub struct Limits {
    /// Time for each position [default: 10, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub time: Option<Duration>,
    /// Positions to search for each position; reproducible on one thread
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl Limits {
    /// The limits of one worker's searches, which Ctrl-C also ends.
    pub fn for_share(&self, share: Share) -> keymove::Limits {
        let default_time = self.nodes.is_none().then_some(keymove::DEFAULT_TIME);
        keymove::Limits {
            time: self.time.or(default_time),
            nodes: self.nodes,
            threads: share.threads,
            stop: Some(Arc::clone(&interrupt::STOP)),
        }
    }
}

/// Where positions come from.
#[derive(clap::Args)]
pub struct Input {
    /// A FEN (quoted or not), a Lichess analysis URL, a file of FEN, EPD, PGN, puzzle CSV or
    /// Popeye input (plain, .gz or .zst), or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    words: Vec<String>,
    /// Take each game at this half-move [default: its FEN tag, or else its last position]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
}

/// An opened input.
pub struct Records {
    pub reader: Reader,
    /// Whether it is a terminal or a pipe, whose next record may be long in coming.
    pub is_live: bool,
}

impl Input {
    pub fn open(&self) -> Result<Records> {
        if let [first, second, ..] = &self.words[..]
            && fs::metadata(first).is_ok_and(|found| found.is_file())
        {
            bail!(Usage(format!(
                "one input is read at a time, but '{second}' follows the file {first}"
            )));
        }
        let name = self.words.join(" ");
        let reader = Reader::from_argument(&name)?;
        if self.ply.is_some() && reader.format() != Format::Pgn {
            bail!(Usage(format!(
                "--ply needs games in PGN, but the input is {}",
                reader.format()
            )));
        }
        let is_live = name == "-" || fs::metadata(name).is_ok_and(|found| !found.is_file());
        Ok(Records {
            reader: reader.with_ply(self.ply),
            is_live,
        })
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.context("expected a number of seconds above zero, such as 2.5")?;
    Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS)))
}

/// A size that the system is willing to give, tried without touching the memory.
fn megabytes(text: &str) -> Result<usize> {
    let megabytes: NonZero<usize> = text
        .parse()
        .ok()
        .context("expected a whole number of megabytes, 1 or more")?;
    let bytes = megabytes.get().saturating_mul(1 << 20);
    let mut trial = Vec::<u8>::new();
    let is_available = trial.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler removes the unused allocation and assumes that it succeeded.
    std::hint::black_box(&trial);
    ensure!(
        is_available,
        "this machine cannot allocate that much memory"
    );
    Ok(megabytes.get())
}
