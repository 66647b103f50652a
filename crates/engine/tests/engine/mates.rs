use std::{assert_matches, sync::Arc};

use keymove_engine::TableSources;
use keymove_prover::{Goal, Prover, Question};
use keymove_tables::{DEFAULT_MEMORY, Tables};

use super::*;

const LADDER: &str = "7k/8/8/8/8/8/R7/1R4K1 w - -";

fn mate_in(moves: i32) -> Limits {
    Limits {
        mate: Some(moves),
        ..Limits::default()
    }
}

#[test]
fn the_prover_confirms_every_mate_of_the_search() {
    let (mut engine, mut prover, mut mates) =
        (Engine::new(8).unwrap(), Prover::new(16).unwrap(), 0);
    // One engine, never cleared, so that mates also come from what earlier searches stored.
    for (index, position) in random_positions(8).into_iter().enumerate() {
        let request = Request {
            lines: 1 + index % 2,
            threads: 1 + index % 3 / 2,
            prune_own_moves: index % 5 == 0,
            ..without_prover()
        };
        let report = engine.search(&Game::new(position.clone()), &request, &nodes(1_500));
        report.lines.iter().for_each(|line| check(&position, line));
        if let Score::Mate(moves @ (-5..=-1 | 1..=5)) = report.best().score {
            let length = moves.unsigned_abs() as u16;
            let goal = if moves > 0 {
                Goal::MatesWithin(length)
            } else {
                Goal::IsMatedWithin(length)
            };
            let answer = prover.solve(
                &position,
                Question {
                    goal,
                    ..Question::default()
                },
                &Default::default(),
            );
            assert!(answer.mate.is_some(), "{}", keymove_formats::fen(&position));
            mates += 1;
        }
    }
    assert!(mates >= 20, "only {mates} mates were met");
}

#[test]
fn a_mate_must_fit_the_fifty_moves_even_if_it_is_remembered() {
    let mut engine = Engine::new(8).unwrap();
    for limits in [depth(8), mate_in(2)] {
        for (clock, score) in [(97, Score::Mate(2)), (98, Score::Centipawns(0))] {
            let game = game(&format!("{LADDER} {clock} 90"), "");
            assert_eq!(
                engine
                    .search(&game, &Request::default(), &limits)
                    .best()
                    .score,
                score
            );
        }
    }
}

#[test]
fn no_mate_is_claimed_through_a_third_occurrence() {
    // Morphy's key, 1.Ra6, is the only mate in two, and here it has been played twice before.
    let start = "kbK5/pp6/RP6/8/8/8/8/8 b";
    let once = game(start, "b8h2 a6a1 h2b8");
    let twice = game(start, "b8h2 a6a1 h2b8 a1a6 b8h2 a6a1 h2b8");
    let mut engine = Engine::new(8).unwrap();
    for limits in [nodes(100_000), mate_in(2)] {
        let mut score = |game| {
            engine
                .search(game, &Request::default(), &limits)
                .best()
                .score
        };
        assert_eq!(score(&once), Score::Mate(2));
        assert!(score(&twice) < Score::Mate(2));
    }
}

#[test]
fn a_mate_of_given_length_is_the_provers() {
    let lasker_thomas = game(
        "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -",
        "",
    );
    let report = search(&lasker_thomas, &Request::default(), &mate_in(7));
    assert_eq!((report.best().score, report.depth), (Score::Mate(7), 1));
}

#[test]
fn tables_give_the_whole_line_but_are_not_built_on_a_clock() {
    let game = game("8/8/8/8/8/2k5/1R6/K7 w", "");
    let mut engine = Engine::new(8).unwrap();
    engine.set_tables(TableSources {
        tables: Some(Arc::new(Tables::new(None, DEFAULT_MEMORY))),
        syzygy: None,
    });
    let clock = keymove_engine::Clock {
        remaining: std::time::Duration::from_secs(3_600),
        ..Default::default()
    };
    let on_clock = Limits {
        clock: Some(clock),
        ..depth(3)
    };
    assert_eq!(
        engine
            .search(&game, &Request::default(), &on_clock)
            .table_hits,
        0
    );

    let report = engine.search(&game, &Request::default(), &nodes(1_000));
    check(game.position(), report.best());
    assert_matches!(report.best().score, Score::Mate(10..=16));
    assert_eq!(
        engine
            .search(&game, &Request::default(), &on_clock)
            .best()
            .score,
        report.best().score
    );
}

#[test]
fn a_search_cut_short_does_not_take_one_losing_move_for_all() {
    // The capture is tried first, and loses to mate on the back rank.
    let game = game("4r1k1/5ppp/8/n7/8/8/5PPP/R5K1 w", "");
    let mut engine = Engine::new(1).unwrap();
    for limit in 1..300 {
        engine.clear();
        let report = engine.search(&game, &without_prover(), &nodes(limit));
        assert!(
            matches!(report.best().score, Score::Centipawns(_)),
            "{limit}"
        );
    }
}

#[test]
fn a_short_mate_with_a_quiet_key_is_seen_at_once() {
    let morphy = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    for threads in [1, 2] {
        let request = Request {
            threads,
            ..Request::default()
        };
        assert_eq!(
            search(&morphy, &request, &depth(3)).best().score,
            Score::Mate(2)
        );
    }
}
