use keymove_board::{Board, perft};
use keymove_engine::{Textbook, complexity};

use super::*;

#[test]
fn alpha_beta_finds_what_minimax_finds_in_fewer_nodes() {
    for position in random_positions(3).iter().step_by(20) {
        let run = |cuts| {
            Textbook {
                cuts,
                prune_own_moves: false,
            }
            .search(position, &depth(3), &mut |_| {})
        };
        let (minimax, alpha_beta) = (run(false), run(true));
        check(position, minimax.best());
        assert_eq!(minimax.best(), alpha_beta.best());
        assert!(alpha_beta.nodes <= minimax.nodes);
    }
}

#[test]
fn pruning_own_moves_never_overrates_a_position() {
    for position in random_positions(3).iter().step_by(20) {
        let run = |prune_own_moves| {
            Textbook {
                cuts: false,
                prune_own_moves,
            }
            .search(position, &depth(3), &mut |_| {})
        };
        let (whole, pruned) = (run(false), run(true));
        assert!(pruned.best().score <= whole.best().score && pruned.nodes <= whole.nodes);
    }
}

#[test]
fn random_descents_agree_with_perft() {
    for fen in [START, KIWIPETE, RETI] {
        let position = parse_position(fen).unwrap();
        let level = complexity(&position, 4, 2_000, 1).levels[3];
        let ratio = 10_f64.powf(level.log_lines) / perft(&Board::from(&position), 4) as f64;
        assert!((ratio - 1.0).abs() < 4.0 * level.relative_error && level.relative_error < 0.02);
    }
}
