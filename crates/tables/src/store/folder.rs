//! The folder of table files.

use std::{
    fs::{self, File},
    io::BufWriter,
    path::{Path, PathBuf},
};

use crate::{Effort, Error, Material, Metric, file::Contents};

const LOCK: &str = ".lock";
const UNFINISHED: &str = ".unfinished-";

pub(super) fn file_name(material: Material, metric: Metric) -> String {
    match metric {
        Metric::Mate => format!("{material}.kdtm"),
        Metric::Zeroing => format!("{material}.kdtz"),
    }
}

/// The right to add files to a folder. Any number of processes may hold it at once.
pub(super) struct Writer<'a> {
    folder: &'a Path,
    _shared_lock: File,
}

impl<'a> Writer<'a> {
    /// Creates the folder if need be, and checks that `needed` bytes are free.
    pub fn new(folder: &'a Path, needed: u64) -> Result<Writer<'a>, Error> {
        fs::create_dir_all(folder).map_err(Error::io(folder))?;
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(folder.join(LOCK))
            .map_err(Error::io(folder))?;
        // With no other writer alive, unfinished files were left by one that was killed.
        if lock.try_lock().is_ok() {
            for entry in fs::read_dir(folder).map_err(Error::io(folder))?.flatten() {
                if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
                    fs::remove_file(entry.path()).map_err(Error::io(entry.path()))?;
                }
            }
            lock.unlock().map_err(Error::io(folder))?;
        }
        lock.lock_shared().map_err(Error::io(folder))?;
        let free = fs4::available_space(folder).map_err(Error::io(folder))?;
        if free < needed {
            return Err(Error::Disk {
                folder: folder.to_owned(),
                needed,
                free,
            });
        }
        Ok(Writer {
            folder,
            _shared_lock: lock,
        })
    }

    /// Writes a table under a temporary name, and renames it once it is whole.
    pub fn save(&self, contents: &Contents, effort: &Effort) -> Result<PathBuf, Error> {
        let path = self
            .folder
            .join(file_name(contents.header.material, contents.header.metric));
        let unfinished = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(self.folder, |path| File::create_new(path));
        let unfinished = unfinished.map_err(Error::io(&path))?;
        contents.write(
            &mut BufWriter::with_capacity(1 << 20, unfinished.as_file()),
            &path,
            effort,
        )?;
        unfinished
            .persist(&path)
            .map_err(|failure| Error::io(&path)(failure.error))?;
        Ok(path)
    }
}
