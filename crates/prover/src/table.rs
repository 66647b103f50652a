//! The transposition table, shared by all threads without locks.
//!
//! It reserves its whole size but starts in a corner of it and grows as it fills. So an easy
//! position stays in the processor's cache, and the next one has only that corner to clear.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use memmap2::MmapMut;

use crate::entry::Entry;
use crate::node::{Address, Finding};

const SLOTS: usize = 4;
const FIRST_BUCKETS: usize = 256;
/// Each growth multiplies the buckets by two to this power.
const GROWTH_SHIFT: u32 = 2;
/// A table that has touched no more than this is not worth releasing.
const KEPT_BYTES: usize = 8 << 20;
/// A cautious estimate for touching and filling new memory.
const GROWTH_TIME_PER_BUCKET: Duration = Duration::from_nanos(50);

/// The key is stored xor the entry, so a slot torn between two writers matches no position.
#[repr(C)]
struct Slot {
    sealed_key: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, Entry) {
        let entry = self.entry.load(Relaxed);
        (self.sealed_key.load(Relaxed) ^ entry, Entry(entry))
    }

    #[inline(always)]
    fn write(&self, key: u64, entry: Entry) {
        self.sealed_key.store(key ^ entry.0, Relaxed);
        self.entry.store(entry.0, Relaxed);
    }
}

#[repr(C, align(64))]
struct Bucket([Slot; SLOTS]);

/// What is known of a node without searching it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recall {
    /// A verdict, or else the proof number from this bound or the nearest looser one.
    pub finding: Option<Finding>,
    /// Whether that finding is from this very bound.
    pub is_exact: bool,
    /// The distance to mate in the endgame tables, where the fifty-move rule may come first.
    pub distance: Option<u16>,
}

impl Recall {
    /// The finding, if it is a proof or a refutation.
    #[inline(always)]
    pub fn verdict(&self) -> Option<Finding> {
        self.finding.filter(|finding| !finding.outcome.is_open())
    }
}

impl From<Finding> for Recall {
    #[inline(always)]
    fn from(finding: Finding) -> Recall {
        Recall {
            finding: Some(finding),
            ..Recall::default()
        }
    }
}

pub struct Table {
    memory: MmapMut,
    start: *const Bucket,
    capacity: usize,
    /// The buckets in use.
    len: usize,
    /// Slots filled since the last clearing, as far as searchers have reported them.
    filled: u64,
}

// SAFETY: `start` points into `memory`, which the table owns and touches only through atomics.
unsafe impl Send for Table {}
// SAFETY: as above.
unsafe impl Sync for Table {}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Table> {
        let capacity = (bytes / size_of::<Bucket>()).max(1);
        let mut memory = MmapMut::map_anon(capacity * size_of::<Bucket>())?;
        // Only advice: without huge pages the table works the same, more slowly.
        #[cfg(target_os = "linux")]
        memory.advise(memmap2::Advice::HugePage).ok();
        let start = memory.as_mut_ptr().cast();
        let mut table = Table {
            memory,
            start,
            capacity,
            len: 0,
            filled: 0,
        };
        table.len = table.first_len();
        Ok(table)
    }

    fn first_len(&self) -> usize {
        let mut len = self.capacity;
        while len >> GROWTH_SHIFT >= FIRST_BUCKETS {
            len >>= GROWTH_SHIFT;
        }
        len
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, holds `capacity >= len` buckets, lives as long as
        // `self`, and any bits are valid atomics.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets()[((u128::from(key) * self.len as u128) >> 64) as usize]
    }

    /// Forgets everything and shrinks to the first size.
    pub fn clear(&mut self) {
        if self.filled > 0 {
            self.len = self.first_len();
            self.filled = 0;
            let slots = self.buckets().iter().flat_map(|bucket| &bucket.0);
            slots.for_each(|slot| slot.write(0, Entry(0)));
        }
    }

    /// Clears the table and hands its pages back to the system.
    pub fn release(&mut self) {
        if self.len * size_of::<Bucket>() > KEPT_BYTES
            && let Ok(fresh) = Table::new(self.memory.len())
        {
            *self = fresh;
        }
    }

    pub fn note_filled(&mut self, slots: u64) {
        self.filled += slots;
    }

    /// Grows if a quarter of the slots are filled and there is time. Returns how many more slots
    /// may be filled before the next call.
    pub fn make_room(&mut self, time_left: impl Fn() -> Duration) -> u64 {
        if self.filled >= self.len as u64 {
            let grown = self.len << GROWTH_SHIFT;
            if grown > self.capacity || GROWTH_TIME_PER_BUCKET.mul_f64(grown as f64) > time_left() {
                return u64::MAX;
            }
            self.grow();
        }
        (2 * self.len as u64).saturating_sub(self.filled).max(1)
    }

    /// Spreads each bucket over the ones that take its place, from the top so that none is lost.
    fn grow(&mut self) {
        let old_len = self.len;
        self.len <<= GROWTH_SHIFT;
        for index in (0..old_len).rev() {
            let held = self.buckets()[index].0.each_ref().map(Slot::read);
            for heir in &self.buckets()[index << GROWTH_SHIFT..(index + 1) << GROWTH_SHIFT] {
                heir.0.iter().for_each(|slot| slot.write(0, Entry(0)));
            }
            for (position, (key, entry)) in held.into_iter().enumerate() {
                if entry.0 != 0 {
                    self.bucket(key).0[position].write(key, entry);
                }
            }
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch has no effect that a program can observe, and SSE is part of x86-64.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self.bucket(key)).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = key;
    }

    #[inline(always)]
    pub fn recall(&self, node: Address) -> Recall {
        let (key, clock) = (node.key, node.clock);
        let mut recall = Recall::default();
        let mut best: Option<Entry> = None;
        for slot in &self.bucket(key).0 {
            let (held_key, entry) = slot.read();
            if held_key != key || entry.0 == 0 {
                continue;
            }
            if entry.covers(node.plies, clock) {
                let rank = |entry: Entry| (entry.is_open(), entry.plies());
                best = Some(
                    best.filter(|&best| rank(best) < rank(entry))
                        .unwrap_or(entry),
                );
            }
        }
        if let Some(entry) = best {
            recall.finding = Some(entry.finding());
            recall.is_exact = entry.plies() == node.plies;
        }
        recall
    }

    /// Stores a finding, and tells whether it took an empty slot.
    #[inline(always)]
    pub fn store(&self, node: Address, finding: Finding) -> bool {
        let (key, entry) = (node.key, Entry::new(node, finding));
        let bucket = &self.bucket(key).0;
        let (mut victim, mut least_worth) = (0, u64::MAX);
        let mut open_twin = None;
        for (index, slot) in bucket.iter().enumerate() {
            let (held_key, held) = slot.read();
            if held_key == key && held.0 != 0 {
                if entry.supersedes(held) {
                    slot.write(key, entry);
                    return false;
                }
                // Two proof numbers for one position are enough; more would crowd out verdicts.
                if entry.is_open()
                    && held.is_open()
                    && let Some(twin) = open_twin.replace((held.worth(), index))
                {
                    bucket[twin.min((held.worth(), index)).1].write(key, entry);
                    return false;
                }
            }
            if held.worth() < least_worth {
                (victim, least_worth) = (index, held.worth());
            }
        }
        bucket[victim].write(key, entry);
        least_worth == 0
    }
}
