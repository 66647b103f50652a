use std::path::PathBuf;

use anyhow::{Result, ensure};
use keymove::{
    Solver,
    batch::Share,
    formats::{Record, fen},
    mind::{self, Defence, Model, Order, Parameters, Search, Settings},
};

use crate::{
    driver::{self, PositionJob},
    options::{Common, Input},
    output::{Status, Usage},
    saving::{Picture, svg_file},
    style,
};

/// Look for a mate as the program of 1962, MATER I or MATER II would, and draw its trees
#[derive(clap::Args)]
#[command(after_help = "\
A model tries only forcing moves. A mate that it does not find may still be there.

Examples:
  keymove mind search \"rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ\" --model mater1
  keymove mind search \"6rk/6pp/8/6N1/8/8/8/K7 w\" --model mcp --criteria CABDE --svg tree.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// mcp (the program of 1962), mater1 or mater2
    #[arg(long, value_name = "NAME", default_value = "mater2")]
    model: Model,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    limits: ModelOptions,
    /// The most rows of each tree to print
    #[arg(long, value_name = "N", default_value_t = 40)]
    rows: usize,
    /// Draw the trees of the first position in an .svg file
    #[arg(short = 'o', long, value_name = "FILE", value_parser = svg_file)]
    svg: Option<PathBuf>,
}

/// The settings that some experiments vary themselves.
#[derive(clap::Args, Default)]
pub struct Variant {
    /// For mcp, the order of the criteria: A discovered or double check, B powerful man, C few
    /// replies, D new attacker, E king far from its base [default: ABCDE]
    #[arg(long, value_name = "LETTERS")]
    pub criteria: Option<Order>,
    /// Also try moves that threaten mate in one, as mater2 always does
    #[arg(long)]
    pub threats: bool,
}

/// The settings of every search model.
#[derive(clap::Args)]
pub struct ModelOptions {
    /// Give up a move that leaves more replies [default: 3 for mcp, 4 for MATER]
    #[arg(long, value_name = "N")]
    replies: Option<usize>,
    /// What the defender prefers: material, mobility or captures [default: material for mcp,
    /// captures for MATER]
    #[arg(long, value_name = "NAME")]
    defence: Option<Defence>,
    /// A threatening man must bear on a square this near the king [default: 2]
    #[arg(long, value_name = "N")]
    sector: Option<u32>,
    /// The most moves of the attacker in a line [default: 8]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// The most positions in the exploration tree [default: 1000, or 100 to compare orders]
    #[arg(long, value_name = "N")]
    pub nodes: Option<usize>,
}

impl ModelOptions {
    pub fn parameters(
        &self,
        model: Model,
        variant: &Variant,
        common: &Common,
    ) -> Result<Parameters> {
        let settings = Settings {
            criteria: variant.criteria,
            threats: variant.threats,
            sector: self.sector,
            replies: self.replies,
            defence: self.defence,
            depth: self.depth,
            nodes: self.nodes,
            seed: common.seed,
        };
        settings
            .apply(model)
            .map_err(|error| anyhow::anyhow!(Usage(error.to_string())))
    }
}

struct Job {
    parameters: Parameters,
    rows: usize,
    megabytes: usize,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let job = Job {
        parameters: args.limits.parameters(args.model, &args.variant, common)?,
        rows: args.rows,
        megabytes: common.hash,
    };
    let (mut picture, mut found) = (Picture::new(&args.svg), 0);
    let summary = driver::run(args.input.open()?, common, &job, |search| {
        found += u64::from(search.tree.found());
        picture.draw(|| search.svg())
    })?;
    if !common.json {
        let kinds = [(found, "found"), (summary.answered - found, "not found")];
        let kinds = kinds.map(|(count, kind)| (count, format!("{} {kind}", style::number(count))));
        crate::output::print(&summary.totals(kinds))?;
    }
    Ok(summary.status())
}

impl PositionJob for Job {
    type Worker = Solver;
    type Answer = Search;

    fn worker(&self, share: Share) -> Result<Solver> {
        Ok(Solver::new((self.megabytes / share.workers).max(1))?)
    }

    fn answer(&self, solver: &mut Solver, _: Share, record: &Record) -> Result<Search> {
        let search = mind::search(&record.position, &self.parameters, solver);
        ensure!(search.confirmed != Some(false), search.headline());
        let id = record.id.clone();
        Ok(Search { id, ..search })
    }

    fn text(&self, record: &Record, search: &Search, alone: bool) -> String {
        if alone {
            return search.text(*style::SCREEN, self.rows);
        }
        let name = record
            .id
            .as_deref()
            .map_or_else(|| fen(&record.position), style::printable);
        format!(
            "{name}\n  {}\n  {}\n",
            search.headline(),
            style::dim(&search.figures())
        )
    }

    fn weight(search: &Search) -> usize {
        size_of_val(search.tree.nodes())
    }
}
