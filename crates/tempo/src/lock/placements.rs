//! Sets of placements of the two kings, and the retrograde analysis of the kings' moves on them.

use std::array;

use fearless_simd::{Level, dispatch};
use shakmaty::{Bitboard, File, Square};

/// For each square of the white king, a set of squares of the black king.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Placements(pub [u64; 64]);

const NOT_A_FILE: u64 = !Bitboard::from_file(File::A).0;
const NOT_H_FILE: u64 = !Bitboard::from_file(File::H).0;

/// The squares a king's step from any of these.
#[inline(always)]
pub const fn steps_from(squares: u64) -> u64 {
    let sideways = (squares & NOT_H_FILE) << 1 | (squares & NOT_A_FILE) >> 1;
    let rank = sideways | squares;
    sideways | rank << 8 | rank >> 8
}

impl Placements {
    pub const NONE: Placements = Placements([0; 64]);

    /// Those in which the kings do not touch.
    const APART: Placements = {
        let (mut apart, mut white) = ([0; 64], 0);
        while white < 64 {
            apart[white] = !(steps_from(1 << white) | 1 << white);
            white += 1;
        }
        Placements(apart)
    };

    /// The kings apart, each on one of its squares.
    #[inline(always)]
    pub fn of(white: Bitboard, black: Bitboard) -> Placements {
        let only_if_allowed = |at: usize| (white.0 >> at & 1).wrapping_neg();
        Placements(array::from_fn(|at| {
            Placements::APART.0[at] & black.0 & only_if_allowed(at)
        }))
    }

    pub fn contains(&self, white: Square, black: Square) -> bool {
        self.black_kings(white).contains(black)
    }

    #[inline(always)]
    pub fn black_kings(&self, white: Square) -> Bitboard {
        Bitboard(self.0[white.to_usize()])
    }

    #[inline(always)]
    pub fn zip(&self, other: &Placements, join: impl Fn(u64, u64) -> u64) -> Placements {
        Placements(array::from_fn(|at| join(self.0[at], other.0[at])))
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Placements) {
        *self = self.zip(other, |a, b| a | b);
    }

    #[inline(always)]
    pub fn and(&self, other: &Placements) -> Placements {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn without(&self, other: &Placements) -> Placements {
        self.zip(other, |a, b| a & !b)
    }

    /// Those from which the white king can step to `square` and so into this set.
    #[inline(always)]
    pub fn before_white_step_to(&self, square: Square) -> Placements {
        let around = Bitboard(steps_from(Bitboard::from(square).0));
        Placements::of(around, self.black_kings(square))
    }

    /// The same for the black king.
    #[inline(always)]
    pub fn before_black_step_to(&self, square: Square) -> Placements {
        let target = Bitboard::from(square).0;
        let around = steps_from(target);
        Placements(array::from_fn(|at| {
            around * u64::from(self.0[at] & target != 0)
        }))
    }

    /// Those from which some step of the black king leads into this set.
    #[inline(always)]
    pub fn before_black_step(&self) -> Placements {
        Placements(array::from_fn(|at| steps_from(self.0[at])))
    }

    /// The same for the white king.
    #[inline(always)]
    fn before_white_step(&self) -> Placements {
        let (ranks, _) = self.0.as_chunks::<8>();
        let mut before = Placements::NONE;
        let (out, _) = before.0.as_chunks_mut::<8>();
        for (rank, sets) in ranks.iter().enumerate() {
            let [a, b, c, d, e, f, g, h] = *sets;
            let (west, east) = ([0, a, b, c, d, e, f, g], [b, c, d, e, f, g, h, 0]);
            for file in 0..8 {
                let sideways = west[file] | east[file];
                out[rank][file] |= sideways;
                if rank > 0 {
                    out[rank - 1][file] |= sideways | sets[file];
                }
                if rank < 7 {
                    out[rank + 1][file] |= sideways | sets[file];
                }
            }
        }
        before
    }
}

/// What is known of one pawn structure before the kings' quiet moves are looked at.
pub struct Exits {
    /// The legal placements with White to move.
    pub legal: Placements,
    /// Those of them that White wins by a capture or a pawn move.
    pub won: Placements,
    /// With Black to move: those with no stalemate, and no capture or pawn move that holds.
    pub confined: Placements,
}

impl Exits {
    /// The placements that White wins with White to move, and with Black to move.
    pub fn spread(&self, level: Level) -> (Placements, Placements) {
        dispatch!(level, _simd => self.spread_wins())
    }

    #[inline(always)]
    fn spread_wins(&self) -> (Placements, Placements) {
        let mut moving = self.won;
        loop {
            let held = self.legal.without(&moving).before_black_step();
            let waiting = self.confined.without(&held);
            let found = waiting
                .before_white_step()
                .and(&self.legal)
                .without(&moving);
            if found.0.iter().fold(0, |any, set| any | set) == 0 {
                return (moving, waiting);
            }
            moving.add(&found);
        }
    }
}
