//! Pawns on a board of their own.

use std::fmt;

use keymove_board::geometry::{advanced, forward, pawn_captures, shifted, third_rank};
use shakmaty::{Bitboard, ByColor, Chess, Color, EnPassantMode, Position, Square, attacks};

/// A pawn's move. One that reaches the last rank makes a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// Where the pawn stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
}

impl Step {
    /// Whether it takes a pawn.
    pub fn is_capture(self) -> bool {
        self.from.file() != self.to.file()
    }

    /// Whether it makes a queen.
    pub fn is_promotion(self) -> bool {
        Bitboard::BACKRANKS.contains(self.to)
    }

    /// The square that a double step passes.
    pub(crate) fn skipped(self) -> Option<Square> {
        let middle = || Square::new((self.from.to_u32() + self.to.to_u32()) / 2);
        (self.from.distance(self.to) == 2).then(middle)
    }
}

impl fmt::Display for Step {
    /// In UCI notation.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let queen = if self.is_promotion() { "q" } else { "" };
        write!(f, "{}{}{queen}", self.from, self.to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pawns {
    pub of: ByColor<Bitboard>,
    /// Set only if a pawn can capture there.
    pub en_passant: Option<Square>,
}

impl Pawns {
    pub fn new(position: &Chess) -> Pawns {
        let board = position.board();
        Pawns {
            of: ByColor::new_with(|side| board.pawns() & board.by_color(side)),
            en_passant: position.ep_square(EnPassantMode::Legal),
        }
    }

    pub fn all(self) -> Bitboard {
        self.of.white | self.of.black
    }

    /// The pawn that may be taken en passant.
    pub fn just_stepped(self) -> Option<Square> {
        let taker = self.en_passant_taker()?;
        Some(shifted(self.en_passant?, -forward(taker)))
    }

    pub fn en_passant_taker(self) -> Option<Color> {
        let is_white = |square| third_rank(Color::Black).contains(square);
        self.en_passant.map(is_white).map(Color::from_white)
    }

    /// The pawns on these squares alone.
    pub fn within(self, squares: Bitboard) -> Pawns {
        let keeps_right = self.just_stepped().is_some_and(|at| squares.contains(at));
        Pawns {
            of: self.of.map(|pawns| pawns & squares),
            en_passant: self.en_passant.filter(|_| keeps_right),
        }
    }

    /// After a move elsewhere, which ends any right to take en passant.
    pub fn lapsed(self) -> Pawns {
        Pawns {
            en_passant: None,
            ..self
        }
    }

    /// With the colours exchanged and the board turned over.
    pub fn flipped(self) -> Pawns {
        Pawns {
            of: ByColor::new_with(|side| self.of[!side].flip_vertical()),
            en_passant: self.en_passant.map(Square::flip_vertical),
        }
    }

    /// A bit for each file that has a pawn.
    pub fn files(self) -> u8 {
        let fold = |files: u64, shift| files | files >> shift;
        [32, 16, 8].into_iter().fold(self.all().0, fold) as u8
    }

    /// Moved as far as they go towards the a-file, which changes no value.
    pub fn at_the_edge(self) -> Pawns {
        let gap = self.files().trailing_zeros() % 8;
        Pawns {
            of: self.of.map(|pawns| Bitboard(pawns.0 >> gap)),
            en_passant: self.en_passant.map(|at| shifted(at, -(gap as i32))),
        }
    }

    pub fn has_queened(self, side: Color) -> bool {
        (self.of[side] & Bitboard::BACKRANKS).any()
    }

    pub fn attacks(self, side: Color) -> Bitboard {
        attacked_by(side, self.of[side])
    }

    /// The side's pawns, most advanced first.
    pub fn leading(self, side: Color) -> impl Iterator<Item = Square> {
        let mut rest = self.of[side];
        std::iter::from_fn(move || match side {
            Color::White => rest.pop_back(),
            Color::Black => rest.pop_front(),
        })
    }

    pub fn captures(self, side: Color) -> impl Iterator<Item = Step> {
        let passing = Bitboard::from_iter(self.en_passant) & third_rank(!side);
        let targets = self.of[!side] | passing;
        let takers = self.within(attacked_by(!side, targets)).leading(side);
        takers.flat_map(move |from| steps(from, attacks::pawn_attacks(side, from) & targets))
    }

    pub fn pushes(self, side: Color) -> impl Iterator<Item = Step> {
        self.leading(side).flat_map(move |from| {
            let single = advanced(side, from.into()) & !self.all();
            let double = advanced(side, single & third_rank(side)) & !self.all();
            steps(from, single).chain(steps(from, double))
        })
    }

    pub fn steps(self, side: Color) -> impl Iterator<Item = Step> {
        self.captures(side).chain(self.pushes(side))
    }

    /// The pawns of both sides that can move now.
    pub fn mobile(self) -> Bitboard {
        let steps = Color::ALL.into_iter().flat_map(|side| self.steps(side));
        steps.map(|step| step.from).collect()
    }

    pub fn play(self, side: Color, step: Step) -> Pawns {
        let mut of = self.of;
        of[side] = of[side].without(step.from).with(step.to);
        if step.is_capture() {
            let beside = Square::from_coords(step.to.file(), step.from.rank());
            let is_plain = of[!side].contains(step.to);
            of[!side].discard(if is_plain { step.to } else { beside });
        }
        let can_be_taken = |&skipped: &Square| self.attacks(!side).contains(skipped);
        Pawns {
            of,
            en_passant: step.skipped().filter(can_be_taken),
        }
    }
}

fn steps(from: Square, targets: Bitboard) -> impl Iterator<Item = Step> {
    targets.into_iter().map(move |to| Step { from, to })
}

pub fn attacked_by(side: Color, pawns: Bitboard) -> Bitboard {
    let (west, east) = pawn_captures(side, pawns);
    west | east
}

/// The squares ahead of a pawn, on its file and those beside it.
pub fn front_span(side: Color, pawn: Square) -> Bitboard {
    let mut span = (attacks::pawn_attacks(side, pawn) | advanced(side, pawn.into())).0;
    for ranks in [8, 16, 32] {
        span |= side.fold_wb(span << ranks, span >> ranks);
    }
    Bitboard(span)
}

/// The fewest moves in which a pawn could queen.
pub fn moves_to_queen(side: Color, pawn: Square) -> u32 {
    const FROM_HOME: u32 = 5;
    pawn.rank().distance((!side).backrank()).min(FROM_HOME)
}
