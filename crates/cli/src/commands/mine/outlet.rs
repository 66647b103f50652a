//! Where the puzzles go: a file, standard output, or both.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail};
use keymove::{
    formats::diagram::TextStyle,
    mine::{Criteria, FileError, Format, Inputs, Mined, PuzzleFile, Writer},
};

use super::Args;
use crate::{
    output::{self, Usage},
    progress,
    style::SCREEN,
};

enum Main {
    Screen(Writer),
    /// A pipe or device, which has nothing to overwrite and cannot be resumed.
    Stream(Writer, File),
    File(Box<PuzzleFile>),
}

pub struct Outlets {
    main: Main,
    /// The start of any message about the file.
    unwritable: String,
    json: bool,
    /// What `--json` prints while a file is written, until no one reads it.
    echo: Option<Writer>,
}

impl Outlets {
    pub fn open(args: &Args, json: bool, inputs: &mut Inputs, criteria: &Criteria) -> Result<Self> {
        let path = args.output.as_deref().filter(|&path| path != "-");
        let writer = Writer::new(format(args.format, json, path)?, args.limit);
        let name = path.unwrap_or(Path::new("-")).display();
        let unwritable = format!("cannot write puzzles to {name}");
        let refuse = |error: FileError| {
            let advice = match error {
                FileError::Exists | FileError::Changed(_) => "; --force replaces it",
                FileError::Io(ref cause) if cause.kind() == std::io::ErrorKind::StorageFull => {
                    return anyhow!("{unwritable}: {error}");
                }
                _ => "",
            };
            anyhow!(Usage(format!("{unwritable}: {error}{advice}")))
        };
        let main = match path {
            None => Main::Screen(writer),
            Some(path) if fs::metadata(path).is_ok_and(|found| !found.is_file()) => {
                let stream = File::options().write(true).open(path);
                Main::Stream(writer, stream.map_err(|error| refuse(error.into()))?)
            }
            Some(path) => {
                let file = PuzzleFile::open(path, inputs, criteria, writer, args.force);
                Main::File(Box::new(file.map_err(refuse)?))
            }
        };
        let mut outlets = Outlets {
            main,
            unwritable,
            json,
            echo: None,
        };
        let left = args
            .limit
            .map(|limit| limit.saturating_sub(outlets.writer().tally().puzzles));
        outlets.echo = (json && path.is_some()).then(|| Writer::new(Format::Jsonl, left));
        outlets.stream(outlets.writer().opening())?;
        Ok(outlets)
    }

    pub fn writer(&self) -> &Writer {
        match &self.main {
            Main::Screen(writer) | Main::Stream(writer, _) => writer,
            Main::File(file) => file.writer(),
        }
    }

    pub fn is_resumable(&self) -> bool {
        matches!(self.main, Main::File(_))
    }

    pub fn add(&mut self, mined: &Mined) -> Result<()> {
        if self.writer().is_full() {
            return Ok(());
        }
        let text = match &mut self.main {
            Main::Screen(writer) => writer.add(mined, *SCREEN),
            Main::Stream(writer, _) => writer.add(mined, TextStyle::ASCII),
            Main::File(file) => {
                file.add(mined).with_context(|| self.unwritable.clone())?;
                String::new()
            }
        };
        self.stream(&text)?;

        let echo = self.echo.as_mut();
        let printed = match (&mined.haul, echo) {
            (Err(message), _) => progress::aside(|| output::bad_record(message, self.json)),
            (Ok(_), Some(echo)) => print(&echo.add(mined, TextStyle::ASCII)),
            (Ok(_), None) => Ok(()),
        };
        match printed {
            Err(error) if !matches!(self.main, Main::Screen(_)) => {
                (self.json, self.echo) = (false, None);
                output::ignore_closed_pipe(error)
            }
            printed => printed,
        }
    }

    pub fn finish(mut self, is_complete: bool) -> Result<()> {
        self.stream(&self.writer().ending())?;
        match self.main {
            Main::File(file) => file.finish(is_complete).context(self.unwritable),
            _ => Ok(()),
        }
    }

    /// Passes text on, unless the outlet is a file, which writes its own.
    fn stream(&mut self, text: &str) -> Result<()> {
        match &mut self.main {
            Main::Screen(_) => print(text),
            Main::Stream(_, stream) => stream
                .write_all(text.as_bytes())
                .with_context(|| self.unwritable.clone()),
            Main::File(_) => Ok(()),
        }
    }
}

fn print(text: &str) -> Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    progress::aside(|| output::print(text))
}

fn format(given: Option<Format>, json: bool, path: Option<&Path>) -> Result<Format> {
    let chosen = given.or_else(|| Format::of(path?));
    match (chosen.or(json.then_some(Format::Jsonl)), path) {
        (Some(format), None) if json && format != Format::Jsonl => {
            bail!(Usage("--format cannot be used with --json".into()))
        }
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Text),
        (None, Some(path)) => bail!(Usage(format!(
            "{} does not end in .csv, .pgn, .jsonl, .html or .txt; rename it or give --format",
            path.display()
        ))),
    }
}
