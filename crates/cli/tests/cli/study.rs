//! `keymove study`

use serde_json::{Value, json};

use crate::run::{Folder, MORPHY, START, assert_fields};

pub const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w - -";
const QUIET: &str = "--json --threads 1 --no-tables --hash 4";

fn study(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("study {arguments} {QUIET}")).object()
}

#[test]
fn reti_is_drawn_within_the_limit_and_reproducibly() {
    let folder = Folder::new();
    let grown = study(&folder, &format!("grow a --from {RETI} --nodes 11000"));
    assert_fields(&grown, json!({"best": "h8g7", "exact": false}));
    assert!(
        grown["score"]["cp"].as_i64().unwrap().abs() <= 25,
        "{grown}"
    );
    assert!(grown["nodes"].as_u64().unwrap() <= 11_000);
    assert_eq!(study(&folder, "show a"), grown);
    assert_eq!(
        study(&folder, &format!("grow b --from {RETI} --nodes 11000")),
        grown
    );

    let more = study(&folder, "grow a --nodes 5000");
    assert!(more["positions"].as_u64() > grown["positions"].as_u64());
    assert!((11_001..=16_000).contains(&more["nodes"].as_u64().unwrap()));
}

#[test]
fn mates_and_table_values_are_exact_if_the_clock_allows() {
    let folder = Folder::new();
    let mate = study(&folder, &format!("grow a --from {MORPHY} --nodes 100000"));
    assert_fields(
        &mate,
        json!({"best": "a1a6", "score": {"mate": 2}, "exact": true}),
    );
    let late = study(&folder, &format!("show a --from {MORPHY} 98 60"));
    assert_fields(&late, json!({"exact": false, "mate_without_clock": 2}));
    let over = study(&folder, &format!("show a --from {MORPHY} 100 60"));
    assert_fields(&over, json!({"score": {"cp": 0}, "exact": true}));

    let by_tables = |file, fen| {
        folder.run(&format!(
            "study grow {file} --from {fen} --nodes 9999 --json"
        ))
    };
    let drawn = by_tables("b", "k7/8/K7/P7/8/8/8/8 w").object();
    assert_fields(
        &drawn,
        json!({"score": {"cp": 0}, "exact": true, "positions": 1}),
    );
    let won = by_tables("c", "8/8/8/4k3/8/8/8/KR6 w").object();
    let moves = won["score"]["mate"].as_u64().unwrap() as usize;
    assert_eq!(won["line"].as_array().unwrap().len(), 2 * moves - 1);
}

#[test]
fn a_pin_backs_up_and_can_be_taken_away() {
    let folder = Folder::new();
    study(&folder, &format!("grow a --from {START} --nodes 3000"));
    study(&folder, "grow a --moves h4 --nodes 3000");
    let before = study(&folder, "show a");
    let pinned = study(&folder, "pin a --moves h4 --cp -900");
    assert_fields(
        &pinned,
        json!({"score": {"cp": -900}, "pinned": true, "exact": false}),
    );
    assert_fields(
        &study(&folder, "show a"),
        json!({"score": {"cp": 900}, "line": ["h2h4"]}),
    );
    study(&folder, "unpin a --moves h4");
    assert_eq!(study(&folder, "show a"), before);
    folder
        .run("study show a --moves e5")
        .fails(1, "e5 is not a legal move");
}

const NOTES: &str = "[Event \"A\"]\n{Début} 1. e4 $1 {'); DROP TABLE move; -- [%clk 0:01:00]} \
    (1. Nf3 e5 2. e4 {[%pin 0.50]}) 1... e5 2. Nf3 (2. -- d5 {a pass}) *\n\n1. d4 (1. e5) *\n";

#[test]
fn games_go_in_and_come_out_with_their_comments() {
    let folder = Folder::new().with("in.pgn", NOTES);
    let run = folder
        .run("study import a in.pgn --json")
        .fails(1, "line 4");
    assert_fields(&run.objects()[1], json!({"games": 1, "positions": 8}));
    folder.run("study export a -o out.pgn").ok();
    let pgn = folder.read("out.pgn").replace('\n', " ");
    for part in [
        "Début}",
        "e4 $1",
        "'); DROP TABLE move; -- [%clk 0:01:00]}",
        "[%pin 0.50]",
        "[%transposes]",
        "a pass}",
    ] {
        assert!(pgn.contains(part), "{part} is not in {pgn}");
    }
    assert_fields(&study(&folder, "import b out.pgn"), json!({"positions": 8}));
    assert_fields(&study(&folder, "import a out.pgn"), json!({"added": 0}));
    assert_eq!(
        folder.run("study export a").ok().out,
        folder.read("out.pgn")
    );
    folder.run("study export a -o b").fails(2, "b is a study");
}

