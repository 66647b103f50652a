//! The named mates, read from the final position alone.

use shakmaty::{Bitboard, File, Role, Square, attacks};

use crate::{Net, Theme, turn::attackers};

type Test = fn(&Check) -> bool;

/// Only the first of these that fits is given.
const CLASSIC: [(Theme, Test); 8] = [
    (Theme::SmotheredMate, smothered),
    (Theme::BackRankMate, back_rank),
    (Theme::AnastasiaMate, anastasia),
    (Theme::HookMate, hook),
    (Theme::ArabianMate, arabian),
    (Theme::BodenMate, |check| bishops_cross(check) == Some(true)),
    (Theme::DoubleBishopMate, |check| {
        bishops_cross(check) == Some(false)
    }),
    (Theme::DovetailMate, dovetail),
];

/// Any number of these may fit, the more particular first.
const OTHERS: [(Theme, Test); 9] = [
    (Theme::VukovicMate, vukovic),
    (Theme::BlindSwineMate, blind_swine),
    (Theme::KillBoxMate, kill_box),
    (Theme::TriangleMate, triangle),
    (Theme::SwallowstailMate, swallows_tail),
    (Theme::EpauletteMate, epaulette),
    (Theme::OperaMate, opera),
    (Theme::PillsburysMate, pillsbury),
    (Theme::MorphysMate, morphy),
];

/// The names of a checkmate, the most telling first.
pub fn patterns(net: &Net) -> Vec<Theme> {
    let fits = |&(theme, test): &(Theme, Test)| {
        let mut checks = net.checkers.into_iter().map(|from| Check { net, from });
        checks.any(|check| test(&check)).then_some(theme)
    };
    let classic = CLASSIC.iter().find_map(fits);
    classic
        .into_iter()
        .chain(OTHERS.iter().filter_map(fits))
        .collect()
}

/// A checkmate, seen from one of its checkers.
struct Check<'a> {
    net: &'a Net<'a>,
    from: Square,
}

impl Check<'_> {
    fn is_by(&self, role: Role) -> bool {
        self.men(role).contains(self.from)
    }

    fn is_contact_by(&self, role: Role) -> bool {
        self.is_by(role) && self.net.field().contains(self.from)
    }

    fn is_straight(&self) -> bool {
        self.from.file() == self.net.king.file() || self.from.rank() == self.net.king.rank()
    }

    /// The winner's men of one role.
    fn men(&self, role: Role) -> Bitboard {
        self.net.board.by_piece(role.of(self.net.winner))
    }

    /// The men of one role that guard a square.
    fn guards(&self, square: Square, role: Role) -> Bitboard {
        self.net.guards(square) & self.men(role)
    }

    /// The square so many steps from the king towards the checker, and so many to one side.
    fn square(&self, towards: i32, aside: i32) -> Bitboard {
        let king = self.net.king;
        let east = (self.from.file() - king.file()).signum();
        let north = (self.from.rank() - king.rank()).signum();
        let file = king.file().offset(towards * east + aside * north);
        let rank = king.rank().offset(towards * north - aside * east);
        file.zip(rank)
            .map(|(file, rank)| Square::from_coords(file, rank))
            .into_iter()
            .collect()
    }

    /// Whether the two such squares, one to each side, are both in a set.
    fn has_pair(&self, towards: i32, set: Bitboard) -> bool {
        ((self.square(towards, 1) | self.square(towards, -1)) & set).count() == 2
    }

    /// Whether one of these men guards an empty square beside the king.
    fn is_confined_by(&self, men: Bitboard) -> bool {
        let empty = self.net.field() & !self.net.board.occupied();
        empty
            .into_iter()
            .any(|square| self.net.guards(square).intersects(men))
    }
}

/// The files and the ranks between two squares, the smaller number first.
fn leap(from: Square, to: Square) -> (u32, u32) {
    let (files, ranks) = (
        from.file().distance(to.file()),
        from.rank().distance(to.rank()),
    );
    (files.min(ranks), files.max(ranks))
}

fn smothered(check: &Check) -> bool {
    check.is_by(Role::Knight) && check.net.blocked() == check.net.field()
}

fn back_rank(check: &Check) -> bool {
    let net = check.net;
    let home = Bitboard::from((!net.winner).backrank());
    let is_wall = |square| {
        net.blocked().contains(square) && attackers(net.board, square, net.winner).is_empty()
    };
    home.contains(net.king)
        && home.contains(check.from)
        && (net.field() & !home).into_iter().all(is_wall)
}

