//! The castling field of a FEN: standard, Shredder or X-FEN.

use shakmaty::{Bitboard, Board, CastlingMode, Color, File, Setup, Square};

pub(crate) fn is_field(text: &str) -> bool {
    let is_right = |c: u8| matches!(c.to_ascii_lowercase(), b'k' | b'q' | b'a'..=b'h' | b'-');
    text.len() <= 4 && text.bytes().all(is_right)
}

/// Sets the rights that `field` states and says which game they belong to. Rights that the board
/// rules out may remain: shakmaty drops them.
pub(crate) fn apply(field: &str, known: Option<CastlingMode>, setup: &mut Setup) -> CastlingMode {
    let letters = || field.chars().filter(|&c| c != '-');
    let rooks = || letters().map(|letter| chess960_rook(&setup.board, letter));
    let chess960_rights: Bitboard = rooks().flatten().collect();
    let names_files = letters().any(|c| !"KQkq".contains(c));

    // Board editors leave KQkq on any position, so those letters mean Chess960 only if every one
    // of them fits one Chess960 array and some do not fit the standard one.
    let is_x_fen = || {
        rooks().all(|rook| rook.is_some())
            && is_mirrored(&setup.board, chess960_rights)
            && !is_standard(&setup.board, chess960_rights)
    };
    let mode = match known {
        _ if names_files => CastlingMode::Chess960,
        Some(mode) => mode,
        None => CastlingMode::from_chess960(is_x_fen()),
    };
    setup.castling_rights = match mode {
        CastlingMode::Chess960 => chess960_rights,
        CastlingMode::Standard => letters().map(corner).collect(),
    };
    mode
}

fn owner(letter: char) -> Color {
    Color::from_white(letter.is_ascii_uppercase())
}

fn corner(letter: char) -> Square {
    let file = if letter.eq_ignore_ascii_case(&'k') {
        File::H
    } else {
        File::A
    };
    Square::from_coords(file, owner(letter).backrank())
}

/// The rook that a letter names, if it and its king stand where Chess960 could castle.
fn chess960_rook(board: &Board, letter: char) -> Option<Square> {
    let color = owner(letter);
    let king = board.king_of(color)?;
    if king.rank() != color.backrank() || matches!(king.file(), File::A | File::H) {
        return None;
    }
    let rooks = board.by_piece(color.rook()) & color.backrank();
    match letter.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| rook > king),
        'q' => rooks.first().filter(|&rook| rook < king),
        file => rooks.into_iter().find(|rook| rook.file().char() == file),
    }
}

fn is_standard(board: &Board, rights: Bitboard) -> bool {
    rights.into_iter().all(|rook| {
        Bitboard::CORNERS.contains(rook)
            && board
                .kings()
                .contains(Square::from_coords(File::E, rook.rank()))
    })
}

/// Whether both sides' unmoved kings and rooks could come from the same starting array.
fn is_mirrored(board: &Board, rights: Bitboard) -> bool {
    let white = rights & board.white();
    let black = (rights & board.black()).flip_vertical();
    if white.is_empty() || black.is_empty() {
        return true;
    }
    let kings = Color::ALL.map(|color| board.king_of(color).map(Square::file));
    let (left, right): (Vec<_>, Vec<_>) = (white | black)
        .into_iter()
        .partition(|rook| Some(rook.file()) < kings[0]);
    kings[0] == kings[1] && left.len() <= 1 && right.len() <= 1
}

/// The field in Shredder's file letters, which no reader mistakes for standard chess.
pub(crate) fn shredder_field(rights: Bitboard) -> String {
    let letters = |color: Color| {
        (rights & color.backrank())
            .into_iter()
            .rev()
            .map(move |rook| color.fold_wb(rook.file().upper_char(), rook.file().char()))
    };
    Color::ALL.into_iter().flat_map(letters).collect()
}

/// The game that a PGN `Variant` tag or a Lichess link names; `None` if it leaves that open.
pub(crate) fn variant_mode(name: &str) -> Result<Option<CastlingMode>, crate::PositionError> {
    let key: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    match key.to_ascii_lowercase().as_str() {
        "standard" | "chess" | "normal" | "regular" | "classical" | "orthodox" => {
            Ok(Some(CastlingMode::Standard))
        }
        "" | "fromposition" | "setup" | "odds" | "oddschess" => Ok(None),
        "chess960" | "960" | "frc" | "dfrc" | "fischerandom" | "fischerrandom" | "freestyle"
        | "fischerrandomchess" | "wildfr" => Ok(Some(CastlingMode::Chess960)),
        _ => Err(crate::PositionError::Variant(crate::error::excerpt(name))),
    }
}
