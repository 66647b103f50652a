//! What Simon's models make of a mate.

use keymove_board::Board;
use keymove_mind::search::{Model, Parameters, explore};
use keymove_themes::Turn;

use super::{Evidence, Source};

/// As many positions as the programs needed for the mates of their papers.
const MATER_POSITIONS: usize = 250;

pub fn measure(turns: &[Turn], evidence: &mut Evidence) {
    let board = Board::from(&turns[0].before);
    evidence.begin(Source::Mater);
    for model in [Model::Mcp, Model::Mater2] {
        let tree = explore(
            &board,
            &Parameters {
                nodes: MATER_POSITIONS,
                ..Parameters::of(model)
            },
        );
        evidence.add(tree.found());
        evidence.add(tree.exploration());
        evidence.add(tree.verification().unwrap_or(0));
        evidence.add(tree.memory());
    }
}
