use std::sync::{Arc, atomic::AtomicBool};

use super::*;

/// Any change to the search or the evaluation changes this number, and no other change may.
#[test]
fn signature() {
    let count = |fen| search(&game(fen, ""), &without_prover(), &depth(10)).nodes;
    assert_eq!(
        [START, KIWIPETE, RETI].map(count).iter().sum::<u64>(),
        91_555
    );
}

#[test]
fn a_cleared_engine_repeats_itself_and_a_kept_one_is_quicker() {
    let (game, mut engine) = (game(KIWIPETE, ""), Engine::new(1).unwrap());
    let run = |engine: &mut Engine| engine.search(&game, &without_prover(), &depth(7));
    let first = run(&mut engine);
    assert!(run(&mut engine).nodes < first.nodes);
    engine.clear();
    let again = run(&mut engine);
    assert_eq!((again.nodes, again.lines), (first.nodes, first.lines));
}

#[test]
fn limits_are_exact_and_always_leave_a_move() {
    let game = game(KIWIPETE, "");
    for limit in [1, 2, 50, 5_000] {
        let report = search(&game, &Request::default(), &nodes(limit));
        assert_eq!((report.nodes, report.best_move().is_some()), (limit, true));
    }
    let stopped = Limits {
        stop: Some(Arc::new(AtomicBool::new(true))),
        ..Limits::default()
    };
    assert!(
        search(
            &game,
            &Request {
                threads: 3,
                ..Request::default()
            },
            &stopped
        )
        .best_move()
        .is_some()
    );
}

#[test]
fn lines_are_distinct_in_order_and_among_the_moves_asked() {
    let game = game(KIWIPETE, "");
    let moves = game.position().legal_moves()[..4].to_vec();
    let report = search(
        &game,
        &Request {
            lines: 9,
            moves: moves.clone(),
            ..Request::default()
        },
        &depth(5),
    );
    assert_eq!(report.lines.len(), 4);
    assert!(
        report
            .lines
            .is_sorted_by(|better, worse| better.score >= worse.score)
    );
    assert!(
        moves
            .iter()
            .all(|mv| report.lines.iter().any(|line| line.moves[0] == *mv))
    );
}

#[test]
fn classic_studies_are_solved() {
    for (fen, key) in [
        (RETI, "h8g7"),
        // Lasker and Reichhelm: only the table makes the depth reachable.
        ("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "a1b1"),
        // Zugzwangs, which a trusted pass would hide.
        ("8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w", "e1f1"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6"),
    ] {
        let game = game(fen, "");
        assert_eq!(
            best(&game, &search(&game, &without_prover(), &nodes(400_000))),
            key
        );
    }
}

#[test]
fn the_weaker_side_takes_a_third_occurrence_but_not_a_second() {
    let score = |moves| {
        search(
            &game("7k/8/8/8/8/8/2Q5/K5n1 b", moves),
            &without_prover(),
            &depth(5),
        )
        .best()
        .score
    };
    assert!(score("h8g8 a1b1 g8h8 b1a1") < Score::Centipawns(-300));
    assert_eq!(
        score("h8g8 a1b1 g8h8 b1a1 h8g8 a1b1 g8h8 b1a1"),
        Score::Centipawns(0)
    );
}

#[test]
fn pruning_own_moves_saves_nodes() {
    let count = |prune_own_moves| {
        search(
            &game(START, ""),
            &Request {
                prune_own_moves,
                ..without_prover()
            },
            &depth(10),
        )
        .nodes
    };
    assert!(count(true) < count(false));
}
