//! A study file, and a position in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use keymove::{
    formats::Reader,
    shakmaty::Chess,
    study::{self, Place, Report, Study},
};

use super::text;
use crate::{
    options::Common,
    output::{self, Status, Usage},
};

#[derive(clap::Args)]
pub struct Target {
    /// The study
    pub file: PathBuf,
    /// A FEN (quoted or not), a Lichess analysis URL, or a file of one position or game [default:
    /// the study's first position]
    #[arg(long, value_name = "INPUT")]
    from: Option<String>,
    /// The other fields of a FEN that is not quoted
    #[arg(hide = true, requires = "from")]
    fields: Vec<String>,
    /// Take the game at this half-move [default: its FEN tag, or else its last position]
    #[arg(long, value_name = "N", requires = "from")]
    ply: Option<usize>,
    /// Go on from there by these moves, such as "1.e4 c5"
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

/// Puts the study's name before its error.
pub fn about<T>(file: &Path, result: Result<T, study::Error>) -> Result<T> {
    result.with_context(|| file.display().to_string())
}

impl Target {
    pub fn is_root(&self) -> bool {
        self.from.is_none() && self.moves.is_none()
    }

    /// Nothing is created unless the position and the moves are good.
    pub fn open(&self, may_create: bool) -> Result<(Study, Place)> {
        let after_moves = |start| {
            study::place_after(start, self.moves.as_deref().unwrap_or_default()).context("--moves")
        };
        let place = self.start()?.map(after_moves).transpose()?;
        let opened = match may_create && place.is_some() {
            true => Study::open_or_create(&self.file),
            false => Study::open(&self.file),
        };
        if may_create && matches!(opened, Err(study::Error::NotFound)) {
            bail!(
                "{}: no such file; to begin a study, give its position with --from",
                self.file.display()
            );
        }
        let study = about(&self.file, opened)?;
        let place = match place {
            Some(place) => place,
            None => after_moves(about(&self.file, study.root())?)?,
        };
        Ok((study, place))
    }

    fn start(&self) -> Result<Option<Chess>> {
        let Some(first) = &self.from else {
            return Ok(None);
        };
        let input = [std::slice::from_ref(first), &self.fields]
            .concat()
            .join(" ");
        let mut reader = Reader::from_argument(&input)?.with_ply(self.ply);
        let name = reader.name().to_owned();
        let record = reader
            .next()
            .with_context(|| format!("{name}: there is no position in it"))?;
        let record = record.map_err(|error| anyhow!("{name}: {error}"))?;
        if reader.next().is_some() {
            bail!(Usage(format!(
                "--from takes one position, but {name} has more"
            )));
        }
        Ok(Some(record.position))
    }

    pub fn show_after(
        &self,
        common: &Common,
        change: impl FnOnce(&mut Study, &Place) -> Result<(), study::Error>,
    ) -> Result<Status> {
        let (mut study, place) = self.open(false)?;
        about(&self.file, change(&mut study, &place))?;
        self.show(&mut study, &place, common)
    }

    pub fn show(&self, study: &mut Study, place: &Place, common: &Common) -> Result<Status> {
        let view = about(&self.file, study.view(&place.position()))?;
        output::print(&match common.json {
            true => output::json_line(&Report::from(&view))?,
            false => text::full(&view),
        })?;
        Ok(Status::Success)
    }
}
