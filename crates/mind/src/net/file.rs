//! The net file. All numbers are little-endian.
//!
//! | Part | Bytes |
//! |---|---|
//! | [`MAGIC`] | 12 |
//! | Version, games, chunk tests, rules | 4 each |
//! | Each chunk test, in the order of learning: node, man | 4 + 2 |
//! | Each split of the rules' tree, one fewer than the rules: node, fact, values | 4 + 1 + 2 |
//! | Each rule, in priority order: leaf, priority | 4 + 2 |
//! | CRC-32 of all before | 4 |
//!
//! Reading replays the learning steps, each of which is checked, so no file can make a net with a
//! loop, a loose end or an impossible chunk.

use std::io::{self, Read};

use thiserror::Error;

use super::Net;
use crate::man::Man;
use crate::memory::{Address, Chunks, MAX_TESTS};
use crate::productions::{Draft, MAX_RULES, Merit, Question, Rules};

/// How every net file starts.
pub const MAGIC: &[u8; 12] = b"keymove net\0";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 16;
const TEST_BYTES: usize = 6;
const SPLIT_BYTES: usize = 7;
const RULE_BYTES: usize = 6;
const CHECKSUM_BYTES: usize = 4;

/// Why a net could not be read.
#[derive(Debug, Error)]
pub enum NetError {
    /// It is some other kind of file.
    #[error("it is not a net, or its start is damaged; `keymove mind learn` makes one")]
    NotANet,
    /// Its version is not one that this release knows.
    #[error("the net is of version {0}, not {VERSION}: it is damaged, or needs a newer keymove")]
    Version(u32),
    /// It has been cut short or altered.
    #[error("the net is damaged: {0}; copy or learn it again")]
    Damaged(&'static str),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

const CUT_SHORT: NetError = NetError::Damaged("it is cut short");

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    fn u32(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn chunks(&mut self, tests: usize) -> Option<Chunks> {
        let mut chunks = Chunks::default();
        chunks.reserve(tests);
        for _ in 0..tests {
            chunks.discriminate(Address(self.u32()?), Man::from_index(self.u16()?.into())?)?;
        }
        Some(chunks)
    }

    fn rules(&mut self, count: usize) -> Option<Rules> {
        let mut tree = Draft::default();
        for _ in 1..count {
            let (leaf, [fact], values) = (self.u32()?, self.take()?, self.u16()?);
            tree.split(leaf as usize, Question { fact, values })?;
        }
        let merit = |_| {
            Some(Merit {
                leaf: self.u32()?,
                priority: self.u16()?.cast_signed(),
            })
        };
        Rules::new(tree, (0..count).map(merit).collect::<Option<_>>()?)
    }
}

impl Net {
    /// Reads a net, taking no more from the source than a net of the stated size and one byte.
    pub fn read(mut source: impl Read) -> Result<Net, NetError> {
        let mut bytes = Vec::new();
        source
            .by_ref()
            .take(HEADER_BYTES as u64)
            .read_to_end(&mut bytes)?;
        let mut header = Cursor(bytes.strip_prefix(MAGIC).ok_or(NetError::NotANet)?);
        let mut number = || header.u32().ok_or(CUT_SHORT);
        match number()? {
            VERSION => {}
            other => return Err(NetError::Version(other)),
        }
        let (games, tests, rules) = (number()?, number()? as usize, number()? as usize);
        if tests > MAX_TESTS || !(1..=MAX_RULES).contains(&rules) {
            return Err(NetError::Damaged("it claims an impossible size"));
        }

        let body = tests * TEST_BYTES + (rules - 1) * SPLIT_BYTES + rules * RULE_BYTES;
        source
            .take((body + CHECKSUM_BYTES + 1) as u64)
            .read_to_end(&mut bytes)?;
        let (content, checksum) = bytes
            .split_at_checked(HEADER_BYTES + body)
            .ok_or(CUT_SHORT)?;
        if checksum.len() < CHECKSUM_BYTES {
            return Err(CUT_SHORT);
        } else if checksum != crc32fast::hash(content).to_le_bytes() {
            return Err(NetError::Damaged("its checksum does not match"));
        }

        let mut body = Cursor(&content[HEADER_BYTES..]);
        let chunks = body
            .chunks(tests)
            .ok_or(NetError::Damaged("it holds an impossible chunk"))?;
        let rules = body
            .rules(rules)
            .ok_or(NetError::Damaged("it holds an impossible rule"))?;
        Ok(Net {
            games,
            chunks,
            rules,
        })
    }

    /// The net as a file holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (tests, list) = (self.chunks.history(), &self.rules.list);
        let mut bytes = MAGIC.to_vec();
        for number in [VERSION, self.games, tests.len() as u32, list.len() as u32] {
            bytes.extend(number.to_le_bytes());
        }
        for &(Address(node), man) in tests {
            bytes.extend(node.to_le_bytes());
            bytes.extend((man.index() as u16).to_le_bytes());
        }
        for (node, Question { fact, values }) in self.rules.tree.splits() {
            bytes.extend(node.to_le_bytes());
            bytes.push(fact);
            bytes.extend(values.to_le_bytes());
        }
        for Merit { leaf, priority } in list {
            bytes.extend(leaf.to_le_bytes());
            bytes.extend(priority.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
