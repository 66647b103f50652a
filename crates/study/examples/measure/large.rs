//! A large study, made cheaply, and the cost of keeping it.

use std::time::Instant;

use keymove_formats::pgn::{AnnotatedGame, Node};
use keymove_study::{Effort, Place, Study};
use shakmaty::{Chess, Position};

use crate::Result;

const MOVES_PER_GAME: usize = 20_000;
/// Drawing from a few moves makes transpositions and cycles as common as they are in analysis.
const CHOICES: usize = 6;

/// Imports random trees from the opening position, and marks their glances as searches.
pub fn generate(file: &str, positions: u64) -> Result {
    let (mut study, mut random) = (Study::open_or_create(file)?, fastrand::Rng::with_seed(1));
    while study.positions()? < positions {
        let (mut nodes, mut reached) = (vec![(0, Node::default())], vec![Chess::new()]);
        while nodes.len() <= MOVES_PER_GAME {
            let parent = random.usize(nodes.len() / 2..nodes.len());
            let legal = reached[parent].legal_moves();
            if let Some(&chosen) = random.choice(&legal[legal.len().saturating_sub(CHOICES)..]) {
                reached.push(reached[parent].clone().play(chosen)?);
                nodes.push((parent, Node::new(chosen)));
            }
        }
        study.import(&AnnotatedGame {
            moves: Node::assemble(nodes).replies,
            ..AnnotatedGame::default()
        })?;
    }
    println!("{} positions", study.positions()?);
    rusqlite::Connection::open(file)?.execute(
        "UPDATE position SET rest_nodes = 1 WHERE rest_nodes = 0",
        [],
    )?;
    Ok(())
}

/// Times opening and showing, then growth on one thread, closing included.
pub fn overhead(file: &str, nodes: u64, leaf_nodes: u64) -> Result {
    let started = Instant::now();
    let mut study = Study::open(file)?;
    let root = study.root()?;
    let positions = study.view(&root)?.positions;
    println!(
        "{positions} positions opened and shown in {:.1?}",
        started.elapsed()
    );

    let effort = Effort {
        nodes: Some(nodes),
        leaf_nodes: Some(leaf_nodes),
        ..Effort::default()
    };
    let growth = study.grow(&Place::new(root), &effort, &|_| {})?;
    drop(study);
    let (whole, searching) = (
        started.elapsed().as_secs_f64(),
        growth.searching.as_secs_f64(),
    );
    println!(
        "{} more in {whole:.2} s, of which {searching:.2} s in searches: {:.1}% overhead",
        growth.positions - positions,
        100.0 * (whole / searching - 1.0)
    );
    Ok(())
}
