//! Analysis that remembers: a graph of positions in one file, which grows where it matters most.
//!
//! [`Study`] does the work. [`Report`] is a [`View`] in the form that the command line prints.

use keymove_formats::{ReadError, fen, pgn::Game, uci};
pub use keymove_study::{
    Assessment, Effort, Error, ExternalEngine, Growth, MAX_PIN, Merged, Place, Study, View,
};
use serde::Serialize;
use shakmaty::{Chess, Position};

use crate::{analyse::Score, play::Step};

/// What a study says of a position.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The position.
    pub fen: String,
    /// Its best move, value and main line.
    #[serde(flatten)]
    pub main: Variation,
    /// The stored moves and the best of the others, best first.
    pub moves: Vec<Variation>,
    /// Positions in the whole study.
    pub positions: u64,
    /// Nodes searched for the whole study, ever.
    pub nodes: u64,
}

/// A move with its value and line.
#[derive(Clone, Debug, Serialize)]
pub struct Variation {
    /// The move in UCI notation; none if the game is over.
    pub best: Option<String>,
    /// For the side to move.
    pub score: Score,
    /// The best play, in UCI notation.
    pub line: Vec<String>,
    /// Whether the score is a proved mate or a proved draw.
    pub exact: bool,
    /// Whether the score is pinned.
    pub pinned: bool,
    /// A mate that is proved, but so long that the fifty-move rule might come first.
    pub mate_without_clock: Option<i32>,
}

impl From<&View> for Report {
    fn from(view: &View) -> Report {
        let variation = |assessment: &Assessment| {
            let line = assessment
                .line
                .iter()
                .map(|&legal| uci(&view.position, legal));
            let line: Vec<String> = line.collect();
            Variation {
                best: line.first().cloned(),
                score: assessment.score.into(),
                line,
                exact: assessment.is_exact,
                pinned: assessment.is_pinned,
                mate_without_clock: assessment.mate_without_clock,
            }
        };
        Report {
            fen: fen(&view.position),
            main: variation(&view.best),
            moves: view.moves.iter().map(variation).collect(),
            positions: view.positions,
            nodes: view.nodes,
        }
    }
}

/// A move of a study with the best of what is stored after it.
#[derive(Clone, Debug, Serialize)]
pub struct Bough {
    /// The move.
    #[serde(flatten)]
    pub step: Step,
    /// Its backed-up value, for White.
    pub score: Score,
    /// Whether that is a proved mate or a proved draw.
    pub exact: bool,
    /// False for the best of the moves that are not stored yet.
    pub stored: bool,
    /// The replies, best first.
    pub replies: Vec<Bough>,
}

/// The top of a study's tree below a position: `width` moves, `plies` deep, narrowing with each
/// ply and with each step down the order of moves.
pub fn crown(
    study: &mut Study,
    view: &View,
    width: usize,
    plies: usize,
) -> Result<Vec<Bough>, Error> {
    let position = &view.position;
    let choices = view.moves.iter().filter(|_| plies > 0).take(width);
    let mut boughs = Vec::new();
    for (rank, choice) in choices.enumerate() {
        let Some(&first) = choice.line.first() else {
            continue;
        };
        let mut after = position.clone();
        after.play_unchecked(first);
        let replies = match study.view(&after) {
            Ok(next) => Some(crown(study, &next, (width - rank - 1).max(1), plies - 1)?),
            Err(Error::Unknown(_)) => None,
            Err(error) => return Err(error),
        };
        let sign = position.turn().fold_wb(1, -1);
        boughs.push(Bough {
            step: Step::new(position, Some(first)),
            score: match choice.score.into() {
                Score::Cp(centipawns) => Score::Cp(sign * centipawns),
                Score::Mate(moves) => Score::Mate(sign * moves),
            },
            exact: choice.is_exact,
            stored: replies.is_some(),
            replies: replies.unwrap_or_default(),
        });
    }
    Ok(boughs)
}

/// Why moves do not lead to a place.
#[derive(Debug, thiserror::Error)]
pub enum PlaceError {
    /// A move is not legal, or not a move.
    #[error("{}", .0.cause)]
    Move(ReadError),
    /// One is a null move.
    #[error("a side cannot pass")]
    Pass,
}

/// The place that moves lead to, written as in a game or in UCI notation.
///
/// ```
/// let place = keymove::study::place_after(Default::default(), "1.e4 c7c5")?;
/// assert_eq!(place.moves.len(), 2);
/// # Ok::<_, keymove::study::PlaceError>(())
/// ```
pub fn place_after(start: Chess, moves: &str) -> Result<Place, PlaceError> {
    let game = Game::parse(&format!("[FEN \"{}\"]\n\n{moves}", fen(&start)));
    let moves: Option<_> = game.map_err(PlaceError::Move)?.moves.into_iter().collect();
    Ok(Place {
        start,
        moves: moves.ok_or(PlaceError::Pass)?,
    })
}
