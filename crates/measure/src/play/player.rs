//! A UCI engine that plays moves.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use keymove_uci_client::{Engine, Info, Score, best_move};

use crate::bench::START_PATIENCE;

/// How long a move may take before the engine counts as hung.
const MOVE_PATIENCE: Duration = Duration::from_secs(600);
/// What a mate counts as.
const MATE_CENTIPAWNS: i64 = 30_000;

/// An engine's move, with what it last said of its search.
#[derive(Default)]
pub struct Reply {
    pub mv: String,
    pub centipawns: Option<i64>,
    pub nodes: i64,
    pub depth: i64,
    pub time: Duration,
}

pub struct Player(Engine);

impl Player {
    /// Starts a command such as `gnuchess --uci`, and sets options given as `NAME=VALUE`.
    pub fn start(command: &str, options: &[String]) -> Result<Player> {
        let words: Vec<_> = command.split_whitespace().map(String::from).collect();
        let (program, arguments) = words.split_first().context("an engine needs a command")?;
        let mut engine = Engine::spawn(program, arguments).with_context(|| command.to_owned())?;
        let greeting = engine.ask("uci", "uciok", START_PATIENCE);
        greeting.with_context(|| format!("{command} does not speak UCI"))?;
        for option in options {
            let (name, value) = option.split_once('=').context("an option is NAME=VALUE")?;
            engine
                .set_option(name, value)
                .with_context(|| command.to_owned())?;
        }
        Ok(Player(engine))
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.0.send("ucinewgame")?;
        let ready = self.0.ask("isready", "readyok", START_PATIENCE);
        ready.context("an engine does not become ready")?;
        Ok(())
    }

    /// Gives the words that follow `position` and `go`, and waits for the move.
    pub fn think(&mut self, position: &str, limits: &str) -> Result<Reply> {
        let started = Instant::now();
        self.0.send(&format!("position {position}\ngo {limits}"))?;
        let mut reply = Reply::default();
        loop {
            let next = self.0.next_line(started + MOVE_PATIENCE).ok().flatten();
            let (at, line) =
                next.with_context(|| format!("an engine gave no move in {position}"))?;
            if let Some(mv) = best_move(&line) {
                return Ok(Reply {
                    mv: mv.into(),
                    time: at - started,
                    ..reply
                });
            }
            let info = Info::parse(&line).unwrap_or_default();
            let centipawns = info.score.map(|score| match score {
                Score::Centipawns(centipawns) => centipawns.into(),
                Score::Mate(1..) => MATE_CENTIPAWNS,
                Score::Mate(_) => -MATE_CENTIPAWNS,
            });
            reply.centipawns = centipawns.or(reply.centipawns);
            reply.nodes = info.nodes.map_or(reply.nodes, u64::cast_signed);
            reply.depth = info.depth.map_or(reply.depth, i64::from);
        }
    }
}
