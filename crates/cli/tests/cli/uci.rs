//! `keymove` with no arguments.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::run::{Folder, MORPHY};

/// What a script of commands gets in reply.
fn replies(script: impl AsRef<[u8]>) -> String {
    Folder::new()
        .with("script", script)
        .run_on_stdin("", "script")
        .ok()
        .out
}

fn best_moves(replies: &str) -> Vec<&str> {
    replies
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next())
        .collect()
}

#[test]
fn unknown_words_are_passed_over() {
    let out = replies(b"joho uci\r\n\xff\xfe\n\n  hello \t isready\r\ngo sideways depth 1 searchmoves a2a3 e2e5\n");
    assert!(out.contains("uciok\nreadyok\n"));
    assert_eq!(best_moves(&out), ["a2a3"]);
}

#[test]
fn a_bad_position_is_named_and_not_searched() {
    for (position, cause) in [
        ("fen k7/8/1K6/8/8/8/8/R7 w", "in check"),
        ("startpos moves e2e4 e2e4", "move 2 of the list, e2e4"),
        ("", "startpos or fen"),
    ] {
        let out = replies(format!(
            "position {position}\ngo depth 1\nposition fen {MORPHY}\ngo mate 2\n"
        ));
        assert!(
            out.starts_with("info string bad position") && out.contains(cause),
            "{out}"
        );
        assert_eq!(best_moves(&out), ["0000", "a1a6"]);
    }
}

#[test]
fn a_bad_option_is_named_and_changes_nothing() {
    let out = replies(
        "setoption name multipv value 2\nsetoption name MultiPV value 0\nsetoption name Style value x\n\
         setoption name SyzygyPath value nowhere\nsetoption name Hash value 1\ngo depth 1\n",
    );
    assert_eq!(out.matches("info string").count(), 3, "{out}");
    assert!(out.contains("multipv 2") && !out.contains("multipv 3"));
}

#[test]
fn chess960_castles_by_taking_the_rook() {
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K\ngo depth 1 searchmoves e1h1\n";
    let out = replies(format!(
        "{castle}setoption name UCI_Chess960 value true\n{castle}"
    ));
    assert_eq!(best_moves(&out), ["e1g1", "e1h1"]);
}

#[test]
fn any_clock_gets_a_move() {
    let out = replies(
        "go wtime -5 btime 1 movestogo 0\ngo wtime 99999999999999999999 depth 2\ngo movetime 0\ngo\n",
    );
    assert_eq!(best_moves(&out).len(), 4);
    assert!(!best_moves(&out).contains(&"0000"));
}

#[test]
fn a_move_waits_for_stop_or_ponderhit() {
    let folder = Folder::new();
    let mut engine = folder
        .command("")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut exchange = |command: &str, reply: &str| {
        writeln!(input, "{command}").unwrap();
        let line = lines.find(|line| line.contains(reply) || line.starts_with("bestmove"));
        assert!(line.unwrap().contains(reply), "{command}");
    };
    for (go, release) in [
        ("infinite", "stop"),
        ("ponder depth 3", "ponderhit"),
        ("ponder", "stop"),
    ] {
        exchange(
            &format!("position fen 6rk/6pp/8/6N1/8/8/8/K7 w\ngo {go}"),
            "score mate 1",
        );
        exchange("isready", "readyok");
        exchange(release, "bestmove g5f7");
    }
    exchange("position startpos\ngo depth 100\nquit", "bestmove");
    assert!(engine.wait().unwrap().success());
}
