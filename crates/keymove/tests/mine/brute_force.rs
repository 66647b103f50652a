//! The miner against a search that tries every move, on shakmaty's move generator.

use std::{collections::HashSet, env};

use keymove::{
    formats::{
        epd, fen, parse_position,
        pgn::{AnnotatedGame, Game, Games, Node},
    },
    mine::{Criteria, Miner, Puzzle},
    shakmaty::{Chess, Move, Position},
};

const FIFTY_MOVES: u32 = 100;

fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

fn mates(position: &Chess, moves: u16) -> bool {
    moves > 0
        && position.halfmoves() < FIFTY_MOVES
        && (position.legal_moves().iter()).any(|&mv| is_mated(&after(position, mv), moves - 1))
}

fn is_mated(position: &Chess, moves: u16) -> bool {
    if moves == 0 || position.halfmoves() >= FIFTY_MOVES {
        return position.is_check() && position.is_checkmate();
    }
    match &position.legal_moves()[..] {
        [] => position.is_check(),
        replies => replies.iter().all(|&mv| mates(&after(position, mv), moves)),
    }
}

fn keys(position: &Chess, moves: u16) -> Vec<Move> {
    let mut keys = position.legal_moves();
    keys.retain(|&mut mv| is_mated(&after(position, mv), moves - 1));
    keys.to_vec()
}

/// Whether a shortest mate has a line with one key at each step but the last.
fn has_clean_line(position: &Chess, moves: u16) -> bool {
    let [key] = keys(position, moves)[..] else {
        return moves == 1;
    };
    let defending = after(position, key);
    moves == 1
        || defending.legal_moves().iter().any(|&defence| {
            let next = after(&defending, defence);
            !mates(&next, moves - 2) && has_clean_line(&next, moves - 1)
        })
}

/// Checks each step of a puzzle, and gives the positions in which the solver moves.
fn check_line(puzzle: &Puzzle) -> Vec<String> {
    let (mut position, mut steps) = (puzzle.position.clone(), Vec::new());
    for (pair, left) in puzzle.line.chunks(2).zip((1..=puzzle.mate()).rev()) {
        let place = fen(&position);
        assert!(!mates(&position, left - 1), "a faster mate in {place}");
        let listed = if left == 1 { &puzzle.mates } else { &pair[..1] };
        let all = keys(&position, left);
        assert_eq!(all.len(), listed.len(), "{place}");
        assert!(all.iter().all(|mv| listed.contains(mv)), "{place}");
        steps.push(epd(&position));
        position = pair.iter().fold(position, |at, &mv| at.play(mv).unwrap());
    }
    assert!(position.is_checkmate());
    steps
}

/// Asserts that the miner gives just the puzzles that a game holds, and returns them.
fn check_game(game: &Game, max_mate: u16) -> Vec<Puzzle> {
    let criteria = Criteria {
        max_mate,
        nodes: u64::MAX,
        ..Criteria::default()
    };
    let puzzles = Miner::new(&criteria).unwrap().mine(game, 1).puzzles;
    let positions: Vec<_> = game.positions().collect();
    let (mut unchecked, mut shown, mut ply) = (puzzles.iter(), HashSet::new(), 0);
    while let Some(position) = positions.get(ply) {
        let length = (1..=max_mate).find(|&moves| mates(position, moves));
        let is_fresh = !shown.contains(&epd(position));
        if let Some(length) = length.filter(|&moves| is_fresh && has_clean_line(position, moves)) {
            let puzzle = unchecked.next();
            let puzzle = puzzle.unwrap_or_else(|| panic!("missed {}", fen(position)));
            assert_eq!(fen(&puzzle.position), fen(position));
            assert_eq!((puzzle.ply, puzzle.mate()), (ply, length));
            shown.extend(check_line(puzzle));

            let attacks = positions[ply..].iter().skip(1).step_by(2);
            let kept = (attacks.clone().zip((0..length).rev()))
                .take_while(|&(position, left)| is_mated(position, left))
                .count();
            if attacks.len() > 0 {
                assert_eq!(puzzle.played, Some(kept == attacks.len()));
            }
            ply += 2 * kept;
        }
        ply += 1;
    }
    assert!(unchecked.next().is_none());
    puzzles
}

/// A careless game in which a mate in two is seen half the time.
fn random_game(start: &str, plies: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = AnnotatedGame::new(parse_position(start).unwrap());
    let (mut position, mut line) = (game.start.clone(), Vec::new());
    for _ in 0..plies {
        let key = keys(&position, 2).pop().filter(|_| random.bool());
        line.extend(
            key.or_else(|| random.choice(position.legal_moves()))
                .inspect(|&mv| {
                    position.play_unchecked(mv);
                }),
        );
    }
    game.moves = Node::line(&line);
    Game::parse(&game.to_string()).unwrap()
}

fn is_quiet(puzzle: &Puzzle) -> bool {
    !after(&puzzle.position, puzzle.line[0]).is_check()
}

#[test]
fn random_games_yield_what_brute_force_finds() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut puzzles = Vec::new();
    for start in [
        "6k1/5ppp/8/8/8/8/1q3PPP/2R1R1K1 w",
        "k7/2P5/2K5/8/8/8/6p1/1N6 w",
        "r3k3/1p6/8/2P5/8/8/8/R3K2R b KQq",
        "7k/8/5K2/8/8/8/8/1R6 w - - 90 80",
    ] {
        for _ in 0..12 {
            puzzles.extend(check_game(&random_game(start, 24, &mut random), 3));
        }
    }
    for length in 2..=3 {
        let is_of_length = |puzzle: &&Puzzle| puzzle.mate() == length;
        assert!(puzzles.iter().filter(is_of_length).any(is_quiet));
    }
    for played in [true, false] {
        assert!(puzzles.iter().any(|puzzle| puzzle.played == Some(played)));
    }
}

#[test]
fn longer_mates_are_as_exact_when_the_budget_allows() {
    let mut random = fastrand::Rng::with_seed(9);
    let games = (0..8).map(|_| random_game("k7/8/2K5/1P6/8/8/7p/5B1N w", 8, &mut random));
    let puzzles: Vec<_> = games.flat_map(|game| check_game(&game, 4)).collect();
    assert!(puzzles.iter().any(|puzzle| puzzle.mate() == 4));
}

#[test]
#[ignore = "takes the PGN file in KEYMOVE_GAMES, and about a second for ten games"]
fn real_games_yield_what_brute_force_finds() {
    let games = Games::open(env::var_os("KEYMOVE_GAMES").unwrap()).unwrap();
    let games = games.map(|raw| raw.unwrap().parse().unwrap());
    let puzzles: Vec<_> = games.flat_map(|game| check_game(&game, 3)).collect();
    let quiet = puzzles.iter().filter(|puzzle| is_quiet(puzzle)).count();
    println!("{} puzzles, {quiet} without a check for key", puzzles.len());
}
