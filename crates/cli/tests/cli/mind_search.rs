//! `keymove mind search`, `mind look` and their experiments.

use serde_json::{Value, json};

use crate::run::{Folder, MORPHY, SMOTHERED, START, assert_fields, keymove};

const EVERGREEN: &str = "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - -";
const LASKER: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";
/// The key is a threat.
const QUIET: &str = "r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w - -";

/// Three mates by checks, one by a threat, and one by zugzwang, which no model finds.
fn mates() -> Folder {
    let lines = [EVERGREEN, LASKER, SMOTHERED, QUIET, MORPHY, ""];
    Folder::new().with("mates.epd", lines.join("\n"))
}

#[test]
fn a_found_mate_has_the_papers_measures_and_a_tree_that_agrees_with_them() {
    let found = keymove(&format!("mind search {EVERGREEN} --model mcp --json")).object();
    let expected = json!({"found": true, "confirmed": true, "key": "a4d7", "depth": 4, "verification": 13, "v_per_d": 3.25});
    assert_fields(&found, expected);
    let tree = found["tree"].as_array().unwrap();
    assert_eq!(found["exploration"], tree.len());
    let proof: Vec<_> = tree
        .iter()
        .filter(|node| node["verifies"] == true)
        .collect();
    assert_eq!(proof.len(), 13);
    assert_fields(
        proof[0],
        json!({"parent": null, "san": "Qxd7+", "kind": "check", "replies": 2, "value": "+"}),
    );
    assert_eq!(
        &tree[proof[1]["parent"].as_u64().unwrap() as usize],
        proof[0]
    );
}

#[test]
fn only_threats_find_the_quiet_mate_and_a_miss_is_never_called_no_mate() {
    let folder = mates();
    for (options, quiet) in [
        ("mcp", false),
        ("mcp --threats", true),
        ("mater1", false),
        ("mater2", true),
    ] {
        let run = folder
            .run(&format!("mind search mates.epd --json --model {options}"))
            .ok();
        assert_eq!(run.column("found"), json!([true, true, true, quiet, false]));
        assert_eq!(
            run.column("confirmed"),
            json!([true, true, true, quiet.then_some(true), null])
        );
    }
    for (input, reason) in [
        (MORPHY, "ran out of moves"),
        (&format!("{LASKER} --nodes 3"), "its limit of 3"),
    ] {
        let text = keymove(&format!("mind search {input}")).ok().out;
        assert!(
            text.contains(reason) && !text.to_lowercase().contains("no mate"),
            "{text}"
        );
    }
}

#[test]
fn positions_that_are_over_and_the_fifty_move_clock_do_no_harm() {
    for over in ["6rk/5Npp/8/8/8/8/8/K7 b", "k7/8/1Q6/8/8/8/8/K7 b"] {
        let found = keymove(&format!("mind search {over} --json")).object();
        assert_fields(
            &found,
            json!({"found": false, "exploration": 0, "tree": []}),
        );
    }
    let late = keymove(&format!("mind search {EVERGREEN} 99 80 --json")).object();
    assert_fields(&late, json!({"found": true, "confirmed": true}));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    for (options, message) in [
        ("--model mater3", "mcp, mater1, mater2"),
        ("--model mater1 --criteria CA", "only the model mcp"),
        ("--model mcp --criteria ABA", "letters A to E"),
        ("--nodes 0", "nodes must be from 1"),
        ("--depth 101", "depth must be from 1 to 100"),
        ("--svg games.pgn", ".svg"),
    ] {
        keymove(&format!("mind search {START} {options}")).fails(2, message);
    }
    keymove(&format!("mind look {START} --notice pins")).fails(2, "attacked_by");
    keymove(&format!("mind look {START} --start e4")).fails(1, "no man stands");
}

#[test]
fn the_pictures_hold_every_position_and_every_fixation() {
    let folder = mates();
    let run = folder.run("mind search mates.epd --svg tree.svg --json");
    let first = &run.fails(0, "first position only").objects()[0];
    let sizes = ["exploration", "verification"].map(|size| first[size].as_u64().unwrap());
    let drawn = folder.read("tree.svg").matches("<title>Position").count();
    assert_eq!(drawn as u64, sizes[0] + sizes[1]);

    folder
        .run(&format!("mind look {QUIET} --fixations 7 --svg look.svg"))
        .ok();
    assert_eq!(
        folder.read("look.svg").matches("stroke-dasharray").count(),
        6
    );
}

