//! Searches by a UCI engine, whose every answer is checked.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use keymove_engine::Score;
use keymove_formats::{fen, uci};
use keymove_uci_client::{self as client, Engine, Info};
use shakmaty::{Chess, Move, Position, uci::UciMove};

use crate::analyst::Curfew;
use crate::error::{Error, Result};

/// An engine that fails this many times at one search is given up.
const ATTEMPTS: usize = 3;
/// How often the curfew is looked at while waiting.
const POLL: Duration = Duration::from_millis(20);

/// A UCI engine. One copy of it is run for each thread.
#[derive(Clone, Debug)]
pub struct ExternalEngine {
    /// Its path, or a name to look for in `PATH`.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Names and values of options to set.
    pub options: Vec<(String, String)>,
    /// How long it may take to start or to search. It is then told to stop, and after as long
    /// again is taken to hang.
    pub patience: Duration,
}

pub(crate) struct Answer {
    pub score: Score,
    pub line: Vec<Move>,
    pub nodes: u64,
}

enum Halt {
    Curfew,
    Fault(String),
}

impl From<client::Error> for Halt {
    fn from(error: client::Error) -> Halt {
        Halt::Fault(error.to_string())
    }
}

type Attempt<T> = std::result::Result<T, Halt>;

pub(crate) struct External<'a> {
    choice: &'a ExternalEngine,
    megabytes: usize,
    curfew: Curfew<'a>,
    /// The process, and whether it is set for Chess960.
    running: Option<(Engine, bool)>,
}

impl<'a> External<'a> {
    pub fn new(choice: &'a ExternalEngine, megabytes: usize, curfew: Curfew<'a>) -> External<'a> {
        External {
            choice,
            megabytes,
            curfew,
            running: None,
        }
    }

    /// The best of `moves`, or `None` at the curfew. An engine that fails is started again.
    pub fn search(
        &mut self,
        position: &Chess,
        moves: &[Move],
        nodes: u64,
    ) -> Result<Option<Answer>> {
        let mut cause = String::new();
        for _ in 0..ATTEMPTS {
            match self.attempt(position, moves, nodes) {
                Ok(answer) => return Ok(Some(answer)),
                // Ctrl-C at a terminal ends the engine too.
                Err(Halt::Fault(fault)) if !self.curfew.has_come() => cause = fault,
                Err(_) => return Ok(None),
            }
        }
        let program = self.choice.program.display().to_string();
        Err(Error::Engine { program, cause })
    }

    fn attempt(&mut self, position: &Chess, moves: &[Move], nodes: u64) -> Attempt<Answer> {
        let is_chess960 = position.castles().mode().is_chess960();
        let (mut engine, was_chess960) = match self.running.take() {
            Some(running) => running,
            None => (self.start()?, false),
        };
        if is_chess960 != was_chess960 {
            engine.set_option("UCI_Chess960", is_chess960)?;
        }
        let mut go = format!("position fen {}\ngo nodes {nodes}", fen(position));
        if moves.len() < position.legal_moves().len() {
            go += " searchmoves";
            go.extend(
                moves
                    .iter()
                    .map(|&legal| format!(" {}", uci(position, legal))),
            );
        }
        engine.send(&go)?;
        let (best, infos) = self.listen(&mut engine, nodes)?;
        let answer = check(position, moves, &best, &infos, nodes).map_err(Halt::Fault)?;
        self.running = Some((engine, is_chess960));
        Ok(answer)
    }

    fn start(&self) -> Attempt<Engine> {
        let mut engine = Engine::spawn(&self.choice.program, &self.choice.arguments)?;
        let deadline = Instant::now() + self.choice.patience;
        let wait_for = |engine: &mut Engine, command: &str, reply: &str| -> Attempt<()> {
            engine.send(command)?;
            loop {
                match self.next_line(engine, deadline)? {
                    Some(line) if line.trim() == reply => return Ok(()),
                    Some(_) => {}
                    None => return Err(Halt::Fault(format!("it does not answer '{command}'"))),
                }
            }
        };
        wait_for(&mut engine, "uci", "uciok")?;
        for (name, value) in [("Threads", 1), ("Hash", self.megabytes)] {
            if engine.offers(name) {
                engine.set_option(name, value)?;
            }
        }
        for (name, value) in &self.choice.options {
            engine.set_option(name, value)?;
        }
        wait_for(&mut engine, "isready", "readyok")?;
        Ok(engine)
    }

    /// The engine's move, and what it said on the way.
    fn listen(&self, engine: &mut Engine, nodes: u64) -> Attempt<(String, Vec<Info>)> {
        let (mut infos, mut was_told) = (Vec::new(), false);
        let mut deadline = Instant::now() + self.choice.patience;
        loop {
            let is_over = match self.next_line(engine, deadline)? {
                None if was_told => return Err(Halt::Fault("it hangs in a search".into())),
                None => true,
                Some(line) => {
                    if let Some(best) = client::best_move(&line) {
                        return Ok((best.to_owned(), infos));
                    }
                    infos.extend(Info::parse(&line));
                    // Some engines ignore a limit of nodes.
                    infos.last().is_some_and(|info| info.nodes > Some(nodes))
                }
            };
            if is_over && !was_told {
                engine.send("stop")?;
                (was_told, deadline) = (true, Instant::now() + self.choice.patience);
            }
        }
    }

    /// `None` at the deadline.
    fn next_line(&self, engine: &mut Engine, deadline: Instant) -> Attempt<Option<String>> {
        while Instant::now() < deadline {
            if self.curfew.has_come() {
                return Err(Halt::Curfew);
            }
            if let Some((_, line)) = engine.next_line(Instant::now() + POLL)? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

/// The move must be one that was asked for, and have a score. Its line is kept as far as it is legal.
fn check(
    position: &Chess,
    moves: &[Move],
    best: &str,
    infos: &[Info],
    limit: u64,
) -> std::result::Result<Answer, String> {
    let read = |position: &Chess, word: &str| word.parse::<UciMove>().ok()?.to_move(position).ok();
    let blame = |fault: &str| format!("in {}, its move {best:?} {fault}", fen(position));
    let first = read(position, best).ok_or_else(|| blame("is not legal"))?;
    if !moves.contains(&first) {
        return Err(blame("is not among the 'searchmoves'"));
    }
    let is_about_best = |info: &&Info| info.pv.first().is_none_or(|word| word == best);
    let scored = infos
        .iter()
        .filter(is_about_best)
        .filter_map(|info| Some((info, info.score?)));
    // Of equals the last is taken. A bound is only the start of a search that was cut short.
    let (info, score) = scored
        .max_by_key(|(info, _)| (!info.pv.is_empty(), info.bound.is_none()))
        .ok_or_else(|| blame("has no score"))?;
    let (mut line, mut after) = (vec![first], position.clone());
    after.play_unchecked(first);
    line.extend(
        info.pv
            .iter()
            .skip(1)
            .map_while(|word| read(&after, word).inspect(|&legal| after.play_unchecked(legal))),
    );
    let score = match score {
        client::Score::Centipawns(centipawns) => Score::Centipawns(centipawns),
        client::Score::Mate(moves) => Score::Mate(moves),
    };
    // An engine that does not count is charged in full, so that a limit of nodes still ends the work.
    let nodes = infos
        .iter()
        .filter_map(|info| info.nodes)
        .max()
        .filter(|&nodes| nodes > 0);
    Ok(Answer {
        score,
        line,
        nodes: nodes.unwrap_or(limit).min(u32::MAX.into()),
    })
}
