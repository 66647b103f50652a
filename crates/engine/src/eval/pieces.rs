//! Where the men stand and what they reach.

use keymove_board::geometry::{advanced, attacks_of, pawn_captures};
use shakmaty::{Bitboard, Role, Square, attacks};

use super::pawns::{ahead, pawn_cover};
use super::terms::*;
use super::{Evaluator, Mobility, Side, Tally};

pub(super) const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// What one side's men bear on.
#[derive(Default)]
pub(super) struct Reach {
    pub any: Bitboard,
    pub twice: Bitboard,
    pub pawns: Bitboard,
    pub king: Bitboard,
    pub pieces: [Bitboard; 4],
    /// The squares round the enemy king, and how many pieces bear on them.
    pub zone: Bitboard,
    pub zone_attackers: usize,
}

/// The nine squares round a king, moved in from the edge.
#[inline(always)]
fn king_zone(king: Square) -> Bitboard {
    let (file, rank) = (king as u32 % 8, king as u32 / 8);
    let centre = Square::new(file.clamp(1, 6) + 8 * rank.clamp(1, 6));
    attacks::king_attacks(centre) | centre
}

impl<T: Tally, const WHITE: bool> Side<'_, T, WHITE> {
    #[inline(always)]
    pub(super) fn pieces(&mut self, evaluator: &Evaluator) -> Reach {
        let (board, us) = (self.board, Self::US);
        let (king, pawns) = (board.king(us), board.men(us, Role::Pawn));
        let (west, east) = pawn_captures(us, pawns);
        let steps = attacks::king_attacks(king);
        let mut reach = Reach {
            any: west | east | steps,
            twice: west & east | (west | east) & steps,
            pawns: west | east,
            king: steps,
            zone: king_zone(board.king(!us)),
            ..Reach::default()
        };
        self.place(Role::King, king);
        self.add_each(MATERIAL, pawns);
        for square in pawns {
            self.place(Role::Pawn, square);
        }
        self.piece::<0>(evaluator, &mut reach);
        self.piece::<1>(evaluator, &mut reach);
        self.piece::<2>(evaluator, &mut reach);
        self.piece::<3>(evaluator, &mut reach);

        let enemy_pawns = board.men(!us, Role::Pawn);
        let enemy_half = Bitboard(us.fold_wb(0xff_ffff << 24, 0xff_ffff << 16));
        let outposts =
            enemy_half & reach.pawns & !pawn_cover(!us, enemy_pawns | ahead(!us, enemy_pawns));
        let (knights, bishops) = (board.men(us, Role::Knight), board.men(us, Role::Bishop));
        self.add_each(OUTPOST, knights & outposts);
        self.add_each(OUTPOST + 1, bishops & outposts);
        self.add_each(
            MINOR_BEHIND_PAWN,
            (knights | bishops) & advanced(!us, board.role(Role::Pawn)),
        );
        self.add(BISHOP_PAIR, bishops.more_than_one().into());
        reach
    }

    #[inline(always)]
    fn place(&mut self, role: Role, square: Square) {
        let mirror = if self.board.king(Self::US) as usize % 8 < 4 {
            7
        } else {
            0
        };
        let seen = square as usize ^ mirror ^ if WHITE { 0 } else { 56 };
        self.add(PLACEMENT + 64 * (role as usize - 1) + seen, 1);
    }

    #[inline(always)]
    fn piece<const PIECE: usize>(&mut self, evaluator: &Evaluator, reach: &mut Reach) {
        let (board, us, role) = (self.board, Self::US, PIECES[PIECE]);
        let (pawns, enemy_pawns) = (board.men(us, Role::Pawn), board.men(!us, Role::Pawn));
        let blocked = pawns & advanced(!us, board.occupied());
        let open = !(blocked | board.king(us) | pawn_cover(!us, enemy_pawns));
        // A battery's rear piece bears through the front one.
        let blockers = board.occupied()
            ^ match role {
                Role::Bishop => board.role(Role::Queen),
                Role::Rook => board.role(Role::Queen) | board.men(us, Role::Rook),
                _ => Bitboard::EMPTY,
            };
        let has_queen = usize::from(board.men(us, Role::Queen).any());
        for square in board.men(us, role) {
            let targets = attacks_of(us, role, square, blockers);
            reach.twice |= reach.any & targets;
            reach.any |= targets;
            reach.pieces[PIECE] |= targets;
            reach.zone_attackers += usize::from((targets & reach.zone).any());
            self.add_each(KING_ZONE_HITS + 4 * has_queen + PIECE, targets & reach.zone);

            self.add(MATERIAL + 1 + PIECE, 1);
            self.place(role, square);
            self.add_each(PIECE_WITH_PAWNS + PIECE, pawns);
            self.add(
                PIECE_FROM_KING + PIECE,
                square.distance(board.king(us)) as usize,
            );
            match evaluator.mobility {
                Mobility::None => {}
                Mobility::Pawns => self.add(
                    MOBILITY + 28 * PIECE + evaluator.room.squares(us, PIECE, square),
                    1,
                ),
                Mobility::Moves => self.add(MOBILITY + 28 * PIECE + (targets & open).count(), 1),
            }
            if role == Role::Bishop {
                let colour = if square.is_light() {
                    Bitboard::LIGHT_SQUARES
                } else {
                    Bitboard::DARK_SQUARES
                };
                self.add_each(BISHOP_OWN_PAWNS, pawns & colour);
                self.add_each(BISHOP_BLOCKED_PAWNS, blocked & colour);
                self.add_each(BISHOP_ENEMY_PAWNS, enemy_pawns & colour);
            } else if role == Role::Rook {
                let file = Bitboard::from_file(square.file());
                self.add(ROOK_HALF_OPEN, (file & pawns).is_empty().into());
                self.add(ROOK_OPEN, (file & (pawns | enemy_pawns)).is_empty().into());
            }
        }
    }
}
