//! Every answer of the board is compared with shakmaty's along seeded random games.

use std::collections::HashSet;

use keymove_board::{Board, Kind, Move, MoveList, perft};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, FromSetup, Piece, Position, PositionError, Role,
    Setup, Square, fen::Fen,
};

fn validate(setup: Setup) -> Option<Chess> {
    Chess::from_setup(setup, CastlingMode::Chess960)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

fn position(fen: &str) -> Chess {
    validate(fen.parse::<Fen>().unwrap().into_setup()).unwrap()
}

/// Published counts from the Chess Programming Wiki.
const PERFT: [(&str, u32, u64); 7] = [
    (
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        4,
        197_281,
    ),
    (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        4,
        4_085_603,
    ),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
    (
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
        4,
        422_333,
    ),
    (
        "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -",
        4,
        2_103_487,
    ),
    (
        "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -",
        4,
        326_672,
    ),
    (
        "b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE -",
        4,
        273_318,
    ),
];

#[test]
fn perft_gives_the_published_counts() {
    for (fen, depth, nodes) in PERFT {
        assert_eq!(perft(&Board::from(&position(fen)), depth), nodes, "{fen}");
    }
}

fn assert_agrees(position: &Chess, board: &Board, earlier: &[Move]) {
    let fen = Fen::from_position(position, EnPassantMode::Legal);
    assert_eq!(*board, Board::from(position), "{fen}");
    assert_eq!(board.en_passant(), position.legal_ep_square(), "{fen}");
    assert_eq!(board.is_checkmate(), position.is_checkmate(), "{fen}");

    let legal = position.legal_moves();
    let those = |keep: fn(&Chess) -> bool| -> HashSet<Move> {
        let kept = legal
            .iter()
            .filter(|&&mv| keep(&position.clone().play(mv).unwrap()));
        kept.map(|&mv| mv.into()).collect()
    };
    let (all, checks, mates) = (
        those(|_| true),
        those(Chess::is_check),
        those(Chess::is_checkmate),
    );
    assert_eq!(
        board.moves().iter().copied().collect::<HashSet<_>>(),
        all,
        "{fen}"
    );
    assert_eq!(
        (board.moves().len(), board.count_moves()),
        (all.len(), all.len()),
        "{fen}"
    );
    assert_eq!(
        all.iter().map(|mv| mv.code()).collect::<HashSet<_>>().len(),
        all.len(),
        "{fen}"
    );

    let mut listed = MoveList::new();
    board.add_checks(&mut listed);
    assert_eq!(
        listed.iter().copied().collect::<HashSet<_>>(),
        checks,
        "{fen}"
    );
    match board.mate_in_one() {
        Some(mv) => assert!(mates.contains(&mv), "{fen}"),
        None => assert!(mates.is_empty(), "{fen}"),
    }
    for &mv in &legal {
        assert_eq!(board.export_move(mv.into()), mv, "{fen}");
        assert_eq!(
            Move::from(mv).to_uci(CastlingMode::Standard),
            mv.to_uci(CastlingMode::Standard)
        );
    }
    for mv in earlier {
        assert_eq!(
            board.allows_plain(*mv),
            mv.kind == Kind::Plain && all.contains(mv),
            "{fen} {mv:?}"
        );
    }
}

fn assert_agrees_along(mut position: Chess, choices: &[usize]) {
    let mut board = Board::from(&position);
    let mut earlier = [Vec::new(), Vec::new()];
    for choice in choices {
        let side = board.turn() as usize;
        assert_agrees(&position, &board, &earlier[side]);
        earlier[side] = board.moves().to_vec();
        let Some(&mv) = earlier[side].get(choice % earlier[side].len().max(1)) else {
            return;
        };
        position.play_unchecked(board.export_move(mv));
        let foreseen = board.key_and_clock_after(mv);
        board = board.play(mv);
        assert_eq!(foreseen, (board.key(), board.clock()));
    }
}

#[test]
fn special_moves_mate() {
    for (fen, key) in [
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", "d5e6"),
        ("8/8/8/8/4p1p1/4pkp1/8/2N1K2R w K -", "e1h1"),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w - -", "f7f8n"),
    ] {
        let mate = Board::from(&position(fen))
            .mate_in_one()
            .map(|mv| mv.to_uci(CastlingMode::Chess960).to_string());
        assert_eq!(mate.as_deref(), Some(key), "{fen}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_games_agree(start in 0..PERFT.len(), choices in prop::collection::vec(0..1000usize, 80)) {
        assert_agrees_along(position(PERFT[start].0), &choices);
    }

    #[test]
    fn scattered_men_agree(
        squares in Just(Square::ALL.to_vec()).prop_shuffle(),
        men in prop::collection::vec((0..5usize, prop::bool::weighted(0.65)), 3..16),
        choices in prop::collection::vec(0..1000usize, 120),
    ) {
        let mut setup = Setup::empty();
        setup.board.set_piece_at(squares[0], Color::White.king());
        setup.board.set_piece_at(squares[1], Color::Black.king());
        for (&square, (role, is_white)) in squares[2..].iter().zip(men) {
            let role = Role::ALL[role];
            if role != Role::Pawn || !keymove_board::geometry::BACK_RANKS.contains(square) {
                setup.board.set_piece_at(square, Piece { role, color: Color::from_white(is_white) });
            }
        }
        for turn in Color::ALL {
            if let Some(position) = validate(Setup { turn, ..setup.clone() }) {
                assert_agrees_along(position, &choices);
            }
        }
    }
}
