//! The eight symmetries of the board.

use shakmaty::Bitboard;

/// Mirrors the files, then the ranks, then exchanges files and ranks: each only if its bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symmetry(u8);

static IMAGES: [[u8; 64]; 8] = {
    let mut images = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (symmetry, square) = (Symmetry((entry / 64) as u8), (entry % 64) as u8);
        let file = if symmetry.mirrors_files() {
            7 - square % 8
        } else {
            square % 8
        };
        let rank = if symmetry.mirrors_ranks() {
            7 - square / 8
        } else {
            square / 8
        };
        images[entry / 64][entry % 64] = if symmetry.transposes() {
            file * 8 + rank
        } else {
            rank * 8 + file
        };
        entry += 1;
    }
    images
};

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);
    pub const MIRROR_FILES: Symmetry = Symmetry(1);
    pub const MIRROR_RANKS: Symmetry = Symmetry(2);

    /// The symmetries that keep the rules: with pawns, only the mirror of the files.
    pub fn all(pawns: bool) -> impl Iterator<Item = Symmetry> {
        (0..if pawns { 2 } else { 8 }).map(Symmetry)
    }

    pub const fn mirrors_files(self) -> bool {
        self.0 & 1 != 0
    }

    pub const fn mirrors_ranks(self) -> bool {
        self.0 & 2 != 0
    }

    pub const fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// The image of each square.
    #[inline]
    pub fn images(self) -> &'static [u8; 64] {
        &IMAGES[usize::from(self.0 & 7)]
    }

    #[inline]
    pub fn apply(self, square: u8) -> u8 {
        self.images()[usize::from(square & 63)]
    }

    /// The squares whose images are in `set`.
    #[inline]
    pub fn preimage(self, mut set: Bitboard) -> Bitboard {
        if self.transposes() {
            set = set.flip_diagonal();
        }
        if self.mirrors_ranks() {
            set = set.flip_vertical();
        }
        if self.mirrors_files() {
            set = set.flip_horizontal();
        }
        set
    }
}
