//! `keymove mine`: filters, formats, shards and bad input.

use std::{fs, io::Write};

use serde_json::json;

use crate::run::{Folder, assert_fields};

/// A mate in two that is played, and a mate in one that is missed.
pub const GAMES: &str = r#"[White "Legal, Kermur"]
[Black "Saint Brie"]
[WhiteElo "2100"]
[BlackElo "1500"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[Site "https://lichess.org/abcd1234"]
[White "=cmd|<script>alert(1)</script>"]
[Black "Morphy"]
[Opening "=1+1: @Barnes, \"Fool\""]

1. f3 e5 2. g4 Nc6 3. e3 1/2-1/2

"#;

fn games() -> Folder {
    Folder::new().with("games.pgn", GAMES)
}

#[test]
fn json_gives_the_position_with_the_solver_to_move() {
    let puzzles = games().run("mine games.pgn --json").ok().objects();
    assert_eq!(puzzles.len(), 2);
    assert!(puzzles.iter().all(|puzzle| puzzle["rating"].is_u64()));
    assert_fields(
        &puzzles[0],
        json!({
            "fen": "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq - 0 6",
            "mate": 2, "line": ["c4f7", "e8e7", "c3d5"], "themes": ["attackingF2F7", "mate", "mateIn2", "opening", "short"],
            "played": true, "game": 1, "ply": 10, "white_elo": 2100,
        }),
    );
    assert_fields(
        &puzzles[1],
        json!({"line": ["d8h4"], "played": false, "game_line": ["b8c6"], "game": 2, "ply": 3}),
    );
}

#[test]
fn filters_choose_among_the_puzzles() {
    for (filter, expected) in [
        ("--missed", json!([2])),
        ("--min-mate 2", json!([1])),
        ("--player morphy", json!([2])),
        ("--player LEGAL", json!([1])),
        ("--player Morph", json!([])),
        ("--min-elo 1500", json!([1])),
        ("--min-elo 1501", json!([])),
        ("--max-elo 2100", json!([1])),
        ("--limit 1", json!([1])),
        ("--max-mate 4 --time 0.001", json!([1, 2])),
    ] {
        let run = games().run(&format!("mine games.pgn --json {filter}"));
        assert_eq!(run.ok().column("game"), expected, "{filter}");
    }
    let nobody = games().run("mine games.pgn --player Nobody");
    nobody.fails(0, "2 games did not match the player");
}

#[test]
fn solve_reads_back_the_csv_and_the_pgn() {
    let folder = games();
    let fens = folder.run("mine games.pgn --json").column("fen");
    for name in ["a.csv", "a.pgn"] {
        folder.run(&format!("mine games.pgn -o {name}")).ok();
        let solved = folder.run(&format!("solve {name} --json")).ok();
        assert_eq!(solved.column("fen"), fens);
        assert_eq!(solved.column("mate"), json!([2, 1]));
    }
}

#[test]
fn every_format_has_the_themes_and_the_rating_that_explain_gives() {
    let puzzle = games().run("mine games.pgn --json").objects().remove(0);
    let explained = games()
        .run(&format!(
            "explain {} --json",
            puzzle["fen"].as_str().unwrap()
        ))
        .object();
    assert_eq!(
        [&puzzle["themes"], &puzzle["rating"]],
        [&explained["themes"], &explained["rating"]]
    );
    for format in ["text", "csv", "pgn", "html"] {
        let out = games()
            .run(&format!("mine games.pgn --format {format}"))
            .ok()
            .out;
        assert!(
            out.contains("attackingF2F7 mate mateIn2 opening short"),
            "{out}"
        );
        assert!(out.contains(&puzzle["rating"].to_string()), "{out}");
    }
}

#[test]
fn tags_stay_text() {
    let csv = games().run("mine games.pgn --format csv").ok().out;
    let row = ",,,,mate mateIn1 oneMove opening,https://lichess.org/abcd1234#3,11 11_Barnes\n";
    assert!(csv.ends_with(row), "{csv}");
    let html = games().run("mine games.pgn --format html").ok().out;
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
}

#[test]
fn a_worksheet_has_every_solution_after_its_diagram() {
    let folder = Folder::new().with("games.pgn", GAMES.repeat(35));
    let html = folder
        .run("mine games.pgn --max-mate 1 --format html")
        .ok()
        .out;
    for number in 1..=70 {
        let diagram = html.find(&format!("<b>{number}</b>")).unwrap();
        assert!(html[diagram..].contains(&format!("<li value=\"{number}\">")));
    }
    assert_eq!(html.matches("<section").count(), 12 + 2);
    assert_eq!(html.matches("</section>").count(), 12 + 2);
}

#[test]
fn csv_says_when_it_cannot_hold_a_puzzle() {
    let folder = Folder::new().with("a.pgn", "[FEN \"6rk/6pp/8/6N1/8/8/8/K7 w\"]\n*\n");
    let run = folder.run("mine a.pgn --format csv");
    assert_eq!(run.fails(0, "1 puzzle left out").out.lines().count(), 1);
}

#[test]
fn shards_and_threads_change_nothing() {
    let folder = games().with("more.pgn", GAMES.repeat(4));
    let mine = |options: &str| {
        let run = folder.run(&format!(
            "mine games.pgn more.pgn --json --max-mate 2 {options}"
        ));
        run.ok().out
    };
    let whole = mine("--threads 1");
    assert_eq!(whole.lines().count(), 10);
    assert_eq!(mine("--threads 3"), whole);
    for first in [0, 1] {
        let parts = (first..first + 3).map(|index| mine(&format!("--shard {index}/3")));
        let parts: String = parts.collect();
        assert_eq!(parts.len(), whole.len());
        assert!(whole.lines().all(|line| parts.contains(line)));
    }
    for shard in ["4/3", "0/0", "2"] {
        let run = folder.run(&format!("mine games.pgn --shard {shard}"));
        run.fails(2, "expected I/N");
    }
}

#[test]
fn a_broken_game_or_file_costs_only_itself() {
    let broken = format!("1. e4 e5\n2. Ke3 *\n\n{GAMES}");
    let folder = Folder::new().with("a.pgn", broken).with("b.pgn", [0, 1]);
    let run = folder.run("mine b.pgn a.pgn --json");
    let run = run.fails(1, "a.pgn, line 2: 2. Ke3 is not a legal move");
    assert_eq!(run.column("game"), json!([null, null, 2, 3]));
    assert!(run.objects()[0]["error"].to_string().contains("b.pgn"));
    folder
        .run("mine a.pgn c.pgn")
        .fails(1, "c.pgn: no such file");
}

#[test]
fn a_truncated_archive_keeps_what_was_read() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(GAMES.as_bytes()).unwrap();
    encoder.flush().unwrap();
    let folder = Folder::new().with("a.pgn.zst", encoder.get_ref());
    folder
        .run("mine a.pgn.zst -o a.jsonl")
        .fails(1, "cut short");
    assert_eq!(folder.read("a.jsonl").lines().count(), 2);
}

#[test]
fn no_file_is_overwritten_unasked_and_an_input_never() {
    let folder = games().with("a.csv", "precious").with("b.pgn", "");
    folder.run("mine games.pgn -o a.csv").fails(2, "--force");
    folder.run("mine b.pgn -o a.csv --force").fails(1, "empty");
    assert_eq!(folder.read("a.csv"), "precious");
    folder.run("mine games.pgn -o a.csv --force").ok();
    assert_eq!(folder.read("a.csv").lines().count(), 3);

    fs::hard_link(folder.path("games.pgn"), folder.path("c.pgn")).unwrap();
    let run = folder.run("mine games.pgn -o c.pgn --force");
    run.fails(2, "one of the inputs");
    let run = folder.run_on_stdin("mine - -o games.pgn --force", "games.pgn");
    run.fails(2, "one of the inputs");
    assert_eq!(folder.read("games.pgn"), GAMES);
    folder.run("mine games.pgn -o a.xls").fails(2, "--format");
}
