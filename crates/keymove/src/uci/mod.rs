//! The Universal Chess Interface, which GUIs speak to engines.

mod command;
mod player;
mod settings;
mod thinker;

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use keymove_engine::{Engine, Game, Request};
use keymove_tables::Tables;
use shakmaty::{CastlingMode, Position};

use command::Go;
use settings::{DEFAULT_HASH, Effect, Settings};
use thinker::{Order, Output, Search, Signals};

/// The prover recurses deeply.
const STACK_BYTES: usize = 16 << 20;

/// Speaks UCI until `quit` or the end of the input. At the end of the input, a search that has a
/// limit is finished first.
///
/// ```
/// let commands = "position fen 6rk/6pp/8/6N1/8/8/8/K7 w\ngo mate 1\n";
/// let mut replies = Vec::new();
/// keymove::uci::serve(commands.as_bytes(), &mut replies, None)?;
/// assert!(replies.ends_with(b"bestmove g5f7\n"));
/// # Ok::<_, std::io::Error>(())
/// ```
pub fn serve(
    input: impl BufRead,
    output: impl Write + Send,
    tables: Option<Tables>,
) -> io::Result<()> {
    let output = &Output(Mutex::new(output));
    let engine = Engine::new(DEFAULT_HASH).map_err(io::Error::other)?;
    thread::scope(|scope| {
        let (orders, inbox) = mpsc::channel();
        let thinker = thread::Builder::new().stack_size(STACK_BYTES);
        thinker.spawn_scoped(scope, move || thinker::obey(engine, inbox, output))?;
        let mut session = Session {
            output,
            orders,
            settings: Settings::new(tables),
            game: Ok(Game::default()),
            searches: Vec::new(),
        };
        session.order(Order::Tables(session.settings.sources()));
        for line in input.split(b'\n') {
            if !session.obey(&String::from_utf8_lossy(&line?)) {
                break;
            }
        }
        Ok(())
    })
}

/// The reading thread's state. It never waits for a search, so it can always stop one.
struct Session<'a, W> {
    output: &'a Output<W>,
    orders: mpsc::Sender<Order>,
    settings: Settings,
    /// The error is why the last `position` was refused.
    game: Result<Game, String>,
    /// Searches that may be running or waiting, and whether each ends only when told to.
    searches: Vec<(Arc<Signals>, bool)>,
}

impl<W: Write> Session<'_, W> {
    /// False once told to quit.
    fn obey(&mut self, line: &str) -> bool {
        let Some((command, words)) = command::split(line) else {
            return true;
        };
        self.searches
            .retain(|(signals, _)| !signals.is_done.load(SeqCst));
        match command {
            "uci" => self.output.say(&format!(
                "id name keymove {}\nid author the keymove project\n{}\nuciok",
                env!("CARGO_PKG_VERSION"),
                settings::offers().join("\n"),
            )),
            "isready" if self.searches.is_empty() => self.order(Order::GetReady),
            "isready" => self.output.say("readyok"),
            "ucinewgame" => self.order(Order::Clear),
            "setoption" => match self.settings.set(&words, line) {
                Ok(Effect::None) => {}
                Ok(Effect::Clear) => self.order(Order::Clear),
                Ok(Effect::Resize(megabytes)) => self.order(Order::Resize(megabytes)),
                Ok(Effect::ChangeTables) => self.order(Order::Tables(self.settings.sources())),
                Err(message) => self.output.inform(&message),
            },
            "position" => {
                self.game = command::position(&words);
                if let Err(cause) = &self.game {
                    self.output.inform(&format!("bad position: {cause}"));
                }
            }
            "go" => self.go(&words),
            "ponderhit" => {
                for (signals, _) in &self.searches {
                    signals.stop_pondering.store(true, SeqCst);
                }
            }
            "stop" | "quit" => self.stop(|_| true),
            _ => {}
        }
        command != "quit"
    }

    fn go(&mut self, words: &[&str]) {
        self.stop(|is_endless| is_endless);
        let game = match &self.game {
            Ok(game) => game.clone(),
            Err(cause) => {
                // A move for the position before would be a wrong answer.
                self.output
                    .inform(&format!("no position to search: {cause}"));
                return self.order(Order::Decline);
            }
        };
        let go = Go::parse(words, game.position(), self.settings.overhead);
        let limits = &go.limits;
        let is_timed = limits.time.is_some() || limits.clock.is_some();
        let has_limit =
            is_timed || limits.depth.is_some() || limits.nodes.is_some() || limits.mate.is_some();
        let request = Request {
            moves: go.moves.clone(),
            build_tables: !is_timed && !go.ponders,
            ..self.settings.request.clone()
        };
        let is_chess960 =
            self.settings.is_chess960 || game.position().castles().mode().is_chess960();
        let signals = Arc::<Signals>::default();
        self.searches
            .push((Arc::clone(&signals), go.ponders || !has_limit));
        let notation = CastlingMode::from_chess960(is_chess960);
        self.order(Order::Search(Box::new(Search {
            game,
            go,
            request,
            notation,
            signals,
            player: self.settings.player(),
        })));
    }

    fn order(&self, order: Order) {
        // The thinker outlives the session unless it panics, which the scope then passes on.
        let _ = self.orders.send(order);
    }
}

impl<W> Session<'_, W> {
    /// Stops the searches that pass a test of whether they are endless.
    fn stop(&self, test: impl Fn(bool) -> bool) {
        for (signals, _) in self
            .searches
            .iter()
            .filter(|&&(_, is_endless)| test(is_endless))
        {
            signals.stop.store(true, SeqCst);
            signals.stop_pondering.store(true, SeqCst);
        }
    }
}

impl<W> Drop for Session<'_, W> {
    fn drop(&mut self) {
        self.stop(|is_endless| is_endless);
    }
}
