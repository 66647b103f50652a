use std::path::PathBuf;

use anyhow::{Context, Result};
use keymove::table::{self, Material, Report, ReportFormat};

use super::watch::watched;
use crate::{
    options::Common,
    output::{self, Status, Usage},
    saving::save,
};

/// Count a table's wins, draws and losses by distance
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove table stats KBNK")]
pub struct StatsArgs {
    /// The men, White's first, such as KBNvK
    material: Material,
}

/// Lay out a table's histogram, longest mates, zugzwangs and an optimal line
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove table report KPvK -o kpk.html")]
pub struct ReportArgs {
    /// The men, White's first, such as KBNvK
    material: Material,
    /// The file to write, ending in .html, .md, .tex or .csv [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// html, markdown, latex or csv [default: by the file's name, or else markdown]
    #[arg(long, value_parser = |name: &str| ReportFormat::named(name).context("expected html, markdown, latex or csv"))]
    format: Option<ReportFormat>,
}

pub fn stats(args: &StatsArgs, common: &Common) -> Result<Status> {
    let tables = common.tables.required_store()?;
    let statistics = watched(&tables, common.threads(), drop, |effort| {
        table::statistics(&tables, args.material, effort)
    })?;
    output::print(&if common.json {
        output::json_line(&statistics)?
    } else {
        statistics.text()
    })?;
    Ok(Status::Success)
}

pub fn report(args: &ReportArgs, common: &Common) -> Result<Status> {
    let by_name = args
        .output
        .as_deref()
        .map_or(Some(ReportFormat::Markdown), ReportFormat::of_file);
    let format = args.format.or(by_name).with_context(|| {
        Usage(
            "the file's name must end in .html, .md, .tex or .csv, unless --format is given".into(),
        )
    })?;
    let tables = common.tables.required_store()?;
    let report = watched(&tables, common.threads(), drop, |effort| {
        Report::new(&tables, args.material, effort)
    })?;
    if let Some(path) = &args.output {
        save(path, &report.render(format))?;
    }
    if common.json {
        output::print(&output::json_line(&report.statistics)?)?;
    } else if args.output.is_none() {
        output::print(&report.render(format))?;
    }
    Ok(Status::Success)
}
