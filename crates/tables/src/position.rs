//! The little chess that tables need beside their cells.

use shakmaty::{
    Board, CastlingMode, Chess, Color, FromSetup, Position, PositionError, Rank, Setup, Square,
    attacks,
};

use crate::{
    Error, Metric, Value,
    value::{NONE_AND_DRAW, with_en_passant},
};

/// The position with this board and side to move, no rights and a fresh clock. Tables also hold positions that no
/// game could reach, such as impossible double checks.
pub(crate) fn position(board: &Board, turn: Color) -> Option<Chess> {
    let setup = Setup {
        board: board.clone(),
        turn,
        ..Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Standard)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

/// Whether the side to move is stalemated unless it may capture en passant.
pub(crate) fn is_stalemate(board: &Board, turn: Color) -> bool {
    let king_steps = |king| {
        let mut targets = (attacks::king_attacks(king) & !board.by_color(turn)).into_iter();
        targets.any(|target| {
            board
                .attacks_to(target, !turn, board.occupied().without(king))
                .is_empty()
        })
    };
    !board.king_of(turn).is_some_and(king_steps)
        && position(board, turn).is_some_and(|it| it.is_stalemate())
}

/// Whether the side to move attacks the other king, so that the position is illegal.
pub(crate) fn can_take_king(board: &Board, turn: Color) -> bool {
    board
        .king_of(!turn)
        .is_none_or(|king| board.attacks_to(king, turn, board.occupied()).any())
}

/// The value of a position with its en passant right, given a way to look up positions that have none.
#[inline]
pub(crate) fn value_with_rights(
    board: &Board,
    turn: Color,
    en_passant: Option<Square>,
    metric: Metric,
    look_up: impl Fn(&Board, Color) -> Result<Option<Value>, Error>,
) -> Result<Option<Value>, Error> {
    let stored = look_up(board, turn)?;
    let Some(skipped) =
        en_passant.filter(|square| square.rank() == turn.relative_rank(Rank::Sixth))
    else {
        return Ok(stored);
    };
    let victim = Square::from_coords(skipped.file(), turn.relative_rank(Rank::Fifth));
    let mut best = None;
    if board.piece_at(victim) == Some((!turn).pawn()) && !board.occupied().contains(skipped) {
        for captor in attacks::pawn_attacks(!turn, skipped) & board.by_piece(turn.pawn()) {
            let mut after = board.clone();
            after.discard_piece_at(victim);
            after.discard_piece_at(captor);
            after.set_piece_at(skipped, turn.pawn());
            best = best.max(look_up(&after, !turn)?.map(|value| metric.before_zeroing(value)));
        }
    }
    Ok(with_en_passant(stored, best, NONE_AND_DRAW, || {
        is_stalemate(board, turn)
    }))
}
