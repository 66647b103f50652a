//! Where an experiment's table and plot go.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Outputs {
    /// Write the table to this .csv file, and the plot beside it as .svg
    #[arg(short, long, value_name = "FILE", value_parser = table_file)]
    output: PathBuf,
}

/// Refuses, before the work is done, a place where its result could not be kept.
fn table_file(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    let is_csv = |end: &std::ffi::OsStr| end.eq_ignore_ascii_case("csv");
    ensure!(
        path.extension().is_some_and(is_csv),
        "expected a name that ends in .csv"
    );
    let folder = path.parent().filter(|&folder| folder != Path::new(""));
    ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
    Ok(path)
}

impl Outputs {
    pub fn write(&self, csv: &str, svg: &str) -> Result<()> {
        save(&self.output, csv)?;
        save(&self.output.with_extension("svg"), svg)
    }
}

pub fn save(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
