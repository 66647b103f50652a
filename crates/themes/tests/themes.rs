//! Textbook examples of each pattern, and puzzles from the Lichess database (CC0).

use keymove_formats::pgn::Game;
use keymove_themes::{Theme, names, themes};

fn themes_of(fen: &str, moves: &str) -> Vec<Theme> {
    let game = Game::parse(&format!("[FEN \"{fen}\"]\n\n{moves} *")).unwrap();
    let line: Vec<_> = game.moves.iter().flatten().copied().collect();
    themes(&game.start, &line)
}

/// The same men with the colours exchanged.
fn exchanged(men: &str) -> String {
    let ranks: Vec<_> = men.split('/').rev().collect();
    let swap = |c: char| {
        if c.is_uppercase() {
            c.to_ascii_lowercase()
        } else {
            c.to_ascii_uppercase()
        }
    };
    ranks.join("/").chars().map(swap).collect()
}

#[test]
fn each_named_mate_is_known_for_both_colours() {
    let mates = [
        (Theme::SmotheredMate, "6rk/5Npp/8/8/8/8/8/K7"),
        (Theme::BackRankMate, "R5k1/5ppp/8/8/8/8/8/K7"),
        (Theme::AnastasiaMate, "8/4N1pk/8/7R/8/8/8/K7"),
        (Theme::HookMate, "4R3/4kp2/5N2/4P3/8/8/8/K7"),
        (Theme::ArabianMate, "7k/7R/5N2/8/8/8/8/K7"),
        (Theme::BodenMate, "2kr4/3p4/B7/8/5B2/8/8/K7"),
        (Theme::DoubleBishopMate, "7k/7p/8/3BB3/8/8/8/K7"),
        (Theme::DovetailMate, "8/8/4p3/4kp2/3Q4/2P5/8/K7"),
        (Theme::VukovicMate, "4k3/4R3/4NP2/8/8/8/8/K7"),
        (Theme::BlindSwineMate, "5rk1/6RR/8/8/8/8/8/K7"),
        (Theme::KillBoxMate, "3Rk3/8/5Q2/8/8/8/8/K7"),
        (Theme::TriangleMate, "4k3/3Q1R2/8/8/8/8/8/K4R2"),
        (Theme::SwallowstailMate, "3r1r2/4k3/R3Q3/8/8/8/8/K7"),
        (Theme::EpauletteMate, "3rkr2/8/4Q3/8/8/8/8/K7"),
        (Theme::OperaMate, "3Rk3/5p2/8/6B1/8/8/8/K7"),
        (Theme::PillsburysMate, "5rk1/5p1p/8/8/8/8/1B6/K5R1"),
        (Theme::MorphysMate, "7k/7p/5B2/8/8/8/8/K5R1"),
    ];
    let is_classic = |theme: &Theme| Theme::CLASSIC_MATES.contains(theme);
    for (theme, men) in mates {
        for fen in [format!("{men} b"), format!("{} w", exchanged(men))] {
            let found = themes_of(&fen, "");
            assert!(found.contains(&theme), "{fen}: {found:?}");
            let classic = found.into_iter().filter(is_classic).count();
            assert_eq!(classic, usize::from(is_classic(&theme)), "{fen}");
        }
    }
}

