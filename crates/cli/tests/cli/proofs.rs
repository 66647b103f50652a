//! From `solve --proof` to `verify`.

use serde_json::{Value, json};

use crate::run::{Folder, LOST, MORPHY, SMOTHERED, assert_fields};

#[test]
fn every_mate_has_a_proof_that_holds() {
    let records = [
        &format!("{MORPHY} dm 2;"),
        &format!("{SMOTHERED} dm -1;"),
        &format!("{LOST} dm -2;"),
        "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w - - dm 5;",
        "8/4p3/8/8/8/5p1p/5K2/N6k w - - dm 16;",
        "8/8/8/8/8/2k5/8/K1Q4R b - - dm -5;",
        "2k5/8/8/3K4/8/8/8/7R w - - 91 90 dm 5;",
    ];
    let folder = Folder::new()
        .with("all.epd", records.join("\n"))
        .with("one.epd", records[4]);
    for input in ["all.epd", "one.epd"] {
        for options in [
            "--threads 1",
            "--threads 2",
            "--threads 1 --hash 1",
            "--threads 2 --hash 1",
        ] {
            let solve =
                format!("solve {input} --mate stated --time 600 --json --proof p.zst {options}");
            let mut answers = folder.run(&solve).ok().objects();
            assert!(answers.iter().all(|answer| answer["result"] != "unknown"));
            answers.retain(|answer| answer["result"] != "no_mate");
            let verdicts = folder.run("verify p.zst --json").ok().objects();
            assert_eq!(verdicts.len(), answers.len());
            for (verdict, answer) in verdicts.iter().zip(answers) {
                assert_fields(
                    verdict,
                    json!({"valid": true, "fen": answer["fen"], "mate": answer["mate"]}),
                );
            }
        }
    }
}

#[test]
fn a_bad_proof_is_named_and_the_rest_are_checked() {
    let folder = Folder::new();
    folder.run(&format!("solve {MORPHY} --proof good")).ok();
    let good = folder.read("good");
    let mut bad: Value = serde_json::from_str(&good).unwrap();
    let after_capture = "kbK5/p7/pP6/8/8/8/8/8 w - -";
    bad["strategy"]
        .as_object_mut()
        .unwrap()
        .remove(after_capture)
        .unwrap();
    let folder = folder.with("mixed", format!("\u{feff}{bad}\n{{\"format\":2}}\n{good}"));

    let message = format!(
        "mixed, line 1: the strategy gives no move in {after_capture} 0 2, after 1. Ra6 bxa6"
    );
    assert!(
        folder
            .run("verify mixed")
            .fails(1, &message)
            .out
            .ends_with("2 of 3 proofs FAILED.\n")
    );
    let run = folder
        .run_on_stdin("verify - --json", "mixed")
        .fails(1, "line 2: proof format 2 is unknown");
    assert_eq!(run.column("valid"), json!([false, null, true]));
    assert_eq!(run.objects()[0]["line"], json!(["a1a6", "b7a6"]));
}

#[test]
fn a_file_without_whole_proofs_does_not_pass() {
    let folder = Folder::new().with("empty", "").with("a.epd", MORPHY);
    folder.run("solve a.epd --proof p.zst").ok();
    let whole = std::fs::read(folder.path("p.zst")).unwrap();
    let folder = folder.with("cut.zst", &whole[..whole.len() - 2]);
    for (name, message) in [
        ("empty", "no proofs"),
        ("a.epd", "not a proof file"),
        ("cut.zst", "cut.zst"),
        ("none", "no such file"),
    ] {
        folder.run(&format!("verify {name}")).fails(1, message);
    }
}

#[test]
fn nothing_but_an_earlier_proof_is_overwritten() {
    let folder = Folder::new().with("a.epd", MORPHY).with("notes.json", "{}");
    for name in ["a.epd", "./a.epd", "notes.json"] {
        folder
            .run(&format!("solve a.epd --proof {name}"))
            .fails(2, "is not a proof file");
    }
    assert_eq!(
        (
            folder.read("a.epd").as_str(),
            folder.read("notes.json").as_str()
        ),
        (MORPHY, "{}")
    );
    folder
        .run("solve a.epd --proof no/such/folder")
        .fails(2, "no/such/folder");

    folder.run("solve a.epd --proof p").ok();
    let earlier = folder.read("p");
    folder
        .run("solve mistyped.epd --proof p")
        .fails(1, "no such file");
    folder
        .run("solve 8/8/8/8/8/8/8/K7 w --proof p")
        .fails(1, "no king");
    assert_eq!(folder.read("p"), earlier);
}
