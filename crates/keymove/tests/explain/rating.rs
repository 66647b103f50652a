//! Ratings: their order, their weights' format, and their agreement with mining.

use keymove::explain::rating::{Forest, Tree};
use keymove::formats::{fen, pgn::Game};
use keymove::mine::{Criteria, Miner};

use crate::explain;

#[test]
fn harder_mates_rate_higher() {
    let rising = [
        "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w",
        "5r1k/pp4pp/7N/3Q4/8/8/5PPP/6K1 w",
        "2q5/4B2p/7n/4p1pk/P2n1b2/R3P2P/2r3P1/1Q3R1K b",
    ];
    let ratings = rising.map(|fen| explain(fen).rating.unwrap());
    assert!(
        ratings.is_sorted() && ratings[0] < 900 && ratings[2] > 1600,
        "{ratings:?}"
    );
}

#[test]
fn a_mined_puzzle_is_rated_as_its_position_is() {
    let evergreen = "e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O d3 Qb3 Qf6 e5 Qg6 Re1 Nge7 Ba3 b5 Qxb5 Rb8 \
        Qa4 Bb6 Nbd2 Bb7 Ne4 Qf5 Bxd3 Qh5 Nf6+ gxf6 exf6 Rg8 Rad1 Qxf3 Rxe7+ Nxe7 Qxd7+ Kxd7 Bf5+ Ke8 Bd7+ Kf8 Bxe7#";
    let criteria = Criteria {
        max_mate: 4,
        ..Criteria::default()
    };
    let haul = Miner::new(&criteria)
        .unwrap()
        .mine(&Game::parse(evergreen).unwrap(), 1);
    assert!(!haul.puzzles.is_empty());
    for puzzle in haul.puzzles {
        assert!(puzzle.rating.is_some());
        assert_eq!(puzzle.rating, explain(&fen(&puzzle.position)).rating);
        assert_eq!(
            puzzle.themes,
            keymove::explain::themes(&puzzle.position, &puzzle.line)
        );
    }
}

#[test]
fn a_forest_survives_its_bytes() {
    let split =
        |feature, threshold, left, right| Tree::Split(feature, threshold, Box::new([left, right]));
    let tree = split(
        1,
        5,
        split(0, -2, Tree::Leaf(1.0), Tree::Leaf(2.0)),
        Tree::Leaf(-3.5),
    );
    let bytes = Forest::new(2, &[Tree::Leaf(1000.0), tree])
        .unwrap()
        .to_bytes();
    let forest = Forest::from_bytes(&bytes).unwrap();
    let predictions = [[-3, 4], [-2, 4], [0, 5]].map(|features| forest.predict(&features));
    assert_eq!(predictions, [1001.0, 1002.0, 996.5].map(Some));
    assert_eq!(forest.predict(&[0, 0, 0]), None);
    assert!(Forest::from_bytes(&bytes[..bytes.len() - 4]).is_none());
}
