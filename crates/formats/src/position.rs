//! Positions from and to FEN.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, File, FromSetup, Piece, Position,
    Rank, Setup, Square, fen::Epd,
};

use crate::{PositionError, castling, epd::starts_operation, error::excerpt, url};

/// The most men that a side may have. Within it any material is accepted.
pub const MAX_MEN_PER_SIDE: usize = 16;

/// Reads a FEN of 2 to 6 fields, or a link to the Lichess analysis board or editor.
///
/// ```
/// use keymove_formats::{fen, parse_position};
///
/// let position = parse_position("6rk/6pp/8/6S1/8/8/8/K7 w KQkq - 0 0")?;
/// assert_eq!(fen(&position), "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1");
///
/// let refusal = parse_position("k7/8/1K6/8/8/8/8/R7 w").unwrap_err();
/// assert_eq!(refusal.to_string(), "Black is in check with White to move");
/// # Ok::<_, keymove_formats::PositionError>(())
/// ```
pub fn parse_position(text: &str) -> Result<Chess, PositionError> {
    let text = tidy(text);
    let text = unquote(&text);
    if url::is_link(text) {
        return Ok(url::parse(text)?.position);
    }
    Ok(parse_fen(text, None)?.position)
}

/// Reads a FEN in which `KQkq` never mean Chess960, as from a board editor.
pub fn parse_standard_fen(text: &str) -> Result<Chess, PositionError> {
    Ok(parse_fen(text, Some(CastlingMode::Standard))?.position)
}

/// The six-field FEN. It has an en passant square only if the capture is legal, and Chess960
/// castling rights as file letters.
pub fn fen(position: &Chess) -> String {
    format!(
        "{} {} {}",
        epd(position),
        position.halfmoves(),
        position.fullmoves()
    )
}

/// The first four fields of the [`fen`].
pub fn epd(position: &Chess) -> String {
    let text = Epd::from_position(position, EnPassantMode::Legal).to_string();
    let castles = position.castles();
    if castles.mode().is_standard() || castles.is_empty() {
        return text;
    }
    let rights = castling::shredder_field(castles.castling_rights());
    let mut fields: Vec<&str> = text.split(' ').collect();
    fields[2] = &rights;
    fields.join(" ")
}

/// A position, and what its text said that the position cannot hold.
pub(crate) struct Parsed {
    pub position: Chess,
    pub castling_stated: bool,
}

/// Undoes what word processors and web pages do to a FEN.
pub(crate) fn tidy(text: &str) -> String {
    let plain = |c| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        _ if char::is_whitespace(c) => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

pub(crate) fn unquote(text: &str) -> &str {
    let text = text.trim();
    let inside = |quote| text.strip_circumfix(quote, quote);
    ['"', '\'', '`']
        .into_iter()
        .find_map(inside)
        .map_or(text, str::trim)
}

/// Reads a FEN with nothing after it.
pub(crate) fn parse_fen(text: &str, mode: Option<CastlingMode>) -> Result<Parsed, PositionError> {
    let text = text.replace('_', " ");
    let (parsed, rest) = parse_fen_prefix(&text, mode)?;
    match rest.trim_matches([' ', ';']) {
        "" => Ok(parsed),
        extra => Err(bad_field(extra, "its end")),
    }
}

/// Reads the FEN fields at the start of `text`, and returns what follows them.
pub(crate) fn parse_fen_prefix(
    text: &str,
    mode: Option<CastlingMode>,
) -> Result<(Parsed, &str), PositionError> {
    let mut fields = Fields(text);
    let mut setup = Setup::empty();
    setup.board = parse_board(fields.next().ok_or(PositionError::Empty)?)?;
    setup.turn = match fields.next().ok_or(PositionError::MissingTurn)? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(bad_field(other, "the side to move (w or b)")),
    };
    let rights = fields.optional("the castling rights (such as KQkq or -)", |field| {
        castling::is_field(field).then_some(field)
    })?;
    setup.ep_square = fields
        .optional("the en passant square (such as e6 or -)", en_passant)?
        .flatten();
    if let Some(clock) = fields.counter("the half-move clock")? {
        setup.halfmoves = clock;
        let number = fields.counter("the move number")?;
        setup.fullmoves = number.and_then(NonZeroU32::new).unwrap_or(NonZeroU32::MIN);
    }
    let mode = castling::apply(rights.unwrap_or("-"), mode, &mut setup);
    let position = validate(setup, mode)?;
    Ok((
        Parsed {
            position,
            castling_stated: rights.is_some(),
        },
        fields.0,
    ))
}

