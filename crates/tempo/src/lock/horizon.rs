//! The verdict on a duel that is not played to its end, by material and the rule of the square.

use shakmaty::{
    Bitboard,
    Color::{self, Black, White},
    Square,
};

use super::placements::{Placements, steps_from};
use crate::pawns::{Pawns, front_span, moves_to_queen};

/// A passed pawn.
struct Runner {
    /// The half-moves until it queens.
    plies: u32,
    /// The squares from which the enemy king stops it.
    square: Bitboard,
}

/// Whether no enemy pawn can stop this one, and no friend is in its way.
pub fn is_passed(pawns: Pawns, side: Color, pawn: Square) -> bool {
    let own_file = pawns.of[side] & Bitboard::from_file(pawn.file());
    (front_span(side, pawn) & (pawns.of[!side] | own_file)).is_empty()
}

fn runners(
    pawns: Pawns,
    ignored: Bitboard,
    side: Color,
    turn: Color,
) -> impl Iterator<Item = Runner> {
    let candidates = (pawns.of[side] & !ignored).into_iter();
    let passed = candidates.filter(move |&pawn| is_passed(pawns, side, pawn));
    passed.map(move |pawn| {
        let (moves, waits) = (moves_to_queen(side, pawn), u32::from(turn != side));
        let goal = Bitboard::from(Square::from_coords(pawn.file(), (!side).backrank()));
        let square = (0..moves + waits).fold(goal.0, |near, _| near | steps_from(near));
        Runner {
            plies: 2 * moves - 1 + waits,
            square: Bitboard(square),
        }
    })
}

/// White wins with a pawn that queens well ahead of any other, or with more captures and no enemy
/// pawn out of reach. The `ignored` pawns do not run.
pub fn verdict(pawns: Pawns, ignored: Bitboard, turn: Color, has_gained: bool) -> Placements {
    let stopping_within = |plies| {
        let rivals = runners(pawns, ignored, Black, turn).filter(|rival| rival.plies <= plies);
        rivals.fold(Bitboard::FULL, |squares, rival| squares & rival.square)
    };
    let mut wins = Placements::NONE;
    if has_gained {
        wins = Placements::of(stopping_within(u32::MAX), Bitboard::FULL);
    }
    for runner in runners(pawns, ignored, White, turn) {
        wins.add(&Placements::of(
            stopping_within(runner.plies + 1),
            !runner.square,
        ));
    }
    wins
}
