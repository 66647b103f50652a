//! A problem as far as it has been read.

use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, File, Rank, Setup, Square};

use crate::{Cause, ReadError, position::validate};

/// The diagram or one of its twins.
#[derive(Clone)]
pub(super) struct Draft {
    pub board: Board,
    /// The length of the direct mate, or why the stipulation is none. A twin can replace either.
    pub stipulation: Option<Result<i32, ReadError>>,
    /// The first reason why it cannot be solved, which its twins inherit.
    pub fault: Option<ReadError>,
    /// Kings and rooks that have moved.
    pub moved: Bitboard,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    /// Who begins: both in turn for a duplex.
    pub starters: &'static [Color],
}

impl Default for Draft {
    fn default() -> Draft {
        Draft {
            board: Board::empty(),
            stipulation: None,
            fault: None,
            moved: Bitboard::EMPTY,
            en_passant: None,
            starters: &[Color::White],
        }
    }
}

impl Draft {
    /// Whether nothing has been said, as between a last `NextProblem` and `EndProblem`.
    pub fn is_blank(&self) -> bool {
        self.board.occupied().is_empty() && self.stipulation.is_none() && self.fault.is_none()
    }

    /// The position and the length. Castling is granted wherever nothing rules it out.
    pub fn finish(&self, turn: Color, line: u64) -> Result<(Chess, i32), ReadError> {
        let stipulation = self.stipulation.clone().transpose()?;
        self.fault.clone().map_or(Ok(()), Err)?;
        let moves = stipulation.ok_or(Cause::NoStipulation.at(line))?;
        let is_unmoved = |rook: &Square| {
            !self.moved.contains(*rook)
                && !self
                    .moved
                    .contains(Square::from_coords(File::E, rook.rank()))
        };
        let setup = Setup {
            board: self.board.clone(),
            turn,
            castling_rights: Bitboard::CORNERS.into_iter().filter(is_unmoved).collect(),
            ep_square: self.checked_en_passant().map_err(|cause| cause.at(line))?,
            ..Setup::empty()
        };
        let position = validate(setup, CastlingMode::Standard);
        Ok((
            position.map_err(|error| Cause::from(error).at(line))?,
            moves,
        ))
    }

    fn checked_en_passant(&self) -> Result<Option<Square>, Cause> {
        let Some(passed) = self.en_passant else {
            return Ok(None);
        };
        let color = Color::from_white(passed.rank() == Rank::Third);
        let on = |rank| {
            let square = Square::from_coords(passed.file(), color.relative_rank(rank));
            self.board.piece_at(square)
        };
        match [Rank::Second, Rank::Third, Rank::Fourth].map(on) {
            [None, None, Some(man)] if man == color.pawn() => Ok(Some(passed)),
            _ => Err(Cause::NoDoubleStep(passed)),
        }
    }
}
