//! Games into and out of a study, and one study into another.

use std::{
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::{Context, Result, bail};
use keymove::{
    formats::pgn::Games,
    study::{self, Study},
};
use serde_json::json;

use super::target::{Target, about};
use crate::{
    interrupt,
    options::Common,
    output::{self, Status, Usage},
    saving::save,
    style::count,
};

/// Add games with their variations and comments
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove study import club.study games.pgn")]
pub struct ImportArgs {
    /// The study, which is made if there is none
    file: PathBuf,
    /// PGN files (plain, .gz or .zst), or - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
}

/// Write the study as PGN with variations, comments and scores
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove study import club.study games.pgn
  keymove study export club.study -o club.pgn")]
pub struct ExportArgs {
    #[command(flatten)]
    target: Target,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "PGN")]
    output: Option<PathBuf>,
    /// End each line after this many half-moves
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

/// Add other studies to a study
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove study import club.study games.pgn
  keymove study merge all.study club.study")]
pub struct MergeArgs {
    /// The study that receives, which is made if there is none
    file: PathBuf,
    /// The studies to add, which are not changed
    #[arg(required = true)]
    others: Vec<PathBuf>,
}

pub fn import(args: &ImportArgs, common: &Common) -> Result<Status> {
    // A study is made only once there is something to put in it.
    let mut games = Games::open(&args.games[0])?;
    let mut study = about(&args.file, Study::open_or_create(&args.file))?;
    let before = about(&args.file, study.positions())?;
    let (mut status, mut imported) = (Status::Success, 0);
    interrupt::catch()?;
    'files: for next in args.games[1..].iter().map(Some).chain([None]) {
        let name = games.name().to_owned();
        for raw in games.by_ref() {
            if interrupt::STOP.load(Relaxed) {
                output::note("interrupted; the games imported so far are kept");
                status = Status::Interrupted;
                break 'files;
            }
            match raw.and_then(|raw| raw.parse_annotated()) {
                Ok(game) => {
                    about(&args.file, study.import(&game))?;
                    imported += 1;
                }
                Err(error) => {
                    output::bad_record(&format!("{name}: {error}"), common.json)?;
                    status = Status::Failure;
                }
            }
        }
        if let Some(next) = next {
            games = Games::open(next)?;
        }
    }
    let positions = about(&args.file, study.positions())?;
    let added = positions - before;
    output::print(&match common.json {
        true => {
            output::json_line(&json!({"games": imported, "added": added, "positions": positions}))?
        }
        false => format!(
            "Imported {}, with {}.\n",
            count(imported, "game"),
            count(added, "new position")
        ),
    })?;
    Ok(status)
}

pub fn export(args: &ExportArgs, common: &Common) -> Result<Status> {
    if let Some(path) = args.output.as_deref().filter(|path| is_study(path)) {
        bail!(Usage(format!(
            "{} is a study, and will not be overwritten",
            path.display()
        )));
    }
    let (mut study, place) = args.target.open(false)?;
    let from = (!args.target.is_root()).then(|| place.position());
    let games = about(&args.target.file, study.export(from.as_ref(), args.depth))?;
    let pgn: String = games.iter().map(ToString::to_string).collect();
    let mut result = json!({"games": games.len()});
    match &args.output {
        Some(path) => save(path, &pgn)?,
        None if common.json => result["pgn"] = pgn.into(),
        None => output::print(&pgn)?,
    }
    if common.json {
        output::print(&output::json_line(&result)?)?;
    }
    Ok(Status::Success)
}

fn is_study(path: &Path) -> bool {
    matches!(
        Study::open(path),
        Ok(_) | Err(study::Error::Newer(_) | study::Error::Busy)
    )
}

pub fn merge(args: &MergeArgs, common: &Common) -> Result<Status> {
    let others = args
        .others
        .iter()
        .map(|path| about(path, Study::open(path)));
    let others: Vec<Study> = others.collect::<Result<_>>()?;
    let mut study = about(&args.file, Study::open_or_create(&args.file))?;
    for (path, mut other) in args.others.iter().zip(others) {
        let name = path.display().to_string();
        let merged = study.merge(&mut other);
        let merged =
            merged.with_context(|| format!("merging {name} into {}", args.file.display()))?;
        let positions = about(&args.file, study.positions())?;
        if merged.pin_conflicts > 0 {
            let pins = count(merged.pin_conflicts, "different pin");
            output::note(&format!(
                "{name}: {pins} left out, in favour of {}",
                args.file.display()
            ));
        }
        let printed = output::print(&match common.json {
            true => output::json_line(&json!({
                "file": name, "added": merged.added, "pin_conflicts": merged.pin_conflicts, "positions": positions
            }))?,
            false => format!(
                "Merged {name}, with {}.\n",
                count(merged.added, "new position")
            ),
        });
        printed.or_else(output::ignore_closed_pipe)?;
    }
    Ok(Status::Success)
}
