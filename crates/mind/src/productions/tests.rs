use fastrand::Rng;
use keymove_board::Board;
use keymove_formats::parse_position;
use shakmaty::{CastlingMode, Chess, Color};

use super::facts::{FACTS, Feature, SQUARES, Values, value_count};
use super::sight::Sight;
use super::{Draft, Merit, Question, Rules};
use crate::net::Net;

fn random_positions(games: u64) -> impl Iterator<Item = Board> {
    (0..games).flat_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let next = move |board: &Board| {
            let mut moves = board.moves();
            moves.sort_by_key(|mv| mv.code());
            let choice = rng.u32(..) as usize % moves.len().max(1);
            Some(board.play(*moves.get(choice)?))
        };
        std::iter::successors(Some(Board::from(&Chess::new())), next).take(150)
    })
}

#[test]
fn the_move_is_that_of_the_first_rule_in_the_list_whose_condition_holds() {
    let rules = &Net::shipped().rules;
    let conditions: Vec<_> = (1..=rules.count())
        .filter_map(|rule| rules.condition(rule))
        .collect();
    for board in random_positions(1).step_by(10) {
        let sight = Sight::new(&board);
        let fires = |(rule, allowed): (usize, &[u16; FACTS])| {
            let holds = |facts: &[u8], allowed: &[u16]| {
                facts
                    .iter()
                    .zip(allowed)
                    .all(|(value, set)| set >> value & 1 != 0)
            };
            let (mv, _) = sight
                .moves
                .iter()
                .find(|(_, features)| holds(features, &allowed[SQUARES..]))?;
            holds(&sight.grid.occupants, allowed).then_some((rule, *mv))
        };
        let first = rules
            .propose(&board)
            .first()
            .map(|found| (found.rule, found.mv));
        assert_eq!((1..).zip(&conditions).find_map(fires), first);
    }
}

/// If this fails, stored rules would silently mean something else.
#[test]
fn features_keep_the_values_that_stored_nets_rely_on() {
    let mut signature = 0_u32;
    for (_, features) in random_positions(20).flat_map(|board| Sight::new(&board).moves) {
        assert!(
            (SQUARES..)
                .zip(features)
                .all(|(fact, value)| usize::from(value) < value_count(fact))
        );
        signature = signature.wrapping_add(crc32fast::hash(&features));
    }
    assert_eq!(signature, 1_704_375_772);
}

#[test]
fn features_say_what_a_player_would() {
    use Feature::*;
    for (fen, uci, feature, expected) in [
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "d5c7", Threat, "a rook"),
        (
            "6rk/6pp/8/6N1/8/8/8/K7 w",
            "g5f7",
            Check,
            "a check that the king cannot flee",
        ),
        (
            "4k3/8/2p5/3p4/8/8/8/3QK3 w",
            "d1d5",
            Exchange,
            "two pawns or more down",
        ),
        ("4k3/8/8/3r4/4P3/8/8/4K3 b", "e8e7", Neglect, "a rook"),
        ("4k3/8/8/3r4/4P3/8/8/4K3 b", "d5d4", Peril, "a rook"),
        (
            "3rk3/8/8/8/3N4/8/2P5/4K3 w",
            "c2c3",
            Rescue,
            "guards a hanging man",
        ),
        ("4k3/8/2n5/8/8/8/8/4KB2 w", "f1b5", Pin, "a piece"),
        ("3qk3/8/8/8/3N4/8/8/3RK3 w", "d4f5", Discovery, "the queen"),
        ("4k3/8/8/8/1p6/8/P7/4K2R w", "h1h3", NewFile, "open"),
        ("4k3/8/8/8/1p6/8/8/4K2R w", "h1h2", Kick, "never"),
        (
            "4k3/8/8/8/1p6/8/8/R3K3 w",
            "a1b1",
            Passer,
            "gets in front of an enemy passed pawn",
        ),
    ] {
        let moves = Sight::new(&Board::from(&parse_position(fen).unwrap())).moves;
        let found = moves
            .iter()
            .find(|(mv, _)| mv.to_uci(CastlingMode::Standard).to_string() == uci);
        let (Values::Kinds(names) | Values::Scale(names)) = feature.values() else {
            unreachable!()
        };
        assert_eq!(
            names[usize::from(found.unwrap().1[feature as usize])],
            expected,
            "{fen}"
        );
    }
}

#[test]
fn a_rule_is_worded_with_the_movers_squares_and_colours() {
    let fact = |feature: Feature| SQUARES + feature as usize;
    let (mut tree, mut leaf, mut others) = (Draft::default(), 0, Vec::new());
    for (fact, values) in [
        (fact(Feature::Man), 0b10),
        (fact(Feature::ToFile), 0b1_1000),
        (fact(Feature::ToRank), 0b11_0000),
        (fact(Feature::Victim), 0b11_1100),
        (fact(Feature::Room), 0b1111),
        (fact(Feature::Special), !0b10),
        (27, 0b10),
        (52, !0b1_0000_0001),
    ] {
        let no = tree
            .split(
                leaf,
                Question {
                    fact: fact as u8,
                    values,
                },
            )
            .unwrap();
        others.push(no);
        leaf = no + 1;
    }
    let list = [leaf].into_iter().chain(others).map(|leaf| Merit {
        leaf: leaf as u32,
        priority: 0,
    });
    let rules = Rules::new(tree, list.collect()).unwrap();
    assert_eq!(
        rules.production(1, Color::Black).unwrap().to_string(),
        "Move a knight to d3-e4 if it takes at least a knight; a black pawn is on d5; a man is on e2; \
         its safe squares number at most 4, unless a white knight is on e2; the move is castling."
    );
}
