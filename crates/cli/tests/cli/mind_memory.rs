//! `keymove mind learn`, `recall` and `move`, their experiments, and the production player under UCI.

use std::fs;

use serde_json::json;

use crate::mine::GAMES;
use crate::run::{Folder, START, assert_fields, keymove};

const ISOLANI: &str = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w";
/// Black's queen can be taken.
const BLUNDER: &str = "rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq";

fn games() -> Folder {
    Folder::new().with("games.pgn", GAMES)
}

#[test]
fn the_recalled_board_is_the_chunks_and_nothing_else() {
    for options in ["", "--memory 2", "--random --seed 3"] {
        let found = keymove(&format!("mind recall {ISOLANI} --json {options}")).object();
        let mut board = keymove::shakmaty::Board::empty();
        let chunks = found["chunks"].as_array().unwrap();
        for man in chunks.iter().flat_map(|men| men.as_array().unwrap()) {
            let (piece, square) = man.as_str().unwrap().split_at(1);
            let piece = keymove::shakmaty::Piece::from_char(piece.parse().unwrap());
            board.set_piece_at(square.parse().unwrap(), piece.unwrap());
        }
        let (recalled, correct) = (board.board_fen().to_string(), board.occupied().count());
        assert_fields(
            &found,
            json!({"recalled": recalled, "correct": correct, "wrong": 0, "men": 30}),
        );
        assert_eq!(chunks.len(), if options.contains("memory") { 2 } else { 6 });
        assert_eq!(
            ISOLANI.starts_with(found["shown"].as_str().unwrap()),
            !options.contains("random")
        );
    }
}

#[test]
fn recall_draws_both_boards() {
    let folder = Folder::new();
    folder
        .run(&format!("mind recall {ISOLANI} --svg recall.svg"))
        .ok();
    assert_eq!(
        folder.read("recall.svg").matches("Chess position").count(),
        2
    );
}

