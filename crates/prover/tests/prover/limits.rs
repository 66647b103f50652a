//! Searches that are cut short, and their reproducibility.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use keymove_prover::{Goal, Limits, MAX_MATE, NoMate, Prover, Question, Rules};
use shakmaty::Chess;

use crate::{nodes, position, solve_checked};

/// Edward Lasker against Thomas, London 1912: mate in seven.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ";

#[test]
fn a_search_cut_short_claims_only_what_it_has_proved() {
    let mut prover = Prover::new(1).unwrap();
    let mut mates = 0;
    for limit in (0..40).map(|step| step * step * 8) {
        let answer = solve_checked(
            &mut prover,
            &position(KING_HUNT),
            Goal::Best,
            Rules::Game,
            &nodes(limit),
        );
        assert!(!answer.refuted && answer.no_mate_by_mover < NoMate::Within(7));
        assert!(answer.mate.iter().all(|mate| mate.moves >= 7));
        mates += usize::from(answer.mate.is_some());
    }
    assert!((1..40).contains(&mates));
}

/// Any change to the search or its network changes this number, and no other change may.
#[test]
fn signature() {
    let mut prover = Prover::new(16).unwrap();
    let count = |fen| {
        prover
            .solve(&position(fen), Question::default(), &nodes(1 << 20))
            .nodes
    };
    let fens = [
        KING_HUNT,
        "8/4p3/3R4/n7/rp6/kp5Q/8/1K6 b",
        "1B2n3/8/2R5/5p2/3kp1n1/4p3/B3K3/8 w",
    ];
    assert_eq!(fens.map(count).iter().sum::<u64>(), 524_556);
}

#[test]
fn a_stop_flag_ends_a_search_without_limits() {
    let limits = Limits {
        stop: Some(Arc::new(AtomicBool::new(true))),
        threads: 2,
        ..Limits::default()
    };
    let answer = Prover::new(1)
        .unwrap()
        .solve(&Chess::default(), Question::default(), &limits);
    assert!(answer.mate.is_none() && !answer.refuted);
}

#[test]
fn an_answer_does_not_depend_on_the_positions_before_it() {
    let solve = |prover: &mut Prover| {
        let answer = prover.solve(&position(KING_HUNT), Question::default(), &nodes(30_000));
        (
            answer.nodes,
            answer.no_mate_by_mover,
            answer.mate.unwrap().line,
        )
    };
    let mut used = Prover::new(16).unwrap();
    used.solve(&Chess::default(), Question::default(), &nodes(50_000));
    assert_eq!(solve(&mut used), solve(&mut Prover::new(16).unwrap()));
}

#[test]
fn the_longest_bound_does_not_overflow_the_stack() {
    // The pawns are locked and neither king can reach them.
    let fortress = position("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w");
    let answer = solve_checked(
        &mut Prover::new(16).unwrap(),
        &fortress,
        Goal::MatesWithin(MAX_MATE),
        Rules::Problem,
        &nodes(300_000),
    );
    assert!(answer.mate.is_none() && answer.no_mate_by_mover > NoMate::Within(5));
}

#[test]
fn a_table_that_cannot_be_reserved_is_refused() {
    assert!(Prover::new(usize::MAX).is_err());
}
