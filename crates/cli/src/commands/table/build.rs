use std::{
    sync::{Mutex, PoisonError},
    time::Instant,
};

use anyhow::Result;
use keymove::table::{Material, Metric, Progress, file_object};
use serde_json::json;

use super::{
    files,
    watch::{name, watched},
};
use crate::{
    options::Common,
    output::{self, Status, Usage},
    progress, style,
};

/// Build and save tables, with all the smaller ones that they need
#[derive(clap::Args)]
#[command(after_help = "\
Finished tables are kept if it is interrupted, and the same command goes on from there.

Example:
  keymove table build KQvKR KBNvK")]
pub struct Args {
    /// The materials, such as KBNvK
    #[arg(value_name = "MATERIAL", required_unless_present = "men")]
    materials: Vec<Material>,
    /// Every material of up to this many men, kings included: 3, 4 or 5
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..))]
    men: Option<u8>,
    /// Build the tables that the fifty-move rule needs, in place of the mate tables
    #[arg(long)]
    fifty_move: bool,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let by_men = Material::up_to(args.men.map_or(0, usize::from))
        .map_err(|error| anyhow::Error::msg(Usage(error.to_string())))?;
    let wanted: Vec<_> = by_men
        .into_iter()
        .chain(
            args.materials
                .iter()
                .map(|material| material.stronger_first()),
        )
        .collect();
    let metric = if args.fifty_move {
        Metric::Zeroing
    } else {
        Metric::Mate
    };
    let (tables, started, built) = (
        common.tables.required_store()?,
        Instant::now(),
        Mutex::new(Vec::new()),
    );
    let announce = |news: Progress| {
        if news.finished {
            built
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(news.material);
        }
        if news.finished && !common.json {
            // The tables are wanted even if no one reads about them.
            let _ = progress::aside(|| {
                output::print(&format!("built {}\n", name(news.material, metric)))
            });
        }
    };
    watched(&tables, common.threads(), announce, |effort| {
        tables.build(&wanted, metric, effort)
    })?;
    let built = built.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut files = tables.files()?;
    files.retain(|file| {
        file.metric == metric && (wanted.contains(&file.material) || built.contains(&file.material))
    });
    if common.json {
        for file in &files {
            output::print(&output::json_line(&file_object(
                file,
                json!({ "built": built.contains(&file.material) }),
            ))?)?;
        }
    } else {
        let time = style::time(started.elapsed().as_secs_f64());
        output::print(&format!(
            "{}; {} built now, in {time}.\n",
            files::summary(&tables, &files),
            built.len()
        ))?;
    }
    Ok(Status::Success)
}
