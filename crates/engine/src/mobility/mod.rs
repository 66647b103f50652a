//! Nine measures of mobility: the four of Hartmann's survey and the five that Larsson added.
//!
//! ```
//! use keymove_board::Board;
//! use keymove_engine::mobility::{Denial, Measure, measure};
//!
//! let start = Board::from(&shakmaty::Chess::new());
//! let white = measure(&start, shakmaty::Color::White, Denial::CheaperMan);
//! assert_eq!((white[Measure::Legal], white[Measure::TotalSquares]), (20, 38));
//! ```

#[cfg(test)]
mod tests;

use std::ops::Index;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use keymove_board::geometry::{BACK_RANKS, advanced, attacks_of, pawn_captures, third_rank};
use keymove_board::{Board, Kind, Move};
use shakmaty::{Bitboard, ByRole, Color, Role, Square, attacks};

/// What a move of each piece scores: the fewer squares a piece can have, the more each matters.
const PIECE_WEIGHTS: [(Role, usize); 4] = [
    (Role::Knight, 4),
    (Role::Bishop, 3),
    (Role::Rook, 2),
    (Role::Queen, 1),
];
/// The sixteen squares from c3 to f6.
const WIDE_CENTRE: Bitboard = Bitboard(0x0000_3c3c_3c3c_0000);
const KING_ZONE_BONUS: usize = 2;
const PROMOTION_CHOICES: usize = 4;

/// A way to count mobility. A piece is a knight, bishop, rook or queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Legal moves.
    Legal,
    /// Moves, whether or not they leave the king in check. Castling and en passant must be legal.
    PseudoLegal,
    /// Squares attacked or defended.
    DistinctSquares,
    /// The same, each as often as a man bears on it.
    TotalSquares,
    /// Pseudo-legal moves at 4 for a knight, 3 for a bishop, 2 for a rook and 1 for a queen.
    ByPiece,
    /// Total squares at 1 each, 2 from c3 to f6, 3 in the centre, and 2 more at the enemy king.
    Weighted,
    /// Pseudo-legal moves of pieces that the enemy does not [deny](Denial).
    Undenied,
    /// Total squares, plus a square's weight for each man after the first that bears on it.
    Connectivity,
    /// Moves of pieces among the pawns alone, to squares that no enemy pawn attacks.
    PawnBased,
}

impl Measure {
    /// Hartmann's four, then Larsson's five.
    pub const ALL: [Measure; 9] = [
        Measure::Legal,
        Measure::PseudoLegal,
        Measure::DistinctSquares,
        Measure::TotalSquares,
        Measure::ByPiece,
        Measure::Weighted,
        Measure::Undenied,
        Measure::Connectivity,
        Measure::PawnBased,
    ];

    /// The name as a field, such as `pseudo_legal`.
    pub fn name(self) -> &'static str {
        match self {
            Measure::Legal => "legal",
            Measure::PseudoLegal => "pseudo_legal",
            Measure::DistinctSquares => "distinct_squares",
            Measure::TotalSquares => "total_squares",
            Measure::ByPiece => "by_piece",
            Measure::Weighted => "weighted",
            Measure::Undenied => "undenied",
            Measure::Connectivity => "connectivity",
            Measure::PawnBased => "pawn_based",
        }
    }
}

/// When a square is denied to a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Denial {
    /// When an enemy man of less value attacks it.
    #[default]
    CheaperMan,
    /// When the move loses material once the captures on the square are played out.
    SwapOff,
}

/// One side's mobility, indexed by [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    counts: [usize; Measure::ALL.len()],
    /// The pseudo-legal moves of each kind of man.
    pub moves: ByRole<usize>,
}

impl Index<Measure> for Measures {
    type Output = usize;

    fn index(&self, measure: Measure) -> &usize {
        &self.counts[measure as usize]
    }
}

/// Measures one side as if it had the move. Taking the king is no move.
pub fn measure(board: &Board, side: Color, denial: Denial) -> Measures {
    dispatch!(Level::new(), simd => measure_with(simd, board, side, denial))
}

