//! Jobs on whole endgame tables.

use anyhow::{Result, ensure};
use keymove::table::{
    self, Effort, Error, Material, Metric, Report, ReportFormat, TableFile, Tables, file_object,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    background::Task,
    errors,
    options::{Options, invalid},
    reply::Reply,
};

type Work = Box<dyn FnOnce(&Tables, &Effort) -> Result<Vec<Reply>> + Send>;

const FORMATS: [(&str, ReportFormat); 4] = [
    ("markdown", ReportFormat::Markdown),
    ("html", ReportFormat::Html),
    ("latex", ReportFormat::Latex),
    ("csv", ReportFormat::Csv),
];

pub fn task(job: &str, options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let work = match job {
        "table.stats" => stats(options)?,
        "table.report" => report(options)?,
        "table.build" => build(options)?,
        "table.verify" => verify(options)?,
        "table.list" => Box::new(|tables: &Tables, _: &Effort| describe(&tables.files()?)),
        _ => return Err(errors::unknown_job(job)),
    };
    let tables = options.table_sources()?.tables;
    let tables = tables.ok_or_else(|| invalid("no_tables", "this job needs tables"))?;
    let threads = options.threads()?;
    Ok(Box::new(move |stop| {
        let effort = Effort {
            stop: Some(stop),
            ..Effort::threads(threads)
        };
        work(&tables, &effort)
    }))
}

fn material(name: &str) -> PyResult<Material> {
    name.parse()
        .map_err(|error: Error| errors::exception(error.into()))
}

/// As their files are named.
fn materials(options: &Options) -> PyResult<Vec<Material>> {
    let names: Vec<String> = options.required("materials")?;
    let parse = |name: &String| material(name).map(Material::stronger_first);
    names.iter().map(parse).collect()
}

fn stats(options: &Options) -> PyResult<Work> {
    let material = material(&options.required::<String>("material")?)?;
    Ok(Box::new(move |tables, effort| {
        let statistics = table::statistics(tables, material, effort)?;
        Ok(vec![Reply::of(&statistics)?.saying(statistics.text())])
    }))
}

fn report(options: &Options) -> PyResult<Work> {
    let material = material(&options.required::<String>("material")?)?;
    let format = options.choice("format", &FORMATS)?;
    Ok(Box::new(move |tables, effort| {
        let report = Report::new(tables, material, effort)?;
        Ok(vec![
            Reply::of(&report.statistics)?.saying(report.render(format)),
        ])
    }))
}

fn build(options: &Options) -> PyResult<Work> {
    let men = options.number("men", 3..=usize::MAX)?;
    let mut wanted = Material::up_to(men.unwrap_or(0)).map_err(|cause| invalid("men", cause))?;
    wanted.extend(materials(options)?);
    if wanted.is_empty() {
        return Err(invalid("materials", "name one, or give men"));
    }
    let metric = match options.flag("fifty_move")? {
        true => Metric::Zeroing,
        false => Metric::Mate,
    };
    Ok(Box::new(move |tables, effort| {
        tables.build(&wanted, metric, effort)?;
        let mut files = tables.files()?;
        files.retain(|file| file.metric == metric && wanted.contains(&file.material));
        describe(&files)
    }))
}

fn describe(files: &[TableFile]) -> Result<Vec<Reply>> {
    let fields = |file| match table::longest_mate(file) {
        Ok(moves) => json!({ "longest": moves }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    let reply = |file| Reply::of(&file_object(file, fields(file)));
    files.iter().map(reply).collect()
}

fn verify(options: &Options) -> PyResult<Work> {
    let (wanted, is_quick) = (materials(options)?, options.flag("quick")?);
    Ok(Box::new(move |tables, effort| {
        let mut files = tables.files()?;
        files.retain(|file| wanted.is_empty() || wanted.contains(&file.material));
        for material in wanted {
            let is_there = files.iter().any(|file| file.material == material);
            ensure!(is_there, "there is no {material} table in the folder");
        }
        let check = |file: &TableFile| {
            let fields = match tables.verify(file, !is_quick, effort) {
                Ok(()) => json!({ "valid": true }),
                Err(fault @ (Error::Damaged { .. } | Error::Inconsistent { .. })) => {
                    let rebuilt = tables.build(&[file.material], file.metric, effort).is_ok();
                    json!({ "valid": false, "error": fault.to_string(), "rebuilt": rebuilt })
                }
                Err(error) => return Err(error.into()),
            };
            Reply::of(&file_object(file, fields))
        };
        files.iter().map(check).collect()
    }))
}
