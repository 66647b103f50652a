//! Which positions of a game the survey takes, and what it keeps of them.

use keymove_board::Board;
use keymove_engine::{eval, mobility::measure};
use keymove_formats::pgn::Game;
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position, Role};

use super::{Denial, Measure};

/// Earlier positions are much the same in every game.
const FIRST_MOVE: u32 = 6;
const LAST_OPENING_MOVE: u32 = 15;
/// A rook and two minor pieces each, or a queen each, on the scale of [`eval::phase`].
const MOST_ENDGAME_PIECES: i32 = 8;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Moves 6 to 15, unless the endgame has begun.
    Opening,
    /// From move 16 until the endgame.
    Middlegame,
    /// At most 8 points on the board, with a minor piece as 1, a rook as 2 and a queen as 4.
    Endgame,
    /// The three together.
    All,
}

impl Phase {
    /// In the order of a survey's columns.
    pub const EACH: [Phase; 4] = [
        Phase::Opening,
        Phase::Middlegame,
        Phase::Endgame,
        Phase::All,
    ];

    /// The name as a heading.
    pub fn label(self) -> &'static str {
        ["Opening", "Middlegame", "Endgame", "All"][self as usize]
    }

    fn of(position: &Chess, board: &Board) -> Phase {
        if eval::phase(board) <= MOST_ENDGAME_PIECES {
            Phase::Endgame
        } else if position.fullmoves().get() <= LAST_OPENING_MOVE {
            Phase::Opening
        } else {
            Phase::Middlegame
        }
    }
}

/// White's lead in each measure, summed over some positions of one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Leads {
    pub positions: u64,
    pub sums: [f64; Measure::ALL.len()],
    pub squares: [f64; Measure::ALL.len()],
}

/// All that one game adds to a survey.
pub(super) struct Sample {
    /// White's: 1, ½ or 0.
    pub score: f64,
    pub phases: [Leads; Phase::EACH.len()],
}

impl Sample {
    /// None for a game without a result.
    pub fn of(game: &Game, denial: Denial) -> Option<Sample> {
        let winner = game.outcome?.winner();
        let score = winner.map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
        let mut phases = [Leads::default(); Phase::EACH.len()];
        for (position, next) in game.positions().zip(&game.moves) {
            if !next.is_some_and(|next| is_taken(&position, next)) {
                continue;
            }
            let board = Board::from(&position);
            let [white, black] = [Color::White, Color::Black].map(|us| measure(&board, us, denial));
            for phase in [Phase::of(&position, &board), Phase::All] {
                let leads = &mut phases[phase as usize];
                leads.positions += 1;
                for measure in Measure::ALL {
                    let lead = white[measure] as f64 - black[measure] as f64;
                    leads.sums[measure as usize] += lead;
                    leads.squares[measure as usize] += lead * lead;
                }
            }
        }
        Some(Sample { score, phases })
    }
}

/// Whether the material is level, and is not just passing through level in an exchange.
fn is_taken(position: &Chess, next: Move) -> bool {
    let board = position.board();
    let [pawns, rooks, queens] = [Role::Pawn, Role::Rook, Role::Queen].map(|r| board.by_role(r));
    let mut kinds = [pawns, board.knights() | board.bishops(), rooks, queens].into_iter();
    position.fullmoves().get() >= FIRST_MOVE
        && !next.is_capture()
        && !next.is_promotion()
        && kinds.all(|men| 2 * (men & board.white()).count() == men.count())
        && !position.is_check()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(fen: &str, moves: &str) -> Option<Sample> {
        let game = Game::parse(&format!("[FEN \"{fen}\"]\n{moves}")).unwrap();
        Sample::of(&game, Denial::default())
    }

    fn positions(fen: &str, moves: &str) -> [u64; 4] {
        let phases = sample(fen, moves).unwrap().phases;
        phases.map(|leads| leads.positions)
    }

    #[test]
    fn phases_follow_the_move_number_and_the_pieces() {
        let from = |number| format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 {number}");
        assert_eq!(positions(&from(5), "e4 e5 d3 1-0"), [1, 0, 0, 1]);
        assert_eq!(positions(&from(15), "e4 e5 d3 1-0"), [2, 1, 0, 3]);
        assert_eq!(
            positions("1q5k/8/8/8/8/8/8/K1Q5 w - - 0 9", "Qd1 1-0"),
            [0, 0, 1, 1]
        );
    }

    #[test]
    fn checks_exchanges_and_uneven_material_are_left_out() {
        let fen = "1r4nk/8/8/8/8/8/8/K1R2B2 w - - 0 40";
        assert_eq!(positions(fen, "Bg2 Ra8+ Kb1 1-0")[3], 2);
        assert_eq!(positions(fen, "Rb1 Rxb1+ Kxb1 Kg7 1-0")[3], 2);
        assert_eq!(
            positions("1r5k/8/8/8/8/8/8/K4B2 w - - 0 40", "Bg2 1-0")[3],
            0
        );
    }

    #[test]
    fn the_lead_and_the_score_are_whites() {
        let fen = "7k/8/8/8/3K4/8/8/8 b - - 0 40";
        let lost = sample(fen, "Kg8 0-1").unwrap();
        assert_eq!((lost.score, lost.phases[3].sums[0]), (0.0, 8.0 - 3.0));
        assert!(sample(fen, "Kg8 *").is_none());
    }
}