#[simd]
fn measure_with<S: Simd>(_simd: S, board: &Board, us: Color, denial: Denial) -> Measures {
    let board = &with_move(board, us);
    let (occupied, enemy_king) = (board.occupied(), board.king(!us));
    let open = !(board.side(us) | enemy_king);
    let (denied, room) = (by_cheaper_men(board, us), among_pawns(board, us));

    let mut control = Control::against(enemy_king);
    let (west, east) = pawn_captures(us, board.men(us, Role::Pawn));
    let steps = attacks::king_attacks(board.king(us));
    for squares in [west, east, steps] {
        control.add(squares);
    }
    let mut moves = ByRole {
        pawn: pawn_moves(board, [west, east]),
        king: (steps & open).count(),
        ..ByRole::default()
    };

    let (mut by_piece, mut undenied, mut pawn_based) = (0, 0, 0);
    for (role, weight) in PIECE_WEIGHTS {
        for from in board.men(us, role) {
            let squares = attacks_of(us, role, from, occupied);
            let targets = squares & open;
            control.add(squares);
            *moves.get_mut(role) += targets.count();
            by_piece += weight * targets.count();
            pawn_based += room(role, from).count();
            undenied += match denial {
                Denial::CheaperMan => (targets & !denied[role]).count(),
                Denial::SwapOff => {
                    let is_safe =
                        |&to: &_| board.swaps_off_at_least(Move::plain(role, from, to), 0);
                    targets.into_iter().filter(is_safe).count()
                }
            };
        }
    }

    let mut legal = 0;
    for mv in board.moves().iter().filter(|mv| mv.to != enemy_king) {
        legal += 1;
        moves.king += usize::from(mv.kind == Kind::Castling);
        moves.pawn += usize::from(mv.kind == Kind::EnPassant);
    }

    let counts = Measure::ALL.map(|measure| match measure {
        Measure::Legal => legal,
        Measure::PseudoLegal => moves.iter().sum(),
        Measure::DistinctSquares => control.any.count(),
        Measure::TotalSquares => control.total,
        Measure::ByPiece => by_piece,
        Measure::Weighted => control.weighted,
        Measure::Undenied => undenied,
        Measure::Connectivity => control.total + control.weighted - control.weigh(control.any),
        Measure::PawnBased => pawn_based,
    });
    Measures { counts, moves }
}

/// The same men with this side to move.
#[inline(always)]
fn with_move(board: &Board, side: Color) -> Board {
    if board.turn() == side {
        return *board;
    }
    // A side in check may not pass, so its king steps on the spot.
    let king = board.king(!side);
    board.play(Move::plain(Role::King, king, king))
}

/// For each piece, the squares that enemy men of less value attack.
#[inline(always)]
fn by_cheaper_men(board: &Board, us: Color) -> ByRole<Bitboard> {
    // Not `Board::influence`, whose lines pass through the king.
    let by = |role| {
        let add = |squares, from| squares | attacks_of(!us, role, from, board.occupied());
        board.men(!us, role).into_iter().fold(Bitboard::EMPTY, add)
    };
    let (west, east) = pawn_captures(!us, board.men(!us, Role::Pawn));
    let pawns = west | east;
    let below_rook = pawns | by(Role::Knight) | by(Role::Bishop);
    ByRole {
        knight: pawns,
        bishop: pawns,
        rook: below_rook,
        queen: below_rook | by(Role::Rook),
        ..ByRole::default()
    }
}

/// The pseudo-legal pawn moves of the side to move, but for en passant.
#[inline(always)]
fn pawn_moves(board: &Board, [west, east]: [Bitboard; 2]) -> usize {
    let (us, empty) = (board.turn(), !board.occupied());
    let victims = board.side(!us) ^ board.king(!us);
    let single = advanced(us, board.men(us, Role::Pawn)) & empty;
    let double = advanced(us, single & third_rank(us)) & empty;
    let count = |to: Bitboard| to.count() + (PROMOTION_CHOICES - 1) * (to & BACK_RANKS).count();
    count(single) + count(double) + count(west & victims) + count(east & victims)
}

/// Where a piece on a square could go if only the pawns were left, short of enemy pawns' attacks.
#[inline(always)]
pub(crate) fn among_pawns(board: &Board, us: Color) -> impl Fn(Role, Square) -> Bitboard {
    let pawns = board.role(Role::Pawn);
    let (west, east) = pawn_captures(!us, board.men(!us, Role::Pawn));
    let denied = board.men(us, Role::Pawn) | west | east;
    move |role, square| attacks_of(us, role, square, pawns) & !denied
}

/// The squares that one side bears on, summed man by man.
struct Control {
    king_zone: Bitboard,
    any: Bitboard,
    total: usize,
    weighted: usize,
}

impl Control {
    #[inline(always)]
    fn against(king: Square) -> Control {
        Control {
            king_zone: attacks::king_attacks(king) | king,
            any: Bitboard::EMPTY,
            total: 0,
            weighted: 0,
        }
    }

    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        self.any |= squares;
        self.total += squares.count();
        self.weighted += self.weigh(squares);
    }

    #[inline(always)]
    fn weigh(&self, squares: Bitboard) -> usize {
        squares.count()
            + (squares & WIDE_CENTRE).count()
            + (squares & Bitboard::CENTER).count()
            + KING_ZONE_BONUS * (squares & self.king_zone).count()
    }
}
