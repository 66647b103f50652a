//! `mobility`, for positions and as a survey.

use serde_json::json;

use crate::run::{Folder, START, assert_fields, keymove};

#[test]
fn both_sides_get_all_nine_measures() {
    let found = keymove(&format!("mobility {START} --json")).object();
    let expected = json!({
        "legal": 20, "pseudo_legal": 20, "distinct_squares": 22, "total_squares": 38,
        "by_piece": 16, "weighted": 48, "undenied": 4, "connectivity": 60, "pawn_based": 25,
        "moves": {"P": 16, "N": 4, "B": 0, "R": 0, "Q": 0, "K": 0},
    });
    assert_fields(&found, json!({"white": expected, "black": expected}));
}

#[test]
fn swap_off_changes_what_is_denied() {
    for (option, undenied) in [("", 2), ("--swap-off", 1)] {
        let found = keymove(&format!("mobility 1r5k/8/8/8/8/8/8/N2K4 w --json {option}")).object();
        assert_eq!(found["white"]["undenied"], undenied);
    }
}

/// Kings alone, with White 5 moves ahead or behind. The side ahead wins three games in four.
fn games(moves: &str) -> String {
    let (ahead, behind) = ("7k/8/8/8/3K4/8/8/8", "8/8/8/8/3k4/8/8/7K");
    let game = |game: usize| {
        let is_ahead = game.is_multiple_of(2);
        let board = if is_ahead { ahead } else { behind };
        let result = if is_ahead == (game % 8 < 6) {
            "1-0"
        } else {
            "0-1"
        };
        let turn = if is_ahead { 'w' } else { 'b' };
        format!("[FEN \"{board} {turn} - - 0 50\"]\n\n{moves} {result}\n\n")
    };
    (0..80).map(game).collect()
}

#[test]
fn a_survey_finds_a_planted_relation_and_repeated_positions_add_no_confidence() {
    let folder = Folder::new()
        .with("once.pgn", games("Ke4"))
        .with("often.pgn", games("Ke4 -- Kd4 -- Ke4 -- Kd4"));
    let [once, often] = ["once", "often"].map(|name| {
        let found = folder.run(&format!("mobility --survey {name}.pgn --json"));
        found.object()["phases"][2].take()
    });
    assert_fields(
        &once,
        json!({"phase": "endgame", "games": 80, "positions": 80}),
    );
    assert_eq!(often["positions"], 320);
    let legal = &once["measures"]["legal"];
    assert_eq!(legal["correlation"]["value"], 0.5);
    assert_eq!(legal["slope"]["value"], 0.05);
    assert_eq!(&often["measures"]["legal"], legal);
    assert_eq!(once["measures"]["pawn_based"], json!(null));
}

#[test]
fn a_bad_game_costs_only_itself() {
    let text = format!(
        "[White \"A\"]\n1. e5 1-0\n\n[White \"B\"]\n1. e4 *\n\n{}",
        games("Ke4")
    );
    let folder = Folder::new().with("a.pgn", text);
    let run = |options| {
        let run = folder.run(&format!("mobility --survey a.pgn {options}"));
        run.fails(1, "a.pgn, line 2")
    };
    let objects = run("--json --threads 1").objects();
    assert!(objects[0]["error"].is_string());
    assert_fields(&objects[1], json!({"games": 80, "unfinished": 1, "bad": 1}));
    assert_eq!(run("--json --threads 3").objects(), objects);

    assert!(run("--plot a.svg").out.contains("0.500 (0.2"));
    assert!(folder.read("a.svg").contains("<title>0.500</title>"));
}

#[test]
fn wrong_usage_is_refused() {
    keymove("mobility").fails(2, "INPUT");
    keymove(&format!("mobility {START} --plot a.svg")).fails(2, "--plot");
    keymove("mobility a.epd --survey a.pgn").fails(2, "--survey");
    keymove("mobility --survey a.pgn --plot a.pgn").fails(2, ".svg");
    keymove("mobility --survey a.pgn").fails(1, "a.pgn");
}
