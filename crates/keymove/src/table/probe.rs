//! The value of a position and of each of its moves.

use keymove_formats::{fen, san, uci};
use keymove_tables::{Effort, Error, MAX_MEN, Metric, Syzygy, Tables, Value, Wdl};
use serde::{Serialize, Serializer};
use shakmaty::{Chess, Color, Move, Position};

use super::{moves_to_mate, side_name};

/// The tables that a probe may use.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// keymove's own tables.
    pub tables: Option<&'a Tables>,
    /// The user's Syzygy files, which come first for `wdl`.
    pub syzygy: Option<&'a Syzygy>,
}

/// What a position or a move is worth to the side to move. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Rating {
    /// The result under the fifty-move rule, by the position's own clock.
    #[serde(serialize_with = "wdl_name")]
    pub wdl: Wdl,
    /// The result and its plies to mate without that rule; `None` from Syzygy files alone.
    #[serde(rename = "dtm", serialize_with = "plies")]
    pub mate: Option<Value>,
}

/// A legal move, rated for the side that makes it. Its distance counts the move itself.
#[derive(Clone, Debug, Serialize)]
pub struct RatedMove {
    /// The move in UCI notation.
    #[serde(rename = "move")]
    pub uci: String,
    /// The move in SAN.
    pub san: String,
    /// What it is worth.
    #[serde(flatten)]
    pub rating: Rating,
    /// Whether it keeps the best `wdl` and, among the moves that do, has the best distance.
    pub optimal: bool,
}

/// The result of [`probe`].
#[derive(Clone, Debug, Serialize)]
pub struct Probe {
    /// The position.
    pub fen: String,
    /// What it is worth.
    #[serde(flatten)]
    pub rating: Rating,
    /// Every legal move, best first.
    pub moves: Vec<RatedMove>,
    /// Optimal moves by both sides up to checkmate, in UCI notation. Empty in a draw.
    pub line: Vec<String>,
    /// Why there is no distance to mate, where it is not because of a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The same line as moves.
    #[serde(skip)]
    pub line_moves: Vec<Move>,
    #[serde(skip)]
    turn: Color,
}

/// Looks up a position and all its moves, building the tables that are missing.
pub fn probe(position: &Chess, sources: Sources, effort: &Effort) -> Result<Probe, Error> {
    let men = position.board().occupied().count();
    let beyond_own = men > MAX_MEN && sources.syzygy.is_some();
    let rater = Rater {
        sources: Sources {
            tables: sources.tables.filter(|_| !beyond_own),
            ..sources
        },
        effort,
    };
    let rating = rater.rate(position)?;
    let moves = rater.rate_moves(position)?;
    let line_moves = rater.line(position.clone())?;
    let describe = |&(step, rating): &(Move, Rating)| RatedMove {
        uci: uci(position, step),
        san: san(position, step),
        rating,
        optimal: rating == moves[0].1,
    };
    let why = if beyond_own {
        format!("keymove's own tables have at most {MAX_MEN} men")
    } else {
        "keymove's own tables are turned off".to_owned()
    };
    Ok(Probe {
        fen: fen(position),
        rating,
        moves: moves.iter().map(describe).collect(),
        line: line_moves.iter().map(|&step| uci(position, step)).collect(),
        note: rating
            .mate
            .is_none()
            .then(|| format!("Syzygy files hold no distance to mate, and {why}.")),
        line_moves,
        turn: position.turn(),
    })
}

struct Rater<'a> {
    sources: Sources<'a>,
    effort: &'a Effort<'a>,
}

