//! MAPP, the production player and the net file.

mod file;
mod memory;
mod productions;

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use keymove_formats::parse_position;
use keymove_mind::corpus::{Score, Watch};
use shakmaty::{Chess, Move, Position};

/// An isolated queen's pawn, with thirty men on the board.
const ISOLANI: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w";

static GO_ON: AtomicBool = AtomicBool::new(false);

fn watch() -> Watch<'static> {
    Watch::new(&GO_ON)
}

fn position(fen: &str) -> Chess {
    parse_position(fen).unwrap()
}

/// The moves of a player who takes the dearest man that he can, and otherwise moves at random.
fn greedy_line(seed: u64, plies: usize) -> Vec<(Chess, Move)> {
    let (mut rng, mut position) = (Rng::with_seed(seed), Chess::new());
    let step = |_| {
        let moves = position.legal_moves().into_iter();
        let chosen = moves.max_by_key(|mv| (mv.capture(), rng.u32(..)))?;
        let before = position.clone();
        position.play_unchecked(chosen);
        Some((before, chosen))
    };
    (0..plies).map_while(step).collect()
}

fn greedy_games(count: u64) -> Vec<Score> {
    let moves = |seed| greedy_line(seed, 30).into_iter().map(|(_, mv)| mv);
    (0..count)
        .map(|seed| Score::new(&Chess::new(), moves(seed)))
        .collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(work)
}
