//! Why the method does not apply.

use shakmaty::{Bitboard, Color, Square};

use crate::{MAX_COMPONENT_PAWNS, MAX_COMPONENT_POSITIONS, MAX_CORE_STRUCTURES};

/// Why a position is no sum of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// There are men other than kings and pawns.
    #[error("pieces remain, and the method needs kings and pawns alone")]
    Pieces,
    /// There are only the kings.
    #[error("no pawns remain")]
    NoPawns,
    /// This side is in check.
    #[error("{} is in check, so the kings cannot stand still", side_name(*.0))]
    InCheck(Color),
    /// This side's king can step to this square for nothing.
    #[error("{}'s king can walk away: K{} concedes nothing", side_name(*.0), .1)]
    KingIsFree(Color, Square),
    /// Neither side minds moving, though no quiet move of a king shows it.
    #[error("the kings are not in mutual zugzwang")]
    NoZugzwang,
    /// These pawns can move, and can meet a king or a pawn that does.
    #[error(
        "the pawns touch the core: the play of {} is not independent of the kings",
        list_squares(*.0)
    )]
    Touching(Bitboard),
    /// The kings are locked now, but not once the spare moves are played.
    #[error("the pawns touch the core: once their spare moves are played, a king is free")]
    Unlocked,
    /// This side's king may leave the core to stop a pawn.
    #[error("{}'s king can walk away without losing, and may stop the runner", side_name(*.0))]
    KingCanChase(Color),
    /// The speed of these pawns decides, which no sum shows.
    #[error("the pawns on {} race each other, and no count of spare moves decides that", list_squares(*.0))]
    Race(Bitboard),
    /// This component is past the limits.
    #[error(
        "the component {} is too large: the limits are {MAX_COMPONENT_PAWNS} pawns and \
         {MAX_COMPONENT_POSITIONS} positions",
        list_squares(*.0)
    )]
    ComponentTooLarge(Bitboard),
    /// The duel of the kings among these pawns is past the limit.
    #[error(
        "the kings' duel among {} is too large: the limit is {MAX_CORE_STRUCTURES} pawn structures",
        list_squares(*.0)
    )]
    CoreTooLarge(Bitboard),
}

impl Refusal {
    /// A word for scripts and for counting.
    pub fn kind(self) -> &'static str {
        match self {
            Refusal::Pieces => "pieces",
            Refusal::NoPawns => "no_pawns",
            Refusal::InCheck(_) => "in_check",
            Refusal::KingIsFree(..) | Refusal::NoZugzwang | Refusal::KingCanChase(_) => {
                "not_locked"
            }
            Refusal::Touching(_) | Refusal::Unlocked => "touching",
            Refusal::Race(_) => "race",
            Refusal::ComponentTooLarge(_) | Refusal::CoreTooLarge(_) => "too_large",
        }
    }
}

/// `White` or `Black`.
pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// The squares file by file, such as `a2 a6 b2`.
pub fn list_squares(squares: Bitboard) -> String {
    let by_file = squares.flip_diagonal().into_iter();
    Vec::from_iter(by_file.map(|square| square.flip_diagonal().to_string())).join(" ")
}
