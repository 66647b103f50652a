//! Another engine's opinion of the games that are called won.

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use keymove::{
    Limits, TableSources,
    tempo::{Analyser, Check, GameResult, theory::Ending},
};
use keymove_formats::fen;
use keymove_tables::{DEFAULT_MEMORY, Tables};
use keymove_uci_client::{Engine, Info, Score};
use shakmaty::{Chess, Color, Position};

/// The engine agrees if it gives the winner this much. Each search is tried if the last did not.
const WON_CENTIPAWNS: i32 = 200;
const NODES: [u64; 2] = [100_000, 1_000_000];
const PATIENCE: Duration = Duration::from_secs(300);
const MEGABYTES: usize = 16;

/// How often the engine agrees, out of how many.
#[derive(Default)]
struct Agreement(usize, usize);

impl Agreement {
    fn add(&mut self, agrees: bool) {
        *self = Agreement(self.0 + usize::from(agrees), self.1 + 1);
    }
}

pub fn check(path: &Path, positions: &[(Chess, Ending)], sample: usize) -> Result<()> {
    let mut engine = Engine::spawn(path, &[])?;
    engine.ask("uci", "uciok", PATIENCE)?;
    let sources = TableSources {
        tables: Some(Arc::new(Tables::new(None, DEFAULT_MEMORY))),
        syzygy: None,
    };
    let mut analyser = Analyser::new(MEGABYTES, sources);
    let [mut firm, mut called, mut unchecked] = <[Agreement; 3]>::default();
    for (position, ending) in positions {
        let winner = ending.fight.outcome.winner(position.turn());
        if called.1 == sample {
            break;
        } else if !ending.lock.is_fatal(!winner) {
            continue;
        }
        let tempo = analyser.analyse(position, Some(&Limits::default()))?;
        let result = tempo.check.as_ref().map(Check::result);
        let is_called = result == Some(GameResult::won_by(winner));
        let score = score_for(winner, position, &mut engine)?;
        let agrees = score >= WON_CENTIPAWNS;
        unchecked.add(agrees);
        if is_called {
            called.add(agrees);
        }
        if tempo.game_won_by().is_some() {
            firm.add(agrees);
        }
        if !agrees {
            let claim = if is_called {
                "called won"
            } else {
                "not called"
            };
            println!("  {claim}, {score} for {winner}: {}", fen(position));
        }
    }
    println!(
        "Engine: agrees with {} of {} wins on which fight and check agree",
        called.0, called.1
    );
    println!(
        "  and with {} of {} that the sum alone would call won",
        unchecked.0, unchecked.1
    );
    println!(
        "  and with {} of {} that game_won_by claims",
        firm.0, firm.1
    );
    Ok(())
}

fn score_for(side: Color, position: &Chess, engine: &mut Engine) -> Result<i32> {
    engine.send("ucinewgame")?;
    engine.send(&format!("position fen {}", fen(position)))?;
    let mut score = 0;
    for nodes in NODES {
        let said = engine.ask(&format!("go nodes {nodes}"), "bestmove", PATIENCE)?;
        let last = said.iter().rev().find_map(|line| Info::parse(line)?.score);
        let for_mover = match last.context("the engine gave no score")? {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(1..) => i32::MAX,
            Score::Mate(_) => -i32::MAX,
        };
        score = if side == position.turn() {
            for_mover
        } else {
            -for_mover
        };
        if score >= WON_CENTIPAWNS {
            break;
        }
    }
    Ok(score)
}
