//! `table` and its subcommands.

use std::fs;

use serde_json::json;

use crate::run::{Folder, START, assert_fields, keymove};

/// The longest mate with a rook: 31 plies.
const ROOK: &str = "7K/8/8/8/8/8/2k5/1R6 w - -";

#[test]
fn a_probe_builds_its_table_and_rates_every_move() {
    let folder = Folder::new();
    let probe = folder
        .run("table probe k7/8/1K6/8/8/8/8/2Q5 w --json")
        .object();
    assert_fields(&probe, json!({ "wdl": "win", "dtm": 1, "line": ["c1c8"] }));
    let moves = probe["moves"].as_array().unwrap();
    assert_fields(
        &moves[0],
        json!({ "move": "c1c8", "wdl": "win", "dtm": 1, "optimal": true }),
    );
    assert_fields(&moves[1], json!({ "dtm": 3, "optimal": false }));
    assert_fields(
        moves.last().unwrap(),
        json!({ "wdl": "draw", "dtm": null, "optimal": false }),
    );
    assert_fields(
        &folder.run("table list --json").object(),
        json!({ "material": "KQvK", "longest": 10 }),
    );
}

#[test]
fn the_clock_of_the_fen_decides_the_result() {
    let fens = [
        format!("{ROOK} 69 90"),
        format!("{ROOK} 70 90"),
        "8/P7/8/8/8/8/2k5/K7 w - - 100 90".into(),
    ];
    let run = Folder::new()
        .with("a.fen", fens.join("\n"))
        .run("table probe a.fen --json")
        .ok();
    assert_eq!(
        run.column("wdl"),
        json!(["win", "cursed_win", "cursed_win"])
    );
    for probe in run.objects() {
        assert_fields(
            &probe["moves"][0],
            json!({ "wdl": probe["wdl"], "dtm": probe["dtm"] }),
        );
    }
}

#[test]
fn a_slower_move_is_optimal_if_only_it_beats_the_clock() {
    let probe = keymove("table probe 7k/8/8/6K1/8/8/P7/R7 w - - 99 90 --json").object();
    assert_fields(&probe, json!({ "wdl": "win", "dtm": 5 }));
    assert_fields(&probe["moves"][0], json!({ "wdl": "win", "optimal": true }));
    assert!(
        probe["moves"][0]["move"]
            .as_str()
            .unwrap()
            .starts_with("a2")
    );
    assert_fields(
        &probe["moves"][2],
        json!({ "wdl": "cursed_win", "dtm": 5, "optimal": false }),
    );
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    keymove("table probe 4k3/8/8/8/8/8/8/4K2R w K").fails(1, "castling rights");
    keymove("table probe 8/pp6/k7/8/8/K7/PP6/8 w").fails(1, "at most 5 men");
    keymove(&format!("table probe {START} --syzygy .")).fails(1, "no .rtbw");
    keymove("table build KXK").fails(2, "'X'");
    keymove("table build KRPvKRP").fails(2, "GB");
    keymove("table build --men 6").fails(2, "GB");
    keymove("table stats KQK --no-tables").fails(2, "--no-tables");
    keymove("table report KQK -o report.pdf").fails(2, ".html");
    let folder = Folder::new();
    folder
        .run("table build KQPvKQ --table-memory 100")
        .fails(1, "MB of table memory");
    assert!(folder.run("table list --json").ok().out.is_empty());
}

#[test]
fn build_resumes_and_faults_are_told_and_mended() {
    let folder = Folder::new();
    folder.run("table build kr-k").ok();
    assert_eq!(
        folder
            .run("table build --men 3 --json")
            .ok()
            .column("built"),
        json!([true, false, true, true, true])
    );
    let path = folder.path("tables/KRvK.kdtm");
    let sound = fs::read(&path).unwrap();
    let mut altered = sound.clone();
    altered[sound.len() / 2] ^= 1;
    fs::write(&path, &altered).unwrap();
    assert_eq!(
        folder
            .run(&format!("table probe {ROOK} --json"))
            .fails(0, "KRvK.kdtm is damaged")
            .object()["dtm"],
        31
    );
    assert_eq!(fs::read(&path).unwrap(), sound);
    fs::write(&path, &sound[..1000]).unwrap();
    folder.run("table list").fails(1, "");
    folder.run("table verify").fails(1, "KRvK.kdtm is damaged");
    assert_eq!(
        folder.run("table verify --json").ok().column("valid"),
        json!(vec![true; 5])
    );
}

#[test]
fn stats_and_every_report_have_the_figures_of_the_1987_note() {
    let folder = Folder::new();
    let stats = folder.run("table stats KBNK --json").object();
    assert_fields(&stats, json!({ "longest": 33, "mutual_zugzwangs": 0 }));
    assert_fields(
        &stats["white_to_move"],
        json!({ "legal": 10_822_184 + 53_320, "draws": 53_320 }),
    );
    assert_fields(
        &stats["white_to_move"]["wins"],
        json!({ "12": 142_084, "26": 949_808 }),
    );
    for name in ["a.html", "a.md", "a.tex", "a.csv"] {
        folder.run(&format!("table report KBNK -o {name}")).ok();
        let report = folder.read(name).replace(',', "");
        assert!(
            ["10822184", "142084", "949808", "#"]
                .iter()
                .all(|it| report.contains(it)),
            "{name}"
        );
    }
    assert!(
        folder
            .read("a.csv")
            .lines()
            .all(|row| row.split(',').count() == 8)
    );
}

#[test]
fn a_report_has_a_diagram_for_each_zugzwang() {
    let report = keymove("table report KvKP --format html").ok().out;
    assert!(report.contains("There are 160 mutual zugzwangs, or 80 apart from mirror images."));
    assert_eq!(report.matches("; Black to move draws").count(), 80);
}
