//! Timing a UCI engine.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use super::{Budget, Solver, suite::Problem};

/// How long an engine may take to start or to clear its table.
pub const START_PATIENCE: Duration = Duration::from_secs(60);
/// How long it may take to obey `stop`, before it is replaced by a new process.
const STOP_PATIENCE: Duration = Duration::from_secs(2);

pub struct Rival {
    path: String,
    options: Vec<(String, String)>,
    budget: Budget,
    engine: Option<Engine>,
}

impl Rival {
    pub fn new(path: &str, options: Vec<(String, String)>, budget: Budget) -> Rival {
        Rival {
            path: path.into(),
            options,
            budget,
            engine: None,
        }
    }

    fn start(&self) -> Result<Engine> {
        let mut engine = Engine::spawn(&self.path)?;
        let greeting = engine
            .ask("uci", "uciok", START_PATIENCE)
            .context("it does not speak UCI")?;
        engine.send(&format!(
            "setoption name Threads value {}",
            self.budget.threads
        ))?;
        engine.send(&format!("setoption name Hash value {}", self.budget.hash))?;
        for (name, value) in &self.options {
            engine.set_offered(&greeting, name, value)?;
        }
        Ok(engine)
    }
}

impl Solver for Rival {
    fn time_to_mate(&mut self, problem: &Problem, told: bool) -> Result<Option<f64>> {
        let mut engine = self.engine.take().map_or_else(|| self.start(), Ok)?;
        engine.send("ucinewgame")?;
        engine.send(&format!("position fen {}", problem.fen))?;
        engine
            .ask("isready", "readyok", START_PATIENCE)
            .context("it does not become ready")?;

        let length = if told {
            format!(" mate {}", problem.mate.abs())
        } else {
            String::new()
        };
        let started = Instant::now();
        engine.send(&format!(
            "go{length} movetime {}",
            self.budget.time.as_millis()
        ))?;
        let (mut found, mut ended) = (None, false);
        while let Some((at, line)) = engine.next_line(started + self.budget.time) {
            ended = line.starts_with("bestmove");
            if reported_mate(&line).is_some_and(|mate| problem.is_met_by(mate)) {
                found = Some((at - started).as_secs_f64());
            }
            if ended || found.is_some() {
                break;
            }
        }
        if ended || engine.ask("stop", "bestmove", STOP_PATIENCE).is_some() {
            self.engine = Some(engine);
        } else {
            eprintln!(
                "warning: restarting {}, which failed on {}",
                self.path, problem.fen
            );
        }
        Ok(found)
    }
}

/// The mate that an `info` line promises. A bound on the wrong side promises none.
fn reported_mate(line: &str) -> Option<i64> {
    let words = line.strip_prefix("info")?.split_whitespace();
    let words = words.take_while(|&word| word != "string");
    let mut score = words.skip_while(|&word| word != "score").skip(1);
    let mate: i64 = score
        .next()
        .filter(|&unit| unit == "mate")
        .and(score.next())?
        .parse()
        .ok()?;
    let empty_bound = if mate > 0 { "upperbound" } else { "lowerbound" };
    (score.next() != Some(empty_bound)).then_some(mate)
}

/// A running engine, whose lines arrive with the time at which they were read.
pub struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<(Instant, String)>,
}

impl Engine {
    pub fn spawn(path: &str) -> Result<Engine> {
        Engine::run(path, &[])
    }

    /// Starts a path followed by its arguments.
    pub fn spawn_with_arguments(command: &str) -> Result<Engine> {
        let words: Vec<_> = command.split_whitespace().collect();
        let (path, arguments) = words.split_first().context("an engine needs a command")?;
        Engine::run(path, arguments)
    }

    /// Sets an option, which must be among those of the engine's greeting.
    pub fn set_offered(&mut self, greeting: &[String], name: &str, value: &str) -> Result<()> {
        // Engines ignore a misspelt option, which would make the comparison unfair.
        let offer = format!("option name {name} type").to_lowercase();
        let is_offered = greeting
            .iter()
            .any(|line| line.to_lowercase().starts_with(&offer));
        ensure!(is_offered, "it has no option {name}");
        self.send(&format!("setoption name {name} value {value}"))
    }

    fn run(path: &str, arguments: &[&str]) -> Result<Engine> {
        let mut process = Command::new(path)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {path}"))?;
        let input = process.stdin.take().context("no standard input")?;
        let output = process.stdout.take().context("no standard output")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(output).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send((Instant::now(), line)))
        });
        Ok(Engine {
            process,
            input,
            lines,
        })
    }

    pub fn send(&mut self, command: &str) -> Result<()> {
        let line = format!("{command}\n");
        self.input.write_all(line.as_bytes()).context("it has quit")
    }

    pub fn next_line(&self, deadline: Instant) -> Option<(Instant, String)> {
        let wait = deadline.checked_duration_since(Instant::now())?;
        self.lines.recv_timeout(wait).ok()
    }

    /// Sends a command, and gives the lines before its reply, if that comes in time.
    pub fn ask(&mut self, command: &str, reply: &str, patience: Duration) -> Option<Vec<String>> {
        self.send(command).ok()?;
        let deadline = Instant::now() + patience;
        let mut before = Vec::new();
        loop {
            match self.next_line(deadline)? {
                (_, line) if line.starts_with(reply) => return Some(before),
                (_, line) => before.push(line),
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // It may have ended already, which is all that is wanted.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_promised_mate_counts() {
        for (line, expected) in [
            ("info depth 9 score mate 5 nodes 70 pv e2e4", Some(5)),
            ("info score mate -3", Some(-3)),
            ("info score mate 5 lowerbound", Some(5)),
            ("info score mate 5 upperbound", None),
            ("info score mate -5 lowerbound", None),
            ("info score cp 5", None),
            ("info string score mate 5", None),
            ("bestmove e2e4", None),
        ] {
            assert_eq!(reported_mate(line), expected, "{line}");
        }
    }
}
