//! The experiments on MAPP and on the production player.

use std::{borrow::Cow, path::PathBuf};

use anyhow::Result;
use keymove::{
    engine::MAX_DEPTH,
    formats::{Reader, pgn::Games},
    mind::memory::{
        DEFAULT_PLY, Exam, Lessons, MAX_CHUNKS, Net, Schooling, Span,
        experiment::{self, DEFAULT_DEPTH, ExperimentError, Findings},
    },
};

use super::{
    learn::{self, Tally, batch, between},
    net::{NetOption, SpanOptions},
};
use crate::{
    interrupt::{self, STOP},
    options::Common,
    output::{self, Status},
    saving::Outputs,
};

#[derive(clap::Subcommand)]
pub enum Experiment {
    /// MAPP's recall of positions and of random boards as its net grows, beside Simon's law
    #[command(
        after_help = "Example:\n  keymove mind experiment recall games.pgn --ply 6 -o recall.csv"
    )]
    Recall(OnRecall),
    /// The sizes of MAPP's chunks, in its net and in short-term memory
    #[command(
        after_help = "Example:\n  keymove mind experiment chunks games.pgn --ply 6 -o chunks.csv"
    )]
    Chunks(OnRecall),
    /// Whether the frequencies of MAPP's chunks follow Zipf's law
    #[command(
        after_help = "Example:\n  keymove mind experiment zipf games.pgn --ply 6 -o zipf.csv"
    )]
    Zipf(OnRecall),
    /// How often the production player picks the move that was played
    #[command(after_help = "Example:\n  keymove mind experiment moves games.pgn -o moves.csv")]
    Moves(OnMoves),
    /// How early the productions rank the engine's best move
    #[command(
        after_help = "Example:\n  keymove mind experiment ordering games.pgn --ply 6 --depth 4 -o ordering.csv"
    )]
    Ordering(OnOrdering),
}

#[derive(clap::Args)]
struct Positions {
    /// The positions to test: a file of PGN, FEN, EPD or puzzle CSV, or - for standard input
    #[arg(value_name = "INPUT")]
    input: String,
    /// Take each game at this half-move, and leave out shorter ones
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLY)]
    ply: usize,
}

#[derive(clap::Args)]
pub struct OnRecall {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    net: NetOption,
    /// First grow a net from these games, which should be others than those tested
    #[arg(long, value_name = "GAMES", conflicts_with = "net")]
    learn: Vec<PathBuf>,
    /// The size of the net to grow
    #[arg(long, value_name = "N", requires = "learn", default_value_t = Lessons::default().chunks)]
    #[arg(allow_negative_numbers = true, value_parser = between(1, MAX_CHUNKS))]
    chunks: usize,
    #[command(flatten)]
    span: SpanOptions,
}

#[derive(clap::Args)]
pub struct OnMoves {
    /// A file of PGN (plain, .gz or .zst), or - for standard input
    #[arg(value_name = "GAMES")]
    games: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    net: NetOption,
}

#[derive(clap::Args)]
pub struct OnOrdering {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    net: NetOption,
    /// The depth at which the engine finds the best move, in half-moves
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DEPTH, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=i64::from(MAX_DEPTH)))]
    depth: u32,
}

impl Positions {
    fn read(&self, outputs: &Outputs, tally: &Tally, common: &Common) -> Result<Exam> {
        outputs.spare(self.input.as_ref())?;
        let records = Reader::from_argument(&self.input)?;
        let each = tally.counter(records.name(), common);
        Ok(tally.during(|| Exam::read(records, self.ply, &STOP, each)))
    }
}

impl OnRecall {
    fn run(
        &self,
        tally: &Tally,
        common: &Common,
        experiment: impl Fn(&Exam, &Net, Span, u64) -> Result<Findings, ExperimentError>,
    ) -> Result<(Findings, &Outputs)> {
        let exam = self.positions.read(&self.outputs, tally, common)?;
        let net = if self.learn.is_empty() || exam.positions.is_empty() {
            self.net.open()?
        } else {
            let schooling = Schooling {
                seed: common.seed,
                ..Schooling::default()
            };
            let lessons = Lessons {
                chunks: self.chunks,
                rules: 0,
                schooling,
            };
            Cow::Owned(learn::learn(&self.learn, None, &lessons, tally, common)?.net)
        };
        Ok((
            experiment(&exam, &net, self.span.span(), common.seed)?,
            &self.outputs,
        ))
    }
}

impl Experiment {
    pub fn run(&self, common: &Common) -> Result<Status> {
        let tally = &Tally::default();
        interrupt::catch()?;
        let (findings, outputs) = match self {
            Experiment::Recall(args) => args.run(tally, common, experiment::recall)?,
            Experiment::Chunks(args) => args.run(tally, common, experiment::chunks)?,
            Experiment::Zipf(args) => args.run(tally, common, |exam, net, span, _| {
                experiment::zipf(exam, net, span)
            })?,
            Experiment::Moves(args) => {
                args.outputs.spare(&args.games)?;
                let (net, games) = (args.net.open()?, Games::open(&args.games)?);
                let each = tally.counter(games.name(), common);
                (
                    tally.during(|| experiment::moves(games, &net, batch(common), each))?,
                    &args.outputs,
                )
            }
            Experiment::Ordering(args) => {
                let (net, exam) = (
                    args.net.open()?,
                    args.positions.read(&args.outputs, tally, common)?,
                );
                (
                    experiment::ordering(&exam, &net, args.depth, batch(common))?,
                    &args.outputs,
                )
            }
        };
        outputs.write(&findings.csv(), &findings.svg())?;
        output::print(&match common.json {
            true => output::json_line(&findings)?,
            false => findings.text(),
        })?;
        if tally.status() == Status::Interrupted {
            output::note("interrupted; the figures are those of the work done so far");
        }
        Ok(tally.status())
    }
}
