//! `problem`: its fields, its layout and its verdicts.

use serde_json::json;

use crate::run::{Folder, LOST, MORPHY, START, assert_fields, keymove};

const COOKED: &str = "8/8/8/2p1R3/1p3p2/1p1k1p2/1B5p/1K2Q3 w - -";

#[test]
fn a_sound_problem_has_every_field() {
    let problem = keymove(&format!("problem {MORPHY} --mate 2 --json")).object();
    let expected = json!({
        "keys": ["a1a6"], "sound": true, "short": false, "threats": [], "zugzwang": true,
        "duals": [], "depth": 2, "complete": true,
    });
    assert_fields(&problem, expected);
    let tries = problem["tries"].as_array().unwrap();
    assert_fields(
        tries.last().unwrap(),
        json!({"move": "a1a7", "refutation": "b8a7"}),
    );
    assert_eq!(problem["set_play"][0]["answers"][0]["mate"], 1);
    assert_eq!(
        problem["solution"][0]["variations"]
            .as_array()
            .unwrap()
            .len(),
        7
    );
}

#[test]
fn each_flaw_is_named() {
    let lines = format!("{COOKED} #2\n{MORPHY} #3\n{MORPHY} #1\n");
    let folder = Folder::new().with("a.epd", lines);
    let run = folder.run("problem a.epd --keys-only --json").ok();
    assert_eq!(run.column("sound"), json!([false, false, false]));
    assert_eq!(run.column("short"), json!([false, true, false]));
    assert_eq!(run.column("tries"), json!([null, null, null]));
    let text = folder.run("problem a.epd").ok().out + &folder.run("problem a.epd --keys-only").out;
    for flaw in [
        "cooked, with 2 keys: 1.Qd1+, 1.Qe4+",
        "1.Ra6 mates in 2",
        "no mate in 1",
        "3 unsound",
        "cooked  1.Qd1+, 1.Qe4+",
    ] {
        assert!(text.contains(flaw), "{text}");
    }
}

#[test]
fn duals_are_listed_and_promotion_duals_marked() {
    let cooked = keymove(&format!("problem {COOKED} #2 --json")).object();
    let dual = json!({"line": ["e1e4", "d3d2"], "moves": ["e4d5", "e5d5"], "promotion": false});
    assert_eq!(cooked["duals"], json!([dual]));
    let text = keymove("problem k3N3/5P2/1K6/8/8/8/8/8 w #2").ok().out;
    assert!(
        text.contains("1.Nc7+ Kb8 2.f8=Q#/f8=R# (promotion)"),
        "{text}"
    );
}

#[test]
fn a_limit_leaves_soundness_unknown() {
    let command = format!("problem {START} --mate 9 --nodes 2000 --threads 1");
    let problem = keymove(&format!("{command} --json")).object();
    let expected = json!({
        "keys": [], "sound": null, "short": null, "complete": false, "tries": null, "duals": null,
    });
    assert_fields(&problem, expected);
    assert_eq!(problem["undecided"].as_array().unwrap().len(), 20);
    assert!(
        keymove(&command)
            .ok()
            .out
            .contains("Neither proved nor refuted: 1.a3")
    );
}

#[test]
fn castling_is_granted_only_where_the_input_is_silent() {
    let lines = "8/8/8/8/8/8/4R3/k3K2R w #1\n8/8/8/8/8/8/4R3/k3K2R w - - #1\n";
    let run = Folder::new()
        .with("a.epd", lines)
        .run("problem a.epd --json");
    assert_eq!(run.ok().column("keys"), json!([["e1f2", "e1g1"], ["e1f2"]]));
}

#[test]
fn other_stipulations_are_skipped_even_with_a_length() {
    keymove(&format!("problem {MORPHY} h#2 --mate 2")).fails(1, "'h#2' is not supported");
    keymove(&format!("problem {LOST} #-2")).fails(1, "is mated");
    keymove(&format!("problem {MORPHY}")).fails(1, "no length");
    keymove(&format!("problem {MORPHY} --mate 0")).fails(2, "--mate");
}

#[test]
fn popeye_input_serves_problem_and_solve() {
    let input = "beg stip #2 fors kbK5/pp6/1P6/8/8/8/8/R7\ntwin cond circe\ntwin move a1 b1 end";
    let folder = Folder::new().with("a.inp", input);
    let run = folder
        .run("problem a.inp --json")
        .fails(1, "a.inp, line 2: twin b) skipped");
    assert_eq!(run.column("keys"), json!([["a1a6"], null, []]));
    let run = folder.run("solve a.inp --mate stated --json");
    assert_eq!(run.column("result"), json!(["mate", null, "no_mate"]));
}