#[test]
fn a_proved_mate_outlasts_the_import_of_its_line() {
    let folder = Folder::new().with(
        "in.pgn",
        format!("[FEN \"{MORPHY} 0 1\"]\n\n1. Ra6 bxa6 *\n"),
    );
    study(&folder, &format!("grow a --from {MORPHY} --nodes 100000"));
    study(&folder, "import a in.pgn");
    study(&folder, "import b in.pgn");
    study(&folder, "merge b a");
    for file in ["a", "b"] {
        assert_fields(
            &study(&folder, &format!("show {file}")),
            json!({"score": {"mate": 2}}),
        );
    }
}

#[test]
fn a_merge_unites_and_counts_shared_work_once() {
    let folder = Folder::new();
    let first = study(&folder, &format!("grow a --from {START} --nodes 8000"));
    study(&folder, "merge b a");
    assert_eq!(study(&folder, "show b"), first);
    let second = study(&folder, "grow b --nodes 8000");
    study(&folder, "merge a b");
    assert_fields(&study(&folder, "merge a b"), json!({"added": 0}));
    let merged = study(&folder, "show a");
    for field in ["score", "positions", "nodes"] {
        assert_eq!(merged[field], second[field]);
    }
    study(&folder, "pin a --cp 1");
    study(&folder, "pin b --cp 2");
    assert_fields(&study(&folder, "merge a b"), json!({"pin_conflicts": 1}));
    folder.run("study merge a a").fails(1, "with itself");
}

#[test]
fn other_files_are_refused_untouched() {
    let folder = Folder::new()
        .with("text", "1. e4 *\n".repeat(99))
        .with("byte", "x");
    study(&folder, &format!("grow a --from {START} --nodes 100"));
    let patched = |at: usize| {
        let mut bytes = std::fs::read(folder.path("a")).unwrap();
        bytes[at] += 1;
        bytes
    };
    // The header's user_version, and its application_id.
    let (newer, foreign) = (patched(63), patched(71));
    let folder = folder.with("newer", newer).with("foreign", foreign);
    for file in ["text", "byte", "foreign", "newer"] {
        let message = if file == "newer" {
            "needs a newer keymove"
        } else {
            "not a keymove study"
        };
        let before = std::fs::read(folder.path(file)).unwrap();
        for command in [
            format!("grow {file} --from {START}"),
            format!("import {file} text"),
            format!("merge a {file}"),
        ] {
            folder.run(&format!("study {command}")).fails(1, message);
        }
        assert_eq!(std::fs::read(folder.path(file)).unwrap(), before);
        assert!(!folder.path(&format!("{file}-wal")).exists());
    }
    folder.run("study grow typo").fails(1, "--from");
    assert!(!folder.path("typo").exists());
}

#[test]
fn two_processes_share_a_file() {
    let folder = Folder::new();
    let grow =
        format!("study grow a --from {START} --nodes 30000 --leaf-nodes 100 --threads 2 --hash 4");
    std::thread::scope(|scope| {
        scope.spawn(|| folder.run(&grow).ok());
        folder.run(&grow).ok();
    });
    let nodes = study(&folder, "show a")["nodes"].as_u64().unwrap();
    assert!((59_000..=60_000).contains(&nodes), "{nodes}");
}

#[cfg(unix)]
mod external {
    use std::{fs, os::unix::fs::PermissionsExt};

    use super::*;
    use crate::run::{BINARY, Run};

    /// Grows a study with a shell script for an engine, which does `on_go` when it is to search.
    fn grow_with(on_go: &str) -> Run {
        let script = format!(
            "#!/bin/sh\nwhile read -r word rest; do case $word in\n\
             uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done\n"
        );
        let folder = Folder::new().with("engine", script);
        fs::set_permissions(folder.path("engine"), fs::Permissions::from_mode(0o755)).unwrap();
        let limits = "--nodes 1000 --leaf-nodes 200 --engine-timeout 0.5";
        let run = folder.run(&format!(
            "study grow a --from {RETI} --engine ./engine {limits} {QUIET}"
        ));
        study(&folder, "show a");
        run
    }

    #[test]
    fn a_uci_engine_grows_the_study() {
        let (folder, limits) = (Folder::new(), "--nodes 40000 --threads 2 --hash 8 --json");
        let grown = folder
            .run(&format!(
                "study grow a --from {START} --engine {BINARY} {limits}"
            ))
            .object();
        assert!(grown["positions"].as_u64() > Some(10) && grown["nodes"].as_u64() <= Some(40_000));
    }

    #[test]
    fn a_bad_engine_is_reported_and_harms_nothing() {
        grow_with("exit").fails(1, "it has quit");
        grow_with(":").fails(1, "it hangs");
        grow_with("echo info score cp 1; echo bestmove a1a8").fails(1, "is not legal");
        grow_with("echo bestmove h8g7").fails(1, "has no score");
    }

    #[test]
    fn a_crash_is_survived_and_a_false_mate_is_not_believed() {
        let lie =
            "[ -e crashed ] || { : > crashed; exit; }; echo info score mate 1; echo bestmove h8h7";
        let grown = grow_with(lie).object();
        assert_fields(
            &grown,
            json!({"best": "h8h7", "score": {"cp": 19_999}, "exact": false}),
        );
    }
}
