//! Quiet positions from games, as sparse features with a result.

use std::path::Path;

use anyhow::Result;
use keymove_board::{Board, Move};
use keymove_engine::Mobility;
use keymove_engine::eval::{Evaluator, FULL_PHASE, FULL_SCALE, endgame_scale, phase};
use keymove_formats::pgn::Games;
use shakmaty::Color;

/// The opening is played from memory, and says little about the result.
const FIRST_PLY: usize = 12;
/// One quiet position in this many is taken, since neighbours say much the same.
const SPACING: u32 = 3;

pub struct Sample {
    /// Weight indices and their counts.
    pub features: Box<[(u16, i16)]>,
    /// The share of the middlegame.
    pub phase: f32,
    /// The endgame's scale if Black leads, and if White does.
    pub scales: [f32; 2],
    /// White's points.
    pub result: f32,
}

/// The samples in the order of the games.
pub fn read(path: &Path, mobility: Mobility) -> Result<Vec<Sample>> {
    let (mut samples, mut random) = (Vec::new(), fastrand::Rng::with_seed(0));
    for raw in Games::open(path)? {
        let game = match raw.and_then(|raw| raw.parse()) {
            Ok(game) => game,
            Err(error) => {
                eprintln!("warning: {error}");
                continue;
            }
        };
        let Some(outcome) = game.outcome else {
            continue;
        };
        let result = outcome
            .winner()
            .map_or(0.5, |winner| winner.fold_wb(1.0, 0.0));
        let mut board = Board::from(&game.start);
        for (ply, mv) in game
            .moves
            .iter()
            .map_while(|step| step.map(Move::from))
            .enumerate()
        {
            if ply >= FIRST_PLY && random.u32(..SPACING) == 0 && is_quiet(&board, mv) {
                samples.push(sample(&board, mobility, result));
            }
            board = board.play(mv);
        }
    }
    Ok(samples)
}

/// Whether the material is likely to stay as it is, given the move that was played.
fn is_quiet(board: &Board, played: Move) -> bool {
    let wins_material = |&mv: &Move| board.is_forcing(mv) && board.swaps_off_at_least(mv, 1);
    !board.in_check() && !board.is_forcing(played) && !board.moves().iter().any(wins_material)
}

fn sample(board: &Board, mobility: Mobility, result: f32) -> Sample {
    let counts = Evaluator::new(mobility, board).trace(board);
    let present = (0..).zip(counts).filter(|&(_, count)| count != 0);
    Sample {
        features: present
            .map(|(index, count)| (index, count as i16))
            .collect(),
        phase: phase(board) as f32 / FULL_PHASE as f32,
        scales: [Color::Black, Color::White]
            .map(|leader| endgame_scale(board, leader) as f32 / FULL_SCALE as f32),
        result,
    }
}
