//! Links to the Lichess analysis board and board editor.

use percent_encoding::percent_decode_str;

use crate::{
    PositionError,
    castling::variant_mode,
    pgn::Game,
    position::{Parsed, parse_fen},
};

pub(crate) fn is_link(text: &str) -> bool {
    ["http://", "https://", "lichess.org/", "www."]
        .iter()
        .any(|start| text.starts_with(start))
}

/// The part of the path after the page's name, if the page is one that shows a position.
fn board_path(path: &str) -> Option<&str> {
    let after = |page| Some(path.split_once(page)?.1.trim_matches('/'));
    after("/analysis").or_else(|| after("/editor"))
}

pub(crate) fn shows_board(text: &str) -> bool {
    is_link(text) && board_path(text).is_some()
}

pub(crate) fn parse(link: &str) -> Result<Parsed, PositionError> {
    let (link, fragment) = link.split_once('#').unwrap_or((link, ""));
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let parameter = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
    let path = board_path(path).ok_or(PositionError::Link)?;
    if let Some(moves) = path.strip_prefix("pgn/") {
        return after_moves(&decode(moves), fragment.parse().ok());
    }

    // A variant's name may come before the eight ranks.
    let (variant, path) = match path.split_once('/') {
        Some(parts) if path.matches('/').count() == 8 => parts,
        None if parameter("fen=").is_some() => (path, ""),
        _ => ("", path),
    };
    let mode = variant_mode(parameter("variant=").unwrap_or(variant))?;
    let mut fen = decode(parameter("fen=").unwrap_or(path));
    if !fen.contains('/') {
        return Err(PositionError::Link);
    }
    if !fen.contains(' ') {
        // Lichess shows a bare board with White to move.
        fen.push_str(" w");
    }
    parse_fen(&fen, mode)
}

fn decode(text: &str) -> String {
    percent_decode_str(text)
        .decode_utf8_lossy()
        .replace(['_', '+'], " ")
}

fn after_moves(moves: &str, ply: Option<usize>) -> Result<Parsed, PositionError> {
    let position = Game::parse(moves)
        .map_err(|error| error.cause)
        .and_then(|game| game.position_at(ply.unwrap_or(game.moves.len())))
        .map_err(|cause| PositionError::LinkMoves(cause.to_string()))?;
    Ok(Parsed {
        position,
        castling_stated: true,
    })
}
