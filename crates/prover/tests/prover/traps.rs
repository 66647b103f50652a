//! Positions that trip solvers up.

use keymove_prover::{Goal, NoMate, Prover, Rules};
use shakmaty::CastlingMode;

use crate::{nodes, position, signed_mate, solve_checked};

fn best(fen: &str, rules: Rules) -> (Option<i32>, Option<String>) {
    let position = position(fen);
    let answer = solve_checked(
        &mut Prover::new(16).unwrap(),
        &position,
        Goal::Best,
        rules,
        &nodes(2_000_000),
    );
    assert!(
        answer
            .mate
            .as_ref()
            .map_or(answer.refuted, |mate| mate.shortest),
        "{fen} is not settled"
    );
    let key = answer.mate.as_ref().and_then(|mate| mate.line.first());
    (
        signed_mate(&position, &answer),
        key.map(|key| key.to_uci(CastlingMode::Standard).to_string()),
    )
}

#[test]
fn keys_that_engines_prune_are_found() {
    for (fen, mate, key) in [
        ("8/5R2/2K1P3/4k3/8/b1PPpp1B/5p2/8 w", 2, "c6d7"),
        ("n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w", 5, "b2b4"),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", 1, "d5e6"),
        ("8/k1P5/2K5/8/8/8/8/8 w", 2, "c7c8r"),
    ] {
        assert_eq!(
            best(fen, Rules::Game),
            (Some(mate), Some(key.into())),
            "{fen}"
        );
    }
}

#[test]
fn a_long_mate_is_neither_shortened_nor_denied_by_repetitions() {
    let position = position("8/4p3/8/8/8/5p1p/5K2/N6k w");
    let answer = solve_checked(
        &mut Prover::new(16).unwrap(),
        &position,
        Goal::Best,
        Rules::Game,
        &nodes(300_000),
    );
    assert_eq!(signed_mate(&position, &answer), Some(16));
}

#[test]
fn the_side_to_move_may_be_the_one_mated() {
    assert_eq!(
        best("8/4p3/3R4/n7/rp6/kp5Q/8/1K6 b", Rules::Game).0,
        Some(-2)
    );
    assert_eq!(
        best("R5k1/5ppp/8/8/8/8/8/K7 b", Rules::Game),
        (Some(0), None)
    );
}

#[test]
fn mate_on_the_hundredth_half_move_counts_and_no_later() {
    assert_eq!(
        best("k7/8/2K5/8/8/8/8/7R w - - 97 90", Rules::Game).0,
        Some(2)
    );
    assert_eq!(best("k7/8/2K5/8/8/8/8/7R w - - 98 90", Rules::Game).0, None);
    assert_eq!(
        best("k7/8/2K5/8/8/8/8/7R w - - 98 90", Rules::Problem).0,
        Some(2)
    );
}

#[test]
fn stalemate_and_bare_kings_have_no_mate() {
    for fen in ["k7/2Q5/8/8/8/8/8/K7 b", "k7/8/8/8/8/8/8/KN6 w"] {
        assert_eq!(best(fen, Rules::Problem), (None, None), "{fen}");
    }
}

#[test]
fn a_bound_asks_only_about_the_side_that_it_names() {
    let mated = position("8/4p3/3R4/n7/rp6/kp5Q/8/1K6 b");
    let ask = |goal| {
        solve_checked(
            &mut Prover::new(1).unwrap(),
            &mated,
            goal,
            Rules::Game,
            &nodes(100_000),
        )
    };
    let answer = ask(Goal::MatesWithin(3));
    assert!(
        answer.refuted && answer.mate.is_none() && answer.no_mate_by_mover >= NoMate::Within(3)
    );
    assert!(ask(Goal::IsMatedWithin(1)).refuted);
    assert_eq!(signed_mate(&mated, &ask(Goal::IsMatedWithin(5))), Some(-2));
}
