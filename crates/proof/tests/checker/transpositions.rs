//! Strategies whose lines meet again and again, at different depths and clocks.

use keymove_proof::Cause;
use serde_json::{Map, Value, json};
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::{
    cause, check,
    oracle::{after, holds, key, position},
    with, with_entry,
};

/// White plays the same moves whatever Black does.
fn proof_with_waiting_moves(start: &str, waits: &[&str], finish: &str) -> Value {
    let mut strategy = Map::new();
    let mut layer = vec![position(start)];
    for uci in waits.iter().chain([&finish]) {
        let mut next: Vec<Chess> = Vec::new();
        for position in layer {
            if strategy.insert(key(&position), (*uci).into()).is_none() {
                let is_chosen = |m: &Move| m.to_uci(CastlingMode::Standard).to_string() == *uci;
                let chosen = position.legal_moves().into_iter().find(is_chosen).unwrap();
                let reached = after(&position, chosen);
                next.extend(reached.legal_moves().iter().map(|&m| after(&reached, m)));
            }
        }
        layer = next;
    }
    json!({"format": 1, "fen": start, "rules": "game", "result": "mate", "mate": waits.len() + 1,
        "strategy": strategy})
}

/// Black's king is held on the back rank, and each of two pawns has a few moves to spend.
fn walk(clock: u32, squares: &str) -> Value {
    let squares: Vec<_> = squares.split(' ').collect();
    let waits: Vec<_> = squares.windows(2).map(|step| step.concat()).collect();
    let waits: Vec<_> = waits.iter().map(String::as_str).collect();
    let start = format!("k7/7R/8/p1p5/8/8/P1P5/3RK1R1 w - - {clock} 1");
    proof_with_waiting_moves(&start, &waits, "g1g8")
}

#[test]
fn millions_of_lines_share_a_few_hundred_positions() {
    let tour = "e1 f1 f2 e2 e3 f3 f4 e4 e5 f5 e6 f6 g6 h6 g5 h5 g4 h4 g3 h3 g2 h2 h1";
    let proof = walk(0, tour);
    let checked = check(&proof).unwrap();
    assert_eq!(
        checked.positions,
        proof["strategy"].as_object().unwrap().len()
    );
    let short = checked.longest - 1;
    assert_eq!(cause(&with(&proof, "mate", short)), Cause::TooSlow(short));
}

#[test]
fn remembered_wins_respect_the_clock() {
    let tour = "e1 f1 f2 e2 e3";
    for clock in 88..100 {
        let proof = walk(clock, tour);
        assert_eq!(check(&proof).is_ok(), clock <= 91, "clock {clock}");
    }
    // A bad entry for one clock matters exactly where that clock can arise.
    let proof = walk(3, "e1 f1 f2 e2");
    let mut caught = 0;
    for fen in proof["strategy"].as_object().unwrap().keys() {
        for clock in 0..10 {
            let damaged = with_entry(&proof, &format!("{fen} {clock}"), "a1a1");
            assert_eq!(check(&damaged).is_ok(), holds(&damaged), "{fen} {clock}");
            caught += usize::from(!holds(&damaged));
        }
    }
    assert!(caught > proof["strategy"].as_object().unwrap().len());
}
