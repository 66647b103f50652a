//! Records that are cut out of their input but not parsed.

use serde::{Deserialize, Serialize};

use crate::{Cause, ReadError, Record, Source, epd, fen, parse_position, pgn::RawGame, puzzle};

/// One record with all that its parsing needs, so that another thread or machine can do that.
///
/// ```
/// use keymove_formats::Reader;
///
/// let mut reader = Reader::new(&b"Title\nk7/8/2K5/8/8/8/8/7R w #2"[..])?;
/// let record = reader.next_raw().unwrap()?.parse()?;
/// assert_eq!((record.line, record.stated_mate), (2, Some(2)));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RawRecord {
    pub(crate) line: u64,
    pub(crate) content: Content,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Content {
    Line(String),
    Game {
        game: RawGame,
        ply: Option<usize>,
    },
    Row(puzzle::Row),
    /// A twin builds on the problem before it, so Popeye input is parsed as it is cut.
    Problem {
        fen: String,
        stated_mate: Option<i32>,
        id: Option<String>,
    },
}

impl RawRecord {
    pub(crate) fn of_problem(problem: Record) -> Self {
        Self {
            line: problem.line,
            content: Content::Problem {
                fen: fen(&problem.position),
                stated_mate: problem.stated_mate,
                id: problem.id,
            },
        }
    }

    /// The record, as [`Reader`](crate::Reader) yields it.
    pub fn parse(self) -> Result<Record, ReadError> {
        let line = self.line;
        let record = match self.content {
            Content::Line(text) => epd::parse_line(&text, line),
            Content::Game { game, ply } => Record::from_game(game.parse()?, line, ply),
            Content::Row(row) => row.parse(line),
            Content::Problem {
                fen,
                stated_mate,
                id,
            } => parse_position(&fen)
                .map_err(Cause::from)
                .map(|position| Record {
                    line,
                    position,
                    castling_stated: true,
                    stated_mate,
                    id,
                    source: Source::Popeye,
                }),
        };
        record.map_err(|cause| cause.at(line))
    }
}
