//! Good proofs pass, and each way of damaging one is caught.

mod files;
mod oracle;
mod transpositions;

use keymove_proof::{Cause, Checked, Flaw, Proof};
use oracle::{holds, position, prove};
use serde_json::{Value, json};
use shakmaty::Position;

const QUIET_KEY: &str = "8/5R2/2K1P3/4k3/8/b1PPpp1B/5p2/8 w - - 0 1";
const UNDERPROMOTION: &str = "8/k1P5/2K5/8/8/8/8/8 w - -";

fn check(proof: &Value) -> Result<Checked, Box<Flaw>> {
    let proof = Proof::from_json(proof.to_string().as_bytes()).unwrap();
    proof.check()
}

fn cause(proof: &Value) -> Cause {
    check(proof).unwrap_err().cause
}

fn with(proof: &Value, field: &str, value: impl Into<Value>) -> Value {
    let mut changed = proof.clone();
    changed[field] = value.into();
    changed
}

fn with_entry(proof: &Value, position: &str, uci: &str) -> Value {
    let mut changed = proof.clone();
    changed["strategy"][position] = uci.into();
    changed
}

#[test]
fn good_proofs_pass() {
    for (fen, result, mate) in [
        (QUIET_KEY, "mate", 2),
        (UNDERPROMOTION, "mate", 2),
        ("8/4p3/3R4/n7/rp6/kp5Q/8/1K6 b - -", "mated", 2),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", "mate", 1),
        ("8/8/8/8/8/8/7R/k3K2R w K -", "mate", 1),
        ("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", "mate", 1),
        ("R6k/8/7K/8/8/8/8/8 b - - 120 90", "mated", 0),
    ] {
        let proof = prove(fen, result, mate);
        let checked = check(&proof).unwrap();
        assert_eq!(checked.longest, mate, "{fen}");
        assert_eq!(
            checked.positions,
            proof["strategy"].as_object().unwrap().len()
        );
    }
}

#[test]
fn every_missing_entry_is_named() {
    let proof = prove(QUIET_KEY, "mate", 2);
    for missing in proof["strategy"].as_object().unwrap().keys() {
        let mut damaged = proof.clone();
        damaged["strategy"].as_object_mut().unwrap().remove(missing);
        let flaw = check(&damaged).unwrap_err();
        assert_eq!(flaw.cause, Cause::NoEntry);
        assert_eq!(&oracle::key(&flaw.position), missing);
        let play = |position, &played| oracle::after(&position, played);
        assert_eq!(
            flaw.line.iter().fold(position(QUIET_KEY), play),
            flaw.position
        );
    }
}

#[test]
fn every_changed_move_is_judged_as_the_plain_checker_judges_it() {
    let proof = prove(QUIET_KEY, "mate", 2);
    let mut caught = 0;
    for fen in proof["strategy"].as_object().unwrap().keys() {
        for other in position(fen).legal_moves() {
            let uci = other.to_uci(shakmaty::CastlingMode::Standard).to_string();
            let changed = with_entry(&proof, fen, &uci);
            assert_eq!(check(&changed).is_ok(), holds(&changed), "{fen} {uci}");
            caught += usize::from(!holds(&changed));
        }
        for illegal in ["a1a2", "0000", "Q@e4", "c3c4q"] {
            let expected = Cause::IllegalMove(illegal.parse().unwrap());
            assert_eq!(cause(&with_entry(&proof, fen, illegal)), expected);
        }
    }
    assert!(caught > 100);
}

#[test]
fn the_claim_must_match_the_strategy() {
    let proof = prove(QUIET_KEY, "mate", 2);
    assert_eq!(cause(&with(&proof, "mate", 1)), Cause::TooSlow(1));
    assert_eq!(cause(&with(&proof, "mate", 0)), Cause::TooSlow(0));
    assert_eq!(check(&with(&proof, "mate", 5)).unwrap().longest, 2);
    assert_eq!(cause(&with(&proof, "result", "mated")), Cause::NoEntry);
    assert_eq!(cause(&with(&proof, "fen", UNDERPROMOTION)), Cause::NoEntry);
    let mated = prove("R6k/8/7K/8/8/8/8/8 b - -", "mated", 0);
    assert_eq!(cause(&with(&mated, "result", "mate")), Cause::WinnerMated);
}

