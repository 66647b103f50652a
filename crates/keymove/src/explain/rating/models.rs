//! What Simon's models make of a mate.

use keymove_board::Board;
use keymove_mind::net::Net;
use keymove_mind::search::{Model, Parameters, explore};
use keymove_themes::Turn;
use shakmaty::Position;

use super::{Evidence, Source};

/// The largest tree: enough for nearly every puzzle, and cheap enough for mining.
const MATER_POSITIONS: usize = 100;
/// Features are whole numbers, so fractions count in this many parts.
const PARTS: f64 = 100.0;

pub fn measure(turns: &[Turn], evidence: &mut Evidence) {
    search(&turns[0], evidence.begin(Source::Mater));
    surprise(turns, evidence.begin(Source::Productions));
    familiarity(turns, evidence.begin(Source::Chunks));
}

fn parts(fraction: impl Into<f64>) -> i32 {
    (fraction.into() * PARTS).round() as i32
}

/// How much the 1962 program and MATER II look at before they see the mate.
fn search(key: &Turn, evidence: &mut Evidence) {
    let board = Board::from(&key.before);
    for model in [Model::Mcp, Model::Mater2] {
        let tree = explore(
            &board,
            &Parameters {
                nodes: MATER_POSITIONS,
                ..Parameters::of(model)
            },
        );
        let (explored, needed) = (tree.exploration(), tree.verification().unwrap_or(0));
        evidence.add_all([
            explored,
            needed,
            explored.saturating_sub(needed),
            tree.memory(),
        ]);
    }
}

/// How far down the productions put the first and the last move, and the line as a whole.
fn surprise(turns: &[Turn], evidence: &mut Evidence) {
    let of = |turn: &Turn| {
        let surprise = Net::shipped()
            .rules
            .surprise(&Board::from(&turn.before), turn.mv.into());
        surprise.map_or([0; 3], |found| {
            [found.rank as i32, parts(found.share), parts(found.bits)]
        })
    };
    let surprises: Vec<_> = turns.iter().map(of).collect();
    evidence.add_all([surprises[0], surprises[turns.len() - 1]].concat());
    let bits = surprises.iter().map(|&[.., bits]| bits);
    evidence.add_all([bits.clone().sum(), bits.max().unwrap_or(0)]);
}

/// How much of the first and of the final position is made of known chunks.
fn familiarity(turns: &[Turn], evidence: &mut Evidence) {
    let solver = turns[0].solver();
    for position in [&turns[0].before, &turns[turns.len() - 1].after] {
        let seen = Net::shipped().chunks.familiarity(position.board());
        evidence.add_all([parts(seen.recalled), parts(seen.chunk_size)]);
        evidence.add_all([solver, !solver].map(|side| *seen.around_king.get(side)));
    }
}
