//! Packing a table into the contents of its file.

use std::{io::Write, path::Path};

use rayon::prelude::*;
use shakmaty::{ByColor, Color};

use super::{frame, header::Header};
use crate::{Effort, Error, Table, generate::Generator, layout::Layout};

/// The frames that one thread packs at a time.
const RUN_FRAMES: usize = 16;

/// Some frames in a row, with their entries in the index.
#[derive(Default)]
struct Run {
    frames: Vec<u8>,
    entries: Vec<u8>,
}

/// A packed table that is not yet written anywhere.
pub(crate) struct Contents {
    pub header: Header,
    runs: Vec<Run>,
}

impl Contents {
    /// Packs a table that is in memory.
    pub fn of(table: &Table, effort: &Effort) -> Result<Contents, Error> {
        let mut runs = Vec::new();
        for turn in Color::ALL {
            runs.extend(pack(&table.layout, 0, &table.codes(turn, effort)?, effort)?);
        }
        Ok(Contents {
            header: Header {
                material: table.material(),
                metric: table.metric,
                longest: table.longest,
            },
            runs,
        })
    }

    /// Builds a table, and packs each batch as soon as it is solved.
    pub fn generate(generator: Generator) -> Result<Contents, Error> {
        let Generator {
            material,
            metric,
            effort,
            ..
        } = generator;
        let layout = Layout::of(material);
        let (batches, longest) = generator.run(|first_cell, ByColor { white, black }| {
            Ok((
                pack(&layout, first_cell, &white, effort)?,
                pack(&layout, first_cell, &black, effort)?,
            ))
        })?;
        let (white, black): (Vec<_>, Vec<_>) = batches.into_iter().unzip();
        let runs = white.into_iter().chain(black).flatten().collect();
        Ok(Contents {
            header: Header {
                material,
                metric,
                longest,
            },
            runs,
        })
    }

    /// `path` names the destination in errors.
    pub fn write(&self, out: &mut impl Write, path: &Path, effort: &Effort) -> Result<(), Error> {
        let (header, mut index) = (self.header.to_bytes(), Vec::new());
        let mut put = |bytes: &[u8]| out.write_all(bytes).map_err(Error::io(path));
        put(&header)?;
        for run in &self.runs {
            effort.check()?;
            put(&run.frames)?;
            index.extend(&run.entries);
        }
        index.extend(super::index_checksum(&header, &index));
        put(&index)?;
        out.flush().map_err(Error::io(path))
    }
}

fn pack(
    layout: &Layout,
    first_cell: usize,
    codes: &[u8],
    effort: &Effort,
) -> Result<Vec<Run>, Error> {
    let size = frame::cells(layout);
    let runs = codes
        .par_chunks(RUN_FRAMES * size)
        .enumerate()
        .map(|(number, codes)| {
            let mut run = Run::default();
            for (cell, codes) in (first_cell + number * RUN_FRAMES * size..)
                .step_by(size)
                .zip(codes.chunks(size))
            {
                effort.check()?;
                let frame = frame::pack(layout, cell, codes)
                    .map_err(|cause| Error::Allocation { bytes: size, cause })?;
                run.entries.extend((frame.len() as u32).to_le_bytes());
                run.entries.extend(crc32fast::hash(&frame).to_le_bytes());
                run.frames.extend(frame);
            }
            run.frames.shrink_to_fit();
            Ok(run)
        });
    runs.collect()
}
