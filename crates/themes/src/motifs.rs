//! The tactical motifs of a line.

use shakmaty::{Bitboard, Move, Position, Rank, Role, Square, attacks};

use crate::turn::{attackers, balance, is_en_prise, worth_at};
use crate::{Theme, Turn, is_guarded, worth};

/// What a motif needs to be seen.
enum Test {
    /// One turn, any in the line.
    Single(fn(&Turn) -> bool),
    /// A turn, the reply and the next turn, anywhere in the line.
    Pair(fn(&Turn, Move, &Turn) -> bool),
    Whole(fn(&[Turn]) -> bool),
}

const MOTIFS: [(Theme, Test); 21] = [
    (
        Theme::AdvancedPawn,
        Test::Single(|turn| pawn_rank(turn) >= Some(Rank::Seventh)),
    ),
    (Theme::AttackingF2F7, Test::Single(attacks_f2_or_f7)),
    (Theme::Attraction, Test::Whole(attraction)),
    (Theme::CapturingDefender, Test::Pair(captures_defender)),
    (Theme::Castling, Test::Single(|turn| turn.mv.is_castle())),
    (Theme::Clearance, Test::Pair(clearance)),
    (Theme::Deflection, Test::Pair(deflection)),
    (Theme::DiscoveredAttack, Test::Whole(discovered_attack)),
    (
        Theme::DiscoveredCheck,
        Test::Single(|turn| turn.uncovered().any()),
    ),
    (
        Theme::DoubleCheck,
        Test::Single(|turn| turn.after.checkers().more_than_one()),
    ),
    (
        Theme::EnPassant,
        Test::Single(|turn| turn.mv.is_en_passant()),
    ),
    (Theme::ExposedKing, Test::Whole(exposed_king)),
    (Theme::Fork, Test::Single(fork)),
    (Theme::HangingPiece, Test::Whole(hanging_piece)),
    (Theme::Interference, Test::Pair(interference)),
    (Theme::Pin, Test::Single(pin)),
    (
        Theme::Promotion,
        Test::Single(|turn| turn.mv.is_promotion()),
    ),
    (Theme::QuietMove, Test::Single(quiet_move)),
    (Theme::Sacrifice, Test::Whole(sacrifice)),
    (Theme::UnderPromotion, Test::Single(underpromotion)),
    (Theme::XRayAttack, Test::Pair(x_ray)),
];

/// The motifs of one turn or more.
pub fn motifs(turns: &[Turn]) -> impl Iterator<Item = Theme> {
    let found = MOTIFS.into_iter().filter(|(_, test)| match *test {
        Test::Single(test) => turns.iter().any(test),
        Test::Pair(test) => any_pair(turns, test),
        Test::Whole(test) => test(turns),
    });
    found.map(|(theme, _)| theme)
}

fn any_pair(turns: &[Turn], test: impl Fn(&Turn, Move, &Turn) -> bool) -> bool {
    let mut pairs = turns.array_windows();
    pairs.any(|[first, next]| first.reply.is_some_and(|reply| test(first, reply, next)))
}

/// The squares that a move passes over.
fn path(turn: &Turn) -> Bitboard {
    attacks::between(turn.from(), turn.to())
}

fn origin(mv: Move) -> Square {
    mv.from().unwrap_or(mv.to())
}

/// How far a pawn move gets, counted from its own side.
fn pawn_rank(turn: &Turn) -> Option<Rank> {
    (turn.mv.role() == Role::Pawn).then(|| turn.solver().relative_rank(turn.to().rank()))
}

/// The enemy men that the moved man attacks.
fn targets(turn: &Turn) -> Bitboard {
    turn.after.board().attacks_from(turn.to()) & turn.after.us()
}

fn attacks_f2_or_f7(turn: &Turn) -> bool {
    let (weak, home) = turn
        .solver()
        .fold_wb((Square::F7, Square::E8), (Square::F2, Square::E1));
    turn.mv.is_capture() && turn.to() == weak && turn.after.our(Role::King).contains(home)
}

