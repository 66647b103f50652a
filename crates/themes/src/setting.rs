//! The themes that say how long a mate is, and in what kind of position.

use shakmaty::{Bitboard, Board, Color, File, Position, Role, Square};

use crate::{Theme, Turn};

/// Pieces are the men other than kings and pawns.
const MOST_PIECES_IN_ENDGAME: usize = 6;
const LEAST_PIECES_IN_OPENING: usize = 11;
const LEAST_MEN_AT_HOME_IN_OPENING: usize = 4;
/// The ranks that all men together may have advanced from their own two.
const MOST_ADVANCE_IN_OPENING: u32 = 20;

pub fn length(moves: usize) -> [Theme; 2] {
    match moves {
        ..=1 => [Theme::MateIn1, Theme::OneMove],
        2 => [Theme::MateIn2, Theme::Short],
        3 => [Theme::MateIn3, Theme::Long],
        4 => [Theme::MateIn4, Theme::VeryLong],
        _ => [Theme::MateIn5, Theme::VeryLong],
    }
}

fn pieces(board: &Board) -> Bitboard {
    board.occupied() ^ board.kings() ^ board.pawns()
}

pub fn phase(board: &Board) -> Theme {
    let is_at_home = |side: Color| {
        (board.by_color(side) & side.backrank()).count() >= LEAST_MEN_AT_HOME_IN_OPENING
    };
    let advance = board
        .iter()
        .map(|(square, man)| u32::from(man.color.relative_rank(square.rank())).saturating_sub(1));
    match pieces(board).count() {
        ..=MOST_PIECES_IN_ENDGAME => Theme::Endgame,
        LEAST_PIECES_IN_OPENING..
            if Color::ALL.into_iter().all(is_at_home)
                && advance.sum::<u32>() <= MOST_ADVANCE_IN_OPENING =>
        {
            Theme::Opening
        }
        _ => Theme::Middlegame,
    }
}

/// The kind of ending, if the first move leaves it the same.
pub fn ending(first: &Turn) -> Option<Theme> {
    let kind = |board: &Board| {
        let present = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen]
            .map(|role| board.by_role(role).count());
        match present {
            [0, 0, 0, 0] => board.pawns().any().then_some(Theme::PawnEndgame),
            [_, 0, 0, 0] => Some(Theme::KnightEndgame),
            [0, _, 0, 0] => Some(Theme::BishopEndgame),
            [0, 0, _, 0] => Some(Theme::RookEndgame),
            [0, 0, 0, _] => Some(Theme::QueenEndgame),
            [0, 0, _, 1] => Some(Theme::QueenRookEndgame),
            _ => None,
        }
    };
    kind(first.before.board()).filter(|&theme| kind(first.after.board()) == Some(theme))
}

/// An attack on a castled king: with many men left, checks and captures near its corner.
pub fn wing(turns: &[Turn]) -> Option<Theme> {
    let (board, defender) = (turns[0].before.board(), !turns[0].solver());
    let king = board
        .king_of(defender)
        .filter(|king| king.rank() == defender.backrank())?;
    let (theme, edge, least_men) = match king.file() {
        File::A | File::B | File::C => (Theme::QueensideAttack, File::A, 18),
        File::G | File::H => (Theme::KingsideAttack, File::H, 20),
        _ => return None,
    };
    let corner = Square::from_coords(edge, king.rank());
    let force = |turn: &Turn| {
        i32::from(turn.after.is_check())
            + match corner.distance(turn.to()) {
                ..=3 => i32::from(turn.mv.is_capture()),
                4 => 0,
                _ => -1,
            }
    };
    (board.occupied().count() >= least_men && turns.iter().map(force).sum::<i32>() >= 2)
        .then_some(theme)
}
