//! The thread that searches, and what it prints.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError, mpsc::Receiver};
use std::{io::Write, thread, time::Duration};

use keymove_engine::{Engine, Game, Limits, Report, Request, Score, TableSources};
use shakmaty::{CastlingMode, Move};

use super::{command::Go, player::Player};

const NO_MOVE: &str = "bestmove 0000";
/// How often a finished search looks whether its move is wanted yet.
const WAIT_STEP: Duration = Duration::from_millis(1);

/// The output, which both threads write whole lines to.
pub struct Output<W>(pub Mutex<W>);

impl<W: Write> Output<W> {
    pub fn say(&self, lines: &str) {
        let mut out = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A GUI that no longer listens closes the input too, which ends the session.
        let _ = out
            .write_all(format!("{lines}\n").as_bytes())
            .and_then(|()| out.flush());
    }

    pub fn inform(&self, message: &str) {
        self.say(&format!(
            "info string {}",
            message.replace(char::is_control, " ")
        ));
    }
}

/// How the reading thread steers one search.
#[derive(Default)]
pub struct Signals {
    pub stop: Arc<AtomicBool>,
    /// Raised by `ponderhit`, and after `stop`.
    pub stop_pondering: Arc<AtomicBool>,
    pub is_done: AtomicBool,
}

pub struct Search {
    pub game: Game,
    pub go: Go,
    pub request: Request,
    pub notation: CastlingMode,
    pub signals: Arc<Signals>,
    /// Who moves instead of the engine.
    pub player: Option<Player>,
}

/// Work for the thread, which does it in the order given.
pub enum Order {
    Search(Box<Search>),
    Clear,
    Resize(usize),
    Tables(TableSources),
    GetReady,
    /// Answer a `go` that has no position.
    Decline,
}

pub fn obey(mut engine: Engine, orders: Receiver<Order>, output: &Output<impl Write>) {
    let mut sources = TableSources::default();
    for order in orders {
        match order {
            Order::Search(search) => {
                let report = search.run(&mut engine, output);
                for notice in sources
                    .tables
                    .iter()
                    .flat_map(|tables| tables.take_notices())
                {
                    output.inform(&notice);
                }
                search.signals.is_done.store(true, SeqCst);
                output.say(&search.best_move(&report));
            }
            Order::Clear => engine.clear(),
            Order::Resize(megabytes) => match Engine::new(megabytes) {
                Ok(resized) => {
                    engine = resized;
                    engine.set_tables(sources.clone());
                }
                Err(error) => output.inform(&error.to_string()),
            },
            Order::Tables(changed) => {
                sources = changed;
                engine.set_tables(sources.clone());
            }
            Order::GetReady => {
                engine.claim_memory();
                output.say("readyok");
            }
            Order::Decline => output.say(NO_MOVE),
        }
    }
}

impl Search {
    /// Pondering is a search without limits. After a hit the real one starts, on all that it stored.
    fn run(&self, engine: &mut Engine, output: &Output<impl Write>) -> Report {
        let Signals {
            stop,
            stop_pondering,
            ..
        } = &*self.signals;
        let mut think = |limits: &Limits, stop: &Arc<AtomicBool>, waits: bool| {
            let limits = Limits {
                stop: Some(Arc::clone(stop)),
                ..limits.clone()
            };
            let mut show = |report: &Report| output.say(&self.info(report));
            let report = if let Some(player) = &self.player {
                player.answer(self, output)
            } else {
                let report =
                    engine.search_with_progress(&self.game, &self.request, &limits, &mut show);
                show(&report);
                report
            };
            while waits && !stop.load(SeqCst) {
                thread::sleep(WAIT_STEP);
            }
            report
        };
        let pondered = self
            .go
            .ponders
            .then(|| think(&Limits::default(), stop_pondering, true));
        pondered
            .filter(|_| stop.load(SeqCst))
            .unwrap_or_else(|| think(&self.go.limits, stop, self.go.is_infinite))
    }

    pub fn spell(&self, mv: &Move) -> String {
        mv.to_uci(self.notation).to_string()
    }

    fn info(&self, report: &Report) -> String {
        let Report {
            depth,
            selective_depth,
            nodes,
            table_hits,
            elapsed,
            ..
        } = *report;
        let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
        let lines = report.lines.iter().zip(1..).map(|(line, rank)| {
            let score = match line.score {
                Score::Centipawns(centipawns) => format!("cp {centipawns}"),
                Score::Mate(moves) => format!("mate {moves}"),
            };
            if line.moves.is_empty() {
                return format!("info depth 0 score {score}");
            }
            let moves: Vec<_> = line.moves.iter().map(|mv| self.spell(mv)).collect();
            format!(
                "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} nodes {nodes} \
                 nps {speed} tbhits {table_hits} time {} pv {}",
                elapsed.as_millis(),
                moves.join(" "),
            )
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn best_move(&self, report: &Report) -> String {
        match &report.best().moves[..] {
            [] => NO_MOVE.into(),
            [only] => format!("bestmove {}", self.spell(only)),
            [best, reply, ..] => {
                format!("bestmove {} ponder {}", self.spell(best), self.spell(reply))
            }
        }
    }
}