impl Rater<'_> {
    fn mate(&self, position: &Chess) -> Result<Option<Value>, Error> {
        self.sources
            .tables
            .map(|tables| tables.value(position, Metric::Mate, self.effort))
            .transpose()
    }

    fn rate(&self, position: &Chess) -> Result<Rating, Error> {
        let wdl = match (
            self.sources.syzygy.map(|files| files.wdl(position)),
            self.sources.tables,
        ) {
            (Some(Ok(wdl)), _) => wdl,
            (_, Some(tables)) => tables.wdl(position, self.effort)?,
            (Some(Err(error)), None) => return Err(error),
            (None, None) => {
                return Err(Error::Syzygy(
                    "none are given, and no other tables either".into(),
                ));
            }
        };
        Ok(Rating {
            wdl,
            mate: self.mate(position)?,
        })
    }

    fn rate_move(&self, position: &Chess, step: Move) -> Result<Rating, Error> {
        let after = self.rate(&played(position, step))?;
        Ok(Rating {
            wdl: after.wdl.before_move(position.halfmoves()),
            mate: after.mate.map(Value::before_move),
        })
    }

    fn rate_moves(&self, position: &Chess) -> Result<Vec<(Move, Rating)>, Error> {
        let rated = position
            .legal_moves()
            .into_iter()
            .map(|step| Ok((step, self.rate_move(position, step)?)));
        let mut moves = rated.collect::<Result<Vec<_>, Error>>()?;
        moves.sort_by_key(|&(_, rating)| std::cmp::Reverse(rating));
        Ok(moves)
    }

    /// The first optimal move. Usually one matches the position's own rating, and the rest need no probe.
    fn best_move(&self, position: &Chess) -> Result<Option<Move>, Error> {
        let rating = self.rate(position)?;
        if rating.mate.and_then(Value::plies).is_none() {
            return Ok(None);
        }
        for step in position.legal_moves() {
            let keeps_distance =
                self.mate(&played(position, step))?.map(Value::before_move) == rating.mate;
            if keeps_distance && self.rate_move(position, step)? == rating {
                return Ok(Some(step));
            }
        }
        Ok(self.rate_moves(position)?.first().map(|&(step, _)| step))
    }

    fn line(&self, mut position: Chess) -> Result<Vec<Move>, Error> {
        let mut line = Vec::new();
        while let Some(step) = self.best_move(&position)? {
            self.effort.check()?;
            position.play_unchecked(step);
            line.push(step);
        }
        Ok(line)
    }
}

pub(super) fn played(position: &Chess, step: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(step);
    after
}

impl Rating {
    /// A few words for a list of moves, such as `mates in 12` or `draws`.
    pub fn words(self) -> String {
        let plain = match self.mate.and_then(Value::plies).map(moves_to_mate) {
            Some(moves) if self.wdl > Wdl::Draw => format!("mates in {moves}"),
            Some(moves) => format!("is mated in {moves}"),
            None if self.wdl > Wdl::Draw => "wins".to_owned(),
            None => "loses".to_owned(),
        };
        match self.wdl {
            Wdl::Win | Wdl::Loss => plain,
            Wdl::Draw => "draws".to_owned(),
            Wdl::CursedWin | Wdl::BlessedLoss => {
                format!("draws by the fifty-move rule, and otherwise {plain}")
            }
        }
    }
}

impl Probe {
    /// The result in a sentence.
    pub fn headline(&self) -> String {
        match self.rating.wdl {
            Wdl::Loss if self.moves.is_empty() => {
                format!("{} is checkmated.", side_name(self.turn))
            }
            Wdl::Draw if self.moves.is_empty() => "Stalemate.".to_owned(),
            Wdl::Draw => "Draw.".to_owned(),
            _ => format!("{} {}.", side_name(self.turn), self.rating.words()),
        }
    }
}

fn wdl_name<S: Serializer>(wdl: &Wdl, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match wdl {
        Wdl::Loss => "loss",
        Wdl::BlessedLoss => "blessed_loss",
        Wdl::Draw => "draw",
        Wdl::CursedWin => "cursed_win",
        Wdl::Win => "win",
    })
}

fn plies<S: Serializer>(mate: &Option<Value>, serializer: S) -> Result<S::Ok, S::Error> {
    mate.and_then(Value::plies).serialize(serializer)
}
