//! The first bytes of a table's file.

use std::path::Path;

use shakmaty::ByColor;

use crate::{Error, Material, Metric};

const MAGIC: &[u8; 8] = b"keymoveT";
const VERSION: u32 = 1;
const NAME: std::ops::Range<usize> = 16..28;

/// Every version keeps this size, with the magic and version first and a checksum last.
pub(super) const HEADER_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub material: Material,
    pub metric: Metric,
    pub longest: ByColor<u8>,
}

impl Header {
    pub(super) fn to_bytes(self) -> [u8; HEADER_BYTES] {
        let mut bytes = [0; HEADER_BYTES];
        let bytes_per_value = 1;
        bytes[..8].copy_from_slice(MAGIC);
        bytes[8..12].copy_from_slice(&VERSION.to_le_bytes());
        bytes[12..16].copy_from_slice(&[
            self.metric as u8,
            bytes_per_value,
            self.longest.white,
            self.longest.black,
        ]);
        bytes[NAME]
            .copy_from_slice(format!("{:width$}", self.material, width = NAME.len()).as_bytes());
        let checksum = crc32fast::hash(&bytes[..NAME.end]);
        bytes[NAME.end..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8; HEADER_BYTES], path: &Path) -> Result<Header, Error> {
        let damaged = |cause| Error::Damaged {
            path: path.to_owned(),
            cause,
        };
        if !bytes.starts_with(MAGIC) {
            return Err(damaged("it does not begin like a table"));
        }
        if bytes[NAME.end..] != crc32fast::hash(&bytes[..NAME.end]).to_le_bytes() {
            return Err(damaged("its header fails its checksum"));
        }
        let version = u32::from_le_bytes([bytes[8], bytes[9], bytes[10], bytes[11]]);
        if version > VERSION {
            return Err(Error::Newer {
                path: path.to_owned(),
                version,
            });
        }
        let material = String::from_utf8_lossy(&bytes[NAME])
            .parse::<Material>()
            .map_err(|_| damaged("its header names no material"))?;
        let metric = if bytes[12] == Metric::Mate as u8 {
            Metric::Mate
        } else {
            Metric::Zeroing
        };
        let header = Header {
            material: material.stronger_first(),
            metric,
            longest: ByColor {
                white: bytes[14],
                black: bytes[15],
            },
        };
        if header.to_bytes() != *bytes {
            return Err(damaged("its header has an unknown field"));
        }
        Ok(header)
    }
}