fn underpromotion(turn: &Turn) -> bool {
    match turn.mv.promotion() {
        Some(Role::Knight) => true,
        // Where these mate, so does a queen.
        Some(Role::Bishop | Role::Rook) => turn.reply.is_some(),
        _ => false,
    }
}

fn quiet_move(turn: &Turn) -> bool {
    !(turn.before.is_check() || turn.after.is_check() || turn.mv.is_capture())
        && turn.mv.role() != Role::King
        && pawn_rank(turn) < Some(Rank::Sixth)
        && targets(turn).is_empty()
}

fn sacrifice(turns: &[Turn]) -> bool {
    let solver = turns[0].solver();
    let start = balance(turns[0].before.board(), solver);
    let is_behind = |turn: &Turn| balance(turn.after.board(), solver) <= start - 2;
    // The defender's promotion also tips the balance, and is no sacrifice.
    turns.iter().any(is_behind)
        && !turns
            .iter()
            .any(|turn| turn.reply.is_some_and(Move::is_promotion))
}

fn hanging_piece(turns: &[Turn]) -> bool {
    let first = &turns[0];
    let gain = |turn: &Turn| balance(turn.after.board(), first.solver());
    // The move before is not known, but a fresh clock and a deficit suggest a mere recapture.
    let is_recapture =
        first.before.halfmoves() == 0 && balance(first.before.board(), first.solver()) < -2;
    first
        .mv
        .capture()
        .is_some_and(|victim| victim != Role::Pawn)
        && !is_recapture
        && !is_guarded(first.before.board(), first.to())
        && turns.get(1).is_none_or(|next| gain(next) >= gain(first))
}

fn exposed_king(turns: &[Turn]) -> bool {
    let (board, defender) = (turns[0].before.board(), !turns[0].solver());
    let Some(king) = board.king_of(defender) else {
        return false;
    };
    let depth = |square: Square| defender.relative_rank(square.rank());
    let mut cover = (attacks::king_attacks(king) & board.by_piece(defender.pawn())).into_iter();
    depth(king) <= Rank::Third
        && cover.all(|pawn| depth(pawn) < depth(king))
        && turns[1..]
            .iter()
            .any(|turn| turn.reply.is_some() && turn.after.is_check())
}

fn fork(turn: &Turn) -> bool {
    let board = turn.after.board();
    let is_threatened = |&target: &Square| {
        worth_at(board, target) > worth(turn.arriving())
            || !is_guarded(board, target) && !board.attacks_from(target).contains(turn.to())
    };
    turn.reply.is_some()
        && turn.arriving() != Role::King
        && (targets(turn) & !board.pawns())
            .into_iter()
            .filter(is_threatened)
            .count()
            >= 2
        && !is_en_prise(board, turn.to())
}

fn pin(turn: &Turn) -> bool {
    let (board, defender) = (turn.after.board(), turn.after.turn());
    let Some(king) = board.king_of(defender) else {
        return false;
    };
    let snipers = attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens()
        | attacks::bishop_attacks(king, Bitboard::EMPTY) & (board.bishops() | board.queens());
    (snipers & turn.after.them()).into_iter().any(|sniper| {
        let shields = attacks::between(king, sniper) & board.occupied();
        let Some(pinned) = shields
            .single_square()
            .filter(|&at| turn.after.us().contains(at))
        else {
            return false;
        };
        let forbidden = board.attacks_from(pinned) & !attacks::ray(king, sniper);
        let is_prey =
            |prey| worth_at(board, prey) > worth_at(board, pinned) || !is_guarded(board, prey);
        let could_run = match board.role_at(pinned) {
            Some(Role::Pawn) => {
                let ahead = pinned.offset(defender.fold_wb(8, -8));
                pinned.file() != king.file()
                    && ahead.is_some_and(|at| !board.occupied().contains(at))
            }
            _ => (forbidden & !turn.after.us()).any(),
        };
        let is_lost =
            could_run && !is_guarded(board, pinned) && !board.attacks_from(pinned).contains(sniper);
        (forbidden & turn.after.them()).into_iter().any(is_prey)
            || worth_at(board, pinned) > worth_at(board, sniper)
            || is_lost
    })
}

