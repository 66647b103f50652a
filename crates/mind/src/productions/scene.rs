//! The relations in a position that bear on all its moves: what hangs, what is pinned, what is passed.

use keymove_board::geometry::{advanced, open_board_attacks, pawn_captures, third_rank};
use keymove_board::{Board, CheckSquares, Influence};
use shakmaty::{Bitboard, Color, Role, Square, attacks};

/// In pawns, by role number. The king's only makes him the dearest attacker.
pub const WORTH: [i32; 7] = [0, 1, 3, 3, 5, 9, 20];

/// Everything that lies ahead of these squares for one side.
#[inline(always)]
fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let step = |set: u64, by| color.fold_wb(set << by, set >> by);
    Bitboard(
        [8, 16, 32]
            .into_iter()
            .fold(step(squares.0, 8), |set, by| set | step(set, by)),
    )
}

#[inline(always)]
fn covered_by(color: Color, pawns: Bitboard) -> Bitboard {
    let (west, east) = pawn_captures(color, pawns & !Bitboard::BACKRANKS);
    west | east
}

/// A man of the mover's that the enemy could take with profit.
pub struct Hanging {
    pub square: Square,
    /// In pawns.
    pub loss: i32,
    pub attackers: Bitboard,
    /// The squares between him and them.
    pub lines: Bitboard,
    /// Whether another guard would save him.
    pub wants_guard: bool,
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub us: Color,
    pub ours: Influence,
    pub theirs: Influence,
    pub checks: CheckSquares,
    pub hanging: Vec<Hanging>,
    /// What an enemy pawn could attack after one move, and after any number.
    pub kicked_now: Bitboard,
    pub kicked_ever: Bitboard,
    pub passers: Bitboard,
    pub behind_passers: Bitboard,
    pub before_enemy_passers: Bitboard,
    /// The squares beside the enemy king, and those of them that he could go to.
    pub king_zone: Bitboard,
    pub flights: Bitboard,
    /// The mover's men that stand between an enemy slider and something dearer, and the latter.
    pub pinned: Bitboard,
    pub behind_pins: Bitboard,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board) -> Scene<'a> {
        let (us, them) = (board.turn(), !board.turn());
        let ours = board.influence(us);
        let pawns = |color| board.men(color, Role::Pawn);
        let passers = |color: Color| {
            let covered = covered_by(!color, pawns(!color));
            pawns(color) & !covered & !ahead(!color, pawns(!color) | covered)
        };
        let steps = advanced(them, pawns(them)) & !board.occupied();
        let leaps = advanced(them, steps & third_rank(them)) & !board.occupied();
        let king_zone = attacks::king_attacks(board.king(them));
        let mut scene = Scene {
            board,
            us,
            ours,
            theirs: board.influence(them),
            checks: board.check_squares(),
            hanging: Vec::new(),
            kicked_now: covered_by(them, steps | leaps),
            kicked_ever: ahead(them, covered_by(them, pawns(them))),
            passers: passers(us),
            behind_passers: ahead(them, passers(us)) | ahead(us, passers(them)),
            before_enemy_passers: ahead(them, passers(them)),
            king_zone,
            flights: king_zone & !board.side(them) & !ours.any,
            pinned: Bitboard::EMPTY,
            behind_pins: Bitboard::EMPTY,
        };
        for square in board.side(us) & scene.theirs.any & !board.role(Role::King) {
            scene.hanging.extend(scene.hanging_on(square));
        }
        for (from, role) in scene.sliders(board.side(them)) {
            let (front, back) = scene.pins(them, role, from, board.occupied());
            scene.pinned |= front;
            scene.behind_pins |= back;
        }
        scene
    }

    /// All men but pawns.
    #[inline(always)]
    pub fn pieces(&self) -> Bitboard {
        self.board.occupied() & !self.board.role(Role::Pawn)
    }

    /// The bishops, rooks and queens among these men.
    #[inline(always)]
    pub fn sliders(&self, men: Bitboard) -> impl Iterator<Item = (Square, Role)> + use<'a> {
        let board = self.board;
        let sliders = men & (board.straight_sliders() | board.diagonal_sliders());
        sliders
            .into_iter()
            .filter_map(|square| Some((square, board.role_at(square)?)))
    }

    /// The mover's lead in material, in pawns.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        let men = |color, role| self.board.men(color, role).count() as i32;
        let lead = |role| WORTH[role as usize] * (men(self.us, role) - men(!self.us, role));
        Role::ALL.into_iter().map(lead).sum()
    }

    #[inline(always)]
    pub fn worth(&self, square: Square) -> i32 {
        WORTH[self.board.role_number(square)]
    }

    /// 0 for no men, 1 for pawns only, 2 if there is a piece among them.
    #[inline(always)]
    pub fn dearest_kind(&self, men: Bitboard) -> u8 {
        u8::from(men.any()) + u8::from((men & self.pieces()).any())
    }

    /// From 0, counted from the mover's side.
    #[inline(always)]
    pub fn rank(&self, square: Square) -> i32 {
        self.us.relative_rank(square.rank()).into()
    }

    /// 1 for an enemy pawn on the file, plus 2 for one of the mover's.
    #[inline(always)]
    pub fn file_kind(&self, square: Square) -> u8 {
        let pawns = self.board.role(Role::Pawn) & Bitboard::from(square.file());
        let has = |color| u8::from((pawns & self.board.side(color)).any());
        2 * has(self.us) + has(!self.us)
    }

    /// The role number of the cheapest enemy that bears on a square, or 0.
    #[inline(always)]
    pub fn cheapest_enemy(&self, square: Square) -> usize {
        let mut roles = 0_u8;
        for role in Role::ALL {
            roles |= u8::from(self.theirs.by(role).contains(square)) << role as u8;
        }
        roles.trailing_zeros() as usize % 8
    }

    /// How many of the squares that a man attacks are free of friends and of cheaper enemies' fire.
    #[inline(always)]
    pub fn room(&self, role: Role, attacks: Bitboard) -> i32 {
        let by = |role| self.theirs.by(role);
        let denied = match role {
            Role::Pawn | Role::Knight | Role::Bishop => by(Role::Pawn),
            Role::Rook => by(Role::Pawn) | by(Role::Knight) | by(Role::Bishop),
            Role::Queen | Role::King => self.theirs.any,
        };
        (attacks & !denied & !self.board.side(self.us)).count() as i32
    }

    /// The men that a slider would pin from a square, and the dearer men behind them.
    #[inline(always)]
    pub fn pins(
        &self,
        color: Color,
        role: Role,
        from: Square,
        occupied: Bitboard,
    ) -> (Bitboard, Bitboard) {
        let board = self.board;
        let dearer = board.role(Role::King)
            | match role {
                Role::Bishop => board.straight_sliders(),
                Role::Rook => board.role(Role::Queen),
                _ => Bitboard::EMPTY,
            };
        let (mut front, mut back) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for target in dearer & board.side(!color) & open_board_attacks(role, from) {
            let between = attacks::between(from, target) & occupied;
            if between.count() == 1 && between.is_subset(board.side(!color)) {
                (front, back) = (front | between, back.with(target));
            }
        }
        (front, back)
    }

    /// A glance's estimate, which counts attackers and guards up to two.
    #[inline(always)]
    fn hanging_on(&self, square: Square) -> Option<Hanging> {
        let (worth, cheapest) = (self.worth(square), WORTH[self.cheapest_enemy(square)]);
        let dares_take = worth >= cheapest
            || cheapest < WORTH[Role::Rook as usize] && !self.ours.by(Role::Pawn).contains(square);
        let is_outnumbered =
            self.theirs.twice.contains(square) && !self.ours.twice.contains(square);
        let is_held = self.ours.any.contains(square) && !(is_outnumbered && dares_take);
        let loss = if is_held { worth - cheapest } else { worth };
        (loss > 0).then(|| {
            let attackers = self
                .board
                .attackers(square, !self.us, self.board.occupied());
            let lines = attackers
                .into_iter()
                .map(|from| attacks::between(from, square));
            let lines = lines.fold(Bitboard::EMPTY, |all, line| all | line);
            Hanging {
                square,
                loss,
                attackers,
                lines,
                wants_guard: worth <= cheapest,
            }
        })
    }
}
