//! Dividing the pawns into the core and components that cannot interact while the kings stand still.

use keymove_board::geometry::advanced;
use shakmaty::{Bitboard, ByColor, Color, Square, attacks::king_attacks};

use crate::pawns::{Pawns, attacked_by};

pub struct Split {
    /// The pawns that can meet a king, and all that can meet those.
    pub core: Bitboard,
    /// From the a-file on.
    pub components: Vec<Bitboard>,
}

/// A pawn, with every square that it might ever stand on, and maybe more.
#[derive(Clone, Copy, PartialEq)]
struct Range {
    home: Square,
    side: Color,
    squares: Bitboard,
    attacks: Bitboard,
    /// Whether it might capture or be captured, and so clear its file.
    is_loose: bool,
}

impl Range {
    /// Its squares and those on which something may stop it.
    fn path(&self) -> Bitboard {
        self.squares | advanced(self.side, self.squares)
    }

    fn meets(&self, other: &Range) -> bool {
        (self.path() & other.squares | other.path() & self.squares).any()
    }

    /// Whether it can check the enemy king, be taken by it, or be stopped by either king.
    fn meets_a_king(&self, kings: ByColor<Square>) -> bool {
        (self.squares & king_attacks(kings[!self.side])).any()
            || self.path().contains(kings[self.side])
    }

    /// Whether its moves can give or take away the other's protection, and so free or tie a king.
    fn may_guard(&self, other: &Range) -> bool {
        self.side == other.side
            && self.squares.more_than_one()
            && (self.attacks & other.squares).any()
    }
}

pub fn split(pawns: Pawns, kings: ByColor<Square>) -> Split {
    let ranges = ranges(pawns, kings);
    let at_kings = || ranges.iter().filter(|range| range.meets_a_king(kings));
    let is_tied =
        |range: &&Range| at_kings().any(|other| other.home == range.home || range.may_guard(other));
    let tied = ranges.iter().filter(is_tied).map(|range| range.home);
    let core = connected(&ranges, tied.collect());
    let mut rest = pawns.all() & !core;
    let mut components = Vec::new();
    while let Some(first) = rest.flip_diagonal().first() {
        let component = connected(&ranges, first.flip_diagonal().into());
        rest &= !component;
        components.push(component);
    }
    Split { core, components }
}

/// These pawns and all that a chain of meetings joins to them.
fn connected(ranges: &[Range], mut group: Bitboard) -> Bitboard {
    let mut visited = Bitboard::EMPTY;
    while let Some(next) = ranges.iter().find(|r| (group & !visited).contains(r.home)) {
        visited.add(next.home);
        let met = ranges.iter().filter(|other| next.meets(other));
        group.extend(met.map(|other| other.home));
    }
    group
}

/// Widens every range until no push or capture leads out of one.
fn ranges(pawns: Pawns, kings: ByColor<Square>) -> Vec<Range> {
    let start = |home| {
        let passed = pawns
            .en_passant
            .filter(|_| pawns.just_stepped() == Some(home));
        Range {
            home,
            side: Color::from_white(pawns.of.white.contains(home)),
            squares: Bitboard::from_iter(passed).with(home),
            attacks: Bitboard::EMPTY,
            is_loose: false,
        }
    };
    let mut ranges: Vec<_> = pawns.all().into_iter().map(start).collect();
    let mut is_growing = true;
    while is_growing {
        let mut walls = ByColor::new_with(|_| Bitboard::from(kings.white).with(kings.black));
        let (mut squares, mut attacks) = <(ByColor<Bitboard>, ByColor<Bitboard>)>::default();
        for range in &ranges {
            squares[range.side] |= range.squares;
            attacks[range.side] |= range.attacks;
            if !range.is_loose {
                walls[!range.side].add(range.home);
                if !range.squares.more_than_one() {
                    walls[range.side].add(range.home);
                }
            }
        }
        is_growing = false;
        for range in &mut ranges {
            let (before, side) = (*range, range.side);
            let captures = range.attacks & squares[!side];
            range.is_loose = (captures | range.squares & attacks[!side]).any();
            let mut reached = range.squares | captures;
            while reached.any() {
                range.squares |= reached;
                reached = advanced(side, reached) & !walls[side] & !range.squares;
            }
            range.attacks = attacked_by(side, range.squares);
            is_growing |= *range != before;
        }
    }
    ranges
}
