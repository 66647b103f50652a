//! Moves as text.

use shakmaty::{Chess, EnPassantMode, Move, Position, san::SanPlus};

use crate::position::validate;

/// A legal move in SAN, with `+` or `#`.
pub fn san(position: &Chess, legal: Move) -> String {
    SanPlus::from_move(position.clone(), legal).to_string()
}

/// A move in UCI notation: castling is `e1g1`, and king-takes-rook only in Chess960.
pub fn uci(position: &Chess, legal: Move) -> String {
    legal.to_uci(position.castles().mode()).to_string()
}

/// The number of the move to be played: `12.` for White, `12...` for Black.
pub fn move_number(position: &Chess) -> String {
    format!(
        "{}{}",
        position.fullmoves(),
        position.turn().fold_wb(".", "...")
    )
}

/// A line of legal moves as a player writes it.
///
/// ```
/// use keymove_formats::{numbered_san, pgn::Game};
///
/// let game = Game::parse("f2f3 e7e5 g2g4 d8h4")?;
/// let line: Vec<_> = game.moves.iter().flatten().copied().collect();
/// assert_eq!(numbered_san(&game.start, &line), "1.f3 e5 2.g4 Qh4#");
/// assert_eq!(numbered_san(&game.position_at(3)?, &line[3..]), "2...Qh4#");
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn numbered_san(start: &Chess, line: &[Move]) -> String {
    let mut position = start.clone();
    let mut words = Vec::with_capacity(line.len());
    for &legal in line {
        let numbered = words.is_empty() || position.turn().is_white();
        let number = if numbered {
            move_number(&position)
        } else {
            String::new()
        };
        let san = SanPlus::from_move_and_play_unchecked(&mut position, legal);
        words.push(format!("{number}{san}"));
    }
    words.join(" ")
}

/// Plays a legal move, or passes the turn for `None`. A side in check cannot pass, and the
/// position is then left as it is.
#[inline]
pub fn play(position: &mut Chess, step: Option<Move>) {
    match step {
        Some(legal) => position.play_unchecked(legal),
        None => pass(position),
    }
}

#[cold]
fn pass(position: &mut Chess) {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.fold_wb(0, 1));
    setup.swap_turn();
    if let Ok(passed) = validate(setup, position.castles().mode()) {
        *position = passed;
    }
}
