//! A finding packed into one word, and which questions it answers.

use crate::node::{Address, FIFTY_MOVES, Finding, Outcome};

/// Higher than any bound that can be asked.
const FOREVER: u16 = 1023;

const OPEN: u64 = 1;
const REFUTED: u64 = 2;
const PROVED: u64 = 3;

/// From the lowest bit: kind 2, plies 10, clock 7, move 15, proof number 18, work 12. Zero is empty.
///
/// A proof holds for more plies and for a lower clock than its own; a refutation or a proof number
/// holds for fewer plies and a higher clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub u64);

impl Entry {
    #[inline(always)]
    pub fn new(node: Address, finding: Finding) -> Entry {
        let lowest_clock = |plies| {
            if node.clock + plies <= FIFTY_MOVES {
                0
            } else {
                node.clock
            }
        };
        let (kind, plies, clock, number) = match finding.outcome {
            Outcome::Proved { plies } => (
                PROVED,
                plies,
                node.clock.max(FIFTY_MOVES.saturating_sub(plies)),
                0.0,
            ),
            Outcome::Refuted { forever: true } => (REFUTED, FOREVER, node.clock, 0.0),
            Outcome::Refuted { .. } => (REFUTED, node.plies, lowest_clock(node.plies), 0.0),
            Outcome::Open(number) => (OPEN, node.plies, lowest_clock(node.plies), number),
        };
        Entry(
            kind | u64::from(plies) << 2
                | u64::from(clock) << 12
                | u64::from(finding.code) << 19
                | u64::from(number.to_bits() >> 13) << 34
                | u64::from(finding.work.to_bits() >> 19) << 52,
        )
    }

    #[inline(always)]
    pub fn finding(self) -> Finding {
        let outcome = match self.kind() {
            PROVED => Outcome::Proved {
                plies: self.plies(),
            },
            REFUTED => Outcome::Refuted {
                forever: self.plies() == FOREVER,
            },
            _ => Outcome::Open(f32::from_bits(((self.0 >> 34) as u32 & 0x3_ffff) << 13)),
        };
        Finding {
            outcome,
            code: self.code(),
            work: f32::from_bits(((self.0 >> 52) as u32) << 19),
        }
    }

    #[inline(always)]
    fn kind(self) -> u64 {
        self.0 & 3
    }

    #[inline(always)]
    pub fn plies(self) -> u16 {
        (self.0 >> 2) as u16 & FOREVER
    }

    #[inline(always)]
    fn clock(self) -> u16 {
        (self.0 >> 12) as u16 & 127
    }

    #[inline(always)]
    pub fn code(self) -> u16 {
        (self.0 >> 19) as u16 & 0x7fff
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.kind() == OPEN
    }

    #[inline(always)]
    pub fn is_proof(self) -> bool {
        self.kind() == PROVED
    }

    /// Whether this entry speaks of its position with that bound and clock.
    #[inline(always)]
    pub fn covers(self, plies: u16, clock: u16) -> bool {
        if self.is_proof() {
            self.plies() <= plies && clock <= self.clock()
        } else {
            self.plies() >= plies && clock >= self.clock()
        }
    }

    /// Whether `older`, an entry of the same position, is of no use beside this one.
    #[inline(always)]
    pub fn supersedes(self, older: Entry) -> bool {
        if self.is_open() {
            older.is_open() && older.plies() == self.plies() && older.clock() == self.clock()
        } else {
            (older.is_open() || older.kind() == self.kind())
                && self.covers(older.plies(), older.clock())
        }
    }

    /// Entries of the lowest worth are overwritten first. Work counts, verdicts count as sixteen
    /// times their work, and proofs as sixteen times more, since a lost one must be found again.
    #[inline(always)]
    pub fn worth(self) -> u64 {
        /// Four doublings, in the work field's exponent.
        const BONUS: u64 = 4 << 4;
        (self.0 >> 52) + self.kind().saturating_sub(OPEN) * BONUS
    }
}
