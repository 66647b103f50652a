//! The placements of the pawns.

use shakmaty::{Bitboard, Color};

use super::{Image, Symmetry};
use crate::MAX_MEN;

const PAWN_SQUARES: usize = 48;

/// One stored placement of all the pawns.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub squares: [u8; MAX_MEN - 2],
    pub taken: Bitboard,
    /// Slices of different batches never lead to each other, so each batch can be solved and put away by itself.
    pub batch: u8,
    /// The single steps that the pawns have left. Every pawn move lowers it.
    pub steps_left: u8,
    /// How many placements this one stands for: itself, and usually its mirror image.
    pub weight: u8,
}

/// The stored placements, by batch and then most advanced first. Without pawns there is one, the empty placement.
///
/// Files alone decide whether a placement or its mirror image is stored, so a push never leaves the stored ones.
pub(crate) struct Placements {
    pub stored: Vec<Placement>,
    images: Vec<Option<Image>>,
}

impl Placements {
    /// `colors` has White's pawns before Black's. Unless `batched`, there is one batch.
    pub fn new(colors: &[Color], batched: bool) -> Placements {
        let count = colors.len();
        let whites = colors.iter().filter(|color| color.is_white()).count();
        let sorted = |mut squares: [u8; MAX_MEN - 2]| {
            squares[..whites].sort_unstable();
            squares[whites..count].sort_unstable();
            squares
        };
        let mut images = vec![None; PAWN_SQUARES.pow(count as u32)];
        let mut reductions = Vec::new();
        let mut stored = Vec::new();
        for key in 0..images.len() {
            let squares: [u8; MAX_MEN - 2] = std::array::from_fn(|pawn| {
                (key / PAWN_SQUARES.pow(pawn as u32) % PAWN_SQUARES) as u8 + 8
            });
            if (1..count).any(|pawn| squares[..pawn].contains(&squares[pawn])) {
                continue;
            }
            let files =
                |symmetry: Symmetry| sorted(squares.map(|square| symmetry.apply(square) % 8));
            let order =
                files(Symmetry::IDENTITY)[..count].cmp(&files(Symmetry::MIRROR_FILES)[..count]);
            let symmetry = if order.is_gt() {
                Symmetry::MIRROR_FILES
            } else {
                Symmetry::IDENTITY
            };
            let reduced = sorted(squares.map(|square| symmetry.apply(square)));
            reductions.push((key, Self::key(&reduced[..count]), symmetry));
            if reduced == squares {
                let steps = colors
                    .iter()
                    .zip(squares)
                    .map(|(color, square)| color.fold_wb(7 - square / 8, square / 8));
                stored.push(Placement {
                    squares,
                    taken: squares[..count]
                        .iter()
                        .copied()
                        .map(super::square)
                        .collect(),
                    batch: if batched && count > 0 {
                        files(Symmetry::IDENTITY)[0]
                    } else {
                        0
                    },
                    steps_left: steps.sum(),
                    weight: if order.is_eq() { 1 } else { 2 },
                });
            }
        }
        stored.sort_by_key(|placement| (placement.batch, placement.steps_left));
        for (number, placement) in (0..).zip(&stored) {
            images[Self::key(&placement.squares[..count])] = Some(Image {
                number,
                symmetry: Symmetry::IDENTITY,
            });
        }
        for (key, reduced, symmetry) in reductions {
            images[key] = images[reduced].map(|stored| Image { symmetry, ..stored });
        }
        Placements { stored, images }
    }

    #[inline]
    fn key(squares: &[u8]) -> usize {
        squares.iter().rev().fold(0, |key, &square| {
            key * PAWN_SQUARES + usize::from(square) - 8
        })
    }

    /// `None` if two pawns share a square or one stands on a back rank.
    #[inline]
    pub fn image(&self, squares: &[u8]) -> Option<Image> {
        squares
            .iter()
            .all(|square| (8..56).contains(square))
            .then(|| self.images[Self::key(squares)])?
    }
}
