//! A study against one long search, at equal nodes and with no tables.

use keymove_engine::{Engine, Game, Limits, Request};
use keymove_formats::{Reader, san};
use keymove_study::{Effort, Place, Score, Study};
use shakmaty::{Chess, Move};

use crate::Result;

/// The best move and score by each method.
pub fn both_ways(position: &Chess, nodes: u64) -> Result<[(&'static str, (Move, Score)); 2]> {
    let effort = Effort {
        nodes: Some(nodes),
        ..Effort::default()
    };
    let folder = tempfile::tempdir()?;
    let mut study = Study::open_or_create(folder.path().join("one.study"))?;
    study.grow(&Place::new(position.clone()), &effort, &|_| {})?;
    let studied = study.view(position)?.best;

    let limits = Limits {
        nodes: Some(nodes),
        ..Limits::default()
    };
    let game = Game::new(position.clone());
    let report = Engine::new(effort.megabytes)?.search(&game, &Request::default(), &limits);
    let searched = report.best_move().ok_or("the game is over")?;
    Ok([
        ("study", (studied.line[0], studied.score)),
        ("one search", (searched, report.best().score)),
    ])
}

/// Counts the positions in which each finds a `bm` move, or avoids the `am` moves.
pub fn compare(file: &str, nodes: u64) -> Result {
    let (mut solved, mut total) = ([0; 2], 0);
    for record in Reader::open(file)? {
        let record = record?;
        let (keys, traps) = (record.operands("bm"), record.operands("am"));
        for (count, (_, (best, _))) in solved.iter_mut().zip(both_ways(&record.position, nodes)?) {
            let found = san(&record.position, best);
            let is_found =
                |named: &String| named.trim_end_matches(['+', '!']) == found.trim_end_matches('+');
            let is_trapped = traps.unwrap_or_default().iter().any(is_found);
            *count += usize::from(keys.is_none_or(|keys| keys.iter().any(is_found)) && !is_trapped);
        }
        total += 1;
    }
    println!(
        "{nodes} nodes, {total} positions: study {}, one search {}",
        solved[0], solved[1]
    );
    Ok(())
}
