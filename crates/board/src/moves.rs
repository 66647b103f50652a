//! Moves and lists of them.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use shakmaty::{CastlingMode, CastlingSide, File, Role, Square, uci::UciMove};

/// What a move does besides taking a man from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Nothing, or an ordinary capture.
    Plain,
    /// The pawn becomes this piece.
    Promotion(Role),
    /// A capture en passant.
    EnPassant,
    /// Castling, written as the king taking its own rook.
    Castling,
}

/// A move in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Move {
    /// Where the man stands.
    pub from: Square,
    /// Where it goes; in castling, the rook's square.
    pub to: Square,
    /// The man that moves.
    pub role: Role,
    /// What else happens.
    pub kind: Kind,
}

impl Move {
    /// A move or capture with no special rule.
    #[inline(always)]
    pub fn plain(role: Role, from: Square, to: Square) -> Move {
        Move {
            from,
            to,
            role,
            kind: Kind::Plain,
        }
    }

    /// The man that stands on the board after the move.
    #[inline(always)]
    pub fn arriving(self) -> Role {
        match self.kind {
            Kind::Promotion(role) => role,
            _ => self.role,
        }
    }

    /// Fifteen bits, never all zero, that tell the moves of one position apart.
    #[inline(always)]
    pub fn code(self) -> u16 {
        self.from as u16 | (self.to as u16) << 6 | (self.arriving() as u16) << 12
    }

    /// Where the king and the rook end, if this move is castling.
    #[inline(always)]
    pub(crate) fn castled_squares(self) -> (Square, Square) {
        let side = CastlingSide::from_king_side(self.from < self.to);
        let on_rank = |file: File| Square::from_coords(file, self.from.rank());
        (on_rank(side.king_to_file()), on_rank(side.rook_to_file()))
    }

    /// The move in UCI notation.
    pub fn to_uci(self, mode: CastlingMode) -> UciMove {
        let (to, promotion) = match (self.kind, mode) {
            (Kind::Castling, CastlingMode::Standard) => (self.castled_squares().0, None),
            (Kind::Promotion(role), _) => (self.to, Some(role)),
            _ => (self.to, None),
        };
        UciMove::Normal {
            from: self.from,
            to,
            promotion,
        }
    }
}

/// The moves of one position, on the stack.
pub struct MoveList {
    moves: [MaybeUninit<Move>; MoveList::CAPACITY],
    len: usize,
}

impl MoveList {
    /// More than any arrangement of men allows: the proved maximum is 288.
    pub const CAPACITY: usize = 304;

    /// An empty list.
    #[inline(always)]
    pub fn new() -> MoveList {
        MoveList {
            moves: [const { MaybeUninit::uninit() }; MoveList::CAPACITY],
            len: 0,
        }
    }

    /// Adds a move.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.moves[self.len].write(mv);
        self.len += 1;
    }

    /// Keeps the moves that pass a test, in their order.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.len = kept;
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: `push` has written the first `len` moves.
        unsafe { self.moves[..self.len].assume_init_ref() }
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: `push` has written the first `len` moves.
        unsafe { self.moves[..self.len].assume_init_mut() }
    }
}
