//! The one operation of the generator: which cells have a move into a given set.

use fearless_simd::Simd;
use shakmaty::{Bitboard, Color, Piece, Role, attacks};

use super::block::{Block, Words};
use crate::layout::{Image, Layout, square};

/// A set of the cells of a slice, or of a single slab.
#[derive(Clone, Copy)]
pub(super) struct Set<'a> {
    pub blocks: &'a [Words],
    /// For each slab, the blocks that are not empty. The others may hold anything.
    pub filled: &'a [Bitboard],
}

/// The moves of one side, pawn moves apart, from one slab.
pub(super) struct Moves<'a> {
    /// The slab's number within the sets that it is asked about.
    slab: usize,
    slab_blocks: usize,
    /// The side's man on each axis.
    roles: [Option<Role>; 3],
    /// The slabs that the side's king can step to, if it is not on an axis.
    king_moves: &'a [Image],
}

/// Which cells of a slab have all their men on different squares.
pub(super) struct Room {
    standing: Option<Bitboard>,
    third_axis: bool,
    apart: Words,
}

impl Room {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, layout: &Layout, slice: usize, slab: usize) -> Room {
        let standing = layout.standing(slice, slab);
        let apart = match standing {
            Some(taken) => Block::apart(simd, taken),
            None => Block::empty(simd),
        };
        Room {
            standing,
            third_axis: layout.axes.len() == 3,
            apart: apart.words(),
        }
    }

    #[inline(always)]
    fn taken(&self) -> Bitboard {
        self.standing.unwrap_or(Bitboard::FULL)
    }

    /// The cells of a block in which no two men share a square.
    #[inline(always)]
    pub fn distinct<S: Simd>(&self, simd: S, block: usize) -> Block<S> {
        if !self.third_axis {
            Block::load(simd, &self.apart)
        } else if self.taken().contains(square(block as u8)) {
            Block::empty(simd)
        } else {
            Block::load(simd, &self.apart) & Block::clear_of(simd, block)
        }
    }
}

impl Moves<'_> {
    /// The moves that stay within a slab, for sets of that slab alone.
    pub fn within_slab(layout: &Layout, side: Color) -> Self {
        let role = |axis| {
            layout
                .axes
                .get(axis)
                .map(|&man| layout.men[man])
                .filter(|man: &Piece| man.color == side)
        };
        let roles = std::array::from_fn(|axis| role(axis).map(|man| man.role));
        Moves {
            slab: 0,
            slab_blocks: layout.slab_blocks(),
            roles,
            king_moves: &[],
        }
    }

    /// The same moves and the king's, for sets of a whole slice.
    #[inline(always)]
    pub fn in_slice(&self, layout: &Layout, side: Color, slab: usize) -> Self {
        Moves {
            slab,
            king_moves: layout.kings.map_or(&[], |kings| &kings.moves[side][slab]),
            ..*self
        }
    }

    /// The blocks from which a move may lead into one of the blocks `changed`, which are given for each slab.
    #[inline(always)]
    pub fn blocks_reaching(&self, changed: &[Bitboard]) -> Bitboard {
        let mut blocks = changed[self.slab];
        if let Some(role) = self.roles[2] {
            for target in blocks {
                blocks |= attacks::attacks(target, role.of(Color::White), Bitboard::EMPTY);
            }
        }
        for image in self.king_moves {
            let there = changed[image.number as usize];
            blocks |= if self.slab_blocks == 1 {
                there
            } else {
                image.symmetry.preimage(there)
            };
        }
        blocks
    }

    /// Removes from `cells`, which must be distinct cells of `block`, those that have a move into `targets`.
    #[inline(always)]
    pub fn remove_reaching<S: Simd>(
        &self,
        simd: S,
        room: &Room,
        targets: Set,
        block: usize,
        cells: &mut Words,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut left = Block::load(simd, cells) - self.by_king(simd, targets, block);
                let slab = &targets.blocks[self.slab * self.slab_blocks..][..self.slab_blocks];
                let filled = targets.filled[self.slab];
                if filled.contains(square(block as u8)) {
                    let (here, free) =
                        (Block::load(simd, &slab[block]), room.distinct(simd, block));
                    if let Some(role) = self.roles[1]
                        && !left.is_empty()
                    {
                        left = left - here.second_axis_moves(simd, role, free);
                    }
                    if let Some(role) = self.roles[0]
                        && !left.is_empty()
                    {
                        left = left - here.first_axis_moves(simd, role, free);
                    }
                }
                if let Some(role) = self.roles[2]
                    && !left.is_empty()
                {
                    left = left - third_axis_moves(simd, role, block, room.taken(), slab, filled);
                }
                *cells = left.words();
            },
        );
    }

    #[inline(always)]
    fn by_king<S: Simd>(&self, simd: S, targets: Set, block: usize) -> Block<S> {
        let mut moves = Block::empty(simd);
        // Walking backwards leaves the identity, which needs no work, for last.
        let mut alike = Block::empty(simd);
        for (place, image) in self.king_moves.iter().enumerate().rev() {
            let slab = image.number as usize;
            let there = if self.slab_blocks == 1 {
                0
            } else {
                image.symmetry.apply(block as u8)
            };
            if targets.filled[slab].contains(square(there)) {
                alike = alike
                    | Block::load(
                        simd,
                        &targets.blocks[slab * self.slab_blocks + usize::from(there)],
                    );
            }
            if place == 0 || self.king_moves[place - 1].symmetry != image.symmetry {
                moves = moves | alike.preimage(image.symmetry);
                alike = Block::empty(simd);
            }
        }
        moves
    }
}

/// The cells of `block` from which a `role` on the third axis can move into the `filled` blocks of `slab`.
#[inline(always)]
fn third_axis_moves<S: Simd>(
    simd: S,
    role: Role,
    block: usize,
    taken: Bitboard,
    slab: &[Words],
    filled: Bitboard,
) -> Block<S> {
    let from = square(block as u8);
    let mut targets = attacks::attacks(from, role.of(Color::White), taken) & filled;
    let mut moves = Block::empty(simd);
    if matches!(role, Role::King | Role::Knight) {
        for target in targets {
            moves = moves | Block::load(simd, &slab[target as usize]);
        }
        return moves;
    }
    // Each ray is walked from its far end, and a square passed over drops the cells with a man on it.
    while let Some(far) = if targets.first() < Some(from) {
        targets.first()
    } else {
        targets.last()
    } {
        let mut ray = Block::load(simd, &slab[far as usize]);
        let mut path = attacks::between(from, far);
        targets = targets.without(far).without(path);
        while let Some(passed) = if far < from {
            path.pop_front()
        } else {
            path.pop_back()
        } {
            ray = ray & Block::clear_of(simd, passed as usize);
            if filled.contains(passed) {
                ray = ray | Block::load(simd, &slab[passed as usize]);
            }
        }
        moves = moves | ray;
    }
    moves
}
