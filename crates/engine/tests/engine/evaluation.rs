use keymove_board::Board;
use keymove_engine::{Mobility, eval::Evaluator};
use shakmaty::{CastlingMode, EnPassantMode};

use super::*;

fn evaluate(mobility: Mobility, position: &Chess) -> i32 {
    let board = Board::from(position);
    Evaluator::new(mobility, &board).evaluate(&board)
}

#[test]
fn neither_colour_is_favoured() {
    for position in random_positions(20) {
        let mirrored = position.to_setup(EnPassantMode::Legal).into_mirrored();
        let mirrored: Chess = mirrored.position(CastlingMode::Standard).unwrap();
        for mobility in Mobility::ALL {
            let difference = evaluate(mobility, &position) - evaluate(mobility, &mirrored);
            assert_eq!(difference, 0, "{}", keymove_formats::fen(&position));
        }
    }
}

#[test]
fn known_draws_are_not_taken_for_wins() {
    let value = |fen| evaluate(Mobility::default(), &parse_position(fen).unwrap());
    assert!(value("7k/8/8/7P/8/8/4B3/6K1 w") < 50, "the wrong bishop");
    assert!(value("7k/8/8/7P/8/8/3B4/6K1 w") > 300, "the right bishop");
    assert!(value("7k/8/8/8/8/8/3NN3/6K1 w") < 200, "two knights");
    assert!(value("7k/8/8/8/8/8/3NB3/6K1 w") > 1000, "bishop and knight");
}
