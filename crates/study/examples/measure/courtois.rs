//! Réti's study: by the procedure of Courtois's post of 1990, by a study, and by one long search.

use keymove_engine::{Engine, Game, Limits, Request};
use keymove_formats::{numbered_san, pgn, san};

use crate::{Result, suite};

const RETI: &str = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
const DEPTH: u32 = 5;

/// Each line that the post goes down, the first half-move searched on it, and the last one on the way back.
const VISITS: [(&str, usize, usize); 2] = [
    ("Kg7 h4 Kf6 Kb6 Ke5 h3 Kd6", 0, 3),
    ("Kg7 h4 Kf6 h3 Ke6", 4, 0),
];

pub fn compare() -> Result {
    let (mut engine, mut total) = (Engine::new(16)?, 0);
    let limits = Limits {
        depth: Some(DEPTH),
        ..Limits::default()
    };
    for (moves, first, last) in VISITS {
        let game = pgn::Game::parse(&format!("[FEN \"{RETI}\"]\n\n{moves}"))?;
        let line: Vec<_> = game.moves.iter().flatten().copied().collect();
        for ply in (first..line.len()).chain((last..=line.len()).rev()) {
            let position = game.position_at(ply)?;
            let report = engine.search(&Game::new(position.clone()), &Request::default(), &limits);
            total += report.nodes;
            let for_white = report.best().score.value() * if ply % 2 == 0 { 1 } else { -1 };
            let best = san(&position, report.best().moves[0]);
            let way = numbered_san(&game.start, &line[..ply]);
            println!(
                "{way:<36} {best:<5} {for_white:>6} for White {:>6} nodes",
                report.nodes
            );
        }
    }
    println!("The post's procedure: {total} nodes in all\n");
    let position = keymove_formats::parse_position(RETI)?;
    for nodes in (4..=24).map(|thousands| thousands * 1000) {
        print!("{nodes:>6} nodes");
        for (name, (best, score)) in suite::both_ways(&position, nodes)? {
            print!("   {name}: {} {:>5}", san(&position, best), score.value());
        }
        println!();
    }
    Ok(())
}
