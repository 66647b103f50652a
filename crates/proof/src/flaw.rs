use std::fmt;

use foldhash::{HashSet, HashSetExt};
use shakmaty::{
    Chess, Color, EnPassantMode, Move, Position,
    fen::Fen,
    san::{San, SanPlus, Suffix},
    uci::UciMove,
};
use thiserror::Error;

use crate::{moves::append_legal, strategy::Key};

/// Why a proof fails at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Cause {
    /// A defence is not covered.
    #[error("the strategy gives no move")]
    NoEntry,
    /// The strategy's move cannot be played.
    #[error("the strategy's move {0} is illegal")]
    IllegalMove(UciMove),
    /// The side to move has no move and is not in check.
    #[error("the game ends in stalemate")]
    Stalemate,
    /// The wrong side is mated.
    #[error("the side that should win is checkmated")]
    WinnerMated,
    /// The clock has reached 100 without mate.
    #[error("the fifty-move rule draws the game")]
    FiftyMoves,
    /// The winner has made this many moves, all that were claimed, without mate.
    #[error("there is no mate by move {0}")]
    TooSlow(u32),
    /// The strategy has led back to an earlier position.
    #[error("the strategy goes round in a circle")]
    Cycle,
}

/// Where and why a proof fails.
#[derive(Clone, Debug, Error)]
pub struct Flaw {
    /// What is wrong.
    pub cause: Cause,
    /// Where it is wrong.
    pub position: Chess,
    /// The moves that lead there from the claim's position.
    pub line: Vec<Move>,
    start: Chess,
}

impl Flaw {
    /// A line that ran out of moves or clock after repeating is cut at the repeat, its real fault.
    pub(crate) fn new(start: &Chess, mut line: Vec<Move>, mut cause: Cause) -> Box<Flaw> {
        let ran_out = matches!(cause, Cause::TooSlow(_) | Cause::FiftyMoves);
        let mut position = start.clone();
        let mut seen = HashSet::new();
        for ply in 0..=line.len() {
            if ran_out && !seen.insert(Key::of(&position)) {
                line.truncate(ply);
                cause = Cause::Cycle;
                break;
            }
            if let Some(&played) = line.get(ply) {
                position.play_unchecked(played);
            }
        }
        Box::new(Flaw {
            cause,
            position,
            line,
            start: start.clone(),
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = Fen::from_position(&self.position, EnPassantMode::Legal);
        write!(f, "{} in {fen}", self.cause)?;
        let mut position = self.start.clone();
        for (ply, &played) in self.line.iter().enumerate() {
            match (ply, position.turn()) {
                (0, Color::White) => write!(f, ", after {}.", position.fullmoves())?,
                (0, Color::Black) => write!(f, ", after {}...", position.fullmoves())?,
                (_, Color::White) => write!(f, " {}.", position.fullmoves())?,
                (_, Color::Black) => {}
            }
            let san = San::from_move(&position, played);
            position.play_unchecked(played);
            let suffix = position.is_check().then(|| {
                let mut evasions = Vec::new();
                append_legal(&position, &mut evasions);
                match evasions.is_empty() {
                    true => Suffix::Checkmate,
                    false => Suffix::Check,
                }
            });
            write!(f, " {}", SanPlus { san, suffix })?;
        }
        Ok(())
    }
}
