//! The ways in which positions arrive.

use serde_json::json;

use crate::run::{Folder, MORPHY, Run, SMOTHERED, keymove};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";

#[test]
fn a_position_is_quoted_or_not_or_a_link() {
    let quoted = Folder::new()
        .command("solve --json")
        .arg(MORPHY)
        .output()
        .unwrap();
    assert_eq!(Run::from(quoted).object()["key"], "a1a6");
    let link = format!(
        "https://lichess.org/analysis/standard/{}_0_1",
        MORPHY.replace(' ', "_")
    );
    for input in [&format!("{MORPHY} 0 1"), &MORPHY.replace(" - -", ""), &link] {
        let answer = keymove(&format!("--json solve {input}")).object();
        assert_eq!(answer["fen"], format!("{MORPHY} 0 1"));
    }
}

#[test]
fn games_and_puzzles_stand_for_a_position() {
    let folder = Folder::new()
        .with("game.pgn", format!("{SCHOLAR} *"))
        .with("whole.pgn", format!("{SCHOLAR} 4. Qxf7# 1-0"))
        .with(
            "rows.csv",
            "FEN,Moves\nr6k/6pp/8/6N1/8/8/8/1K6 b - - 0 1,a8g8 g5f7\n",
        );
    assert_eq!(folder.run("solve game.pgn --json").object()["key"], "h5f7");
    assert_eq!(folder.run("solve whole.pgn --json").object()["mate"], 0);
    assert_eq!(
        folder.run("solve whole.pgn --ply 6 --json").object()["key"],
        "h5f7"
    );
    assert_eq!(
        folder.run_on_stdin("solve - --json", "rows.csv").object()["key"],
        "g5f7"
    );
}

#[test]
fn a_bad_record_keeps_its_place() {
    let folder = Folder::new().with(
        "a.epd",
        format!("{MORPHY}\n8/8/8/8/8/8/8/K7 w - -\n{SMOTHERED}\n"),
    );
    let run = folder
        .run("solve a.epd --json")
        .fails(1, "a.epd, line 2: Black has no king");
    assert_eq!(run.column("mate"), json!([2, null, 1]));
    assert_eq!(
        run.objects()[1],
        json!({"error": "a.epd, line 2: Black has no king"})
    );
}

#[test]
fn a_long_file_keeps_its_order_on_any_number_of_threads() {
    let record = |id: usize| format!("{} id \"{id}\";\n", [MORPHY, SMOTHERED][id % 2]);
    let folder = Folder::new().with("a.epd", (0..1000).map(record).collect::<String>());
    for threads in [1, 3] {
        let run = folder
            .run(&format!("solve a.epd --json --hash 1 --threads {threads}"))
            .ok();
        assert_eq!(
            run.column("id"),
            json!(Vec::from_iter((0..1000).map(|id| id.to_string())))
        );
        assert_eq!(run.column("mate"), json!([2, 1].repeat(500)));
    }
}

#[test]
fn an_input_that_cannot_be_read_is_named() {
    let folder = Folder::new().with("empty.epd", "").with("a.epd", MORPHY);
    folder
        .run("solve missing.epd")
        .fails(1, "missing.epd: no such file");
    folder.run("solve empty.epd").fails(1, "empty");
    folder.run("solve a.epd empty.epd").fails(2, "one input");
    folder.run("solve").fails(2, "INPUT");
}