#[test]
fn the_eye_moves_along_the_relations_that_are_listed() {
    let look = |seed| {
        keymove(&format!(
            "mind look {LASKER} --json --start h5 --seed {seed}"
        ))
        .object()
    };
    let seen = look(1);
    assert!(seen == look(1) && seen["fixations"] != look(2)["fixations"]);
    let path = seen["fixations"].as_array().unwrap();
    assert_eq!((path.len(), &path[0]), (20, &json!("h5")));
    for (pair, along) in path.windows(2).zip(&seen["along"].as_array().unwrap()[1..]) {
        let (from, to, kind) = match along.as_str().unwrap() {
            "attacked_by" => (&pair[1], &pair[0], "attacks"),
            "defended_by" => (&pair[1], &pair[0], "defends"),
            kind => (&pair[0], &pair[1], kind),
        };
        let relation = json!({"from": from, "to": to, "kind": kind, "noticed": true});
        assert!(seen["relations"].as_array().unwrap().contains(&relation));
    }
}

/// The findings and the table, which must not depend on the threads.
fn experiment(name: &str) -> (Value, String) {
    let folder = mates();
    let [one, several] = [1, 3].map(|threads| {
        let run = folder.run(&format!(
            "mind experiment {name} mates.epd -o out.csv --json --threads {threads}"
        ));
        assert!(folder.read("out.svg").starts_with("<svg"));
        (run.object(), folder.read("out.csv"))
    });
    assert_eq!(one, several);
    one
}

#[test]
fn the_share_found_counts_the_mate_that_only_the_prover_sees() {
    let (found, csv) = experiment("found");
    assert_fields(
        &found,
        json!({"positions": 5, "mates": 5, "complete": true}),
    );
    assert_fields(
        &found["models"][2],
        json!({"model": "MATER I", "found": 3, "confirmed": 3}),
    );
    assert_fields(
        &found["models"][3],
        json!({"found": 4, "gained": 1, "lost": 0}),
    );
    assert!(
        csv.contains("\nMCP,1,1,5,5,0.2000\n") && csv.ends_with("\nMATER II,1000,4,5,5,0.8000\n")
    );
}

#[test]
fn growth_lists_the_trees_that_search_gives() {
    let (growth, csv) = experiment("growth");
    assert_fields(&growth, json!({"found": 3, "linear": null}));
    let alone = keymove(&format!("mind search {EVERGREEN} --model mcp --json")).object();
    let row = format!(
        "1,{EVERGREEN} 0 1,4,{},13,{}",
        alone["exploration"], alone["memory"]
    );
    assert_eq!(csv.lines().nth(1), Some(&*row));
}

#[test]
fn every_order_is_compared_with_the_papers() {
    let (orders, csv) = experiment("orders");
    assert_fields(&orders, json!({"mates": 3, "differing": 2, "nodes": 100}));
    assert_fields(
        &orders["orders"][0],
        json!({"order": "ABCDE", "found": 3, "better": 0, "worse": 0}),
    );
    assert_eq!(csv.lines().count(), 121);
}

#[test]
fn gaze_accounts_for_every_fixation_both_ways() {
    let (gaze, _) = experiment("gaze");
    for table in ["by_relations", "by_region"] {
        let total = |field: &str| {
            gaze[table]
                .as_array()
                .unwrap()
                .iter()
                .map(|group| group[field].as_f64().unwrap())
                .sum::<f64>()
        };
        assert_eq!(
            ["fixations", "by_chance"].map(|field| total(field).round()),
            [100.0; 2]
        );
    }
}

#[test]
fn an_experiment_reports_bad_records_and_never_overwrites_its_input() {
    let puzzles = "FEN,Moves\n5r1k/6pp/8/6N1/8/8/8/K7 b - - 0 1,f8g8 g5f7\nnonsense,e2e4\n";
    let folder = Folder::new().with("p.csv", puzzles);
    folder
        .run("mind experiment found p.csv -o ./p.csv")
        .fails(2, "is the input");
    assert_eq!(folder.read("p.csv"), puzzles);
    let run = folder
        .run("mind experiment found p.csv -o out.csv")
        .fails(1, "p.csv, line 3");
    assert!(run.out.starts_with("1 position, 1 with a known mate."));
    folder
        .run("mind experiment found p.csv -o nowhere/out.csv")
        .fails(2, "folder");
}