#[test]
fn a_move_comes_with_its_rule() {
    let found = keymove(&format!("mind move {BLUNDER} --json")).object();
    let moves = found["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0]["move"]), (5, &json!("f3g5")));
    assert!(
        moves[0]["production"]
            .as_str()
            .unwrap()
            .starts_with("Move ")
    );
    let all = keymove(&format!("mind move {START} --all --json")).object();
    assert_eq!(all["moves"].as_array().unwrap().len(), 20);
    let mated = keymove("mind move 6rk/5Npp/8/8/8/8/8/K7 b --json").object();
    assert_fields(&mated, json!({"moves": [], "legal": 0}));
}

#[test]
fn a_learned_net_is_used_and_replaced() {
    let folder = games().with("many.pgn", GAMES.repeat(20));
    let learned = folder
        .run("mind learn games.pgn many.pgn --chunks 20 -o my.net --json")
        .object();
    assert_fields(
        &learned,
        json!({"games": 42, "chunks": 20, "complete": true}),
    );
    let found = folder
        .run(&format!("mind move {START} --net my.net --top 2 --json"))
        .object();
    assert_eq!(found["moves"].as_array().unwrap().len(), 2);

    folder
        .run("mind learn games.pgn --chunks 0 --rules 0 -o my.net")
        .ok();
    let beginner = folder
        .run(&format!("mind recall {START} --net my.net --json"))
        .object();
    assert_eq!(beginner["correct"], 6);
    folder
        .run(&format!("mind move {START} --net my.net"))
        .fails(1, "no rules");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn too_few_games_are_refused_with_a_size_that_works() {
    let folder = games();
    let refusal = folder
        .run("mind learn games.pgn -o my.net")
        .fails(1, "too few games for 32,000 chunks");
    assert!(!folder.path("my.net").exists());
    let most: usize = refusal
        .err
        .split_whitespace()
        .last()
        .unwrap()
        .parse()
        .unwrap();
    folder
        .run(&format!("mind learn games.pgn --chunks {most} -o my.net"))
        .ok();
    folder
        .run(&format!(
            "mind learn games.pgn --chunks {} -o my.net",
            most + 1
        ))
        .fails(1, "too few games");
    folder
        .run("mind learn games.pgn --games 1 -o my.net")
        .fails(1, "must recur in two games");
}

#[test]
fn a_bad_game_is_named_and_the_rest_are_learned() {
    let folder = Folder::new().with("games.pgn", format!("1. e4 e5 2. Ke3 *\n\n{GAMES}"));
    let run = folder
        .run("mind learn games.pgn --chunks 5 -o my.net")
        .fails(1, "games.pgn, line 1");
    assert!(run.out.contains("from 2 games") && folder.path("my.net").exists());
}

#[test]
fn nothing_but_a_net_is_overwritten() {
    let folder = games().with("notes.txt", "mine").with("list.csv", ISOLANI);
    for name in ["games.pgn", "notes.txt", "."] {
        folder
            .run(&format!("mind learn games.pgn --chunks 5 -o {name}"))
            .fails(1, "is not a net");
    }
    folder
        .run("mind learn games.pgn --chunks 5 -o no/such.net")
        .fails(1, "cannot write");
    folder
        .run("mind experiment zipf list.csv -o list.csv")
        .fails(2, "is the input");
    assert_eq!(
        [folder.read("games.pgn"), folder.read("notes.txt")],
        [GAMES, "mine"]
    );
}

#[test]
fn a_damaged_net_is_named() {
    let folder = games();
    folder
        .run("mind learn games.pgn --chunks 10 -o my.net")
        .ok();
    let mut bytes = fs::read(folder.path("my.net")).unwrap();
    let folder = folder.with("cut.net", &bytes[..40]);
    bytes[40] ^= 1;
    let folder = folder.with("my.net", bytes);
    for (name, cause) in [
        ("cut.net", "cut short"),
        ("my.net", "checksum"),
        ("games.pgn", "not a net"),
        ("no.net", "cannot read"),
    ] {
        for command in ["recall", "move"] {
            let run = folder
                .run(&format!("mind {command} {START} --net {name}"))
                .fails(1, cause);
            assert!(run.err.contains(name));
        }
    }
}

#[test]
fn the_recall_experiment_agrees_with_single_trials_and_the_paper() {
    let folder = Folder::new();
    let single = folder
        .run(&format!("mind recall {ISOLANI} --memory 3 --json"))
        .object();
    let folder = folder.with("list.epd", ISOLANI);
    let found = folder
        .run("mind experiment recall list.epd --memory 3 -o out.csv --json")
        .object();
    let rows = found["rows"].as_array().unwrap();
    assert_fields(
        &rows[0],
        json!({"chunks": 0, "recalled": 0.1, "chunks_needed": 30, "law": null}),
    );
    assert_fields(&rows[5], json!({"chunks": 1144, "law": 0.55}));
    assert_fields(
        &rows[8],
        json!({"chunks": 32_000, "law": 0.8102, "recalled": single["share"]}),
    );
    assert!(
        folder.read("out.csv").starts_with("chunks,recalled,")
            && folder.read("out.svg").contains("law")
    );
}

#[test]
fn experiments_count_what_they_tested() {
    let folder = games().with("twice.epd", format!("{BLUNDER}\n{BLUNDER}\n"));
    let run =
        |arguments: &str| folder.run(&format!("mind experiment {arguments} -o out.csv --json"));
    assert_fields(
        &run("chunks games.pgn --ply 8 --memory 2").object(),
        json!({"positions": 1, "short": 1, "held": 2}),
    );
    assert_fields(
        &run("zipf twice.epd").object()["rows"][1],
        json!({"rank": 2, "present": 2, "present_zipf": 1, "held": 2}),
    );
    assert_fields(
        &run("moves games.pgn").object(),
        json!({"positions": 18, "middlegame_positions": 0}),
    );
    assert_fields(
        &run("ordering twice.epd --depth 3").object(),
        json!({"positions": 2, "rules_mean_place": 1}),
    );
    assert_eq!(
        run("recall twice.epd --learn games.pgn --chunks 12").object()["rows"][2]["chunks"],
        12
    );
    run("recall games.pgn").fails(1, "2 games ended before");
}

#[test]
fn a_gui_can_play_against_the_productions() {
    let script = format!(
        "setoption name Productions value true\nsetoption name ProductionNet value games.pgn\n\
         position fen {BLUNDER}\ngo wtime 1000 btime 1000\ngo depth 9 searchmoves a2a3\ngo infinite\nstop\n\
         position fen 6rk/5Npp/8/8/8/8/8/K7 b\ngo depth 1\n"
    );
    let out = games()
        .with("script", script)
        .run_on_stdin("", "script")
        .ok()
        .out;
    let best: Vec<_> = out
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove "))
        .collect();
    assert_eq!(best, ["f3g5", "a2a3", "f3g5", "0000"]);
    assert!(
        out.contains("not a net") && out.contains("info string rule ") && !out.contains("score")
    );
}
