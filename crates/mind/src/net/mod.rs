//! A player's long-term memory: chunks and rules together, as one file holds them.

mod file;

use std::sync::LazyLock;

pub use file::{MAGIC, NetError};

use crate::{memory::Chunks, productions::Rules};

/// What has been learned from a collection of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net {
    /// How many games that was.
    pub games: u32,
    /// The configurations that it recognises.
    pub chunks: Chunks,
    /// The moves that patterns suggest to it.
    pub rules: Rules,
}

impl Net {
    /// The net that is built in, learned from games of masters. It is unpacked on first use.
    pub fn shipped() -> &'static Net {
        static SHIPPED: LazyLock<Net> = LazyLock::new(|| {
            Net::read(&include_bytes!("masters.net")[..]).expect("a test reads the shipped net")
        });
        &SHIPPED
    }
}
