//! The EPAM discrimination net.

use rustc_hash::FxHashMap;
use shakmaty::{Bitboard, Board};

use crate::man::{Grid, Man};

/// The most men in a chunk.
pub const MAX_CHUNK_MEN: usize = 7;

/// Where a chunk is in the net. This, and not the chunk, is what short-term memory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub(crate) u32);

impl Address {
    /// Every single man is a chunk from the start, as it is for a beginner.
    pub(super) fn of_single(man: Man) -> Address {
        Address(man.index() as u32)
    }

    /// The chunk's place in the order of learning, from 1. None for a single man.
    pub fn number(self) -> Option<usize> {
        Some((self.0 as usize).checked_sub(Man::COUNT)? + 1)
    }
}

/// The men of a chunk in ascending order, and then [`Man::NOBODY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Image {
    men: [Man; MAX_CHUNK_MEN],
    size: u8,
}

impl Image {
    fn men(&self) -> &[Man] {
        &self.men[..self.size.into()]
    }

    /// None if the image is full or the square is taken.
    fn with(mut self, man: Man) -> Option<Image> {
        let is_taken = self.men().iter().any(|old| old.square() == man.square());
        if is_taken || usize::from(self.size) == MAX_CHUNK_MEN {
            return None;
        }
        let mut carried = man;
        for place in &mut self.men {
            (*place, carried) = (carried.min(*place), carried.max(*place));
        }
        self.size += 1;
        Some(self)
    }
}

/// "Is this man there?", and where to go if he is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Test {
    man: Man,
    then: Address,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    image: Image,
    /// Asked in the order in which they were learned.
    tests: Vec<Test>,
}

/// A discrimination net of familiar configurations.
///
/// The first test is on the fixated man. Each later one asks for one more man, and each node
/// holds the image of the men found so far. Several paths may lead to one node, so a configuration
/// is stored and counted once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunks {
    nodes: Vec<Node>,
    addresses: FxHashMap<Image, Address>,
    /// Every test in the order of learning. Any start of this list is a smaller net.
    history: Vec<(Address, Man)>,
}

impl Default for Chunks {
    /// A beginner, who knows single men only.
    fn default() -> Chunks {
        let single = |man| Node {
            image: Image {
                men: std::array::from_fn(|place| if place == 0 { man } else { Man::NOBODY }),
                size: 1,
            },
            tests: Vec::new(),
        };
        Chunks {
            nodes: (0..).map_while(Man::from_index).map(single).collect(),
            addresses: FxHashMap::default(),
            history: Vec::new(),
        }
    }
}

impl Chunks {
    /// The number of configurations of two men or more.
    pub fn len(&self) -> usize {
        self.nodes.len() - Man::COUNT
    }

    /// Whether the net knows single men only.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The configurations of two men or more, in the order of learning.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        (Man::COUNT..self.nodes.len()).map(|index| Address(index as u32))
    }

    /// The men of a chunk of this net.
    pub fn image(&self, address: Address) -> &[Man] {
        self.nodes[address.0 as usize].image.men()
    }

    /// The net as it was when it knew this many chunks.
    pub fn first(&self, chunks: usize) -> Chunks {
        let mut younger = Chunks::default();
        for &(address, man) in &self.history {
            if younger.len() == chunks {
                break;
            }
            younger.discriminate(address, man);
        }
        younger
    }

    /// Puts back the men of these chunks, and knows nothing else of the position.
    pub fn reconstruct(&self, memory: impl IntoIterator<Item = Address>) -> Board {
        let mut board = Board::empty();
        for man in memory.into_iter().flat_map(|address| self.image(address)) {
            board.set_piece_at(man.square(), man.piece());
        }
        board
    }

    pub(super) fn squares(&self, address: Address) -> Bitboard {
        self.image(address).iter().map(|man| man.square()).collect()
    }

    /// Sorts what is around a man through the net, until no test on the `free` men passes.
    pub(super) fn recognise(&self, grid: &Grid, fixated: Man, free: Bitboard) -> Address {
        let passes = |test: &&Test| grid.has(test.man) & free.contains(test.man.square());
        let mut address = Address::of_single(fixated);
        while let Some(test) = self.nodes[address.0 as usize].tests.iter().find(passes) {
            address = test.then;
        }
        address
    }

    /// Adds a test for one more man to a node, and stores the larger image unless it is familiar
    /// already. None if there is no such node, or the man cannot be added to it.
    pub(crate) fn discriminate(&mut self, address: Address, man: Man) -> Option<Address> {
        let unused = Address(self.nodes.len() as u32);
        let node = self.nodes.get_mut(address.0 as usize)?;
        let is_new = node.tests.iter().all(|test| test.man != man);
        let image = node.image.with(man).filter(|_| is_new)?;
        let then = *self.addresses.entry(image).or_insert(unused);
        node.tests.push(Test { man, then });
        if then == unused {
            self.nodes.push(Node {
                image,
                tests: Vec::new(),
            });
        }
        self.history.push((address, man));
        Some(then)
    }

    pub(crate) fn history(&self) -> &[(Address, Man)] {
        &self.history
    }

    pub(crate) fn reserve(&mut self, tests: usize) {
        self.nodes.reserve(tests);
        self.addresses.reserve(tests);
        self.history.reserve(tests);
    }
}
