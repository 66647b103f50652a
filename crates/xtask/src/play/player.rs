//! A UCI engine that plays moves.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::bench::{Engine, START_PATIENCE};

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
        let mut engine = Engine::spawn_with_arguments(command)?;
        let greeting = engine.ask("uci", "uciok", START_PATIENCE);
        let greeting = greeting.with_context(|| format!("{command} does not speak UCI"))?;
        for option in options {
            let (name, value) = option.split_once('=').context("an option is NAME=VALUE")?;
            engine
                .set_offered(&greeting, name, value)
                .with_context(|| command.to_owned())?;
        }
        Ok(Player(engine))
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.0.send("ucinewgame")?;
        ensure!(
            self.0.ask("isready", "readyok", START_PATIENCE).is_some(),
            "an engine does not become ready"
        );
        Ok(())
    }

    /// Gives the words that follow `position` and `go`, and waits for the move.
    pub fn think(&mut self, position: &str, limits: &str) -> Result<Reply> {
        let started = Instant::now();
        self.0.send(&format!("position {position}\ngo {limits}"))?;
        let mut reply = Reply::default();
        loop {
            let next = self.0.next_line(started + MOVE_PATIENCE);
            let (at, line) =
                next.with_context(|| format!("an engine gave no move in {position}"))?;
            let words: Vec<_> = line
                .split_whitespace()
                .take_while(|&word| word != "string")
                .collect();
            if let ["bestmove", mv, ..] = words[..] {
                return Ok(Reply {
                    mv: mv.into(),
                    time: at - started,
                    ..reply
                });
            }
            let field = |name| {
                words.windows(2).find(|pair| pair[0] == name)?[1]
                    .parse::<i64>()
                    .ok()
            };
            let mate = field("mate").map(|moves| {
                if moves > 0 {
                    MATE_CENTIPAWNS
                } else {
                    -MATE_CENTIPAWNS
                }
            });
            reply.centipawns = field("cp").or(mate).or(reply.centipawns);
            reply.nodes = field("nodes").unwrap_or(reply.nodes);
            reply.depth = field("depth").unwrap_or(reply.depth);
        }
    }
}
