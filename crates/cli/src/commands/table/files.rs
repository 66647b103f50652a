//! `table list` and `table verify`.

use anyhow::{Result, bail};
use keymove::table::{Error, Material, TableFile, Tables, file_object, longest_mate};
use serde_json::{Value, json};

use super::watch::{Watch, name, watched};
use crate::{
    options::Common,
    output::{self, Status},
    progress, style,
};

/// Check the tables in the folder, and rebuild any that is faulty
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove table build KRvK
  keymove table verify KRvK")]
pub struct VerifyArgs {
    /// The materials to check [default: all in the folder]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// Check the checksums only, and not each value against its successors
    #[arg(long)]
    quick: bool,
}

pub fn list(common: &Common) -> Result<Status> {
    let tables = common.tables.required_store()?;
    let (files, mut status) = (tables.files()?, Status::Success);
    for file in &files {
        let (fields, words) = match longest_mate(file) {
            Ok(Some(moves)) => (
                json!({ "longest": moves }),
                format!("longest mate in {moves}"),
            ),
            Ok(None) => (json!({ "longest": null }), String::new()),
            Err(error) => {
                status = Status::Failure;
                (json!({ "error": error.to_string() }), error.to_string())
            }
        };
        print_row(file, fields, &words, common)?;
    }
    if !common.json {
        output::print(&format!("{}.\n", summary(&tables, &files)))?;
    }
    Ok(status)
}

pub fn verify(args: &VerifyArgs, common: &Common) -> Result<Status> {
    let tables = common.tables.required_store()?;
    let wanted: Vec<_> = args
        .materials
        .iter()
        .map(|material| material.stronger_first())
        .collect();
    let mut files = tables.files()?;
    files.retain(|file| wanted.is_empty() || wanted.contains(&file.material));
    if let Some(absent) = wanted
        .iter()
        .find(|&&material| files.iter().all(|file| file.material != material))
    {
        bail!("there is no {absent} table in {}", folder(&tables));
    }
    let mut faulty = 0;
    for (place, file) in files.iter().enumerate() {
        let describe = || {
            Some(format!(
                "checking {}, table {} of {}",
                name(file.material, file.metric),
                place + 1,
                files.len()
            ))
        };
        let check = || {
            Watch::default().over(Some(&tables), common.threads(), drop, |effort| {
                tables.verify(file, !args.quick, effort)
            })
        };
        match progress::during(describe, check) {
            Ok(()) => print_row(file, json!({ "valid": true }), "sound", common)?,
            Err(fault)
                if matches!(
                    fault.downcast_ref(),
                    Some(Error::Damaged { .. } | Error::Inconsistent { .. })
                ) =>
            {
                faulty += 1;
                output::note(&fault.to_string());
                let rebuilt = watched(&tables, common.threads(), drop, |effort| {
                    tables.build(&[file.material], file.metric, effort)
                });
                let words = rebuilt.as_ref().map_or_else(
                    |error| format!("faulty, and not rebuilt: {error}"),
                    |()| "faulty, and rebuilt".into(),
                );
                print_row(
                    file,
                    json!({ "valid": false, "error": fault.to_string(), "rebuilt": rebuilt.is_ok() }),
                    &words,
                    common,
                )?;
            }
            Err(error) => return Err(error),
        }
    }
    if !common.json {
        output::print(&format!("{}; {faulty} faulty.\n", summary(&tables, &files)))?;
    }
    Ok(if faulty == 0 {
        Status::Success
    } else {
        Status::Failure
    })
}

fn print_row(file: &TableFile, fields: Value, words: &str, common: &Common) -> Result<()> {
    if common.json {
        return output::print(&output::json_line(&file_object(file, fields))?);
    }
    let row = format!(
        "{:20} {:>9}  {words}",
        name(file.material, file.metric),
        size(file.bytes)
    );
    output::print(&format!("{}\n", row.trim_end()))
}

/// `35 tables, 28.4 MB, in /data/tables`
pub fn summary(tables: &Tables, files: &[TableFile]) -> String {
    let bytes = files.iter().map(|file| file.bytes).sum();
    format!(
        "{}, {}, in {}",
        style::count(files.len() as u64, "table"),
        size(bytes),
        folder(tables)
    )
}

fn folder(tables: &Tables) -> String {
    tables
        .folder()
        .map(|folder| folder.display().to_string())
        .unwrap_or_default()
}

fn size(bytes: u64) -> String {
    match bytes as f64 / 1024.0 {
        kilobytes @ ..1000.0 => format!("{kilobytes:.0} KB"),
        kilobytes @ ..1e6 => format!("{:.1} MB", kilobytes / 1024.0),
        kilobytes => format!("{:.1} GB", kilobytes / 1024.0 / 1024.0),
    }
}
