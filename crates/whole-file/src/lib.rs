//! Files that take their name only when they are whole.
//!
//! After a full disk, a Ctrl-C or a kill, the name still holds what it held before.
//!
//! ```
//! use std::{fs, io::Write};
//! use keymove_whole_file::{WholeFile, save};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("report.md");
//! save(&path, "first")?;
//! WholeFile::create(&path)?.write_all(b"abandoned")?;
//! assert_eq!(fs::read_to_string(&path)?, "first");
//! assert_eq!(fs::read_dir(&folder)?.count(), 1);
//! # Ok::<_, std::io::Error>(())
//! ```

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use tempfile::TempPath;

/// A hidden draft beside the file that it will become. Dropping it leaves nothing behind.
pub struct WholeFile {
    file: File,
    /// The draft and its final name. Pipes and devices are written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl WholeFile {
    /// Starts a draft. A link is followed, and an existing file keeps its permissions.
    pub fn create(path: &Path) -> io::Result<WholeFile> {
        let (target, permissions) = match fs::metadata(path) {
            Ok(existing) if existing.is_file() => {
                // Renaming would get round a file's being read-only.
                File::options().append(true).open(path)?;
                (fs::canonicalize(path)?, Some(existing.permissions()))
            }
            Ok(_) => return File::create(path).map(|file| WholeFile { file, rename: None }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => (path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let (file, draft) = tempfile::Builder::new()
            .prefix(".keymove-")
            .make_in(target.parent().unwrap_or(&target), |name| {
                File::create_new(name)
            })?
            .into_parts();
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        let rename = Some((draft, target));
        Ok(WholeFile { file, rename })
    }

    /// Gives the draft its name.
    pub fn commit(self) -> io::Result<()> {
        if let Some((draft, target)) = self.rename {
            self.file.sync_data()?;
            draft.persist(target)?;
        }
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Replaces a file's contents, wholly or not at all.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}
