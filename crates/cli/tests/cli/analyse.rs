//! `keymove analyse`.

use serde_json::json;

use crate::run::{Folder, LOST, MORPHY, START, assert_fields, keymove};

#[test]
fn every_search_finds_a_mate_with_its_line() {
    for search in ["minimax", "alphabeta", "full"] {
        let depth = if search == "full" { 12 } else { 3 };
        let answer = keymove(&format!(
            "analyse {MORPHY} --search {search} --depth {depth} --json"
        ))
        .object();
        assert_fields(&answer, json!({"best": "a1a6", "score": {"mate": 2}}));
        assert_eq!(answer["line"].as_array().unwrap().len(), 3);
    }
    let lost = keymove(&format!("analyse {LOST} --nodes 200000 --json")).object();
    assert!(lost["score"]["mate"].as_i64().unwrap() < 0);
}

#[test]
fn minimax_counts_perft_and_the_estimate_stands_beside_it() {
    let answer = keymove(&format!(
        "analyse {START} --search minimax --depth 3 --complexity --json"
    ))
    .object();
    assert_fields(&answer, json!({"depth": 3, "nodes": 20 + 400 + 8_902}));
    assert_fields(
        &answer["complexity"]["levels"][3],
        json!({"plies": 4, "perft": 197_281}),
    );
}

#[test]
fn a_finished_game_has_no_best_move() {
    let answer = keymove("analyse 6rk/5Npp/8/8/8/8/8/K7 b --json").object();
    assert_fields(
        &answer,
        json!({"best": null, "score": {"mate": 0}, "line": []}),
    );
    assert!(
        keymove("analyse 7k/5Q2/8/8/8/8/8/K7 b")
            .ok()
            .out
            .contains("Stalemate")
    );
}

#[test]
fn a_game_brings_its_repetitions() {
    let game = "1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 4. Nf3 Nf6 5. Ng1 Ng8 6. Nf3 Nf6 7. Ng1 Ng8 *";
    let answer = Folder::new()
        .with("game.pgn", game)
        .run("analyse game.pgn --depth 4 --json")
        .object();
    assert_fields(&answer, json!({"best": "g1f3", "score": {"cp": 0}}));
}

#[test]
fn several_lines_need_the_engine() {
    let answer = keymove(&format!("analyse {START} --depth 4 --multipv 3 --json")).object();
    assert_eq!(answer["lines"].as_array().unwrap().len(), 3);
    keymove(&format!("analyse {START} --multipv 3 --search minimax")).fails(2, "--search full");
}
