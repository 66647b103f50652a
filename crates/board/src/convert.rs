//! To and from shakmaty, which does all notation and validation.

use std::num::NonZeroU32;

use shakmaty::{Bitboard, ByColor, ByRole, Chess, Color, Position, Role, Setup};

use crate::{Board, Kind, Move, zobrist};

impl From<&Chess> for Board {
    fn from(position: &Chess) -> Board {
        let castling_rooks = position.castles().castling_rights();
        let mut board = Board {
            sets: [Bitboard::EMPTY; 8],
            castling_rooks,
            checkers: position.checkers(),
            key: zobrist::castling(castling_rooks)
                ^ position.turn().fold_wb(zobrist::WHITE_TO_MOVE, 0),
            turn: position.turn(),
            en_passant: None,
            clock: u8::try_from(position.halfmoves()).unwrap_or(u8::MAX),
        };
        for (square, man) in position.board() {
            board.toggle(man.color, man.role, square);
        }
        if let Some(square) = position.maybe_ep_square() {
            board.grant_en_passant(square);
        }
        board
    }
}

impl Board {
    /// Where the men stand, as shakmaty holds it.
    #[inline]
    pub fn placement(&self) -> shakmaty::Board {
        shakmaty::Board::try_from_bitboards(
            ByRole::new_with(|role| self.role(role)),
            ByColor::new_with(|color: Color| self.side(color)),
        )
        .expect("each man has one role and one colour")
    }

    /// The position as shakmaty writes it to a FEN. A board keeps no move number, so that is 1.
    pub fn to_setup(&self) -> Setup {
        Setup {
            board: self.placement(),
            turn: self.turn,
            castling_rights: self.castling_rooks,
            ep_square: self.en_passant,
            halfmoves: self.clock.into(),
            fullmoves: NonZeroU32::MIN,
            ..Setup::empty()
        }
    }

    /// A move of this position as shakmaty holds it.
    pub fn export_move(&self, mv: Move) -> shakmaty::Move {
        let Move {
            from,
            to,
            role,
            kind,
        } = mv;
        let normal = |promotion: Option<Role>| shakmaty::Move::Normal {
            role,
            from,
            capture: self.role_at(to),
            to,
            promotion,
        };
        match kind {
            Kind::Plain => normal(None),
            Kind::Promotion(piece) => normal(Some(piece)),
            Kind::EnPassant => shakmaty::Move::EnPassant { from, to },
            Kind::Castling => shakmaty::Move::Castle {
                king: from,
                rook: to,
            },
        }
    }
}

impl From<shakmaty::Move> for Move {
    /// Panics on a drop, which no position of standard chess or Chess960 has.
    fn from(mv: shakmaty::Move) -> Move {
        let kind = match mv {
            shakmaty::Move::EnPassant { .. } => Kind::EnPassant,
            shakmaty::Move::Castle { .. } => Kind::Castling,
            _ => mv.promotion().map_or(Kind::Plain, Kind::Promotion),
        };
        Move {
            from: mv.from().expect("chess has no drops"),
            to: mv.to(),
            role: mv.role(),
            kind,
        }
    }
}
