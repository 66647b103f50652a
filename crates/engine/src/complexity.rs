//! The size of a position's game tree, estimated by random descents.
//!
//! Along one random line, the product of the numbers of legal moves is an unbiased estimate of the
//! number of lines of that length. The estimates here are means of such products.

use keymove_board::Board;
use shakmaty::Chess;

use crate::eval::is_dead;
use crate::score::CLOCK_LIMIT;

/// The estimate for lines of one length.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// The decimal logarithm of their number; minus infinity if no descent got so far.
    pub log_lines: f64,
    /// The standard error as a share of that number. Near 1, one descent outweighs all others,
    /// and the estimate is then probably too low.
    pub relative_error: f64,
}

/// What random descents say of a position.
#[derive(Clone, Debug)]
pub struct Complexity {
    /// For lines of 1, 2, ... half-moves. Like perft, these end only in checkmate and stalemate.
    pub levels: Vec<Level>,
    /// The mean number of legal moves, over the positions met down to the last level.
    pub branching_factor: f64,
    /// The mean half-moves of a random game, which also ends by the fifty-move rule and when
    /// neither side has the men to mate.
    pub game_length: f64,
}

/// Sums of numbers and of their squares, in units of the largest so far, so that none overflows.
#[derive(Clone, Copy, Default)]
struct Sums {
    log_unit: f64,
    values: f64,
    squares: f64,
}

impl Sums {
    fn add(&mut self, log_value: f64) {
        if log_value > self.log_unit {
            let shrink = (self.log_unit - log_value).exp();
            *self = Sums {
                log_unit: log_value,
                values: self.values * shrink,
                squares: self.squares * shrink * shrink,
            };
        }
        let value = (log_value - self.log_unit).exp();
        self.values += value;
        self.squares += value * value;
    }

    fn level(self, count: f64) -> Level {
        Level {
            log_lines: (self.log_unit + (self.values / count).ln()) / std::f64::consts::LN_10,
            relative_error: (self.squares / (self.values * self.values) - 1.0 / count)
                .max(0.0)
                .sqrt(),
        }
    }
}

/// Estimates the number of lines of each length up to `plies`, from so many random games.
///
/// ```
/// let tree = keymove_engine::complexity(&shakmaty::Chess::default(), 2, 10, 0);
/// assert_eq!(10_f64.powf(tree.levels[1].log_lines).round(), 400.0);
/// ```
pub fn complexity(position: &Chess, plies: usize, descents: u32, seed: u64) -> Complexity {
    let (mut random, descents) = (fastrand::Rng::with_seed(seed), descents.max(1));
    let mut sums = vec![Sums::default(); plies];
    let (mut choices, mut positions, mut lengths) = (0, 0_u64, 0);
    for _ in 0..descents {
        let (mut board, mut log_lines, mut length) = (Board::from(position), 0.0, None);
        for ply in 0.. {
            let moves = board.moves();
            if moves.is_empty() || i32::from(board.clock()) >= CLOCK_LIMIT || is_dead(&board) {
                length = length.or(Some(ply));
            }
            if moves.is_empty() || length.is_some() && ply >= plies {
                break;
            }
            if let Some(sums) = sums.get_mut(ply) {
                log_lines += (moves.len() as f64).ln();
                sums.add(log_lines);
                choices += moves.len();
                positions += 1;
            }
            board = board.play(moves[random.usize(..moves.len())]);
        }
        lengths += length.unwrap_or(0);
    }
    Complexity {
        levels: sums
            .iter()
            .map(|sums| sums.level(descents.into()))
            .collect(),
        branching_factor: choices as f64 / positions.max(1) as f64,
        game_length: lengths as f64 / f64::from(descents),
    }
}
