use serde_json::json;

use crate::run::{Folder, assert_fields, keymove};

const SCHWEDA: &str = "8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8";

/// In the second game the kings lock for three half-moves, and it ends with a queen on the board.
const GAME: &str = r#"[White "Ann"]
[Black "Bo"]
[FEN "8/p7/8/6p1/4K1Pk/8/P5n1/8 b - - 0 1"]

1... Nf4 2. Kf5 Ng6 3. Kxg6 Kxg4 *

[White "Cy"]
[Black "Di"]
[FEN "8/p7/8/5np1/4K1Pk/8/P7/8 w - - 0 1"]

1. Kxf5 a5 2. a4 Kh3 3. Kxg5 Kg3 4. Kf5 Kf3 5. g5 Ke3 6. g6 Kd3 7. g7 Kc3 8. g8=Q *
"#;

#[test]
fn schweda_sika_is_down_star() {
    let object = keymove(&format!("tempo {SCHWEDA} b --json --no-check")).object();
    assert_fields(
        &object,
        json!({
            "applies": true, "reason": null, "sum": "down*", "sum_unicode": "↓∗", "outcome": "first",
            "winning_moves": ["a6a5"], "fight_won_by": "black", "game_won_by": null, "check": null,
        }),
    );
    assert_fields(
        &object["components"][1],
        json!({"squares": ["h3", "h7"], "value": "2down*"}),
    );
    assert_fields(
        &object["zugzwang"],
        json!({"black": false, "known_by": "sum", "proved": false}),
    );
}

#[test]
fn the_game_is_called_won_only_if_the_check_agrees() {
    let won = keymove("tempo 8/8/8/p4Kp1/6Pk/P7/8/8 w --json --no-tables").object();
    assert_fields(
        &won,
        json!({"fight_won_by": "white", "game_won_by": "white"}),
    );
    assert_fields(&won["check"], json!({"by": "search", "result": "white"}));

    // The pawn that Black wins is not enough beside rook's pawns.
    let drawn = keymove("tempo 8/8/7p/2k5/1pP5/1K5P/8/8 w --json --no-tables").object();
    assert_fields(
        &drawn,
        json!({"fight_won_by": "black", "game_won_by": null}),
    );
}

#[test]
fn tables_prove_a_zugzwang_whether_or_not_the_method_applies() {
    let proved = json!({"white": true, "black": true, "known_by": "tables", "proved": true});
    let opposition = keymove("tempo 8/4k3/8/4K3/4P3/8/8/8 w --json").object();
    assert_fields(
        &opposition,
        json!({"applies": true, "zugzwang": proved, "game_won_by": null}),
    );
    assert_fields(
        &opposition["check"],
        json!({"result": "draw", "proved": true}),
    );

    let rook = keymove("tempo 8/8/8/8/8/8/2k5/K6R w --json").object();
    assert_fields(
        &rook,
        json!({"applies": false, "reason_kind": "pieces", "outcome": null}),
    );
    assert_fields(
        &rook["zugzwang"],
        json!({"white": false, "known_by": "tables"}),
    );
}

#[test]
fn find_looks_inside_games() {
    let folder = Folder::new().with("club.pgn", GAME);
    let usual = folder.run("tempo club.pgn --json --no-check").ok();
    assert_eq!(usual.column("applies"), json!([false, false]));

    let found = folder.run("tempo club.pgn --find --json --no-check --svg found.svg");
    assert!(
        found
            .err
            .contains("1 position with locked kings in 2 records")
    );
    assert_fields(
        &found.object(),
        json!({"id": "Cy - Di", "ply": 1, "sum": "0"}),
    );
    assert!(folder.read("found.svg").contains(">a2 a7<"));
}