/// The unread part of a FEN. A semicolon ends it.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn peek(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start();
        self.0
            .split([' ', '\t', ';'])
            .next()
            .filter(|field| !field.is_empty())
    }

    fn next(&mut self) -> Option<&'a str> {
        let field = self.peek()?;
        self.0 = &self.0[field.len()..];
        Some(field)
    }

    /// A field that may be left out in favour of the counters or an EPD operation.
    fn optional<T>(
        &mut self,
        expected: &'static str,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> Result<Option<T>, PositionError> {
        let Some(field) = self.peek() else {
            return Ok(None);
        };
        if let Some(value) = parse(field) {
            self.next();
            Ok(Some(value))
        } else if starts_operation(field) || field.parse::<u32>().is_ok() {
            Ok(None)
        } else {
            Err(bad_field(field, expected))
        }
    }

    fn counter(&mut self, expected: &'static str) -> Result<Option<u32>, PositionError> {
        let Some(field) = self.peek() else {
            return Ok(None);
        };
        let is_word =
            field.len() > 1 && !field.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if is_word || field == "#" {
            return Ok(None);
        }
        self.next();
        match field {
            "-" => Ok(Some(0)),
            _ => field
                .parse()
                .map(Some)
                .map_err(|_| bad_field(field, expected)),
        }
    }
}

fn en_passant(field: &str) -> Option<Option<Square>> {
    if field == "-" {
        return Some(None);
    }
    let square: Square = field.to_ascii_lowercase().parse().ok()?;
    matches!(square.rank(), Rank::Third | Rank::Sixth).then_some(Some(square))
}

fn bad_field(text: &str, expected: &'static str) -> PositionError {
    PositionError::Field {
        text: excerpt(text),
        expected,
    }
}

fn parse_board(text: &str) -> Result<Board, PositionError> {
    let text = text.trim_suffix('/');
    let ranks = text.split('/').count();
    if ranks == 8 && text.contains(['[', '~']) {
        return Err(PositionError::Variant("Crazyhouse".into()));
    }
    if ranks != 8 {
        return Err(PositionError::RankCount(ranks));
    }
    let mut board = Board::empty();
    for (row, rank) in text.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut squares = 0;
        for letter in row.chars() {
            let piece = match letter {
                '1'..='9' => {
                    squares += letter as usize - '0' as usize;
                    continue;
                }
                'S' => Color::White.knight(),
                's' => Color::Black.knight(),
                _ => Piece::from_char(letter).ok_or(PositionError::Piece(letter))?,
            };
            if let Some(&file) = File::ALL.get(squares) {
                board.set_piece_at(Square::from_coords(file, rank), piece);
            }
            squares += 1;
        }
        if squares != 8 {
            return Err(PositionError::RankLength {
                rank: rank.to_usize() + 1,
                squares,
            });
        }
    }
    Ok(board)
}

/// Applies the rules that play needs, and waives those about how the position arose.
pub(crate) fn validate(setup: Setup, mode: CastlingMode) -> Result<Chess, PositionError> {
    let board = &setup.board;
    let king = |color: Color| {
        let men = board.by_color(color).count();
        let kings = board.by_piece(color.king());
        match kings.first() {
            None => Err(PositionError::MissingKing(color)),
            Some(_) if kings.more_than_one() => Err(PositionError::ExtraKing(color)),
            Some(_) if men > MAX_MEN_PER_SIDE => Err(PositionError::TooManyMen { color, men }),
            Some(square) => Ok(square),
        }
    };
    if king(Color::White)?.distance(king(Color::Black)?) == 1 {
        return Err(PositionError::KingsTouch);
    }
    if let Some(square) = (board.pawns() & Bitboard::BACKRANKS).first() {
        return Err(PositionError::PawnOnBackRank(square));
    }
    let idle = !setup.turn;
    Chess::from_setup(setup, mode)
        .or_else(shakmaty::PositionError::ignore_invalid_castling_rights)
        .or_else(shakmaty::PositionError::ignore_invalid_ep_square)
        .or_else(shakmaty::PositionError::ignore_too_much_material)
        .or_else(shakmaty::PositionError::ignore_impossible_check)
        .map_err(|_| PositionError::IdleSideInCheck(idle))
}

/// The position with other values for its two counters.
pub(crate) fn with_counters(
    position: &Chess,
    clock: Option<u32>,
    number: Option<u32>,
) -> Result<Chess, PositionError> {
    let mut setup = position.to_setup(EnPassantMode::Always);
    setup.halfmoves = clock.unwrap_or(setup.halfmoves);
    setup.fullmoves = number.and_then(NonZeroU32::new).unwrap_or(setup.fullmoves);
    validate(setup, position.castles().mode())
}
