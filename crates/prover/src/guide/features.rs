//! What the network sees: a position and each of its moves as a few rows of a weight table.
//!
//! Squares are mirrored so that the attacker plays up the board and the defender's king stands on
//! the queenside.

use keymove_board::geometry::{attacks_of, only_if, open_board_attacks};
use keymove_board::{Board, CheckSquares, Influence, Kind, Move};
use shakmaty::{Bitboard, Color, Role, Square, attacks};

/// Declares groups of rows, one after another, and their total.
macro_rules! groups {
    ($total:ident: $($name:ident = $size:expr),* $(,)?) => { groups!(@ $total, 0, $($name = $size,)*); };
    (@ $total:ident, $start:expr, $name:ident = $size:expr, $($rest:tt)*) => {
        const $name: usize = $start;
        groups!(@ $total, $name + $size, $($rest)*);
    };
    (@ $total:ident, $start:expr,) => {
        /// The number of rows.
        pub const $total: usize = $start;
    };
}

/// Folds digits, each with its number of values, into one row of a group.
macro_rules! row {
    ($group:expr; $($digit:expr => $values:expr),*) => {{
        let mut index = 0;
        $(index = index * $values + $digit as usize;)*
        ($group + index) as u16
    }};
}

/// Offsets from the defender's king, each clamped to four squares.
const OFFSETS: usize = 81;
const TIME_CLASSES: usize = 16;

groups!(POSITION_ROWS:
    MAN_BY_KING = 12 * OFFSETS,
    MAN_ON_SQUARE = 12 * 64,
    MAN_ATTACKED = 12 * 2 * 2,
    FIELD_SQUARE = 9 * 3 * 3 * 2,
    FLIGHTS_AND_ROOM = 6 * 12,
    TIME_AND_ALARM = TIME_CLASSES * 3,
    MOVE_COUNT = 24,
    MEN_COUNT = 10 * 10,
    CHECKS = 2 * 3 * 3 * 3 * 3 * 2,
    DEFENDER_MOBILITY = 8 * 4,
);

groups!(MOVE_ROWS:
    TO_BY_KING = 6 * 2 * OFFSETS,
    FROM_BY_KING = 6 * OFFSETS,
    TO_SQUARE = 6 * 64,
    EXCHANGE = 6 * 7 * 4 * 2 * 3,
    ORIGIN = 6 * 2 * 2 * 2 * 3 * 2,
    FLIGHTS = 6 * 2 * 5 * 5,
    AIMS = 6 * 4 * 2 * 2 * 3 * 2,
    TIME = TIME_CLASSES * 3 * 2 * 2,
);

/// The rows of one move.
pub type MoveRows = [u16; 8];

/// Indexed by the king's square and the man's, both mirrored.
static OFFSET: [[u8; 64]; 64] = {
    const fn clamped(difference: i32) -> i32 {
        if difference < -4 {
            0
        } else if difference > 4 {
            8
        } else {
            difference + 4
        }
    }
    let mut table = [[0; 64]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (king, man) = (index / 64, index % 64);
        table[king as usize][man as usize] =
            (clamped(man / 8 - king / 8) * 9 + clamped(man % 8 - king % 8)) as u8;
        index += 1;
    }
    table
};

/// Bounds that the network does not tell apart share a class.
#[inline(always)]
pub fn time_class(plies: u16) -> usize {
    const BY_MOVES: [u8; 32] = [
        0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 10, 11, 11, 11, 12, 12, 12, 12, 13, 13, 13, 13,
        13, 13, 14, 14, 14, 14,
    ];
    BY_MOVES
        .get(usize::from(plies.div_ceil(2)))
        .map_or(TIME_CLASSES - 1, |&class| class.into())
}

#[inline(always)]
fn at_most(squares: Bitboard, cap: usize) -> usize {
    squares.count().min(cap)
}

/// The squares of a set and their neighbours.
#[inline(always)]
fn widened(squares: Bitboard) -> Bitboard {
    const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
    let row = squares.0 | (squares.0 << 1) & NOT_FILE_A | (squares.0 & NOT_FILE_A) >> 1;
    Bitboard(row | row << 8 | row >> 8)
}

/// The facts about a position that its own rows and its moves' rows are drawn from.
pub struct Sight<'a> {
    board: &'a Board,
    attacker: Color,
    time: usize,
    mirror: usize,
    /// The defender's king.
    king: Square,
    offsets: &'static [u8; 64],
    /// Of the side to move, and of the other.
    ours: Influence,
    theirs: Influence,
    our_checks: CheckSquares,
    their_checks: CheckSquares,
}