#[test]
fn puzzles_get_the_themes_that_lichess_gave_them() {
    let puzzles = [
        (
            "3r2k1/1p2qppp/4p1b1/p1R1Q3/Pb1N4/1P2P2P/1B3PP1/3R2K1 b - - 0 22",
            "e7c5 e5g7 g8g7 d4f5 g7g8 d1d8 c5f8 f5h6",
            "attraction discoveredAttack discoveredCheck doubleCheck kingsideAttack mate mateIn4 middlegame pin sacrifice veryLong",
        ),
        (
            "8/p1P5/8/8/8/P5p1/1P3k1p/7K w - - 2 53",
            "c7c8q g3g2 h1h2 g2g1q h2h3 g1g3",
            "advancedPawn endgame exposedKing long mate mateIn3 promotion queenEndgame",
        ),
        (
            "r1b1kbnr/pppp1ppp/2n5/4p1q1/P1B1P3/5Q2/1PPP1PPP/RNB1K1NR b KQkq - 2 4",
            "c6d4 f3f7 e8d8 f7f8",
            "attackingF2F7 deflection mate mateIn2 opening short",
        ),
        (
            "8/2k5/5p2/p2R4/1p5P/1Pp5/P1P5/1K4r1 w - - 2 44",
            "d5d1 g1d1",
            "endgame hangingPiece mate mateIn1 oneMove rookEndgame",
        ),
        (
            "r4rk1/pp3ppp/8/2P1q3/1Q1n4/1P2p3/b1PN1PPP/2KR1B1R w - - 0 17",
            "d2c4 d4e2 f1e2 e5a1",
            "clearance mate mateIn2 middlegame queensideAttack sacrifice short",
        ),
        (
            "r4rk1/1pp2ppp/8/p1bP2qn/2P1Pn2/2NN3b/PPB3PP/R1B1QR1K w - - 3 16",
            "d3f4 h5f4 e1g3 h3g2 g3g2 g5g2",
            "fork long mate mateIn3 middlegame xRayAttack",
        ),
        (
            "8/5p2/p3p1p1/7p/2b1Pk2/2B2PPP/5K2/8 b - - 0 47",
            "f4g5 c3g7 h5h4 f3f4 g5h5 g3g4",
            "bishopEndgame endgame long mate mateIn3 quietMove",
        ),
        (
            "8/n7/P7/3k4/PK6/7P/5PP1/8 w - - 0 53",
            "b4a5 d5c5 f2f3 a7c6",
            "endgame knightEndgame mate mateIn2 short",
        ),
        (
            "5rk1/1pp3p1/p2p3p/3q4/4P3/1P4Q1/P1P2rPP/5RK1 w - - 0 24",
            "e4d5 f2f1",
            "endgame mate mateIn1 oneMove queenRookEndgame",
        ),
        (
            "2kr3r/ppp2p2/2n5/2Pp2p1/1P1P2n1/4P1Pq/1P2NPNP/R1BQR1K1 w - - 4 18",
            "f2f3 h3h2 g1f1 h2h1 e2g1 h1g2 f1g2 h8h2 g2f1 h2f2",
            "attraction epauletteMate kingsideAttack mate mateIn5 middlegame sacrifice veryLong",
        ),
        (
            "K7/P1k5/6p1/5p2/5PpP/8/8/8 w - - 0 49",
            "h4h5 g4g3 h5h6 g3g2 h6h7 g2g1q h7h8q g1g2",
            "advancedPawn endgame mate mateIn4 pawnEndgame promotion veryLong",
        ),
        (
            "8/1b6/p4Q2/1p2Pppk/1P5p/3B3P/P1PN2PK/4q3 w - - 2 36",
            "g2g4 h4g3",
            "enPassant endgame mate mateIn1 oneMove",
        ),
        (
            "r5rk/1b5p/pp3P2/2p4B/4p2Q/2PpP3/qP3P1P/2KR2R1 w - - 0 25",
            "f6f7 a2a1 c1d2 a1b2 d2e1 g8g1",
            "deflection interference long mate mateIn3 middlegame queensideAttack",
        ),
        (
            "8/8/p1p5/1P2k3/P2p4/3P1p2/2P1pKr1/R1B5 w - - 2 35",
            "f2f3 e2e1n",
            "advancedPawn endgame mate mateIn1 oneMove promotion underPromotion",
        ),
    ];
    for (fen, moves, expected) in puzzles {
        assert_eq!(names(&themes_of(fen, moves)), expected, "{fen}");
    }
}

#[test]
fn a_line_without_mate_has_no_themes() {
    assert_eq!(themes_of("7k/8/8/8/8/8/8/KR6 w", "Rb8+"), []);
    assert_eq!(themes_of("k7/2Q5/2K5/8/8/8/8/8 b", ""), []);
}

#[test]
fn themes_sort_as_their_names_do() {
    assert!(Theme::ALL.is_sorted_by_key(|theme| theme.name()));
}