#[test]
fn stalemate_is_no_mate() {
    let stalemate = "7k/5Q2/8/8/8/8/8/K7 b - -";
    let claim = prove(stalemate, "mated", 0);
    assert_eq!(cause(&claim), Cause::Stalemate);
    let start = "7k/8/8/5Q2/8/8/8/K7 w - -";
    let proof = json!({"format": 1, "fen": start, "rules": "game", "result": "mate", "mate": 1,
        "strategy": {start: "f5f7"}});
    assert_eq!(
        check(&proof).unwrap_err().to_string(),
        format!("the game ends in stalemate in {stalemate} 1 1, after 1. Qf7")
    );
}

#[test]
fn the_fifty_move_rule_counts_from_the_clock() {
    let at = |clock: u32| prove(&format!("k7/8/2K5/8/8/8/8/7R w - - {clock} 90"), "mate", 2);
    assert!(check(&at(97)).is_ok());
    for clock in [98, 99, 100, 500, u32::MAX] {
        assert_eq!(cause(&at(clock)), Cause::FiftyMoves);
        assert!(check(&with(&at(clock), "rules", "problem")).is_ok());
    }
    assert!(check(&prove(&format!("{UNDERPROMOTION} 99 90"), "mate", 2)).is_ok());
}

#[test]
fn an_entry_for_the_clock_takes_precedence() {
    let proof = prove(&format!("{UNDERPROMOTION} 7 1"), "mate", 2);
    let at = |clock: u32| format!("{UNDERPROMOTION} {clock}");
    assert!(check(&with_entry(&proof, &at(7), "c6d6")).is_err());
    assert!(check(&with_entry(&proof, &at(8), "c6d6")).is_ok());
    let spoiled = with_entry(&proof, UNDERPROMOTION, "c6d6");
    assert!(check(&with_entry(&spoiled, &at(7), "c7c8r")).is_ok());
}

#[test]
fn a_circle_is_reported_where_it_closes() {
    // The black king can only step between a8 and b8.
    let start = "k7/3R4/8/8/8/8/8/2R4K w - -";
    let proof = json!({"format": 1, "fen": start, "result": "mate", "mate": 10_000,
        "strategy": {start: "h1h2", "1k6/3R4/8/8/8/8/7K/2R5 w - -": "h2h1"}});
    for rules in ["game", "problem"] {
        let flaw = check(&with(&proof, "rules", rules)).unwrap_err();
        assert_eq!((flaw.cause, flaw.line.len()), (Cause::Cycle, 4));
    }
}

#[test]
fn castling_rights_and_en_passant_tell_positions_apart() {
    let castles = prove("8/8/8/8/8/8/7R/k3K2R w K -", "mate", 1);
    let no_right = with(&castles, "fen", "8/8/8/8/8/8/7R/k3K2R w - -");
    assert_eq!(cause(&no_right), Cause::NoEntry);
    let captures = prove("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", "mate", 1);
    let no_right = with(&captures, "fen", "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - -");
    assert_eq!(cause(&no_right), Cause::NoEntry);
}

#[test]
fn chess960_castling_is_king_takes_rook() {
    let start = "8/8/8/8/8/8/7R/k4KR1 w G -";
    let proof = json!({"format": 1, "fen": start, "rules": "game", "result": "mate", "mate": 1,
        "strategy": {"8/8/8/8/8/8/7R/k4KR1 w K -": "f1g1"}});
    assert_eq!(check(&proof).unwrap().longest, 1);
}

#[test]
fn a_defender_with_hundreds_of_moves_does_not_overflow() {
    let fen = "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -";
    let proof = json!({"format": 1, "fen": fen, "rules": "game", "result": "mated", "mate": 1,
        "strategy": {}});
    assert!(check(&proof).is_err());
}
