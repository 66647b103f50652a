//! Which of a game's mates become puzzles, and what is said of them.

use keymove::{
    formats::pgn::Game,
    mine::{Criteria, Miner, Puzzle},
};

/// 1.Ra6 mates in two.
const MORPHY: &str = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]";
const LASKER_THOMAS: &str = "1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 \
    7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7 10. Qh5 Qe7 11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 \
    14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# 1-0";

fn mined(game: &str, criteria: &Criteria) -> Vec<Puzzle> {
    let game = Game::parse(game).unwrap();
    Miner::new(criteria).unwrap().mine(&game, 1).puzzles
}

/// The ply and length of each puzzle, and whether it was played.
fn outline(game: &str) -> Vec<(usize, u16, Option<bool>)> {
    let puzzles = mined(game, &Criteria::default());
    puzzles
        .iter()
        .map(|p| (p.ply, p.mate(), p.played))
        .collect()
}

#[test]
fn a_mate_is_played_only_if_it_is_kept_to_the_end_of_the_game() {
    for (moves, played) in [
        ("1. Ra6 bxa6 2. b7#", Some(true)),
        ("1. Ra6 Bh2 2. Rxa7#", Some(true)),
        ("1. Ra6 1-0", Some(true)),
        ("1. Ra6 bxa6 2. Kd7", Some(false)),
        ("1. Rxa7+", Some(false)),
        ("0-1", Some(false)),
        ("1-0", None),
    ] {
        let game = format!("{MORPHY}\n{moves}");
        assert_eq!(outline(&game), [(0, 2, played)], "{moves}");
    }
}

#[test]
fn the_line_follows_the_defence_in_the_game() {
    let solution = |moves| mined(&format!("{MORPHY}\n{moves}"), &Criteria::default())[0].solution();
    assert_eq!(solution("1. Ra6 Bf4"), "1.Ra6 Bf4 2.Rxa7#");
    assert_eq!(solution("1. Rh1"), "1.Ra6 bxa6 2.b7#");
}

#[test]
fn a_mate_with_two_keys_gives_way_to_its_tail() {
    let ladder = "[FEN \"7k/8/8/8/8/8/1R6/R3K3 w - - 0 1\"]\n1. Ra7 Kg8 2. Rb8#";
    assert_eq!(outline(ladder), [(2, 1, Some(true))]);
}

#[test]
fn the_same_chance_again_is_marked_and_the_same_position_is_dropped() {
    let start = "[FEN \"6k1/p4ppp/8/8/8/8/8/1R2K3 w - - 0 1\"]";
    let game = format!("{start}\n1. Ke2 Kh8 2. Ke1 Kg8 3. Ke2 a6 4. Rb8#");
    let marks = |distinct| -> Vec<_> {
        let criteria = Criteria {
            distinct,
            ..Criteria::default()
        };
        let puzzles = mined(&game, &criteria);
        puzzles.iter().map(|p| (p.ply, p.again)).collect()
    };
    assert_eq!(marks(false), [(0, false), (2, true), (6, true)]);
    assert_eq!(marks(true), [(0, false)]);
}

#[test]
fn the_clock_of_the_game_counts() {
    let at = |clock| {
        outline(&format!(
            "[FEN \"k7/8/2K5/8/8/8/8/2R5 w - - {clock} 90\"]\n*"
        ))
    };
    assert_eq!(at(97), [(0, 2, None)]);
    assert_eq!(at(98), []);
}

#[test]
fn a_long_mate_does_not_depend_on_the_games_before_it() {
    let criteria = Criteria {
        max_mate: 5,
        nodes: 100,
        ..Criteria::default()
    };
    let game = Game::parse(LASKER_THOMAS).unwrap();
    let mut miner = Miner::new(&criteria).unwrap();
    let mut mine = || serde_json::to_string(&miner.mine(&game, 1).puzzles).unwrap();
    let first = mine();
    assert!(first.contains("\"mate\":"));
    assert_eq!(mine(), first);
}
