//! Why a table cannot be had.

use std::{io, path::PathBuf};

use crate::{MAX_MEN, Material};

/// Why a table could not be built, stored or read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum Error {
    #[error("{text:?} is not a material such as KBNvK: {cause}")]
    Misspelt { text: String, cause: String },
    #[error("tables have at most {MAX_MEN} men; one of {men} men would need at least {} of memory", size(*bytes))]
    TooManyMen { men: usize, bytes: f64 },
    #[error("{material} needs {} of table memory, and the cap is {}", size(*needed as f64), size(*cap as f64))]
    Memory {
        material: Material,
        needed: u64,
        cap: u64,
    },
    #[error("the system refused {} of memory: {cause}", size(*bytes as f64))]
    Allocation { bytes: usize, cause: io::Error },
    #[error("the tables need about {} in {}, which has {} free", size(*needed as f64), folder.display(), size(*free as f64))]
    Disk {
        folder: PathBuf,
        needed: u64,
        free: u64,
    },
    #[error("there is no folder for tables")]
    NoFolder,
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: &'static str },
    #[error("{} has format {version}, which needs a newer keymove", path.display())]
    Newer { path: PathBuf, version: u32 },
    #[error("{material} is wrong at {fen}: it holds {stored}, and the moves give {derived}")]
    Inconsistent {
        material: Material,
        fen: String,
        stored: String,
        derived: String,
    },
    #[error(
        "tables hold no position with castling rights; remove them from the FEN if castling is no longer possible"
    )]
    Castling,
    #[error(
        "the tables hold no such position: it needs one king a side, and the side that has just moved cannot be in check"
    )]
    IllegalPosition,
    #[error("Syzygy files: {0}")]
    Syzygy(String),
    #[error("could not start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("stopped before the table was ready")]
    Stopped,
}

impl Error {
    pub(crate) fn too_many_men(men: usize) -> Error {
        // Two sides, 462 pairs of kings, and two bytes a position, since mates grow longer than one byte can count.
        let bytes = 2.0 * 462.0 * 2.0 * 64_f64.powi(men.min(64) as i32 - 2);
        Error::TooManyMen { men, bytes }
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Error {
        |cause| Error::Io {
            path: path.into(),
            cause,
        }
    }
}

fn size(bytes: f64) -> String {
    let megabytes = bytes / f64::from(1 << 20);
    match megabytes {
        ..10_240.0 => format!("{} MB", megabytes.ceil()),
        ..1e9 => format!("{:.0} GB", megabytes / 1024.0),
        _ => format!("{:.0e} GB", megabytes / 1024.0),
    }
}
