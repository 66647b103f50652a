//! Decompression and text decoding.

use std::{
    borrow::Cow,
    io::{self, Cursor, Read},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::Stream;
use crate::Cause;

/// The stream without its compression and byte order mark, and with UTF-16 turned to UTF-8.
pub(super) fn unpack(stream: Stream) -> Result<Stream, Cause> {
    let (head, stream) = peek(stream)?;
    let plain: Stream = match head[..] {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(stream)),
        // Lichess's archives open with one of zstd's skippable frames.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(zstd::Decoder::new(stream)?)
        }
        [b'P', b'K', 3, 4, ..] => return Err(Cause::Archive("a zip archive or a workbook")),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => return Err(Cause::Archive("a bzip2 archive")),
        [0xfd, b'7', b'z', b'X', ..] => return Err(Cause::Archive("an xz archive")),
        [b'7', b'z', 0xbc, 0xaf, ..] => return Err(Cause::Archive("a 7z archive")),
        _ => stream,
    };
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(plain);
    let (head, text) = peek(Box::new(text))?;
    if head.starts_with(&[0]) {
        return Err(Cause::Binary);
    }
    Ok(text)
}

/// The first bytes, which the returned stream still holds. It waits for no more than a typed line.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    const WANTED: usize = 16;
    let mut head = vec![0; 256];
    let mut filled = 0;
    while filled < WANTED && !head[..filled].contains(&b'\n') {
        match stream.read(&mut head[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(filled);
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// The text of one record. Each is decoded alone, since collections mix encodings.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.is_ascii())
    {
        detector.feed(line, false);
    }
    detector
        .guess(None, Utf8Detection::Deny)
        .decode_without_bom_handling(bytes)
        .0
}
