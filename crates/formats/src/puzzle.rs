//! Rows of Lichess puzzle CSV.

use csv_core::{ReadFieldResult, ReaderBuilder};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position, uci::UciMove};

use crate::{
    Cause, RawRecord, ReadError, Record, Source, epd,
    input::{Lines, decode},
    pgn::play_line,
    position::{parse_fen, tidy},
    raw::Content,
};

/// A row of the Lichess puzzle database.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The position in the `FEN` column, before the opponent's move.
    pub before: Chess,
    /// The opponent's move, which sets the puzzle.
    pub first_move: Move,
    /// The remaining moves, starting with the solver's.
    pub solution: Vec<Move>,
    /// The `Rating` column.
    pub rating: Option<u32>,
    /// The `Themes` column.
    pub themes: Vec<String>,
    /// The `GameUrl` column.
    pub game_url: Option<String>,
}

const DELIMITERS: [u8; 4] = *b",;\t|";

/// The columns of Lichess's own files, the older of which have no header.
const LICHESS_HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl";

/// How the rows of one table are laid out.
pub(crate) struct Table {
    splitter: csv_core::Reader,
    /// Lower case, and letters only.
    columns: Vec<String>,
}

impl Table {
    /// The table that `line` is the header, or the first headless row, of.
    pub fn recognise(line: &str) -> Result<Option<Self>, Cause> {
        for delimiter in DELIMITERS
            .into_iter()
            .filter(|d| line.as_bytes().contains(d))
        {
            let splitter = ReaderBuilder::new().delimiter(delimiter).build();
            let mut table = Self {
                splitter,
                columns: Vec::new(),
            };
            let (cells, _) = table.split(line);
            let is_uci = |cell: &str| cell.split(' ').all(|word| word.parse::<UciMove>().is_ok());
            table.columns = match &cells[..] {
                [_, fen, moves, ..] if epd::is_position(fen) && is_uci(moves) => {
                    LICHESS_HEADER.split(',').map(column_key).collect()
                }
                _ if epd::is_position(line) => continue,
                _ => cells.iter().map(|cell| column_key(cell)).collect(),
            };
            match (table.column("fen"), table.column("moves")) {
                (Some(_), Some(_)) => return Ok(Some(table)),
                (Some(_), None) if !line.starts_with('#') => return Err(Cause::NoMovesColumn),
                _ => {}
            }
        }
        Ok(None)
    }

    fn column(&self, key: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == key)
    }

    /// The trimmed cells, and whether the text ends outside quotes.
    fn split(&mut self, text: &str) -> (Vec<String>, bool) {
        self.splitter.reset();
        let row = format!("{text}\n");
        let mut input = row.as_bytes();
        let mut cell = vec![0; row.len() + 1];
        let mut cells = Vec::new();
        loop {
            let (result, read, written) = self.splitter.read_field(input, &mut cell);
            input = &input[read..];
            cells.push(
                tidy(&String::from_utf8_lossy(&cell[..written]))
                    .trim()
                    .to_owned(),
            );
            match result {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { record_end: true } => return (cells, true),
                _ => return (cells, text.is_empty()),
            }
        }
    }

    /// The cells of the next row, and its line.
    fn next_row(&mut self, lines: &mut Lines) -> Option<Result<(Vec<String>, u64), ReadError>> {
        /// More than anyone writes in a spreadsheet's cell.
        const MAX_LINES_IN_CELL: usize = 100;
        let mut text = match lines.next()? {
            Ok(bytes) => decode(bytes).into_owned(),
            Err(error) => return Some(Err(error)),
        };
        let line = lines.number();
        let (mut cells, mut is_closed) = self.split(&text);
        for _ in 0..MAX_LINES_IN_CELL {
            if is_closed || text.len() > crate::MAX_RECORD_BYTES {
                break;
            }
            let more = match lines.next() {
                Some(Ok(bytes)) => decode(bytes).into_owned(),
                Some(Err(error)) => return Some(Err(error)),
                None => break,
            };
            // A stray quote must not swallow the next puzzle.
            if epd::is_position(&text) && epd::is_position(&more) {
                lines.unread(0);
                break;
            }
            text = format!("{text}\n{more}");
            (cells, is_closed) = self.split(&text);
        }
        Some(Ok((cells, line)))
    }

    pub fn next_record(&mut self, lines: &mut Lines) -> Option<Result<RawRecord, ReadError>> {
        loop {
            let (cells, line) = match self.next_row(lines)? {
                Ok(row) => row,
                Err(error) => return Some(Err(error)),
            };
            let is_header = cells.iter().any(|cell| cell.eq_ignore_ascii_case("fen"));
            if is_header {
                // Files that were joined repeat their headers.
                self.columns = cells.iter().map(|cell| column_key(cell)).collect();
            } else if !cells.iter().all(String::is_empty) && !cells[0].starts_with("# ") {
                let content = Content::Row(self.row(cells));
                return Some(Ok(RawRecord { line, content }));
            }
        }
    }

    fn row(&self, mut cells: Vec<String>) -> Row {
        let mut cell = |key| {
            let text = std::mem::take(cells.get_mut(self.column(key)?)?);
            (!text.is_empty()).then_some(text)
        };
        Row {
            id: cell("puzzleid").or_else(|| cell("id")),
            fen: cell("fen"),
            moves: cell("moves"),
            rating: cell("rating"),
            themes: cell("themes"),
            game_url: cell("gameurl"),
        }
    }
}

/// The cells that a puzzle is read from, where they are not empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    id: Option<String>,
    fen: Option<String>,
    moves: Option<String>,
    rating: Option<String>,
    themes: Option<String>,
    game_url: Option<String>,
}

impl Row {
    pub fn parse(self, line: u64) -> Result<Record, Cause> {
        let parsed = parse_fen(&self.fen.ok_or(Cause::EmptyColumn("FEN"))?, None)?;
        let mut end = parsed.position.clone();
        let moves = play_line(&mut end, &self.moves.unwrap_or_default())?;
        let (&first_move, solution) = moves.split_first().ok_or(Cause::EmptyColumn("Moves"))?;
        let mut position = parsed.position.clone();
        position.play_unchecked(first_move);

        let themes: Vec<String> = self
            .themes
            .iter()
            .flat_map(|text| text.split_whitespace())
            .map(Into::into)
            .collect();
        // The moves come first, as Lichess files every longer mate under mateIn5.
        let stated_mate = if solution.len() % 2 == 1 && end.is_checkmate() {
            i32::try_from(solution.len().div_ceil(2)).ok()
        } else {
            themes
                .iter()
                .find_map(|theme| theme.strip_prefix("mateIn")?.parse().ok())
        };
        let puzzle = Puzzle {
            before: parsed.position,
            first_move,
            solution: solution.to_vec(),
            // Data frames write 1500 as 1500.0 when the column has gaps.
            rating: self
                .rating
                .and_then(|text| text.trim_end_matches(".0").parse().ok()),
            themes,
            game_url: self.game_url,
        };
        Ok(Record {
            line,
            position,
            castling_stated: parsed.castling_stated,
            stated_mate,
            id: self.id,
            source: Source::Puzzle(Box::new(puzzle)),
        })
    }
}

fn column_key(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphabetic())
        .collect::<String>()
        .to_lowercase()
}
