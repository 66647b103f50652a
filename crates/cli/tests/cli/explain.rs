//! `keymove explain`

use serde_json::json;

use crate::run::{Folder, MORPHY, assert_fields, keymove};

#[test]
fn json_has_the_text_the_themes_and_the_rating() {
    let objects = keymove(&format!("explain {MORPHY} --json")).ok().objects();
    let expected = json!({
        "result": "mate", "mate": 2, "key": "a1a6", "keys": ["a1a6"], "threat": null,
        "try": {"move": "b6a7", "refutation": "b8a7"},
    });
    assert_fields(&objects[0], expected);
    assert!(objects[0]["text"].as_str().unwrap().contains("zugzwang"));
    assert!(
        objects[0]["themes"]
            .as_array()
            .unwrap()
            .contains(&json!("sacrifice"))
    );
    assert!(objects[0]["rating"].is_u64());
    assert_eq!(
        objects[0]["defences"][0],
        json!({"move": "b7a6", "line": ["b6b7"]})
    );
}

#[test]
fn a_puzzle_row_is_explained_from_its_position_alone() {
    let csv = "FEN,Moves,Rating,Themes\nr5rk/6pp/8/6N1/8/8/8/1K6 b - - 0 1,a8c8 b1b2,2999,fork\n";
    let row = Folder::new()
        .with("a.csv", csv)
        .run("explain a.csv --json")
        .ok();
    let bare = keymove("explain 2r3rk/6pp/8/6N1/8/8/8/1K6 w - - 1 2 --json").ok();
    for field in ["text", "themes", "rating"] {
        assert_eq!(row.column(field), bare.column(field));
    }
}

#[test]
fn a_file_goes_on_past_a_bad_record_and_a_position_without_mate() {
    let lines = format!("{MORPHY}\n8/8/8/8/8/8/8/8 w\nk7/2Q5/2K5/8/8/8/8/8 b\n");
    let run = Folder::new()
        .with("a.epd", lines)
        .run("explain a.epd")
        .fails(1, "line 2");
    for words in [
        "Themes: ",
        "Black is stalemated.",
        "1 explained, 1 without a mate, 1 bad record",
    ] {
        assert!(run.out.contains(words), "{}", run.out);
    }
}
