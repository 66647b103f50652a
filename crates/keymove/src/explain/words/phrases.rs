//! Men, squares, moves and reasons as parts of sentences.

use keymove_formats::numbered_san;
use shakmaty::{Bitboard, Board, Chess, Color, Move, Role, Square};

use crate::explain::facts::{Aim, Flaw};
use crate::explain::moves::length;

/// A side line of more of the winner's moves is cut to its first.
pub const LONGEST_SIDE_LINE: u16 = 4;

pub fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

pub fn name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// `the rook on e8`
pub fn man(board: &Board, square: Square) -> String {
    format!(
        "the {} on {square}",
        board.role_at(square).map_or("man", name)
    )
}

/// `a, b and c`
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// `f7, f8 and g7`
pub fn squares(set: Bitboard) -> String {
    list(by_name(set), "and")
}

/// `f7, f8 or g7`
pub fn any_of(set: Bitboard) -> String {
    list(by_name(set), "or")
}

fn by_name(set: Bitboard) -> Vec<Square> {
    let mut squares = Vec::from_iter(set);
    squares.sort_unstable_by_key(|square| square.coords());
    squares
}

/// `12...Kg8`
pub fn numbered(position: &Chess, mv: Move) -> String {
    numbered_san(position, &[mv])
}

/// A forced mate by the side to move, cut short if it is long.
pub fn mating_line(position: &Chess, line: &[Move]) -> String {
    match length(line) {
        ..=LONGEST_SIDE_LINE => numbered_san(position, line),
        _ => first_move_of(position, line),
    }
}

/// `2.Qh5 and mate in 3 more`
pub fn first_move_of(position: &Chess, line: &[Move]) -> String {
    let first = numbered_san(position, &line[..line.len().min(1)]);
    match length(line) {
        ..=1 => first,
        2 => format!("{first} and mate next move"),
        moves => format!("{first} and mate in {} more", moves - 1),
    }
}

pub fn aim(aim: Aim) -> String {
    match aim {
        Aim::Takes(role) => format!("takes the {}", name(role)),
        Aim::Checks => "gives check".into(),
        Aim::Blocks => "blocks the check".into(),
        Aim::Flees(square) => format!("takes the king to {square}"),
        Aim::Guards(square) => format!("guards {square}"),
        Aim::Bars(square) => format!("bars the way to {square}"),
        Aim::MakesRoom(square) => format!("frees {square} for the king"),
    }
}

/// The board is the one before the defence.
pub fn flaw(board: &Board, flaw: Flaw) -> String {
    match flaw {
        Flaw::IsTaken(role) => format!("puts the {} where it is taken", name(role)),
        Flaw::Unguards(square) => format!("stops guarding {square}"),
        Flaw::Opens(Role::Pawn, square) => format!("lets the pawn through to {square}"),
        Flaw::Opens(role, square) => format!("opens the {}'s line to {square}", name(role)),
        Flaw::Cuts(guard, square) => format!("cuts {} off from {square}", man(board, guard)),
        Flaw::IsPinned(role) => format!("puts the {} in a pin", name(role)),
        Flaw::SelfBlock(square) => format!("blocks the king's escape to {square}"),
        Flaw::Exposes => "opens a line to its own king".into(),
        Flaw::Lures(square) => format!("draws the king to {square}"),
    }
}

pub fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
