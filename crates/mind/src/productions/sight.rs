//! Seeing the features of moves. No move is played and no reply is generated.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use keymove_board::geometry::attacks_of;
use keymove_board::{Board, Kind, Move};
use shakmaty::{Bitboard, CastlingMode, Role, Square, attacks};

use super::facts::{FEATURES, Feature, Features, grade};
use super::scene::{Scene, WORTH};
use crate::man::Grid;

/// In pawns: a pawn, the exchange, a piece, a rook, a queen.
const LOSSES: &[i32] = &[1, 2, 3, 4, 6];
/// In pawns: a pawn, a minor piece, a rook, a queen.
const PREY: &[i32] = &[1, 3, 5, 9];
/// In pawns: a pawn, a piece, the queen.
const MASKED: &[i32] = &[1, 3, 9];
/// In centipawns, the steps of [`Feature::Exchange`].
const EXCHANGES: &[i32] = &[-150, 0, 50, 150, 280, 450];

/// A position as its mover sees it: always as White, playing up the board.
pub struct Sight {
    pub grid: Grid,
    /// Each legal move with its features.
    pub moves: Vec<(Move, Features)>,
}

impl Sight {
    pub fn new(board: &Board) -> Sight {
        let mut placement = board.placement();
        if board.turn().is_black() {
            placement.mirror();
        }
        let moves = dispatch!(Level::new(), simd => see_moves(simd, board));
        Sight {
            grid: Grid::new(&placement),
            moves,
        }
    }
}

#[simd]
fn see_moves<S: Simd>(_simd: S, board: &Board) -> Vec<(Move, Features)> {
    let (scene, moves) = (Scene::new(board), board.moves());
    let mut of_position = [0; FEATURES];
    set(&mut of_position, Feature::InCheck, board.in_check());
    set(&mut of_position, Feature::Material, scene.lead());
    set(
        &mut of_position,
        Feature::Pieces,
        count(scene.pieces() & !board.role(Role::King)),
    );
    let mut seen = Vec::with_capacity(moves.len());
    for of_one_man in moves.chunk_by(|one, other| one.from == other.from) {
        let mover = Mover::new(&scene, of_one_man[0]);
        let mut of_man = of_position;
        mover.see_standing(&mut of_man);
        for &mv in of_one_man {
            mover.see_moving(&mut seen.push_mut((mv, of_man)).1, mv);
        }
    }
    seen
}

#[inline(always)]
fn set(features: &mut Features, feature: Feature, number: impl Into<i32>) {
    features[feature as usize] = feature.value(number.into());
}

#[inline(always)]
fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

/// Files plus ranks from the four central squares.
#[inline(always)]
fn remoteness(square: Square) -> i32 {
    let from_middle = |line: i32| (2 * line - 7).abs() / 2;
    from_middle(square.file() as i32) + from_middle(square.rank() as i32)
}

