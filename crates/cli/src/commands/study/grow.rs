//! `keymove study grow`

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::value_parser;
use keymove::study::{Effort, ExternalEngine, Growth};

use super::target::{Target, about};
use crate::{
    interrupt,
    options::{Common, seconds},
    output::{self, Status},
    progress,
    style::count,
};

/// Begin a study or add to it, until a limit, Ctrl-C or an exact value
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove study grow reti.study --from \"7K/8/k1P5/7p/8/8/8/8 w\" --nodes 5000 --no-tables
  keymove study grow reti.study --nodes 5000 --no-tables")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Time for the whole call [default: 10, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    time: Option<Duration>,
    /// Nodes for the whole call; reproducible on one thread
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Nodes for the search of a new position [default: grows with the study]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    leaf_nodes: Option<u64>,
    /// Search with this UCI engine, one copy for each thread
    #[arg(long, value_name = "PROGRAM")]
    engine: Option<PathBuf>,
    /// Give that engine an argument; may be repeated
    #[arg(
        long,
        value_name = "WORD",
        requires = "engine",
        allow_hyphen_values = true
    )]
    engine_arg: Vec<String>,
    /// Set an option of that engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", value_parser = option)]
    engine_option: Vec<(String, String)>,
    /// How long that engine may take to start, or over one search
    #[arg(long, value_name = "SECONDS", default_value = "30", requires = "engine", value_parser = seconds)]
    engine_timeout: Duration,
}

fn option(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let effort = Effort {
        nodes: args.nodes,
        time: args
            .time
            .or(args.nodes.is_none().then_some(keymove::DEFAULT_TIME)),
        leaf_nodes: args.leaf_nodes,
        threads: common.threads(),
        megabytes: common.hash,
        tables: common.tables.sources()?,
        engine: args.engine.clone().map(|program| ExternalEngine {
            program,
            arguments: args.engine_arg.clone(),
            options: args.engine_option.clone(),
            patience: args.engine_timeout,
        }),
        stop: Some(Arc::clone(&interrupt::STOP)),
    };
    let (mut study, place) = args.target.open(true)?;
    interrupt::catch()?;
    let latest = Mutex::new(None::<Growth>);
    let describe = || {
        let Growth {
            positions, nodes, ..
        } = (*latest.lock().ok()?)?;
        Some(format!(
            "{}; {} searched now",
            count(positions, "position"),
            count(nodes, "node")
        ))
    };
    let tell = |growth: &Growth| {
        if let Ok(mut latest) = latest.lock() {
            *latest = Some(*growth);
        }
    };
    let growth = progress::during(describe, || study.grow(&place, &effort, &tell));
    output::table_notices(&effort.tables);
    about(&args.target.file, growth)?;
    args.target.show(&mut study, &place, common)
}
