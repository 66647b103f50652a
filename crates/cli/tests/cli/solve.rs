//! What `solve` answers.

use keymove::{
    formats::parse_position,
    shakmaty::{Position, uci::UciMove},
};
use serde_json::{Value, json};

use crate::run::{Folder, LOST, MORPHY, SMOTHERED, START, assert_fields, keymove};

fn solve(arguments: &str) -> Value {
    keymove(&format!("solve {arguments} --json")).object()
}

fn assert_line_mates(answer: &Value) {
    let mut position = parse_position(answer["fen"].as_str().unwrap()).unwrap();
    let line = answer["line"].as_array().unwrap();
    for uci in line {
        let uci: UciMove = uci.as_str().unwrap().parse().unwrap();
        position.play_unchecked(uci.to_move(&position).unwrap());
    }
    assert!(position.is_checkmate(), "{answer}");
    assert_eq!(
        line.len() as u64,
        2 * answer["mate"].as_u64().unwrap() - u64::from(answer["result"] == "mate")
    );
}

#[test]
fn positions_that_trip_other_solvers() {
    for (arguments, result, mate, key) in [
        // A quiet key that engines prune, and a mate that they report as longer.
        (
            "8/5R2/2K1P3/4k3/8/b1PPpp1B/5p2/8 w - -",
            "mate",
            2,
            Some("c6d7"),
        ),
        (
            "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w - -",
            "mate",
            5,
            Some("b2b4"),
        ),
        (LOST, "mated", 2, None),
        ("R6k/8/7K/8/8/8/8/8 b - -", "mated", 0, None),
        // Mate outranks the fifty-move rule, which problems ignore.
        (
            "8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113",
            "mate",
            1,
            Some("g3h3"),
        ),
        ("k7/8/2K5/8/8/8/8/7R w - - 97 90", "mate", 2, None),
        (
            "k7/8/2K5/8/8/8/8/7R w - - 98 90 --rules problem",
            "mate",
            2,
            None,
        ),
        // En passant, castling in both notations, and underpromotion.
        (
            "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6",
            "mate",
            1,
            Some("d5e6"),
        ),
        ("8/8/8/8/8/8/7R/k3K2R w K -", "mate", 1, None),
        ("4rkr1/4p1p1/8/8/8/8/8/5KR1 w G -", "mate", 1, None),
        ("8/k1P5/2K5/8/8/8/8/8 w - -", "mate", 2, Some("c7c8r")),
        // As board editors and problemists write them.
        (
            "6rk/6pp/8/6N1/8/8/8/K7 w KQkq - 0 0",
            "mate",
            1,
            Some("g5f7"),
        ),
        ("6rk/6pp/8/6S1/8/8/8/K7 w", "mate", 1, Some("g5f7")),
    ] {
        let folder = Folder::new();
        let answer = folder
            .run(&format!("solve {arguments} --json --time 600 --proof p"))
            .object();
        assert_fields(
            &answer,
            json!({"result": result, "mate": mate, "shortest": true}),
        );
        assert!(key.is_none_or(|key| answer["key"] == key), "{answer}");
        assert_line_mates(&answer);
        assert_fields(
            &folder.run("verify p --json").object(),
            json!({"valid": true, "longest": mate}),
        );
    }
}

#[test]
fn castling_is_king_takes_rook_only_in_chess960() {
    assert_eq!(solve("8/8/8/8/8/8/7R/k3K2R w K -")["key"], "e1g1");
    assert_eq!(solve("4rkr1/4p1p1/8/8/8/8/8/5KR1 w G -")["key"], "f1g1");
}

#[test]
fn a_long_mate_is_not_reported_short() {
    let knight_against_pawns = "8/4p3/8/8/8/5p1p/5K2/N6k w - - --time 600";
    assert_fields(
        &solve(&format!("{knight_against_pawns} --mate 16")),
        json!({"mate": 16}),
    );
    // The full refutation takes too long for a test.
    let too_short = solve(&format!("{knight_against_pawns} --mate 14 --nodes 100000"));
    assert_ne!(too_short["result"], "mate");
}

