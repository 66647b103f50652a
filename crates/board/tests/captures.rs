//! Forcing moves and swap-offs.

use std::collections::HashSet;

use keymove_board::{Board, Move, MoveList};
use shakmaty::{CastlingMode, Chess, fen::Fen, uci::UciMove};

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap()
}

fn compare(board: &Board, depth: u32) {
    let mut forcing = MoveList::new();
    board.add_forcing(&mut forcing);
    let expected: HashSet<Move> = board
        .moves()
        .iter()
        .copied()
        .filter(|&mv| board.is_forcing(mv))
        .collect();
    assert_eq!(forcing.len(), expected.len());
    assert_eq!(HashSet::from_iter(forcing.iter().copied()), expected);
    if depth > 0 {
        board
            .moves()
            .iter()
            .for_each(|&mv| compare(&board.play(mv), depth - 1));
    }
}

#[test]
fn forcing_moves_are_those_among_all_moves() {
    for fen in [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
    ] {
        compare(&Board::from(&position(fen)), 3);
    }
}

#[test]
fn swap_offs_have_their_exact_values() {
    for (fen, uci, value) in [
        ("1k1r4/1pp4p/p7/4p3/8/P5P1/1PP4P/2K1R3 w", "e1e5", 100),
        (
            "1k1r3q/1ppn3p/p4b2/4p3/8/P2N2P1/1PP1R1BP/2K1Q3 w",
            "d3e5",
            -225,
        ),
        // The king may take back only if nothing guards the square.
        ("6k1/5p2/8/8/8/8/5R2/K7 w", "f2f7", -400),
        ("6k1/5p2/8/8/8/8/5R2/K4R2 w", "f2f7", 100),
        ("7k/8/2p5/3p4/4P3/8/8/K7 w", "e4d5", 0),
        ("7k/8/2p5/3p4/4P3/8/8/K2R4 w", "e4d5", 100),
        ("7k/8/2p5/8/8/2N5/8/K7 w", "c3d5", -325),
    ] {
        let position = position(fen);
        let mv = uci
            .parse::<UciMove>()
            .unwrap()
            .to_move(&position)
            .unwrap()
            .into();
        let reaches = |threshold| Board::from(&position).swaps_off_at_least(mv, threshold);
        assert!(reaches(value) && !reaches(value + 1), "{fen}");
    }
}