fn anastasia(check: &Check) -> bool {
    let king = check.net.king;
    let inwards = match king.file() {
        File::A => 1,
        File::H => -1,
        _ => return false,
    };
    let holds = |set: Bitboard, steps| {
        king.offset(steps * inwards)
            .is_some_and(|at| set.contains(at))
    };
    !Bitboard::BACKRANKS.contains(king)
        && check.from.file() == king.file()
        && holds(check.net.blocked(), 1)
        && holds(check.men(Role::Knight), 3)
}

fn hook(check: &Check) -> bool {
    let mut knights = (check.guards(check.from, Role::Knight) & check.net.field()).into_iter();
    check.is_contact_by(Role::Rook) && knights.any(|knight| check.guards(knight, Role::Pawn).any())
}

fn arabian(check: &Check) -> bool {
    let mut knights = check.guards(check.from, Role::Knight).into_iter();
    check.is_contact_by(Role::Rook)
        && Bitboard::CORNERS.contains(check.net.king)
        && knights.any(|knight| leap(knight, check.net.king) == (2, 2))
}

/// Where bishops alone bear on the king and its field: whether they come from opposite sides.
fn bishops_cross(check: &Check) -> Option<bool> {
    let (net, bishops) = (check.net, check.men(Role::Bishop));
    let mut zone = net.field().with(net.king).into_iter();
    let are_alone = zone.all(|square| attackers(net.board, square, net.winner).is_subset(bishops));
    let (first, second) = (bishops.first()?, bishops.without_first().first()?);
    are_alone.then(|| (first.file() < net.king.file()) == (second.file() > net.king.file()))
}

fn dovetail(check: &Check) -> bool {
    let net = check.net;
    let is_in_the_open = net.field().count() == 8;
    let is_plain = |square| match attackers(net.board, square, net.winner) {
        guards if guards == check.from.into() => !net.board.occupied().contains(square),
        guards => guards.is_empty(),
    };
    check.is_contact_by(Role::Queen)
        && !check.is_straight()
        && is_in_the_open
        && net.field().without(check.from).into_iter().all(is_plain)
}

fn vukovic(check: &Check) -> bool {
    check.is_contact_by(Role::Rook) && check.square(2, 0).intersects(check.men(Role::Knight))
}

fn blind_swine(check: &Check) -> bool {
    let beside = check.square(1, 1) | check.square(1, -1);
    check.is_contact_by(Role::Rook) && beside.intersects(check.men(Role::Rook))
}

fn kill_box(check: &Check) -> bool {
    let king = check.net.king;
    let boxes = |rook: Square, queen: Square| {
        [rook, queen].contains(&check.from)
            && leap(rook, queen) == (2, 2)
            && attacks::between(rook, queen)
                .into_iter()
                .all(|centre| centre.distance(king) <= 1)
    };
    let queens = check.men(Role::Queen);
    let mut rooks = check.men(Role::Rook).into_iter();
    rooks.any(|rook| queens.into_iter().any(|queen| boxes(rook, queen)))
}

fn triangle(check: &Check) -> bool {
    let mut rooks = check.guards(check.from, Role::Rook).into_iter();
    check.is_contact_by(Role::Queen)
        && rooks
            .any(|rook| leap(rook, check.from) == (0, 2) && leap(rook, check.net.king) == (1, 1))
}

fn swallows_tail(check: &Check) -> bool {
    let blocked = check.net.blocked();
    check.is_contact_by(Role::Queen)
        && check.is_straight()
        && check.has_pair(-1, blocked)
        && check.square(-1, 0).is_disjoint(blocked)
}

fn epaulette(check: &Check) -> bool {
    check.is_straight() && check.has_pair(0, check.net.board.occupied())
}

fn opera(check: &Check) -> bool {
    check.is_contact_by(Role::Rook) && check.guards(check.from, Role::Bishop).any()
}

fn pillsbury(check: &Check) -> bool {
    let net = check.net;
    let mut bishops = check.men(Role::Bishop);
    if check.is_contact_by(Role::Rook) {
        bishops &= !net.guards(check.from);
    }
    let mut flights = net.left_to_helpers().into_iter();
    check.is_by(Role::Rook) && flights.any(|square| net.guards(square).is_subset(bishops))
}

fn morphy(check: &Check) -> bool {
    check.is_by(Role::Bishop) && check.is_confined_by(check.men(Role::Rook) & !check.net.checkers)
}
