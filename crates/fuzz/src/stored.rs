//! The parsers of binary files. Checksums are put right first, or no input would get past them.

use std::{fs, sync::LazyLock};

use keymove::mind::memory::{Net, Trial, propose, recall};
use keymove::shakmaty::{Board, Chess, Color, Square};
use keymove_tables::{DEFAULT_MEMORY, Effort, Tables};

const TABLE: &[u8] = include_bytes!("../../tables/tests/data/KPvK.kdtm");
const HEADER_BYTES: usize = 32;

static FOLDER: LazyLock<tempfile::TempDir> =
    LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));

/// A sound file in which each three bytes of the input, a place and a value, change one byte.
fn altered(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for &[low, high, value] in edits.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = value;
    }
    bytes
}

fn frame_length(entry: &[u8]) -> usize {
    u32::from_le_bytes([entry[0], entry[1], entry[2], entry[3]]) as usize
}

fn seal_table(bytes: &mut [u8]) {
    let (header, rest) = bytes.split_at_mut(HEADER_BYTES);
    let checksum = crc32fast::hash(&header[..HEADER_BYTES - 4]);
    header[HEADER_BYTES - 4..].copy_from_slice(&checksum.to_le_bytes());

    let (rest, last) = rest.split_at_mut(rest.len() - 4);
    let mut index_start = rest.len();
    let mut frame_bytes = 0;
    while frame_bytes < index_start {
        index_start -= 8;
        frame_bytes += frame_length(&TABLE[HEADER_BYTES + index_start..]);
    }
    let (frames, index) = rest.split_at_mut(index_start);
    let mut frames = &*frames;
    for entry in index.chunks_mut(8) {
        let frame = frames.split_off(..frame_length(entry)).unwrap_or_default();
        entry[4..].copy_from_slice(&crc32fast::hash(frame).to_le_bytes());
    }
    last.copy_from_slice(&crc32fast::hash(&[header, index].concat()).to_le_bytes());
}

pub fn table(edits: &[u8]) {
    let mut bytes = altered(TABLE, edits);
    seal_table(&mut bytes);
    fs::write(FOLDER.path().join("KPvK.kdtm"), &bytes).expect("room for a small file");
    let tables = Tables::new(Some(FOLDER.path().to_owned()), DEFAULT_MEMORY);
    for file in tables.files().into_iter().flatten() {
        let verdict = tables.verify(&file, false, &Effort::threads(1));
        assert!(verdict.is_ok() || bytes != TABLE);
        let Ok(table) = file.open() else { continue };
        // Unpacking a frame dominates, so each input probes a few places, which it chooses.
        for (&place, turn) in edits.iter().zip(Color::ALL) {
            let mut board: Board = "k7/8/8/8/8/8/8/7K".parse().expect("a board");
            board.set_piece_at(Square::new(8 + u32::from(place) % 48), Color::White.pawn());
            assert!(table.probe(&board, turn).is_ok() || bytes != TABLE);
        }
    }
}

/// The input is a net without its checksum. One that is accepted must be safe to use.
pub fn net(content: &[u8]) {
    let bytes = [content, &crc32fast::hash(content).to_le_bytes()].concat();
    if let Ok(net) = Net::read(&bytes[..]) {
        assert_eq!(Net::read(&net.to_bytes()[..]).expect("it was written"), net);
        let position = Chess::new();
        recall(&position, &net, &Trial::default()).svg();
        assert_eq!(
            propose(&position, &net, 20)
                .map(|moves| moves.svg())
                .is_err(),
            net.rules.is_blank()
        );
    }
}