#[test]
fn no_mate_is_said_only_when_proved() {
    let too_late = solve("k7/8/2K5/8/8/8/8/7R w - - 98 90");
    assert_fields(
        &too_late,
        json!({"result": "no_mate", "mate": null, "key": null, "line": []}),
    );
    assert_fields(
        &solve("7k/5Q2/8/8/8/8/8/K7 b"),
        json!({"result": "no_mate", "no_mate_ever": true}),
    );
    let open = solve(&format!("{START} --nodes 2000"));
    assert_fields(
        &open,
        json!({"result": "unknown", "shortest": false, "no_mate_ever": false}),
    );
    assert_eq!(solve(&format!("{START} --time 0.02"))["result"], "unknown");
}

#[test]
fn unreachable_material_is_accepted_up_to_a_named_limit() {
    let two_queens = "4k3/b7/1p1p4/pPpPp1p1/P1P1PpPp/5P1P/2QQ4/K7 w - -";
    assert_eq!(
        solve(&format!("{two_queens} --rules problem --mate 1"))["result"],
        "no_mate"
    );
    keymove("solve QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -").fails(1, "limit");
    keymove("solve k7/8/1K6/8/8/8/8/R7 w - -").fails(1, "Black is in check with White to move");
}

#[test]
fn a_given_length_asks_about_one_side() {
    for (position, length, result) in [
        (MORPHY, 1, "no_mate"),
        (MORPHY, 2, "mate"),
        (MORPHY, -2, "no_mate"),
        (LOST, 2, "no_mate"),
        (LOST, -1, "no_mate"),
        (LOST, -2, "mated"),
    ] {
        assert_eq!(
            solve(&format!("{position} --mate {length}"))["result"],
            result,
            "{position} {length}"
        );
    }
    assert_eq!(solve(&format!("{MORPHY} --mate 1"))["no_mate_within"], 1);
    let shortest = solve(&format!("{MORPHY} --mate 9 --shortest"));
    assert_fields(
        &shortest,
        json!({"mate": 2, "shortest": true, "no_mate_within": 1}),
    );
    assert!(shortest["found_seconds"].as_f64().unwrap() <= shortest["seconds"].as_f64().unwrap());
}

#[test]
fn a_stated_length_is_used_only_when_asked_for() {
    let records = format!(
        "{MORPHY} dm 1;\n{MORPHY} bm #2;\n{LOST} bm #-2;\n{SMOTHERED}\n{MORPHY} dm 9999;\n"
    );
    let folder = Folder::new().with("a.epd", records);
    let stated = folder
        .run("solve a.epd --mate stated --json")
        .fails(1, "a.epd, line 4: the record states no");
    assert_eq!(
        stated.column("result"),
        json!(["no_mate", "mate", "mated", null, null])
    );
    assert!(
        stated
            .err
            .contains("line 5: mate in 9999 is past the limit")
    );
    assert_eq!(
        folder.run("solve a.epd --json").ok().column("mate"),
        json!([2, 2, 2, 1, 2])
    );
}

#[test]
fn one_thread_with_a_node_limit_is_reproducible() {
    let search = || {
        let answer = solve("8/4p3/8/8/8/5p1p/5K2/N6k w --threads 1 --nodes 5000");
        ["result", "line", "nodes", "no_mate_within"].map(|field| answer[field].clone())
    };
    assert_eq!(search(), search());
}

#[test]
fn bad_options_are_refused_by_name() {
    for (options, message) in [
        ("--time NaN", "above zero"),
        ("--time -1", "above zero"),
        ("--time 0", "above zero"),
        ("--threads 0", "--threads"),
        ("--nodes -5", "--nodes"),
        ("--hash 0", "1 or more"),
        ("--hash 99999999999999", "cannot allocate"),
        ("--mate 0", "at least one move"),
        ("--mate 501", "limit of 500"),
        ("--mate -2147483648", "limit of 500"),
        ("--mate two", "stated"),
        ("--rules blitz", "problem"),
        ("--json --format pgn", "--json"),
        ("--ply 3", "PGN"),
        ("--proof -", "file name"),
    ] {
        assert_eq!(
            keymove(&format!("solve {MORPHY} {options}"))
                .fails(2, message)
                .out,
            ""
        );
    }
    assert_eq!(solve(&format!("{MORPHY} --time inf"))["mate"], 2);
}
