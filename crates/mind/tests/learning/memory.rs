use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use keymove_mind::corpus::{Score, Watch};
use keymove_mind::memory::{Chunks, MAX_CHUNK_MEN, Marks, Schooling, Span, scramble};
use keymove_mind::net::Net;
use shakmaty::{Board, Position};

use crate::{ISOLANI, greedy_games, greedy_line, on_threads, position, watch};

fn recalled(net: &Chunks, shown: &Board, span: Span) -> Board {
    net.reconstruct(net.glance(shown, span).iter().map(|held| held.address))
}

#[test]
fn a_beginner_recalls_one_man_for_each_place_in_memory() {
    let shown = position(ISOLANI).board().clone();
    for memory in [1, 4, 6] {
        let found = recalled(
            &Chunks::default(),
            &shown,
            Span {
                memory,
                ..Span::default()
            },
        );
        assert_eq!(Marks::new(&shown, &found).correct.count(), memory);
        assert!(found.kings().any(), "a king is the most salient man");
    }
    let hurried = Span {
        memory: 6,
        fixations: 2,
    };
    assert_eq!(
        recalled(&Chunks::default(), &shown, hurried).occupied(),
        shown.kings()
    );
}

#[test]
fn only_what_recurs_in_two_games_is_learned() {
    let diagram = |fen| Score::new(&position(fen), []);
    let games = [
        diagram("k7/8/8/8/8/8/5PPP/6K1 w"),
        diagram("8/1k6/pp6/8/8/8/5PP1/6K1 w"),
    ];
    let net = Chunks::learn(&games, 100, &Schooling::default(), &watch());
    let shown = position("1k6/8/pp6/8/8/8/5PPP/6K1 w").board().clone();
    let found = recalled(
        &net,
        &shown,
        Span {
            memory: 1,
            ..Span::default()
        },
    );
    assert_eq!(found.board_fen().to_string(), "8/8/8/8/8/8/5PP1/6K1");
    assert!(Chunks::learn(&greedy_games(1), 100, &Schooling::default(), &watch()).is_empty());
}

#[test]
fn a_small_net_is_the_start_of_a_large_one_on_any_number_of_threads() {
    let games = greedy_games(100);
    let learn = |chunks| Chunks::learn(&games, chunks, &Schooling::default(), &watch());
    let (small, large) = (on_threads(1, || learn(150)), on_threads(3, || learn(400)));
    assert_eq!((small.len(), large.len()), (150, 400));
    assert!(small == large.first(150));
}

#[test]
fn learning_that_is_stopped_gives_what_it_has() {
    let stop = AtomicBool::new(true);
    assert!(
        Chunks::learn(
            &greedy_games(5),
            100,
            &Schooling::default(),
            &Watch::new(&stop)
        )
        .is_empty()
    );
}

#[test]
fn the_shipped_chunks_are_different_clusters_of_two_to_seven_men() {
    let net = &Net::shipped().chunks;
    let images: BTreeSet<_> = net.addresses().map(|address| net.image(address)).collect();
    assert_eq!(images.len(), 32_000);
    for men in images {
        assert!((2..=MAX_CHUNK_MEN).contains(&men.len()));
        for man in men {
            assert!(
                men.iter()
                    .any(|other| other.square().distance(man.square()) == 1)
            );
        }
    }
}

#[test]
fn a_glance_holds_disjoint_chunks_that_are_on_the_board() {
    let net = &Net::shipped().chunks;
    for (seed, (position, _)) in (0..).zip(greedy_line(7, 120)) {
        for shown in [position.board().clone(), scramble(position.board(), seed)] {
            let memory = net.glance(&shown, Span::default());
            let men: usize = memory
                .iter()
                .map(|held| net.image(held.address).len())
                .sum();
            let marks = Marks::new(&shown, &recalled(net, &shown, Span::default()));
            assert!(memory.len() <= 6 && marks.wrong.is_empty());
            assert_eq!(marks.correct.count(), men);
        }
    }
}

#[test]
fn knowledge_helps_with_a_game_far_more_than_with_its_men_scattered() {
    let (master, board) = (&Net::shipped().chunks, position(ISOLANI).board().clone());
    let share = |net: &Chunks, board: &Board| net.familiarity(board).recalled;
    let scattered = (0..20)
        .map(|seed| share(master, &scramble(&board, seed)))
        .sum::<f64>()
        / 20.0;
    assert!(share(master, &board) > 0.8 && scattered < 0.5);
    assert!(share(&master.first(100), &board) < share(master, &board));
    assert!(master.familiarity(&board).around_king.white >= 4);
}

#[test]
fn a_random_board_has_the_same_men_and_follows_its_seed() {
    let board = position(ISOLANI).board().clone();
    assert_eq!(scramble(&board, 1).material(), board.material());
    assert_eq!(scramble(&board, 1), scramble(&board, 1));
    assert_ne!(
        scramble(&board, 1).occupied(),
        scramble(&board, 2).occupied()
    );
}
