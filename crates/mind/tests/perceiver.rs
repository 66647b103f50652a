//! PERCEIVER's relations and its eye.

use keymove_mind::{
    perceiver::{Gaze, scan},
    relations::{Relation, density},
};
use shakmaty::{Bitboard, Board, Square};

const MIDDLEGAME: &str = "r2qr1k1/pp1b1pbp/2np1np1/2pPp3/2P1P3/2N1BN1P/PPQ1BPP1/R4RK1";

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

#[test]
fn a_man_has_four_kinds_of_relation_and_each_has_its_converse() {
    let board = board(MIDDLEGAME);
    let of_e4 = Relation::ALL.map(|relation| relation.of(&board, Square::E4));
    let [d5, f6, c3, c2] = [Square::D5, Square::F6, Square::C3, Square::C2].map(Bitboard::from);
    assert_eq!(of_e4, [Bitboard::EMPTY, d5, f6, c3 | c2]);
    assert_eq!(
        (density(&board, Square::E4), density(&board, Square::D4)),
        (4, 0)
    );
    let [attacks, defends, attacked_by, defended_by] = Relation::ALL;
    for (one, other) in Square::ALL
        .iter()
        .flat_map(|&one| Square::ALL.map(|other| (one, other)))
    {
        for (active, passive) in [(attacks, attacked_by), (defends, defended_by)] {
            assert_eq!(
                active.of(&board, one).contains(other),
                passive.of(&board, other).contains(one)
            );
        }
    }
}

#[test]
fn the_eye_starts_in_the_centre_and_follows_only_what_it_notices() {
    let board = board(MIDDLEGAME);
    for notice in [
        &Relation::ALL[..],
        &[Relation::Attacks, Relation::AttackedBy],
    ] {
        let path = |seed| {
            scan(
                &board,
                &Gaze {
                    seed,
                    notice: notice.into(),
                    ..Gaze::default()
                },
            )
            .unwrap()
        };
        assert_eq!(path(1), path(1));
        assert_ne!(path(1), path(2));
        for fixations in (0..50).map(path) {
            assert!(fixations.len() == 20 && Bitboard::CENTER.contains(fixations[0].square));
            for pair in fixations.windows(2) {
                assert!(pair[1].along.is_none_or(|along| {
                    notice.contains(&along)
                        && along.of(&board, pair[0].square).contains(pair[1].square)
                }));
            }
        }
    }
}

#[test]
fn the_eye_leaves_a_closed_group_and_copes_with_none() {
    let seen = |fen| -> Bitboard {
        scan(&board(fen), &Gaze::default())
            .unwrap()
            .iter()
            .map(|it| it.square)
            .collect()
    };
    assert_eq!(seen("7k/7p/8/3p4/4P3/8/8/K7").count(), 4);
    assert_eq!(seen("7k/8/8/8/8/8/8/K7").count(), 2);
    assert_eq!(seen("8/8/8/8/8/8/8/8").count(), 0);
    let start = Some(Square::D4);
    assert!(
        scan(
            &board(MIDDLEGAME),
            &Gaze {
                start,
                ..Gaze::default()
            }
        )
        .is_err()
    );
}
