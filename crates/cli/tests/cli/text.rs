//! Output for people, and for other chess programs.

use serde_json::json;

use crate::run::{Folder, LOST, MORPHY, SMOTHERED, START, keymove};

#[test]
fn each_kind_of_answer_has_plain_words() {
    for (arguments, words) in [
        (MORPHY, "White mates in 2, proved shortest.\nKey: 1.Ra6\n"),
        (LOST, "White mates in 2, proved shortest."),
        (&format!("{MORPHY} --mate 1"), "White has no mate within 1."),
        (&format!("{LOST} --mate -1"), "White has no mate within 1."),
        (&format!("{START} --nodes 1000"), "Unknown."),
        (
            "8/4p3/8/8/8/5p1p/5K2/N6k w --mate 16 --time 600",
            "White mates in 16, perhaps not the shortest.",
        ),
        ("R6k/8/7K/8/8/8/8/8 b", "Black is checkmated."),
        ("7k/5Q2/8/8/8/8/8/K7 b", "Black is stalemated."),
        (
            "k7/8/2K5/8/8/8/8/7R w - - 98 90",
            "The fifty-move rule counts, from a clock of 98.",
        ),
    ] {
        let run = keymove(&format!("solve {arguments}")).ok();
        assert!(
            run.out.contains(words) && run.out.is_ascii() && run.err.is_empty(),
            "{run:#?}"
        );
    }
}

#[test]
fn defences_with_the_same_answer_share_a_row() {
    let text = keymove(&format!("solve {MORPHY}")).ok().out;
    let rows: Vec<_> = text.lines().filter(|row| row.contains("- 1...")).collect();
    assert_eq!(rows.len(), 2, "{text}");
    assert!(
        rows.iter().any(|row| row.ends_with("1...bxa6 2.b7#")),
        "{text}"
    );
    assert!(
        rows.iter()
            .any(|row| row.contains("(or B") && row.ends_with("2.Rxa7#")),
        "{text}"
    );
}

#[test]
fn a_file_gets_a_row_a_position_and_a_summary() {
    let records = format!("{MORPHY} id \"Morphy\";\n{SMOTHERED}\n{START}\n8/8/8/8/8/8/8/K7 w\n");
    let text = Folder::new()
        .with("a.epd", records)
        .run("solve a.epd --nodes 20000")
        .fails(1, "line 4")
        .out;
    let rows: Vec<_> = text.lines().collect();
    for (row, start) in rows
        .iter()
        .zip(["1  mate in 2  ", "2  mate in 1  ", "3  unknown  "])
    {
        assert!(row.trim_start().starts_with(start), "{text}");
    }
    assert!(
        rows[0].contains("1.Ra6") && rows[0].ends_with("Morphy") && rows[1].contains("1.Nf7#"),
        "{text}"
    );
    assert!(
        rows[4].ends_with("2 mates (2 proved shortest), 1 unknown, 1 bad record."),
        "{text}"
    );
}

#[test]
fn pgn_and_epd_read_back() {
    let records = format!("{MORPHY} 3 40 id \"Morphy\"; c0 \"kept\"; dm 7;\n{LOST}\n");
    let folder = Folder::new().with("a.epd", records);
    let pgn = folder.run("solve a.epd --format pgn").ok().out;
    assert!(
        pgn.contains("[Event \"Morphy\"]") && pgn.contains("41. b7#") && pgn.contains("41. Rxa7#"),
        "{pgn}"
    );
    let epd = folder.run("solve a.epd --format epd").ok().out;
    assert!(
        epd.starts_with(&format!("{MORPHY} bm Ra6; dm 2; pv Ra6 ")) && epd.contains("c0 \"kept\";"),
        "{epd}"
    );

    let folder = folder.with("b.pgn", pgn).with("b.epd", epd);
    let fens = folder.run("solve a.epd --json").column("fen");
    for arguments in ["b.pgn", "b.epd --mate stated"] {
        let run = folder.run(&format!("solve {arguments} --json")).ok();
        assert_eq!(
            (run.column("result"), &run.column("fen")),
            (json!(["mate", "mated"]), &fens)
        );
    }
}