/// A man that can move.
struct Mover<'a> {
    scene: &'a Scene<'a>,
    role: Role,
    from: Square,
    attacks: Bitboard,
    room: i32,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    fn new(scene: &'a Scene, Move { role, from, .. }: Move) -> Mover<'a> {
        let attacks = attacks_of(scene.us, role, from, scene.board.occupied());
        Mover {
            scene,
            role,
            from,
            attacks,
            room: scene.room(role, attacks),
        }
    }

    /// The features that all his moves share.
    #[inline(always)]
    fn see_standing(&self, seen: &mut Features) {
        let &Mover { scene, from, .. } = self;
        let hanging = scene.hanging.iter().find(|man| man.square == from);
        let loss = hanging.map_or(0, |man| grade(man.loss, LOSSES));
        let pinned = match scene.pinned.contains(from) {
            true => 1,
            false => 2 * u8::from(scene.behind_pins.contains(from)),
        };
        set(seen, Feature::Man, self.role as u8 - 1);
        set(seen, Feature::FromFile, from.file());
        set(seen, Feature::FromRank, scene.rank(from));
        set(
            seen,
            Feature::Peril,
            u8::from(scene.theirs.any.contains(from)) + loss,
        );
        set(seen, Feature::Discovery, grade(self.masked_worth(), MASKED));
        set(seen, Feature::Pinned, pinned);
        set(seen, Feature::Guarded, scene.ours.any.contains(from));
        set(seen, Feature::Room, self.room);
        set(seen, Feature::OldFile, scene.file_kind(from));
        set(
            seen,
            Feature::HomeDistance,
            from.distance(scene.board.king(scene.us)) as i32,
        );
    }

    #[inline(always)]
    fn see_moving(&self, seen: &mut Features, mv: Move) {
        let (scene, board) = (self.scene, self.scene.board);
        let (special, to, victim) = match mv.kind {
            Kind::Plain => (0, mv.to, board.role_number(mv.to)),
            Kind::Castling => (
                1,
                mv.to_uci(CastlingMode::Standard).to().unwrap_or(mv.to),
                0,
            ),
            Kind::Promotion(role) => (
                2 + u8::from(role != Role::Queen),
                mv.to,
                board.role_number(mv.to),
            ),
            Kind::EnPassant => (4, mv.to, Role::Pawn as usize),
        };
        let occupied = (board.occupied() ^ mv.from).with(to);
        let attacks = attacks_of(scene.us, mv.arriving(), to, occupied);
        set(seen, Feature::Special, special);
        set(seen, Feature::Victim, victim as u8);
        set(seen, Feature::Exchange, self.exchange(mv));
        if board.gives_check(&scene.checks, mv) {
            let through_king = attacks_of(
                scene.us,
                mv.arriving(),
                to,
                occupied ^ board.king(!scene.us),
            );
            set(
                seen,
                Feature::Check,
                2 - u8::from((scene.flights & !through_king).any()),
            );
        }
        self.see_square(seen, to, occupied);
        self.see_attack(seen, mv.arriving(), to, attacks, occupied);
        self.see_defence(seen, to, attacks);
    }

    /// What kind of square he goes to.
    #[inline(always)]
    fn see_square(&self, seen: &mut Features, to: Square, occupied: Bitboard) {
        let &Mover { scene, from, .. } = self;
        let guards = scene.board.attackers(to, scene.us, occupied).without(from);
        let support = if (guards & !scene.pieces()).any() {
            3
        } else {
            count(guards).min(2)
        };
        let kick = if scene.kicked_now.contains(to) {
            2
        } else {
            scene.kicked_ever.contains(to).into()
        };
        let passer = if scene.passers.contains(from) {
            1
        } else if scene.before_enemy_passers.contains(to) {
            3
        } else {
            2 * u8::from(scene.behind_passers.contains(to))
        };
        set(seen, Feature::ToFile, to.file());
        set(seen, Feature::ToRank, scene.rank(to));
        set(
            seen,
            Feature::Hazard,
            [0, 1, 2, 2, 3, 4, 5][scene.cheapest_enemy(to)],
        );
        set(seen, Feature::Support, support);
        set(seen, Feature::Kick, kick);
        set(seen, Feature::Advance, scene.rank(to) - scene.rank(from));
        set(seen, Feature::Centring, remoteness(from) - remoteness(to));
        set(seen, Feature::NewFile, scene.file_kind(to));
        set(seen, Feature::Passer, passer);
        set(
            seen,
            Feature::KingDistance,
            to.distance(scene.board.king(!scene.us)) as i32,
        );
    }

    /// What he does to the enemy from there.
    #[inline(always)]
    fn see_attack(
        &self,
        seen: &mut Features,
        role: Role,
        to: Square,
        attacks: Bitboard,
        occupied: Bitboard,
    ) {
        let (scene, board) = (self.scene, self.scene.board);
        let targets = attacks & !self.attacks & board.side(!scene.us);
        let mut prey = 0;
        for target in targets & !board.role(Role::King) {
            let pays =
                !scene.theirs.any.contains(target) | (scene.worth(target) > WORTH[role as usize]);
            prey = prey.max(i32::from(pays) * scene.worth(target));
        }
        set(seen, Feature::Threat, grade(prey, PREY));
        set(seen, Feature::Targets, count(targets));
        if matches!(role, Role::Bishop | Role::Rook | Role::Queen) {
            set(
                seen,
                Feature::Pin,
                scene.dearest_kind(scene.pins(scene.us, role, to, occupied).0),
            );
        }
        set(
            seen,
            Feature::RoomGain,
            scene.room(role, attacks) - self.room,
        );
        set(
            seen,
            Feature::KingPressure,
            count(attacks & scene.king_zone) - count(self.attacks & scene.king_zone),
        );
    }

    /// What he does for his own men, and what he leaves undone.
    #[inline(always)]
    fn see_defence(&self, seen: &mut Features, to: Square, attacks: Bitboard) {
        let (scene, board) = (self.scene, self.scene.board);
        let attacked =
            board.side(scene.us).without(self.from) & scene.theirs.any & !board.role(Role::King);
        let newly_guarded = attacked & attacks & !self.attacks;
        let (mut rescue, mut neglect) = (u8::from(newly_guarded.any()), 0);
        for man in scene.hanging.iter().filter(|man| man.square != self.from) {
            if man.attackers.contains(to) {
                rescue = 4;
            } else if man.lines.contains(to) {
                rescue = rescue.max(3);
            } else if man.wants_guard && newly_guarded.contains(man.square) {
                rescue = rescue.max(2);
            } else {
                neglect = man.loss.max(neglect);
            }
        }
        let deserted = attacked & self.attacks & !attacks & !scene.ours.twice;
        set(seen, Feature::Rescue, rescue);
        set(seen, Feature::Neglect, grade(neglect, LOSSES));
        set(seen, Feature::Desertion, scene.dearest_kind(deserted));
    }

    /// The dearest enemy that a friend's line would reach if this man were not on it.
    #[inline(always)]
    fn masked_worth(&self) -> i32 {
        let (&Mover { scene, from, .. }, board) = (self, self.scene.board);
        let mut dearest = 0;
        for (slider, role) in scene.sliders(board.attackers(from, scene.us, board.occupied())) {
            let beyond =
                attacks_of(scene.us, role, from, board.occupied()) & attacks::ray(slider, from);
            for target in beyond & board.side(!scene.us) & !board.role(Role::King) {
                dearest = dearest.max(scene.worth(target));
            }
        }
        dearest
    }

    /// What a move wins or loses by the captures on its square.
    #[inline(always)]
    fn exchange(&self, mv: Move) -> u8 {
        let board = self.scene.board;
        let mut step = grade(board.gain(mv), EXCHANGES);
        let is_contested = (self.scene.theirs.any & Bitboard::from(mv.to).with(mv.from)).any();
        if is_contested && mv.role != Role::King {
            while step > 0 && !board.swaps_off_at_least(mv, EXCHANGES[usize::from(step) - 1]) {
                step -= 1;
            }
        }
        step
    }
}
