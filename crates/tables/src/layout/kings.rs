//! The placements of the two kings.

use std::sync::LazyLock;

use shakmaty::{ByColor, Color, attacks};

use super::{Symmetry, square};

/// A stored placement, and the symmetry that carries a position onto it.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    pub number: u32,
    pub symmetry: Symmetry,
}

/// The stored placements of two kings that do not touch.
pub(crate) struct KingPairs {
    /// White's and Black's squares.
    pub squares: Vec<[u8; 2]>,
    /// How many placements each stored one stands for.
    pub weights: Vec<u8>,
    /// Where each king's moves lead from each placement, sorted by symmetry.
    pub moves: ByColor<Vec<Vec<Image>>>,
    images: Vec<Option<Image>>,
}

static WITHOUT_PAWNS: LazyLock<KingPairs> = LazyLock::new(|| KingPairs::new(8));
static WITH_PAWNS: LazyLock<KingPairs> = LazyLock::new(|| KingPairs::new(1));

impl KingPairs {
    /// The 462 pairs left by symmetry or, where pawns have used up the symmetry, all 3,612.
    pub fn get(pawns: bool) -> &'static KingPairs {
        if pawns { &WITH_PAWNS } else { &WITHOUT_PAWNS }
    }

    fn new(symmetries: usize) -> KingPairs {
        let mut pairs = KingPairs {
            squares: vec![],
            weights: vec![],
            moves: ByColor::default(),
            images: vec![],
        };
        for kings in (0..64).flat_map(|white| (0..64).map(move |black| [white, black])) {
            let images = Symmetry::all(false)
                .take(symmetries)
                .map(|it| (kings.map(|king| it.apply(king)), it));
            let (least, symmetry) = images.min().expect("the identity is a symmetry");
            let image = if square(kings[0]).distance(square(kings[1])) < 2 {
                None
            } else if least == kings {
                pairs.squares.push(kings);
                pairs.weights.push(0);
                Some(Image {
                    number: pairs.squares.len() as u32 - 1,
                    symmetry,
                })
            } else {
                pairs
                    .image(least)
                    .map(|stored| Image { symmetry, ..stored })
            };
            if let Some(image) = image {
                pairs.weights[image.number as usize] += 1;
            }
            pairs.images.push(image);
        }
        pairs.moves = ByColor::new_with(|color| {
            pairs
                .squares
                .iter()
                .map(|&kings| pairs.moves_from(kings, color))
                .collect()
        });
        pairs
    }

    fn moves_from(&self, mut kings: [u8; 2], color: Color) -> Vec<Image> {
        let mover = super::king(color);
        let targets = attacks::king_attacks(square(kings[mover])).into_iter();
        let mut moves: Vec<_> = targets
            .filter_map(|target| {
                kings[mover] = target as u8;
                self.image(kings)
            })
            .collect();
        moves.sort_by_key(|image| image.symmetry);
        moves
    }

    #[inline]
    pub fn image(&self, [white, black]: [u8; 2]) -> Option<Image> {
        self.images[usize::from(white) * 64 + usize::from(black)]
    }
}
