//! A game: its tags and its main line.

use shakmaty::{Chess, KnownOutcome, Move, Position};

use super::{
    Tags,
    lexer::{Lexer, Token, to_ascii},
    moves::{self, Fault, Letters},
};
use crate::{
    Cause, ReadError,
    castling::variant_mode,
    error::excerpt,
    play,
    position::{Parsed, parse_fen, tidy},
};

/// A game whose main line has been replayed and found legal.
#[derive(Clone, Debug)]
pub struct Game {
    /// The tags.
    pub tags: Tags,
    /// The position before the first move.
    pub start: Chess,
    /// The main line. `None` is a null move, which [`play`] also plays.
    pub moves: Vec<Option<Move>>,
    /// The position after the last move.
    pub end: Chess,
    /// The result after the moves, or else in the `Result` tag; `None` for `*`.
    pub outcome: Option<KnownOutcome>,
    pub(crate) castling_stated: bool,
}

impl Game {
    /// Reads one game, with or without tags.
    ///
    /// ```
    /// use keymove_formats::pgn::Game;
    /// use shakmaty::Position;
    ///
    /// let game = Game::parse("1. e4 e5 2. Lc4 Sc6 3. Dh5 Sf6?? (3... g6) 4. Dxf7# 1-0")?;
    /// assert!(game.end.is_checkmate());
    /// # Ok::<_, keymove_formats::ReadError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::parse_at(text, 1)
    }

    pub(super) fn parse_at(text: &str, first_line: u64) -> Result<Self, ReadError> {
        let line_ends = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
        let (tags, tags_end) = Tags::parse(text);
        let Parsed {
            position,
            castling_stated,
        } = starting_position(&tags).map_err(|cause| cause.at(first_line))?;
        let mut game = Self {
            outcome: tags
                .get("Result")
                .and_then(|result| outcome(result.as_bytes())),
            tags,
            start: position.clone(),
            moves: Vec::with_capacity(128),
            end: position,
            castling_stated,
        };
        let movetext = to_ascii(&text[tags_end..]);
        let mut lexer = Lexer::new(movetext.as_bytes());
        match game.replay(&mut lexer) {
            Ok(()) => Ok(game),
            Err(cause) => Err(cause.at(first_line
                + line_ends(&text.as_bytes()[..tags_end])
                + line_ends(&movetext.as_bytes()[..lexer.token_start]))),
        }
    }

    fn replay(&mut self, lexer: &mut Lexer) -> Result<(), Cause> {
        let quote = |word| excerpt(&String::from_utf8_lossy(word));
        let mut letters = Letters::default();
        let mut has_ended = false;
        while let Some(token) = lexer.next()? {
            match token {
                Token::Result(result) => {
                    self.outcome = outcome(result).or(self.outcome);
                    has_ended = true;
                }
                Token::Word(word) | Token::Number(word) if has_ended => {
                    return Err(Cause::AfterResult(quote(word)));
                }
                Token::Number(number) => {
                    if self.moves.is_empty() && !matches!(number, b"0" | b"1") && !self.is_set_up()
                    {
                        return Err(Cause::MissingStart(quote(number)));
                    }
                }
                Token::Word(word) => match moves::read(&self.end, word, &mut letters) {
                    Ok(step) => {
                        play(&mut self.end, step);
                        self.moves.push(step);
                    }
                    // A double forfeit is scored 0-0.
                    Err(_) if word == b"0-0" && self.tags.get("Result") == Some("0-0") => {
                        has_ended = true;
                    }
                    Err(fault) => return Err(fault.explain(&self.end, word)),
                },
            }
        }
        Ok(())
    }

    /// Whether the game starts from a `FEN` tag.
    pub fn is_set_up(&self) -> bool {
        fen_tag(&self.tags).is_some()
    }

    /// Every position of the main line, from the start to the end.
    pub fn positions(&self) -> impl Iterator<Item = Chess> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |before| {
            let mut after = before.clone();
            play(&mut after, *moves.next()?);
            Some(after)
        })
    }

    /// The position after this many half-moves.
    pub fn position_at(&self, ply: usize) -> Result<Chess, Cause> {
        let plies = self.moves.len();
        if ply == plies {
            return Ok(self.end.clone());
        }
        self.positions()
            .nth(ply)
            .ok_or(Cause::NoSuchPly { wanted: ply, plies })
    }

    /// `White - Black`, or whichever of the players and the event is known.
    pub fn title(&self) -> Option<String> {
        let known = |name| {
            self.tags
                .get(name)
                .filter(|value| !matches!(*value, "" | "?" | "-"))
        };
        match (known("White"), known("Black")) {
            (Some(white), Some(black)) => Some(format!("{white} - {black}")),
            (white, black) => white.or(black).or_else(|| known("Event")).map(Into::into),
        }
    }
}

fn fen_tag(tags: &Tags) -> Option<&str> {
    tags.get("FEN").filter(|fen| !matches!(*fen, "" | "?"))
}

fn starting_position(tags: &Tags) -> Result<Parsed, Cause> {
    let mode = tags.get("Variant").map(variant_mode).transpose()?.flatten();
    Ok(match fen_tag(tags) {
        Some(fen) => parse_fen(&tidy(fen), mode)?,
        None if mode.is_some_and(|mode| mode.is_chess960()) => {
            parse_fen(&crate::fen(&Chess::new()), mode)?
        }
        None => Parsed {
            position: Chess::new(),
            castling_stated: true,
        },
    })
}

fn outcome(result: &[u8]) -> Option<KnownOutcome> {
    let decisive = |winner| Some(KnownOutcome::Decisive { winner });
    match result {
        b"1-0" | b"1:0" => decisive(shakmaty::Color::White),
        b"0-1" | b"0:1" => decisive(shakmaty::Color::Black),
        b"1/2-1/2" | b"1/2" => Some(KnownOutcome::Draw),
        _ => None,
    }
}

/// Plays a bare list of moves, which may not pass.
pub(crate) fn play_line(position: &mut Chess, text: &str) -> Result<Vec<Move>, Cause> {
    let mut letters = Letters::default();
    let play_word = |word: &[u8]| {
        let legal = moves::read(position, word, &mut letters)
            .and_then(|step| step.ok_or(Fault::Illegal))
            .map_err(|fault| fault.explain(position, word))?;
        position.play_unchecked(legal);
        Ok(legal)
    };
    text.split_whitespace()
        .map(str::as_bytes)
        .map(play_word)
        .collect()
}
