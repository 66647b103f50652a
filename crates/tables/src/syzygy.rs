//! The user's own Syzygy files.

use std::path::Path;

use shakmaty::{Chess, Position};
use shakmaty_syzygy::{AmbiguousWdl, Tablebase, Wdl as FreshWdl};

use crate::{Error, Wdl};

/// Syzygy tables, which tell wins from draws for up to seven men but hold no distance to mate.
pub struct Syzygy(Tablebase<Chess>);

impl Syzygy {
    /// Finds the `.rtbw` and `.rtbz` files in `folders`, each of which must have some.
    pub fn open(folders: &[impl AsRef<Path>]) -> Result<Syzygy, Error> {
        let mut files = Tablebase::new();
        for folder in folders.iter().map(AsRef::as_ref) {
            if files.add_directory(folder).map_err(Error::io(folder))? == 0 {
                return Err(Error::Syzygy(format!(
                    "{} has no .rtbw or .rtbz file",
                    folder.display()
                )));
            }
        }
        Ok(Syzygy(files))
    }

    /// The most men of any file.
    pub fn max_men(&self) -> usize {
        self.0.max_pieces()
    }

    /// The result if the clock were at zero, from the `.rtbw` files alone. `None` where they have no answer.
    ///
    /// Nothing but [`Wdl::Win`] is a win at any clock, and only that and [`Wdl::CursedWin`] are wins without the
    /// fifty-move rule.
    pub fn wdl_after_zeroing(&self, position: &Chess) -> Option<Wdl> {
        if position.board().occupied().count() > self.max_men() {
            return None;
        }
        Some(match self.0.probe_wdl_after_zeroing(position).ok()? {
            FreshWdl::Loss => Wdl::Loss,
            FreshWdl::BlessedLoss => Wdl::BlessedLoss,
            FreshWdl::Draw => Wdl::Draw,
            FreshWdl::CursedWin => Wdl::CursedWin,
            FreshWdl::Win => Wdl::Win,
        })
    }

    /// The result by the position's own clock.
    pub fn wdl(&self, position: &Chess) -> Result<Wdl, Error> {
        if position.castles().any() {
            return Err(Error::Castling);
        }
        let settled = |wdl: &Wdl| {
            position.halfmoves() == 0
                || position.is_checkmate()
                || !matches!(wdl, Wdl::Win | Wdl::Loss)
        };
        if let Some(wdl) = self.wdl_after_zeroing(position).filter(settled) {
            return Ok(wdl);
        }
        match self
            .0
            .probe_wdl(position)
            .map_err(|cause| Error::Syzygy(cause.to_string()))?
        {
            AmbiguousWdl::Loss => Ok(Wdl::Loss),
            AmbiguousWdl::BlessedLoss => Ok(Wdl::BlessedLoss),
            AmbiguousWdl::Draw => Ok(Wdl::Draw),
            AmbiguousWdl::CursedWin => Ok(Wdl::CursedWin),
            AmbiguousWdl::Win => Ok(Wdl::Win),
            AmbiguousWdl::MaybeLoss | AmbiguousWdl::MaybeWin => Err(Error::Syzygy(
                "they round distances, and at this clock one ply decides between a win and a draw"
                    .into(),
            )),
        }
    }
}
