//! The transposition table, shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;

const SLOTS: usize = 4;
const PAGE_BYTES: usize = 4096;
/// These bits of a stored key number the clearing after which it was stored.
const EPOCH_MASK: u64 = 0xffff;
const AGES: u8 = 32;
/// In choosing what to replace, each search since an entry was stored costs it this much depth.
const DEPTH_PER_AGE: i32 = 4;
/// A position's entry is kept if it is deeper than the new one by this much.
const KEPT_LEAD: i32 = 4;

/// The value is at least this.
pub const LOWER: u8 = 1;
/// The value is at most this.
pub const UPPER: u8 = 2;
pub const EXACT: u8 = LOWER | UPPER;

/// What a search of one position found. With no bound it holds only the evaluation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// The best move's code, or 0.
    pub mv: u16,
    pub value: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: u8,
    pub was_principal: bool,
}

impl Entry {
    /// Whether the value shows on which side of `limit` the true one lies.
    #[inline(always)]
    pub fn settles(&self, limit: i32) -> bool {
        self.bound & if self.value >= limit { LOWER } else { UPPER } != 0
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let flags = self.bound | u8::from(self.was_principal) << 2 | age << 3;
        u64::from(self.mv)
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64) -> (Entry, u8) {
        let flags = (bits >> 56) as u8;
        let entry = Entry {
            mv: bits as u16,
            value: i32::from((bits >> 16) as i16),
            eval: i32::from((bits >> 32) as i16),
            depth: i32::from((bits >> 48) as u8),
            bound: flags & EXACT,
            was_principal: flags & 4 != 0,
        };
        (entry, flags >> 3)
    }
}

/// The key xor the entry, then the entry, so that a slot torn by two writers matches nothing.
type Slot = [AtomicU64; 2];
type Bucket = [Slot; SLOTS];

#[inline(always)]
fn read(slot: &Slot) -> (u64, u64) {
    let bits = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ bits, bits)
}

pub struct Table {
    memory: MmapMut,
    /// How many of the memory's buckets are in use.
    buckets: usize,
    epoch: u64,
    age: u8,
    is_claimed: bool,
}

impl Table {
    pub fn new(megabytes: usize) -> Option<Table> {
        let memory = MmapMut::map_anon(megabytes.max(1).checked_mul(1 << 20)?).ok()?;
        Some(Table {
            buckets: memory.len() / size_of::<Bucket>(),
            memory,
            epoch: 1,
            age: 0,
            is_claimed: false,
        })
    }

    /// Has the system supply every page now, and keeps what they hold.
    pub fn claim_memory(&mut self) {
        if std::mem::replace(&mut self.is_claimed, true) {
            return;
        }
        // Only a hint: without huge pages the table is merely slower.
        #[cfg(target_os = "linux")]
        let _ = self.memory.advise(memmap2::Advice::HugePage);
        for byte in self.memory.iter_mut().step_by(PAGE_BYTES) {
            *byte = std::hint::black_box(*byte);
        }
    }

    /// Forgets everything, nearly always without touching the memory. From now on it uses no more
    /// than this many nodes can fill, since the first use of a page costs more than a node.
    pub fn clear_for(&mut self, nodes: u64) {
        let capacity = self.memory.len() / size_of::<Bucket>();
        self.buckets = nodes.clamp(1, capacity as u64) as usize;
        if self.epoch == EPOCH_MASK {
            self.memory.fill(0);
        }
        self.epoch = self.epoch % EPOCH_MASK + 1;
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        // SAFETY: the mapping holds at least `buckets`, and is writable and aligned to a page.
        // Any bits are valid atomics, and it is used as bytes only through `&mut self`.
        unsafe { &*self.memory.as_ptr().cast::<Bucket>().add(index) }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let _bucket: *const Bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.cast());
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let tag = key & !EPOCH_MASK | self.epoch;
        let found = self.bucket(key).iter().map(read).find(|slot| slot.0 == tag);
        found.map(|(_, bits)| Entry::unpack(bits).0)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let (tag, bucket) = (key & !EPOCH_MASK | self.epoch, self.bucket(key));
        let (mut victim, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let (held_tag, bits) = read(slot);
            let (held, age) = Entry::unpack(bits);
            if held_tag == tag {
                if entry.bound != EXACT && age == self.age && held.depth >= entry.depth + KEPT_LEAD
                {
                    return;
                }
                if entry.mv == 0 {
                    entry.mv = held.mv;
                }
                victim = slot;
                break;
            }
            let worth = if held_tag & EPOCH_MASK == self.epoch {
                held.depth - DEPTH_PER_AGE * i32::from(self.age.wrapping_sub(age) % AGES)
            } else {
                i32::MIN
            };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let bits = entry.pack(self.age);
        victim[0].store(tag ^ bits, Relaxed);
        victim[1].store(bits, Relaxed);
    }
}
