//! Nets on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use keymove_mind::net::MAGIC;
use keymove_whole_file::WholeFile;
use thiserror::Error;

use super::{Net, NetError};

/// Why a net file could not be used.
#[derive(Debug, Error)]
pub enum NetFileError {
    /// It could not be read as a net.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, NetError),
    /// Writing would destroy something else.
    #[error("{} exists and is not a net; choose another name or remove it", .0.display())]
    WouldOverwrite(PathBuf),
    /// The system refused to write it.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// Reads a net file.
pub fn open_net(path: &Path) -> Result<Net, NetFileError> {
    let net = File::open(path).map_err(NetError::from).and_then(Net::read);
    net.map_err(|error| NetFileError::Read(path.to_owned(), error))
}

/// A place to save a net. It is never seen half-written, and replaces nothing but an earlier net.
#[derive(Debug)]
pub struct NetFile {
    name: PathBuf,
    is_taken: bool,
}

impl NetFile {
    /// Fails now, and not after the learning, if the net could not be saved.
    pub fn new(path: &Path) -> Result<NetFile, NetFileError> {
        let file = NetFile {
            name: path.to_owned(),
            is_taken: path.exists(),
        };
        file.draft()?;
        Ok(file)
    }

    /// Whether saving would replace a file.
    pub fn is_taken(&self) -> bool {
        self.is_taken
    }

    /// Saves the net, and returns its size in bytes.
    pub fn save(&self, net: &Net) -> Result<usize, NetFileError> {
        let (mut draft, bytes) = (self.draft()?, net.to_bytes());
        let saved = draft.write_all(&bytes).and_then(|()| draft.commit());
        saved.map_err(|error| self.refused(error))?;
        Ok(bytes.len())
    }

    fn draft(&self) -> Result<WholeFile, NetFileError> {
        let is_net = |found: fs::Metadata| {
            found.is_file() && (found.len() == 0 || starts_as_net(&self.name))
        };
        if !fs::metadata(&self.name).map_or(true, is_net) {
            return Err(NetFileError::WouldOverwrite(self.name.clone()));
        }
        WholeFile::create(&self.name).map_err(|error| self.refused(error))
    }

    fn refused(&self, error: io::Error) -> NetFileError {
        NetFileError::Write(self.name.clone(), error)
    }
}

fn starts_as_net(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && start == *MAGIC
}
