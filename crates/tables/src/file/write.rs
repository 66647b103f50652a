//! Writing a table's file.

use std::{io::Write, path::Path};

use rayon::prelude::*;
use shakmaty::Color;

use super::{frame, header::Header};
use crate::{Effort, Error, Table};

/// The frames that one thread packs at a time, and the tasks between two writes.
const TASK_FRAMES: usize = 16;
const BATCH_TASKS: usize = 64;

/// Packs `table` into `out`. `path` only names the destination in errors.
pub(crate) fn write(
    table: &Table,
    out: &mut dyn Write,
    path: &Path,
    effort: &Effort,
) -> Result<(), Error> {
    let (layout, frame_cells) = (&table.layout, frame::cells(&table.layout));
    let header = Header {
        material: layout.material,
        metric: table.metric,
        longest: table.longest,
    }
    .to_bytes();
    out.write_all(&header).map_err(Error::io(path))?;
    let mut index = Vec::new();
    for turn in Color::ALL {
        let codes = table.codes(turn, effort)?;
        let frames: Vec<_> = (0..)
            .step_by(frame_cells)
            .zip(codes.chunks(frame_cells))
            .collect();
        for batch in frames.chunks(TASK_FRAMES * BATCH_TASKS) {
            let tasks = batch.par_chunks(TASK_FRAMES).map(|frames| {
                let (mut bytes, mut entries) = (Vec::new(), Vec::new());
                for &(first_cell, codes) in frames {
                    effort.check()?;
                    let start = bytes.len();
                    frame::pack(layout, first_cell, codes, &mut bytes).map_err(Error::io(path))?;
                    entries.extend(((bytes.len() - start) as u32).to_le_bytes());
                    entries.extend(crc32fast::hash(&bytes[start..]).to_le_bytes());
                }
                Ok((bytes, entries))
            });
            for (bytes, entries) in tasks.collect::<Result<Vec<_>, Error>>()? {
                out.write_all(&bytes).map_err(Error::io(path))?;
                index.extend(entries);
            }
        }
    }
    let checksum = super::index_checksum(&header, &index);
    index.extend(checksum);
    out.write_all(&index).map_err(Error::io(path))
}