impl<'a> Sight<'a> {
    /// Looks at a position in which there are `plies` half-moves left to mate.
    #[inline(always)]
    pub fn new(board: &'a Board, plies: u16) -> Sight<'a> {
        let us = board.turn();
        let attacker = us ^ plies.is_multiple_of(2);
        let king = board.king(!attacker);
        let mirror = attacker.fold_wb(0, 56) | if king.file() as u8 > 3 { 7 } else { 0 };
        Sight {
            board,
            attacker,
            time: time_class(plies),
            mirror,
            king,
            offsets: &OFFSET[(king as usize ^ mirror) & 63],
            ours: board.influence(us),
            theirs: board.influence(!us),
            our_checks: board.check_squares(),
            their_checks: board.check_squares_of(!us),
        }
    }

    #[inline(always)]
    fn mirrored(&self, square: Square) -> usize {
        (square as usize ^ self.mirror) & 63
    }

    #[inline(always)]
    fn offset(&self, square: Square) -> u8 {
        self.offsets[self.mirrored(square)]
    }

    /// The attacker's influence and the defender's.
    #[inline(always)]
    fn attack_and_defence(&self) -> (&Influence, &Influence) {
        if self.board.turn() == self.attacker {
            (&self.ours, &self.theirs)
        } else {
            (&self.theirs, &self.ours)
        }
    }

    /// The rows of the position, given how many moves are weighed and whether mate is threatened.
    #[inline(always)]
    pub fn position_rows(&self, moves: usize, is_threatened: bool, mut add: impl FnMut(u16)) {
        let (board, us) = (self.board, self.board.turn());
        let (attack, defence) = self.attack_and_defence();
        let (attackers, defenders) = (board.side(self.attacker), board.side(!self.attacker));
        let attacked = attackers & defence.any | defenders & attack.any;
        let guarded = attackers & attack.any | defenders & defence.any;
        let outnumbered = attackers & defence.twice | defenders & attack.twice;
        for square in board.occupied() {
            let role = board.role_number(square) - 1;
            let man = role * 2 + usize::from(attackers.contains(square));
            add(row!(MAN_BY_KING; man => 12, self.offset(square) => OFFSETS));
            add(row!(MAN_ON_SQUARE; man => 12, self.mirrored(square) => 64));
        }
        for square in attacked {
            let role = board.role_number(square) - 1;
            let man = role * 2 + usize::from(attackers.contains(square));
            add(
                row!(MAN_ATTACKED; man => 12, guarded.contains(square) => 2, outnumbered.contains(square) => 2),
            );
        }

        let field = attacks::king_attacks(self.king);
        for square in field {
            let offset = usize::from(self.offset(square));
            let direction = (offset / 9 - 3) * 3 + offset % 9 - 3;
            let holder = usize::from(attackers.contains(square))
                + 2 * usize::from(defenders.contains(square));
            let cover = usize::from(attack.any.contains(square))
                + usize::from(attack.twice.contains(square));
            add(
                row!(FIELD_SQUARE; direction => 9, holder => 3, cover => 3, defence.twice.contains(square) => 2),
            );
        }
        let free = !(defenders | attack.any);
        let room = widened(widened(field & free) & free) & free;
        add(
            row!(FLIGHTS_AND_ROOM; at_most(field & free, 5) => 6, room.count().div_ceil(2).min(11) => 12),
        );

        let alarm = if board.in_check() {
            2
        } else {
            usize::from(is_threatened)
        };
        add(row!(TIME_AND_ALARM; self.time => TIME_CLASSES, alarm => 3));
        add(row!(MOVE_COUNT; if moves < 12 { moves } else { (9 + moves / 4).min(23) } => 24));
        add(row!(MEN_COUNT; at_most(attackers, 10) - 1 => 10, at_most(defenders, 10) - 1 => 10));
        add(self.checks_row(us, &self.our_checks, &self.ours, &self.theirs));
        add(self.checks_row(!us, &self.their_checks, &self.theirs, &self.ours));

        let pieces = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        let reach = pieces
            .iter()
            .fold(Bitboard::EMPTY, |reach, &role| reach | defence.by(role))
            & !defenders;
        let pawns = board.men(!self.attacker, Role::Pawn);
        let steps = keymove_board::geometry::advanced(!self.attacker, pawns) & !board.occupied();
        add(row!(DEFENDER_MOBILITY; reach.count().div_ceil(3).min(7) => 8, at_most(steps, 3) => 4));
    }

    /// Whether each kind of piece has no check, an unsafe one or a safe one.
    #[inline(always)]
    fn checks_row(
        &self,
        color: Color,
        squares: &CheckSquares,
        own: &Influence,
        other: &Influence,
    ) -> u16 {
        let safe = !other.any | own.twice & !other.twice & other.by(Role::King);
        let kind = |role| {
            let checks = own.by(role) & squares.direct(role) & !self.board.side(color);
            usize::from(checks.any()) + usize::from((checks & safe).any())
        };
        row!(CHECKS; color == self.attacker => 2, kind(Role::Knight) => 3, kind(Role::Bishop) => 3,
            kind(Role::Rook) => 3, kind(Role::Queen) => 3, squares.discoverers.any() => 2)
    }

    /// The rows of a legal move.
    #[inline(always)]
    pub fn move_rows(&self, mv: Move) -> MoveRows {
        let (board, us) = (self.board, self.board.turn());
        let (ours, theirs) = (&self.ours, &self.theirs);
        let Move { from, to, .. } = mv;
        let arriving = mv.arriving();
        let (role, new_role) = (mv.role as usize - 1, arriving as usize - 1);
        let is_special = mv.kind != Kind::Plain;

        // Both pass through the enemy king, as influence does.
        let blockers = board.occupied() ^ board.men(!us, Role::King) ^ from;
        let before = attacks_of(us, mv.role, from, blockers);
        let after = attacks_of(us, arriving, to, blockers);
        let others = ours.without(before);

        let is_discovery = self.our_checks.discovering(from).contains(to);
        let is_check = is_discovery | (after & board.men(!us, Role::King)).any();
        let check = usize::from(is_check) + usize::from(is_discovery);
        let victim = board.role_number(to);
        let by_king_alone = theirs.by(Role::King) & !theirs.twice;
        let danger = usize::from(theirs.any.contains(to))
            + usize::from((theirs.any & !by_king_alone).contains(to))
            + usize::from(theirs.by(Role::Pawn).contains(to));
        let is_guarded = if mv.role == Role::Pawn && victim == 0 {
            ours.any
        } else {
            others
        }
        .contains(to);

        let field = attacks::king_attacks(self.king);
        let defenders = board.side(!self.attacker);
        let (flights_before, flights_after) = if us == self.attacker {
            (
                field & !(defenders | ours.any),
                field & !(defenders & !Bitboard::from(to) | others | after),
            )
        } else {
            let new_field =
                attacks::king_attacks(if mv.role == Role::King { to } else { self.king });
            (
                field & !(defenders | theirs.any),
                new_field & !(defenders ^ from | to | theirs.any),
            )
        };

        let enemies = board.side(!us) ^ board.men(!us, Role::King);
        let next_checks = after & self.our_checks.direct(arriving) & !board.side(us);
        let prey = usize::from((after & enemies).any())
            + usize::from((after & enemies & !theirs.any).any());
        let is_aligned = only_if(arriving != Role::King, open_board_attacks(arriving, to))
            & board.men(!us, Role::King);
        let uncovers =
            (ours.by(Role::Bishop) | ours.by(Role::Rook) | ours.by(Role::Queen)).contains(from);
        [
            row!(TO_BY_KING; new_role => 6, is_check => 2, self.offset(to) => OFFSETS),
            row!(FROM_BY_KING; role => 6, self.offset(from) => OFFSETS),
            row!(TO_SQUARE; new_role => 6, self.mirrored(to) => 64),
            row!(EXCHANGE; new_role => 6, victim => 7, danger => 4, is_guarded => 2, check => 3),
            row!(ORIGIN; role => 6, theirs.any.contains(from) => 2, ours.any.contains(from) => 2,
                uncovers => 2, at_most(before & field, 2) => 3, is_special => 2),
            row!(FLIGHTS; new_role => 6, is_check => 2, at_most(flights_before, 4) => 5, at_most(flights_after, 4) => 5),
            row!(AIMS; new_role => 6, at_most(after & field, 3) => 4, next_checks.any() => 2,
                (next_checks & !theirs.any).any() => 2, prey => 3, is_aligned.any() => 2),
            row!(TIME; self.time => TIME_CLASSES, check => 3, victim != 0 => 2, mv.role == Role::Pawn => 2),
        ]
    }
}
