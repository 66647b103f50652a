//! The words, for each kind of answer.

use keymove::{Goal, Limits, Request, Solver, explain::Theme, formats::parse_position};

use crate::{explain, explain_with};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
const LASKER: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 11";

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in\n{text}");
    }
}

#[test]
fn a_zugzwang_has_each_defence_explained() {
    let explanation = explain(MORPHY);
    let phrases = [
        "The key is the quiet 1.Ra6, and nothing else mates as fast. It offers the rook.",
        "Black is in zugzwang",
        "1...bxa6 takes the rook, but lets the pawn through to b7: 2.b7#.",
        "Any move of the bishop on b8 stops guarding a7: 2.Rxa7#.",
        "The tempting 1.bxa7 threatens 2.axb8=Q#, but does not mate in 2, because of 1...Bxa7",
    ];
    assert_says(&explanation.text(), &phrases);
    assert!(explanation.themes.contains(&Theme::Zugzwang));
}

#[test]
fn a_threat_has_only_real_defences_explained() {
    let phrases = [
        "The threat is 2.Rc4#.",
        "1...Ne5 guards c4, but blocks the king's escape to e5: 2.Ba7#.",
        "Any other move allows the threat.",
    ];
    assert_says(
        &explain("1B2n3/8/2R5/5p2/3kp1n1/4p3/B3K3/8 w").text(),
        &phrases,
    );
}

#[test]
fn an_underpromotion_has_its_reason() {
    let phrases = ["the underpromotion 1.c8=R", "A queen would give stalemate."];
    assert_says(&explain("8/k1P5/2K5/8/8/8/8/8 w").text(), &phrases);
}

#[test]
fn a_later_sacrifice_is_pointed_out() {
    let phrases = [
        "White gives up the queen with 3.Qg8+",
        "This is a smothered mate.",
    ];
    assert_says(&explain("1r5k/6pp/8/6N1/2Q5/8/8/6K1 w").text(), &phrases);
}

#[test]
fn a_pin_that_makes_the_mate_is_pointed_out() {
    let text = explain("r1b2rk1/pp3ppp/8/2p1p1BQ/2B5/1Pq5/P1P2PPP/3R2K1 w").text();
    assert_says(
        &text,
        &["The rook on f7 cannot block, being pinned by the bishop on c4."],
    );
}

#[test]
fn other_keys_are_named() {
    let text = explain("7B/5R2/3p3N/3P4/1K2k2r/4N3/4Q3/8 w").text();
    assert_says(&text, &["1.Kc3", "1.Kc4", "1.Rg7", "also mate in 2."]);
    assert!(!text.contains("nothing else"));
}

#[test]
fn the_side_to_move_may_be_mated() {
    let explanation = explain("kbK5/pp6/RP6/8/8/8/8/8 b");
    assert_says(
        &explanation.text(),
        &["Black is to move, and has no way out.", "2.Rxa7#"],
    );
    assert!(explanation.rating.is_some() && explanation.hint().is_none());
}

#[test]
fn checkmate_on_the_board_is_described_and_not_rated() {
    let explanation = explain("6rk/5Npp/8/8/8/8/8/K7 b");
    assert_says(
        &explanation.text(),
        &["Black is checkmated.", "The knight on f7 gives mate."],
    );
    assert_eq!(
        explanation.themes,
        [Theme::Endgame, Theme::Mate, Theme::SmotheredMate]
    );
    assert_eq!(explanation.rating, None);
}

#[test]
fn without_a_mate_it_says_what_was_proved() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    let within_two = Request {
        goal: Goal::MatesWithin(2),
        ..Request::default()
    };
    let cases = [
        (explain("k7/2Q5/2K5/8/8/8/8/8 b"), "Black is stalemated."),
        (
            explain("k7/8/2K5/8/8/8/8/8 b"),
            "Neither side can force mate.",
        ),
        (
            explain_with(start, within_two, 1000),
            "White has no mate within 2.",
        ),
        (
            explain_with(start, Request::default(), 1000),
            "Black has no mate within",
        ),
    ];
    for (explanation, words) in cases {
        assert_says(&explanation.text(), &[words]);
        assert!(
            explanation.themes.is_empty()
                && explanation.rating.is_none()
                && explanation.hint().is_none()
        );
    }
}

#[test]
fn a_long_mate_stays_short_and_claims_no_more_than_was_proved() {
    for (fen, nodes) in [(LASKER, 30_000), ("8/8/8/4k3/8/8/8/R3K3 w", 200_000)] {
        let text = explain_with(fen, Request::default(), nodes).text();
        assert_says(&text, &["perhaps not the shortest", "The main line is"]);
        assert!(
            !text.contains("nothing else") && text.split_whitespace().count() < 200,
            "{text}"
        );
    }
}

#[test]
fn any_budget_gives_a_text_that_agrees_with_the_verdict() {
    for nodes in (0..14).map(|power| 1 << power) {
        let explanation = explain_with(
            "1B2n3/8/2R5/5p2/3kp1n1/4p3/B3K3/8 w",
            Request::default(),
            nodes,
        );
        assert_eq!(
            explanation.text().contains("The key is"),
            explanation.rating.is_some()
        );
    }
}

#[test]
fn a_hint_names_no_square_and_no_man() {
    for fen in [
        MORPHY,
        "8/k1P5/2K5/8/8/8/8/8 w",
        "5r1k/6pp/7N/3Q4/8/8/8/K7 w",
    ] {
        let hint = explain(fen).hint().unwrap();
        let men = ["queen", "rook", "bishop", "knight", "pawn"];
        assert!(
            !hint.contains(char::is_numeric) && !men.iter().any(|man| hint.contains(man)),
            "{hint}"
        );
    }
}

#[test]
fn earlier_positions_change_nothing() {
    let fens = [
        "1B2n3/8/2R5/5p2/3kp1n1/4p3/B3K3/8 w",
        MORPHY,
        "1r5k/6pp/8/6N1/2Q5/8/8/6K1 w",
    ];
    let mut solver = Solver::new(16).unwrap();
    for fen in fens.into_iter().chain(fens) {
        let again = solver.explain(
            &parse_position(fen).unwrap(),
            &Request::default(),
            &Limits::default(),
        );
        let fresh = explain(fen);
        assert_eq!((again.text(), again.rating), (fresh.text(), fresh.rating));
    }
}
