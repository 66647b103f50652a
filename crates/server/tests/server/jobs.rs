//! What the board needs beyond the command line's answers.

use std::sync::Arc;

use keymove::{
    TableSources,
    study::Study,
    table::{DEFAULT_MEMORY, Tables},
};
use keymove_server::Config;
use serde_json::{Value, json};

use crate::client::{MORPHY, Running, START};

/// Walks the whole proof, and checks every position against the legal moves. Gives its length.
fn walk(server: &Running, proof: &Value, fen: &str) -> u64 {
    let fork = server
        .post("fork", json!({ "proof": proof, "fen": fen }))
        .object();
    let key = Vec::from_iter(fork["answer"]["move"].as_str());
    let frames = server
        .post("line", json!({ "fen": fen, "moves": key }))
        .object();
    let (end, twigs) = (&frames[key.len()], fork["defences"].as_array().unwrap());
    assert_eq!(twigs.len(), end["legal"].as_array().unwrap().len());
    assert_eq!(twigs.is_empty(), end["over"] == "Checkmate");
    for twig in twigs {
        assert!(
            end["legal"]
                .as_array()
                .unwrap()
                .contains(&twig["defence"]["move"])
        );
        let rest = walk(server, proof, twig["fen"].as_str().unwrap());
        assert!(rest < twig["mate"].as_u64().unwrap());
    }
    fork["mate"].as_u64().unwrap()
}

#[test]
fn a_proof_can_be_browsed_to_every_mate_and_downloaded() {
    let tables = Some(Arc::new(Tables::new(None, DEFAULT_MEMORY)));
    let tables = TableSources {
        tables,
        syzygy: None,
    };
    let server = Running::with(Config {
        tables,
        ..Config::default()
    });
    for (fen, mate) in [
        (MORPHY, 2),
        ("8/4p3/3R4/n7/rp6/kp5Q/8/1K6 b", 2),
        ("8/8/8/8/8/3K4/R7/5k2 w", 4),
    ] {
        let params = json!({ "fen": fen, "proof": true, "nodes": 10_000_000 });
        let proof = &server.events("solve", params).until("result")["display"]["proof"];
        assert_eq!(walk(&server, &proof["id"], fen), mate, "{fen}");

        let file = server
            .send(&format!("GET /api/proofs/{}", proof["id"]), "", "")
            .text();
        let verdicts: Vec<_> = keymove::verify(file.as_bytes())
            .map(|(_, it)| it.unwrap().valid)
            .collect();
        assert_eq!(verdicts, [true]);
        let written: Value = serde_json::from_str(&file).unwrap();
        assert_eq!(
            proof["size"]["positions"],
            written["strategy"].as_object().unwrap().len()
        );
        assert!(
            server
                .post("fork", json!({ "proof": proof["id"], "fen": START }))
                .object()
                .is_null()
        );
    }
}

#[test]
fn records_are_read_with_their_faults_in_place() {
    let server = Running::new();
    let read = |text: &str| server.send("POST /api/read", "", text).objects();
    let problems =
        read("r3k3/8/8/8/8/8/8/4K2R w #3\nk7/8/1K6/8/8/8/8/R7 w\nk7/8/8/8/8/8/8/KR6 b h#2\n");
    assert_eq!(problems[0]["fen"], "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
    assert_eq!(
        (&problems[0]["mate"], &problems[1]["line"]),
        (&json!(3), &json!(2))
    );
    assert!(problems[2]["error"].as_str().unwrap().contains("h#2"));

    let game = &read("1. e4 -- 2. d4 *")[0];
    assert_eq!(
        (&game["moves"], &game["ply"]),
        (&json!(["e2e4", "0000", "d2d4"]), &json!(3))
    );
    let many = read(&format!("{MORPHY}\n").repeat(600));
    assert_eq!(many[500]["error"], "only the first 500 records are read");
}

#[test]
fn castling_is_offered_in_both_spellings() {
    let server = Running::new();
    let castling =
        |fen: &str| server.post("line", json!({ "fen": fen })).object()[0]["castling"].clone();
    assert_eq!(
        castling("4k3/8/8/8/8/8/8/4K2R w K"),
        json!({ "e1h1": "e1g1" })
    );
    assert_eq!(
        castling("4k3/8/8/8/8/8/8/5KR1 w G"),
        json!({ "f1g1": "f1g1" })
    );
    let dragged = json!({ "fen": "4k3/8/8/8/8/8/8/R4K1R w KQ", "standard": true });
    assert_eq!(
        server.post("line", dragged).object()[0]["castling"],
        json!({})
    );
}

#[test]
fn a_study_is_kept_in_the_file_that_the_server_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let study = folder.path().join("kept.study");
    let server = Running::with(Config {
        study: Some(study.clone()),
        ..Config::default()
    });
    let params = json!({ "fen": START, "moves": ["h2h4"], "nodes": 20_000 });
    let grown = server.events("study/grow", params).until("result");
    let (best, report) = (&grown["display"]["tree"][0], &grown["result"]);
    assert_eq!(best["move"], report["best"]);
    assert_eq!(
        best["score"]["cp"],
        -report["score"]["cp"].as_i64().unwrap()
    );
    let exported = server
        .post("study/export", json!({ "fen": START }))
        .object();
    assert!(exported["pgn"].as_str().unwrap().contains("h4"));
    drop(server);
    assert_eq!(
        report["positions"],
        Study::open(study).unwrap().positions().unwrap()
    );
}
