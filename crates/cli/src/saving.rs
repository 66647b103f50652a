//! Where reports, tables and pictures go.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::output::{self, Usage};

#[derive(clap::Args)]
pub struct Outputs {
    /// Write the table to this .csv file, and the plot beside it as .svg
    #[arg(short, long, value_name = "FILE", value_parser = table_file)]
    output: PathBuf,
}

fn table_file(text: &str) -> Result<PathBuf> {
    file_ending_in("csv", text)
}

pub fn svg_file(text: &str) -> Result<PathBuf> {
    file_ending_in("svg", text)
}

/// Refuses, before the work is done, a place where its result could not be kept. The extension
/// keeps a slip of the hand from overwriting the games.
fn file_ending_in(extension: &str, text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    ensure!(
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case(extension)),
        "expected a name that ends in .{extension}"
    );
    let folder = path.parent().filter(|&folder| folder != Path::new(""));
    ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
    Ok(path)
}

impl Outputs {
    /// Refuses to write the table over the input, which may well be a CSV file too.
    pub fn spare(&self, input: &Path) -> Result<()> {
        let [input, table] = [input, &self.output].map(|path| path.canonicalize().ok());
        ensure!(
            table.is_none() || table != input,
            Usage(format!(
                "{} is the input, and would be overwritten",
                self.output.display()
            ))
        );
        Ok(())
    }

    pub fn write(&self, csv: &str, svg: &str) -> Result<()> {
        save(&self.output, csv)?;
        save(&self.output.with_extension("svg"), svg)
    }
}

/// The file, if any, for a picture of an input's first position.
pub struct Picture<'a> {
    path: Option<&'a Path>,
    positions: u64,
}

impl Picture<'_> {
    pub fn new(path: &Option<PathBuf>) -> Picture<'_> {
        Picture {
            path: path.as_deref(),
            positions: 0,
        }
    }

    /// Called for each position in turn.
    pub fn draw(&mut self, svg: impl FnOnce() -> String) -> Result<()> {
        self.positions += 1;
        match (self.path, self.positions) {
            (Some(path), 1) => save(path, &svg())?,
            (Some(path), 2) => {
                output::note(&format!("{} shows the first position only", path.display()))
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn save(path: &Path, text: &str) -> Result<()> {
    keymove::save(path, text).with_context(|| format!("cannot write {}", path.display()))
}
