//! An open study.

use std::path::{Path, PathBuf};

use keymove_formats::epd;
use shakmaty::{Chess, Move, Position};

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::node::Id;
use crate::{MAX_PIN, file};

/// A graph of positions in a file. Several threads or processes may each open the same one.
pub struct Study {
    pub(crate) graph: Graph,
    pub(crate) path: PathBuf,
}

/// A position, and the way to it.
#[derive(Clone, Debug)]
pub struct Place {
    /// Where the way begins.
    pub start: Chess,
    /// Legal moves from there.
    pub moves: Vec<Move>,
}

impl Place {
    /// A position by itself.
    pub fn new(start: Chess) -> Place {
        Place {
            start,
            moves: Vec::new(),
        }
    }

    /// The position at the end of the moves.
    pub fn position(&self) -> Chess {
        let mut position = self.start.clone();
        self.moves
            .iter()
            .for_each(|&legal| position.play_unchecked(legal));
        position
    }

    /// Adds whatever of the way is not in the graph.
    pub(crate) fn store(&self, graph: &mut Graph) -> Result<Id> {
        let mut position = self.start.clone();
        let start = graph.enter(&position)?;
        self.moves
            .iter()
            .try_fold(start, |id, &legal| graph.advance(id, &mut position, legal))
    }
}

impl Study {
    /// Opens a study. Any other file, and a study in a newer format, is refused and left as it is.
    pub fn open(path: impl AsRef<Path>) -> Result<Study> {
        Study::connect(path.as_ref(), false)
    }

    /// [`Study::open`], but makes a new study if there is no file, or an empty one.
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<Study> {
        Study::connect(path.as_ref(), true)
    }

    fn connect(path: &Path, may_create: bool) -> Result<Study> {
        let graph = Graph::new(file::open(path, may_create)?);
        Ok(Study {
            graph,
            path: path.canonicalize()?,
        })
    }

    /// The first position that the study was given.
    pub fn root(&self) -> Result<Chess> {
        Ok(self.graph.starts(1)?.pop().ok_or(Error::Empty)?.1)
    }

    /// The number of positions.
    pub fn positions(&self) -> Result<u64> {
        self.graph.positions()
    }

    /// Fixes the value of a place, in centipawns for its side to move, whatever searches say.
    /// The place is added if it is new.
    pub fn pin(&mut self, place: &Place, centipawns: i32) -> Result<()> {
        if !(-MAX_PIN..=MAX_PIN).contains(&centipawns) {
            return Err(Error::PinTooLarge);
        }
        self.graph.write(|graph| {
            let id = place.store(graph)?;
            graph.change(id)?.pin = Some(centipawns);
            graph.glance_at_changes(u64::MAX).map(drop)
        })
    }

    /// Gives a position back the value of its moves.
    pub fn unpin(&mut self, position: &Chess) -> Result<()> {
        self.graph.write(|graph| {
            let id = graph.require(position)?;
            graph.change(id)?.pin = None;
            Ok(())
        })
    }
}

impl Graph {
    pub fn require(&self, position: &Chess) -> Result<Id> {
        let key = epd(position);
        self.find(&key)?.ok_or(Error::Unknown(key))
    }
}
