//! A position's best move and score, by the engine or by the textbook searches.

mod complexity;

use keymove_engine::{Engine, Game, Limits, Report, Request, TableSources, Textbook};
use keymove_formats::{Record, fen, uci};
use keymove_prover::OutOfMemory;
use serde::Serialize;
use shakmaty::{Chess, Move};

pub use complexity::{TreeLevel, TreeSize, tree_size};

/// A score for the side to move, which serialises as `{"cp": 31}` or `{"mate": -4}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// An estimate in centipawns.
    Cp(i32),
    /// A forced mate in at most this many moves; not positive if the side to move is mated.
    Mate(i32),
}

impl From<keymove_engine::Score> for Score {
    fn from(score: keymove_engine::Score) -> Score {
        match score {
            keymove_engine::Score::Centipawns(centipawns) => Score::Cp(centipawns),
            keymove_engine::Score::Mate(moves) => Score::Mate(moves),
        }
    }
}

impl std::fmt::Display for Score {
    /// `+0.31`, `#4` or `#-4`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&match *self {
            Score::Cp(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
}

/// Which search to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Every line to one depth.
    Minimax,
    /// The same value, without the lines that cannot change it.
    AlphaBeta,
    /// The engine.
    #[default]
    Full,
}

/// One move with its score and line.
#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    /// The move in UCI notation; none if the game is over.
    pub best: Option<String>,
    /// Its score.
    pub score: Score,
    /// The expected play, in UCI notation.
    pub line: Vec<String>,
    /// The same line as moves.
    #[serde(skip)]
    pub moves: Vec<Move>,
}

/// The state of a search after one depth.
#[derive(Clone, Debug, Serialize)]
pub struct Iteration {
    /// In half-moves.
    pub depth: u32,
    /// Positions searched: so far by the engine, and for this depth alone by a textbook search.
    pub nodes: u64,
    /// The best move at that depth.
    #[serde(flatten)]
    pub choice: Choice,
}

/// The result of [`Analyser::analyse`].
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    /// The position.
    pub fen: String,
    /// The best move, and the depth and nodes at the end.
    #[serde(flatten)]
    pub result: Iteration,
    /// Time spent.
    pub seconds: f64,
    /// As many of the best moves as were asked for, best first.
    pub lines: Vec<Choice>,
    /// Each depth in turn.
    pub iterations: Vec<Iteration>,
    /// The size of the game tree, for a caller that adds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complexity: Option<TreeSize>,
}

/// The record's position, with the moves that led to it if it comes from a game.
pub fn game_of(record: &Record) -> Game {
    let replayed = record.game().and_then(|source| {
        let mut game = Game::new(source.start.clone());
        let mut steps = source.moves.iter();
        let stage = |position: &Chess| {
            use shakmaty::Position;
            (position.fullmoves(), position.turn())
        };
        while stage(game.position()) != stage(&record.position) {
            game.play((*steps.next()?)?);
        }
        Some(game)
    });
    replayed.unwrap_or_else(|| Game::new(record.position.clone()))
}

/// An engine whose answers do not depend on earlier positions. Keep one for many.
///
/// ```
/// use keymove::analyse::{Analyser, Method, Score};
/// use keymove::engine::{Game, Limits, Request};
///
/// let game = Game::new(keymove::formats::parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w")?);
/// let limits = Limits { depth: Some(3), ..Limits::default() };
/// let mut analyser = Analyser::new(16, Default::default())?;
/// let analysis = analyser.analyse(&game, Method::AlphaBeta, &Request::default(), &limits, |_| {});
/// assert_eq!(analysis.result.choice.score, Score::Mate(2));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub struct Analyser(Engine);

impl Analyser {
    /// An analyser with this much memory for hash tables, and these endgame tables.
    pub fn new(megabytes: usize, sources: TableSources) -> Result<Analyser, OutOfMemory> {
        let mut engine = Engine::new(megabytes)?;
        engine.set_tables(sources);
        Ok(Analyser(engine))
    }

    /// Searches until a limit is reached, and shows `watch` each depth. Of the request, a textbook
    /// search heeds only `prune_own_moves`.
    pub fn analyse(
        &mut self,
        game: &Game,
        method: Method,
        request: &Request,
        limits: &Limits,
        mut watch: impl FnMut(&Iteration),
    ) -> Analysis {
        let position = game.position();
        let choice = |line: &keymove_engine::Line| {
            let spelled: Vec<_> = line.moves.iter().map(|&mv| uci(position, mv)).collect();
            Choice {
                best: spelled.first().cloned(),
                score: line.score.into(),
                line: spelled,
                moves: line.moves.clone(),
            }
        };
        let iteration = |report: &Report| Iteration {
            depth: report.depth,
            nodes: report.nodes,
            choice: choice(report.best()),
        };
        let mut iterations = Vec::new();
        let mut note = |report: &Report| {
            let latest = iteration(report);
            watch(&latest);
            iterations.push(latest);
        };
        let started = std::time::Instant::now();
        let report = if method == Method::Full {
            self.0.clear_for(limits);
            self.0
                .search_with_progress(game, request, limits, &mut note)
        } else {
            let textbook = Textbook {
                cuts: method == Method::AlphaBeta,
                prune_own_moves: request.prune_own_moves,
            };
            textbook.search(position, limits, &mut note)
        };
        if iterations
            .last()
            .is_none_or(|last| last.depth < report.depth)
        {
            iterations.push(iteration(&report));
        }
        Analysis {
            fen: fen(position),
            result: iteration(&report),
            seconds: started.elapsed().as_secs_f64(),
            lines: report.lines.iter().map(choice).collect(),
            iterations,
            complexity: None,
        }
    }
}
