//! A table's file: a header, compressed frames of cells with White and then Black to move, and an index.
//!
//! The index has a length and a CRC-32 for each frame, and ends with a CRC-32 of the header and itself. No byte is
//! used before the checksum that covers it has been checked.

mod frame;
mod header;
mod write;

use std::{
    borrow::Cow,
    fs::File,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use rayon::prelude::*;
use shakmaty::Color;

use self::header::{HEADER_BYTES, Header};
pub(crate) use self::write::Contents;
use crate::{Effort, Error, buffer::Buffer, generate::clear_illegal, layout::Layout};

const ENTRY_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;

/// The cells read from a file at a time when all are wanted: a whole number of frames and of slabs.
const BULK_CELLS: usize = 1 << 18;

fn index_checksum(header: &[u8], index: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(index);
    hasher.finalize().to_le_bytes()
}

/// Files are read, not mapped, so one that shrinks under us gives an error instead of a crash.
enum Source {
    File(File),
    Memory(Vec<u8>),
}

impl Source {
    fn read(&self, range: Range<u64>, path: &Path) -> Result<Cow<'_, [u8]>, Error> {
        let file = match self {
            Source::Memory(bytes) => {
                return Ok(Cow::Borrowed(
                    &bytes[range.start as usize..range.end as usize],
                ));
            }
            Source::File(file) => file,
        };
        let mut bytes = vec![0; (range.end - range.start) as usize];
        match read_exact_at(file, &mut bytes, range.start) {
            Ok(()) => Ok(Cow::Owned(bytes)),
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Err(Error::Damaged {
                path: path.to_owned(),
                cause: "it is cut short",
            }),
            Err(cause) => Err(Error::io(path)(cause)),
        }
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let read = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if read == bytes.len() {
        Ok(())
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

/// A table in the format of its file.
pub(crate) struct Packed {
    pub header: Header,
    source: Source,
    path: PathBuf,
    /// Where each frame starts, and where the last ends.
    offsets: Vec<u64>,
    checksums: Vec<u32>,
    damage: OnceLock<&'static str>,
}

impl Packed {
    pub fn open(path: &Path) -> Result<Packed, Error> {
        let file = File::open(path).map_err(Error::io(path))?;
        let length = file.metadata().map_err(Error::io(path))?.len();
        Packed::new(Source::File(file), length, path)
    }

    /// The same bytes as a file would have, kept in memory.
    pub fn in_memory(contents: &Contents, effort: &Effort) -> Result<Packed, Error> {
        let (name, mut bytes) = (
            PathBuf::from(contents.header.material.to_string()),
            Vec::new(),
        );
        contents.write(&mut bytes, &name, effort)?;
        bytes.shrink_to_fit();
        let length = bytes.len() as u64;
        Packed::new(Source::Memory(bytes), length, &name)
    }

    fn new(source: Source, length: u64, path: &Path) -> Result<Packed, Error> {
        let damaged = |cause| Error::Damaged {
            path: path.to_owned(),
            cause,
        };
        let mut header_bytes = [0; HEADER_BYTES];
        header_bytes.copy_from_slice(&source.read(0..HEADER_BYTES as u64, path)?);
        let header = Header::from_bytes(&header_bytes, path)?;
        let layout = Layout::of(header.material);
        let index_bytes = 2 * layout.cells().div_ceil(frame::cells(&layout)) * ENTRY_BYTES;
        let index_start = length
            .checked_sub((index_bytes + CHECKSUM_BYTES) as u64)
            .ok_or(damaged("it is cut short"))?;
        let tail = source.read(index_start..length, path)?.into_owned();
        let (index, checksum) = tail.split_at(index_bytes);
        if checksum != index_checksum(&header_bytes, index) {
            return Err(damaged("it is cut short, or its index fails its checksum"));
        }
        let (mut offsets, mut checksums, mut end) =
            (vec![HEADER_BYTES as u64], Vec::new(), HEADER_BYTES as u64);
        for &[length, checksum] in index.as_chunks::<4>().0.as_chunks().0 {
            end += u64::from(u32::from_le_bytes(length));
            offsets.push(end);
            checksums.push(u32::from_le_bytes(checksum));
        }
        if end != index_start {
            return Err(damaged("its length disagrees with its index"));
        }
        Ok(Packed {
            header,
            source,
            path: path.to_owned(),
            offsets,
            checksums,
            damage: OnceLock::new(),
        })
    }

    /// The damage that reading has come across so far.
    pub fn damage(&self) -> Option<Error> {
        self.damage.get().map(|cause| self.damaged(cause))
    }

    fn damaged(&self, cause: &'static str) -> Error {
        self.damage.get_or_init(|| cause);
        Error::Damaged {
            path: self.path.clone(),
            cause,
        }
    }

    pub fn memory(&self) -> u64 {
        let held = match &self.source {
            Source::File(_) => 0,
            Source::Memory(bytes) => bytes.len(),
        };
        (held + size_of_val(&self.offsets[..]) + size_of_val(&self.checksums[..])) as u64
    }

    /// Reads a run of frames, and hands each to `visit` once its checksum holds.
    fn for_each_frame(
        &self,
        frames: Range<usize>,
        mut visit: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), Error> {
        let start = self.offsets[frames.start];
        let bytes = self
            .source
            .read(start..self.offsets[frames.end], &self.path)
            .map_err(|error| match error {
                Error::Damaged { cause, .. } => self.damaged(cause),
                error => error,
            })?;
        for frame in frames {
            let bytes = &bytes[(self.offsets[frame] - start) as usize
                ..(self.offsets[frame + 1] - start) as usize];
            if crc32fast::hash(bytes) != self.checksums[frame] {
                return Err(self.damaged("a frame fails its checksum"));
            }
            visit(bytes).map_err(|_| self.damaged("a frame does not unpack"))?;
        }
        Ok(())
    }

    /// Checks the checksum of every frame.
    pub fn check(&self, effort: &Effort) -> Result<(), Error> {
        const RUN: usize = 256;
        let frames = self.checksums.len();
        (0..frames).step_by(RUN).try_for_each(|first| {
            effort.check()?;
            self.for_each_frame(first..frames.min(first + RUN), |_| Ok(()))
        })
    }

    fn frame_of(&self, layout: &Layout, turn: Color, cell: usize) -> usize {
        turn.fold_wb(0, self.checksums.len() / 2) + cell / frame::cells(layout)
    }

    /// The code of a cell that is a position.
    pub fn code(&self, layout: &Layout, turn: Color, cell: usize) -> Result<u8, Error> {
        let (cell, mut code) = (frame::stored_twin(layout, cell), 0);
        let frame = self.frame_of(layout, turn, cell);
        self.for_each_frame(frame..frame + 1, |bytes| {
            frame::read_cell(layout, bytes, cell).map(|read| code = read)
        })?;
        Ok(code)
    }

    /// All the codes with one side to move, exactly as they were generated.
    pub fn unpack(&self, layout: &Layout, turn: Color, effort: &Effort) -> Result<Buffer, Error> {
        let mut codes = Buffer::zeroed(layout.cells())?;
        codes
            .par_chunks_mut(BULK_CELLS)
            .enumerate()
            .try_for_each(|(number, codes)| {
                effort.check()?;
                let first_cell = number * BULK_CELLS;
                let first = self.frame_of(layout, turn, first_cell);
                let mut frames = codes.chunks_mut(frame::cells(layout));
                self.for_each_frame(first..first + frames.len(), |bytes| {
                    frame::unpack(bytes, frames.next().unwrap_or_default())
                })?;
                for (slab, codes) in
                    (first_cell / layout.slab_cells()..).zip(codes.chunks_mut(layout.slab_cells()))
                {
                    frame::restore_twins(layout, codes);
                    clear_illegal(layout, turn, slab, codes);
                }
                Ok::<_, Error>(())
            })?;
        Ok(codes)
    }
}