fn attraction(turns: &[Turn]) -> bool {
    turns
        .array_windows()
        .enumerate()
        .any(|(index, [bait, next])| {
            let lured = bait.reply.filter(|reply| reply.to() == bait.to());
            let is_taken_later = turns
                .get(index + 2)
                .is_some_and(|last| last.to() == bait.to());
            targets(next).contains(bait.to())
                && match lured.map(|reply| reply.promotion().unwrap_or(reply.role())) {
                    Some(Role::King) => true,
                    Some(Role::Queen | Role::Rook) => is_taken_later,
                    _ => false,
                }
        })
}

fn deflection(first: &Turn, reply: Move, next: &Turn) -> bool {
    let guarded = first.after.board().attacks_from(origin(reply));
    let is_forced = reply.to() == first.to() || first.after.is_check();
    let is_cheap = first
        .mv
        .capture()
        .is_none_or(|victim| worth(victim) < first.arriving() as i32);
    let wins_something = match next.mv.capture() {
        Some(victim) => worth(victim) <= worth(next.arriving()),
        None => next.mv.is_promotion(),
    };
    let stopped_pawn = next.mv.is_promotion()
        && next.to().file() == origin(reply).file()
        && guarded.contains(next.from());
    is_forced
        && is_cheap
        && wins_something
        && ![first.to(), reply.to()].contains(&next.to())
        && (guarded.contains(next.to()) || stopped_pawn)
        && !next
            .before
            .board()
            .attacks_from(reply.to())
            .contains(next.to())
}

fn discovered_attack(turns: &[Turn]) -> bool {
    let is_direct = |turn: &Turn| turn.after.checkers().contains(turn.to());
    turns
        .iter()
        .any(|turn| turn.uncovered().any() && !is_direct(turn))
        || any_pair(turns, |first, reply, next| {
            next.mv.is_capture()
                && path(next).contains(first.from())
                && ![first.to(), reply.to()].contains(&next.to())
                && next.from() != first.to()
                && !first.mv.is_castle()
        })
}

fn x_ray(first: &Turn, reply: Move, next: &Turn) -> bool {
    reply.to() == first.to()
        && next.to() == first.to()
        && reply.role() != Role::King
        && path(next).contains(origin(reply))
}

fn clearance(first: &Turn, reply: Move, next: &Turn) -> bool {
    let is_only_to_make_way =
        !first.mv.is_capture() || is_en_prise(first.after.board(), first.to());
    matches!(next.arriving(), Role::Bishop | Role::Rook | Role::Queen)
        && path(next).with(next.to()).contains(first.from())
        && ![next.from(), next.to()].contains(&first.to())
        && !(next.mv.is_capture() || first.mv.is_promotion() || next.before.is_check())
        && !(next.after.is_check() && reply.role() == Role::King)
        && is_only_to_make_way
}

/// Whether a turn takes a man that has lost all its guards.
fn takes_loose_man(turn: &Turn) -> bool {
    turn.mv.is_capture() && !is_guarded(turn.before.board(), turn.to())
}

fn interference(first: &Turn, reply: Move, next: &Turn) -> bool {
    let cuts = |position: &shakmaty::Chess, block: Square| {
        let mut guards = attackers(position.board(), next.to(), !first.solver()).into_iter();
        guards.any(|guard| attacks::between(guard, next.to()).contains(block))
    };
    takes_loose_man(next)
        && (cuts(&first.after, reply.to())
            || reply.to() != next.to() && cuts(&first.before, first.to()))
}

fn captures_defender(first: &Turn, reply: Move, next: &Turn) -> bool {
    let guards = attackers(first.before.board(), next.to(), !first.solver());
    guards.contains(first.to())
        && !(first.before.is_check() || first.after.is_check())
        && next.from() != first.to()
        && (next.reply.is_none() || takes_loose_man(next) && reply.to() != next.to())
}
