use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use keymove_whole_file::WholeFile;
use thiserror::Error;

/// How much of an existing file is read to tell whether it holds proofs.
const SNIFFED_BYTES: u64 = 1024;

/// Why a proof file could not be started.
#[derive(Debug, Error)]
pub enum CreateError {
    /// Writing would destroy something else.
    #[error("it exists and is not a proof file; choose another name or remove it")]
    WouldOverwrite,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

enum Sink {
    Plain(WholeFile),
    Zstd(zstd::Encoder<'static, WholeFile>),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Sink::Plain(file) => file.write(bytes),
            Sink::Zstd(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Sink::Plain(file) => file.flush(),
            Sink::Zstd(encoder) => encoder.flush(),
        }
    }
}

/// A proof file being written, compressed if its name ends in `.zst`.
///
/// It takes its name only at [`commit`](Self::commit), so it is never seen half-written, and it
/// replaces nothing but an earlier proof file.
pub struct ProofFile {
    sink: BufWriter<Sink>,
}

impl ProofFile {
    /// Starts a file, failing now rather than after a long search if it cannot be written.
    pub fn create(path: &Path) -> Result<ProofFile, CreateError> {
        let compressed = path.extension().is_some_and(|ending| ending == "zst");
        let is_filled = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
        if is_filled && !holds_proofs(path, compressed) {
            return Err(CreateError::WouldOverwrite);
        }
        let file = WholeFile::create(path)?;
        let sink = if compressed {
            let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            Sink::Zstd(encoder)
        } else {
            Sink::Plain(file)
        };
        let sink = BufWriter::new(sink);
        Ok(ProofFile { sink })
    }

    /// Completes the file and gives it its name. Dropping it instead leaves nothing behind.
    pub fn commit(self) -> io::Result<()> {
        match self.sink.into_inner().map_err(|error| error.into_error())? {
            Sink::Plain(file) => file.commit(),
            Sink::Zstd(encoder) => encoder.finish()?.commit(),
        }
    }
}

impl Write for ProofFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

fn holds_proofs(path: &Path, compressed: bool) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| {
        let text: Box<dyn Read> = if compressed {
            Box::new(zstd::Decoder::new(file)?)
        } else {
            Box::new(file)
        };
        text.take(SNIFFED_BYTES).read_to_end(&mut start)
    });
    let start = String::from_utf8_lossy(&start);
    let has_fields = start.contains("\"format\"") && start.contains("\"strategy\"");
    read.is_ok() && (start.is_empty() || start.starts_with('{') && has_fields)
}
