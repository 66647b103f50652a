//! Five seconds in front of a board: salient men, recognition and short-term memory.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Board, ByColor, Color, Square, attacks};

use super::{Address, Chunks};
use crate::man::{Grid, Man};
use crate::relations::Relation;

/// The limits of a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The chunks that short-term memory holds.
    pub memory: usize,
    /// The men that there is time to fixate.
    pub fixations: usize,
}

impl Default for Span {
    /// The paper's: six chunks, and the twenty fixations of five seconds.
    fn default() -> Span {
        Span {
            memory: 6,
            fixations: 20,
        }
    }
}

/// A chunk in short-term memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// Where the eye was when the chunk was recognised.
    pub fixation: Square,
    /// The chunk.
    pub address: Address,
}

/// How familiar a position looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Familiarity {
    /// The share of the men that one glance recalls, from 0 to 1.
    pub recalled: f64,
    /// The mean number of men in the chunks of that glance.
    pub chunk_size: f64,
    /// The men in the chunk recognised around each king.
    pub around_king: ByColor<usize>,
}

/// The men from most to least salient: kings first, and the rest by the number of their relations
/// of attack and defence plus the number of friends beside them.
fn by_saliency(board: &Board) -> Vec<Square> {
    let mut saliency = [0; 64];
    for color in Color::ALL {
        for square in board.by_color(color) {
            let friends = attacks::king_attacks(square) & board.by_color(color);
            saliency[square as usize] += friends.count();
            for other in Relation::Attacks.of(board, square) | Relation::Defends.of(board, square) {
                saliency[square as usize] += 1;
                saliency[other as usize] += 1;
            }
        }
    }
    let mut men: Vec<_> = board.occupied().into_iter().collect();
    men.sort_by_key(|&square| Reverse((board.kings().contains(square), saliency[square as usize])));
    men
}

impl Chunks {
    /// Looks at a board, which need not be legal, and returns what short-term memory then holds.
    ///
    /// The eye takes the men in order of saliency, passing over those already held, and a
    /// configuration recognised around one is stored. If room is left at the end, the most salient
    /// of the men that were part of nothing familiar fill it, one to a place.
    pub fn glance(&self, board: &Board, span: Span) -> Vec<Held> {
        let (mut memory, mut strangers) = (Vec::new(), Vec::new());
        let free = self.scan(board, &Grid::new(board), span, |seen, _| {
            match seen.address.number() {
                Some(_) => memory.push(seen),
                None => strangers.push(seen),
            }
        });
        strangers.retain(|stranger| free.contains(stranger.fixation));
        memory.extend(strangers);
        memory.truncate(span.memory);
        memory
    }

    /// Reports each fixation, with the men that no chunk held before it. Returns those left over.
    pub(super) fn scan(
        &self,
        board: &Board,
        grid: &Grid,
        span: Span,
        mut report: impl FnMut(Held, Bitboard),
    ) -> Bitboard {
        let (mut free, mut fixations, mut stored) = (grid.occupied, 0, 0);
        for fixation in by_saliency(board) {
            if stored == span.memory || fixations == span.fixations {
                break;
            } else if !free.contains(fixation) {
                continue;
            }
            fixations += 1;
            let address = self.recognise(grid, grid.man(fixation), free);
            report(Held { fixation, address }, free);
            if address.number().is_some() {
                free &= !self.squares(address);
                stored += 1;
            }
        }
        free
    }

    /// How much of a position one glance takes in. It costs a few microseconds.
    pub fn familiarity(&self, board: &Board) -> Familiarity {
        let memory = self.glance(board, Span::default());
        let men: usize = memory
            .iter()
            .map(|held| self.image(held.address).len())
            .sum();
        let grid = Grid::new(board);
        let around_king = |color: Color| {
            let king = Man::new(color.king(), board.king_of(color)?);
            Some(self.image(self.recognise(&grid, king, grid.occupied)).len())
        };
        Familiarity {
            recalled: men as f64 / grid.occupied.count().max(1) as f64,
            chunk_size: men as f64 / memory.len().max(1) as f64,
            around_king: ByColor::new_with(|color| around_king(color).unwrap_or(0)),
        }
    }
}
