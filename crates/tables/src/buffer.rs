//! Large zeroed allocations.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::Error;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed, page-aligned bytes, on huge pages where the system has them: faulting in small pages costs a quick table
/// as much as building it.
pub(crate) struct Buffer {
    map: MmapMut,
    len: usize,
}

impl Buffer {
    pub fn zeroed(len: usize) -> Result<Buffer, Error> {
        let bytes = if len < HUGE_PAGE / 2 {
            len
        } else {
            len.next_multiple_of(HUGE_PAGE)
        };
        let map = MmapMut::map_anon(bytes).map_err(|cause| Error::Allocation { bytes, cause })?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Buffer { map, len })
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.map[..self.len]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.len]
    }
}
