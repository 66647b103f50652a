//! Compressing one frame of cells.
//!
//! A frame is one zstd frame. Cells that are no positions, and those that only repeat another with two identical
//! pieces exchanged, may hold anything; they repeat the cell before them, which costs next to nothing.

use std::{cell::RefCell, io};

use zstd::{
    bulk::{Compressor, Decompressor},
    zstd_safe::CParameter,
};

use crate::{
    layout::{BLOCK_CELLS, Layout, stride},
    scale::{ILLEGAL, MIDDLE},
};

/// A probe unpacks one frame, so these set its time. They are part of the format.
const SMALL_FRAME_CELLS: usize = 1 << 13;
const LARGE_FRAME_CELLS: usize = 1 << 14;

/// Small tables can afford a slower search for matches, which saves a tenth of their size.
const SMALL_LEVEL: i32 = 6;
const LARGE_LEVEL: i32 = 3;

/// A shorter match costs more than the cells that it replaces.
const MIN_MATCH: u32 = 7;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// The cells in each frame but a side's last.
pub(super) fn cells(layout: &Layout) -> usize {
    if layout.material.is_small() {
        SMALL_FRAME_CELLS
    } else {
        LARGE_FRAME_CELLS
    }
}

/// The lower of the last two axes that have identical pieces. Cells are stored only with its piece on the lower square.
fn twin_axis(layout: &Layout) -> Option<usize> {
    layout
        .axes
        .windows(2)
        .rposition(|pair| layout.men[pair[0]] == layout.men[pair[1]])
}

/// The frame of `codes`, which begin at `first_cell`.
pub(super) fn pack(layout: &Layout, first_cell: usize, codes: &[u8]) -> io::Result<Vec<u8>> {
    let mut codes = codes.to_vec();
    if let Some(axis) = twin_axis(layout) {
        let runs = (first_cell / stride(axis + 1)..).zip(codes.chunks_mut(stride(axis + 1)));
        runs.for_each(|(upper, run)| run[upper % 64 * stride(axis)..].fill(ILLEGAL));
    }
    fill_gaps(&mut codes);
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_compression_level(if layout.material.is_small() {
            SMALL_LEVEL
        } else {
            LARGE_LEVEL
        })?;
        compressor.set_parameter(CParameter::MinMatch(MIN_MATCH))?;
        compressor.compress(&codes)
    })
}

/// Gives each illegal cell the code before it, eight cells at a time.
fn fill_gaps(codes: &mut [u8]) {
    const ONES: u64 = u64::MAX / 255;
    let gaps = |word: u64| (!(((word & (ONES * 127)) + ONES * 127) | word) >> 7 & ONES) * 255;
    for rank in codes.as_chunks_mut().0 {
        let word = [8, 16, 32]
            .iter()
            .fold(u64::from_le_bytes(*rank), |word, shift| {
                word | (word << shift & gaps(word))
            });
        *rank = word.to_le_bytes();
    }
    let mut before = u64::from(MIDDLE);
    for rank in codes.as_chunks_mut().0 {
        let word = u64::from_le_bytes(*rank);
        *rank = (word | ((before * ONES) & gaps(word))).to_le_bytes();
        before = if word == 0 { before } else { word >> 56 };
    }
}

pub(super) fn unpack(bytes: &[u8], codes: &mut [u8]) -> io::Result<()> {
    DECOMPRESSOR
        .with_borrow_mut(|decompressor| decompressor.decompress_to_buffer(bytes, codes))
        .map(drop)
}

/// The code of one cell of the table from the frame that holds it.
pub(super) fn read_cell(layout: &Layout, bytes: &[u8], cell: usize) -> io::Result<u8> {
    let mut codes = [0; LARGE_FRAME_CELLS];
    unpack(bytes, &mut codes)?;
    Ok(codes[cell % cells(layout)])
}

/// The cell in which the position of `cell` is stored.
pub(super) fn stored_twin(layout: &Layout, cell: usize) -> usize {
    let Some(axis) = twin_axis(layout) else {
        return cell;
    };
    let (lower, upper) = (cell / stride(axis) % 64, cell / stride(axis + 1) % 64);
    cell + lower.saturating_sub(upper) * (stride(axis + 1) - stride(axis))
}

/// Copies the stored cells of an unpacked slab to their twins.
pub(super) fn restore_twins(layout: &Layout, codes: &mut [u8]) {
    match twin_axis(layout) {
        None => {}
        Some(0) => codes.chunks_mut(BLOCK_CELLS).for_each(mirror),
        Some(_) => mirror(codes.as_chunks_mut::<64>().0),
    }
}

/// Copies the half of a 64 by 64 square below its diagonal onto the half above.
fn mirror<T: Copy>(square: &mut [T]) {
    for upper in 0..64 {
        for lower in 0..upper {
            square[lower * 64 + upper] = square[upper * 64 + lower];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_repeat_the_code_before_them() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut codes: Vec<u8> = (0..4096)
            .map(|_| {
                if rng.u8(..5) == 0 {
                    rng.u8(..)
                } else {
                    ILLEGAL
                }
            })
            .collect();
        let mut before = MIDDLE;
        let mut expected = codes.clone();
        for code in &mut expected {
            before = if *code == ILLEGAL { before } else { *code };
            *code = before;
        }
        fill_gaps(&mut codes);
        assert_eq!(codes, expected);
    }
}
