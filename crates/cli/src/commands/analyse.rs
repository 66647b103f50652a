use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use clap::value_parser;
use keymove::{
    TableSources,
    analyse::{self, Analyser, Analysis, Choice, Iteration, Method, TreeSize},
    batch::Share,
    engine::{self, MAX_DEPTH, Request},
    formats::{Record, diagram::Diagram, numbered_san},
    shakmaty::{Chess, Position},
};

use crate::{
    driver::{self, PositionJob},
    interrupt,
    options::{Common, Input, Limits},
    output::{self, Status, Usage},
    style::{self, SCREEN, bold, dim, number},
};

/// The columns before the line in the table of depths.
const LINE_COLUMN: usize = 31;

/// Find the best move and its score, as an engine does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove analyse \"7K/8/k1P5/7p/8/8/8/8 w\" --depth 12 --multipv 2
  keymove analyse \"7K/8/k1P5/7p/8/8/8/8 w\" --depth 6 --search alphabeta")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop after this many half-moves, with no limit of time unless one is given
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Give this many of the best moves
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    multipv: u16,
    /// Which search to run
    #[arg(long, value_enum, default_value = "full")]
    search: Search,
    /// At the mover's later turns, stop after two moves if one is acceptable (Courtois)
    #[arg(long)]
    prune_own_moves: bool,
    /// Also estimate the branching factor and the size of the game tree
    #[arg(long)]
    complexity: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Search {
    /// Every line to one depth
    Minimax,
    /// The same value, without the lines that cannot change it
    Alphabeta,
    /// The engine
    Full,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    if args.multipv > 1 && args.search != Search::Full {
        bail!(Usage("--multipv needs --search full".into()));
    }
    let job = Job {
        args,
        common,
        sources: common.tables.sources()?,
        so_far: Mutex::default(),
    };
    interrupt::catch()?;
    let summary = driver::run(args.input.open()?, common, &job, |_| Ok(()));
    output::table_notices(&job.sources);
    Ok(summary?.status())
}

struct Job<'a> {
    args: &'a Args,
    common: &'a Common,
    sources: TableSources,
    /// The last depth of a lone position.
    so_far: Mutex<Option<String>>,
}

impl PositionJob for Job<'_> {
    type Worker = Analyser;
    type Answer = Analysis;

    fn worker(&self, share: Share) -> Result<Analyser> {
        Ok(Analyser::new(
            (self.common.hash / share.workers).max(1),
            self.sources.clone(),
        )?)
    }

    fn answer(&self, analyser: &mut Analyser, share: Share, record: &Record) -> Result<Analysis> {
        let args = self.args;
        let keymove::Limits {
            time,
            nodes,
            threads,
            stop,
        } = args.limits.for_share(share);
        let time = if args.depth.is_some() {
            args.limits.time
        } else {
            time
        };
        let limits = engine::Limits {
            depth: args.depth,
            nodes,
            time,
            stop,
            ..Default::default()
        };
        let request = Request {
            lines: args.multipv.into(),
            threads,
            prune_own_moves: args.prune_own_moves,
            ..Request::default()
        };
        let method = match args.search {
            Search::Minimax => Method::Minimax,
            Search::Alphabeta => Method::AlphaBeta,
            Search::Full => Method::Full,
        };
        let show = |line| *self.so_far.lock().unwrap_or_else(PoisonError::into_inner) = line;
        let watch = |latest: &Iteration| show(share.alone.then(|| row(&record.position, latest)));
        let mut analysis =
            analyser.analyse(&analyse::game_of(record), method, &request, &limits, watch);
        show(None);
        analysis.complexity = args
            .complexity
            .then(|| analyse::tree_size(&record.position, self.common.seed));
        Ok(analysis)
    }

    fn text(&self, record: &Record, analysis: &Analysis, alone: bool) -> String {
        let position = &record.position;
        let mut lines = Vec::from_iter(record.id.as_deref().map(style::printable));
        if alone {
            let mut diagram = Diagram::new(position.board()).with_bottom(position.turn());
            if let Some(&best) = analysis.result.choice.moves.first() {
                diagram = diagram.with_move(best);
            }
            lines.push(diagram.text(*SCREEN));
        }
        let mover = position.turn().fold_wb("White", "Black");
        lines.push(format!("{mover} to move  {}", dim(&analysis.fen)));
        if alone && analysis.result.choice.best.is_some() {
            lines.push(dim("\nDepth          Nodes    Score  Line"));
            lines.extend(
                analysis
                    .iterations
                    .iter()
                    .map(|iteration| row(position, iteration)),
            );
            lines.push(String::new());
        }
        for choice in &analysis.lines {
            lines.push(format!(
                "{}  {}",
                bold(&format!("{:>7}", choice.score)),
                line(position, choice)
            ));
        }
        let Iteration { depth, nodes, .. } = analysis.result;
        lines.push(dim(&format!(
            "Depth {depth}, {} in {}",
            style::count(nodes, "node"),
            style::time(analysis.seconds)
        )));
        lines.extend(analysis.complexity.iter().flat_map(tree_size));
        lines.join("\n") + if alone { "\n" } else { "\n\n" }
    }

    fn progress(&self) -> Option<String> {
        self.so_far
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

fn line(position: &Chess, choice: &Choice) -> String {
    match choice.best {
        Some(_) => numbered_san(position, &choice.moves),
        None if position.is_check() => "Checkmate".into(),
        None => "Stalemate".into(),
    }
}

fn row(
    position: &Chess,
    Iteration {
        depth,
        nodes,
        choice,
    }: &Iteration,
) -> String {
    let line = style::fitted(&line(position, choice), LINE_COLUMN);
    format!(
        "{depth:>5} {:>14} {:>8}  {line}",
        number(*nodes),
        choice.score
    )
}

fn tree_size(size: &TreeSize) -> Vec<String> {
    let mut lines = vec![
        format!(
            "\nBranching factor {:.1}; {} random games last {:.0} half-moves on average.",
            size.branching_factor,
            number(size.descents.into()),
            size.game_length,
        ),
        dim("Plies      Lines   Error        Perft"),
    ];
    for level in &size.levels {
        let (lines_there, error) = (10_f64.powf(level.log10_lines), 100.0 * level.relative_error);
        let exact = level.perft.map(number).unwrap_or_default();
        lines.push(
            format!(
                "{:>5} {lines_there:>10.3e} {error:>6.1}% {exact:>12}",
                level.plies
            )
            .trim_end()
            .into(),
        );
    }
    lines.push("Shannon reckoned 1e120 lines of 80 plies from the opening position.".into());
    lines
}
