//! Who attacks and who defends whom, which is all that PERCEIVER sees.

use std::str::FromStr;

use shakmaty::{Bitboard, Board, Square};

use crate::search::UnknownName;

/// How one man stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It bears on an enemy.
    Attacks,
    /// It bears on a friend.
    Defends,
    /// An enemy bears on it.
    AttackedBy,
    /// A friend bears on it.
    DefendedBy,
}

impl Relation {
    /// The four relations.
    pub const ALL: [Relation; 4] = [
        Relation::Attacks,
        Relation::Defends,
        Relation::AttackedBy,
        Relation::DefendedBy,
    ];

    /// The name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        ["attacks", "defends", "attacked_by", "defended_by"][self as usize]
    }

    /// The men to whom the man on `square` stands in this relation; none if the square is empty.
    ///
    /// The board need not be legal. Pins are ignored, and a king is never defended.
    ///
    /// ```
    /// use keymove_mind::relations::Relation;
    /// use shakmaty::{Board, Square};
    ///
    /// assert_eq!(Relation::DefendedBy.of(&Board::new(), Square::E2).count(), 4);
    /// ```
    pub fn of(self, board: &Board, square: Square) -> Bitboard {
        let Some(side) = board.color_at(square) else {
            return Bitboard::EMPTY;
        };
        let bearing_on_it = |side| board.attacks_to(square, side, board.occupied());
        match self {
            Relation::Attacks => board.attacks_from(square) & board.by_color(!side),
            Relation::Defends => board.attacks_from(square) & board.by_color(side) & !board.kings(),
            Relation::AttackedBy => bearing_on_it(!side),
            Relation::DefendedBy if board.kings().contains(square) => Bitboard::EMPTY,
            Relation::DefendedBy => bearing_on_it(side),
        }
    }
}

impl FromStr for Relation {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Relation, UnknownName> {
        UnknownName::find(&Relation::ALL, Relation::name, &text.replace('-', "_"))
    }
}

/// How many relations of all four kinds the man on `square` has.
pub fn density(board: &Board, square: Square) -> usize {
    let counts = Relation::ALL.map(|relation| relation.of(board, square).count());
    counts.iter().sum()
}
