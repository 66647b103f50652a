//! Timing a UCI engine.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use keymove_uci_client::{Bound, Engine, Info, Score};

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
        let mut engine = Engine::spawn(&self.path, &[]).with_context(|| self.path.clone())?;
        engine
            .ask("uci", "uciok", START_PATIENCE)
            .context("it does not speak UCI")?;
        engine.send(&format!(
            "setoption name Threads value {}",
            self.budget.threads
        ))?;
        engine.send(&format!("setoption name Hash value {}", self.budget.hash))?;
        for (name, value) in &self.options {
            engine.set_option(name, value)?;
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
        while let Ok(Some((at, line))) = engine.next_line(started + self.budget.time) {
            ended = line.starts_with("bestmove");
            if reported_mate(&line).is_some_and(|mate| problem.is_met_by(mate)) {
                found = Some((at - started).as_secs_f64());
            }
            if ended || found.is_some() {
                break;
            }
        }
        if ended || engine.ask("stop", "bestmove", STOP_PATIENCE).is_ok() {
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
    let info = Info::parse(line)?;
    let Score::Mate(mate) = info.score? else {
        return None;
    };
    let empty_bound = if mate > 0 { Bound::Upper } else { Bound::Lower };
    (info.bound != Some(empty_bound)).then_some(mate.into())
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
