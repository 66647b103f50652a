//! The engine through its public interface. One module a topic; this file holds what they share.

mod evaluation;
mod mates;
mod search;
mod textbook;

use keymove_engine::{Engine, Game, Limits, Line, Report, Request, Score};
use keymove_formats::{parse_position, uci};
use shakmaty::{Chess, Position, uci::UciMove};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w";

/// The game from a FEN after moves in UCI notation.
fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(parse_position(fen).unwrap());
    for word in moves.split_whitespace() {
        game.play(
            word.parse::<UciMove>()
                .unwrap()
                .to_move(game.position())
                .unwrap(),
        );
    }
    game
}

fn nodes(count: u64) -> Limits {
    Limits {
        nodes: Some(count),
        ..Limits::default()
    }
}

fn depth(plies: u32) -> Limits {
    Limits {
        depth: Some(plies),
        ..Limits::default()
    }
}

fn without_prover() -> Request {
    Request {
        prover: false,
        ..Request::default()
    }
}

/// A fresh engine's report, with every line checked.
fn search(game: &Game, request: &Request, limits: &Limits) -> Report {
    let report = Engine::new(8).unwrap().search(game, request, limits);
    report
        .lines
        .iter()
        .for_each(|line| check(game.position(), line));
    report
}

fn best(game: &Game, report: &Report) -> String {
    uci(game.position(), report.best_move().unwrap())
}

/// A line is legal by shakmaty, and if it claims a mate it ends in one of that length.
fn check(start: &Chess, line: &Line) {
    let end = line
        .moves
        .iter()
        .fold(start.clone(), |position, &mv| position.play(mv).unwrap());
    if let Score::Mate(moves) = line.score {
        assert!(end.is_checkmate(), "{line:?}");
        assert_eq!(
            line.moves.len() as i32,
            if moves > 0 { 2 * moves - 1 } else { -2 * moves }
        );
    }
}

/// The positions of seeded random games, which are full of loose men and exposed kings.
fn random_positions(games: u64) -> Vec<Chess> {
    let walk = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let step = move |position: &Chess| {
            position
                .clone()
                .play(random.choice(position.legal_moves())?)
                .ok()
        };
        std::iter::successors(Some(Chess::default()), step).take(200)
    };
    (0..games).flat_map(walk).collect()
}
