//! The solution's moves, and the moves that compete with them for the solver's attention.

use keymove_board::{Board, Move};
use keymove_themes::{Turn, is_guarded, worth};
use shakmaty::{Bitboard, Position, Role};

use super::{Evidence, sight::place};
use crate::explain::moves::{origin, temptation};

/// A rival this tempting is a check or threat that loses nothing, or better.
const STRONG_RIVAL: i32 = 55;
/// The features of a turn that is not there.
const ABSENT: i16 = -99;

/// The first, second and last turns in full, and the line as a whole.
pub fn measure(turns: &[Turn], evidence: &mut Evidence) {
    let mut totals = Totals::default();
    let described: Vec<_> = turns
        .iter()
        .map(|turn| {
            let mut features = Evidence::default();
            the_move(turn, &mut features, &mut totals);
            the_rivals(turn, &mut features, &mut totals);
            the_reply(turn, &mut features, &mut totals);
            features.values
        })
        .collect();
    let absent = vec![ABSENT; described[0].len()];
    let second = described
        .get(1)
        .filter(|_| turns.len() > 2)
        .unwrap_or(&absent);
    for values in [&described[0], second, &described[turns.len() - 1]] {
        evidence.values.extend(values);
    }
    evidence.add_all([totals.quiet, totals.offers, totals.backward, totals.travel]);
    evidence.add_all([totals.strong_rivals, totals.outranked, totals.other_checks]);
    evidence.add_all([totals.replies, totals.king_steps]);
    the_plan(turns, evidence);
}

/// Sums over the line.
#[derive(Default)]
struct Totals {
    quiet: usize,
    offers: usize,
    backward: usize,
    travel: usize,
    strong_rivals: usize,
    outranked: usize,
    other_checks: usize,
    replies: usize,
    king_steps: usize,
}

fn the_move(turn: &Turn, features: &mut Evidence, totals: &mut Totals) {
    let (board, next, solver) = (
        Board::from(&turn.before),
        Board::from(&turn.after),
        turn.solver(),
    );
    let (from, to, king) = (turn.from(), turn.to(), board.king(!solver));
    let advance = solver.fold_wb(1, -1) * (to.rank() - from.rank());
    let is_offer = !board.swaps_off_at_least(turn.mv.into(), 0);
    let takers = next.attackers(to, !solver, next.occupied());
    let role_of = |men: Bitboard| {
        men.into_iter()
            .map(|man| next.role_number(man))
            .min()
            .unwrap_or(0)
    };
    let roles = [Some(turn.mv.role()), turn.mv.capture(), turn.mv.promotion()];
    features.add_all(roles.map(|role| role.map_or(0, u8::from)));
    features.add_all([
        board.in_check(),
        is_offer,
        turn.mv.is_capture() && !is_guarded(turn.before.board(), to),
    ]);
    features
        .add_all([next.checkers(), turn.uncovered(), takers.without(king)].map(Bitboard::count));
    features.add_all([
        role_of(takers),
        next.attackers(to, solver, next.occupied()).count(),
    ]);
    features.add(board.attackers(from, !solver, board.occupied()).count());
    features.add(advance);
    features.add_all([
        from.file().distance(to.file()),
        from.distance(to),
        from.distance(king),
        to.distance(king),
    ]);
    features.add_all(place(to, solver));
    features.add_all([
        to.file().distance(king.file()),
        to.rank().distance(king.rank()),
    ]);
    features.add(solver.relative_rank(from.rank()));
    totals.quiet += usize::from(!next.in_check());
    totals.offers += usize::from(is_offer);
    totals.backward += usize::from(advance < 0);
    totals.travel += from.distance(to) as usize;
}

/// Another move, as it looks at first sight.
struct Rival {
    mv: Move,
    appeal: i32,
    is_check: bool,
    is_safe: bool,
    gain: i32,
    replies: usize,
}

fn the_rivals(turn: &Turn, features: &mut Evidence, totals: &mut Totals) {
    let (board, played) = (Board::from(&turn.before), Move::from(turn.mv));
    let rival = |&mv: &Move| {
        let next = board.play(mv);
        Rival {
            mv,
            appeal: temptation(&board, mv),
            is_check: next.in_check(),
            is_safe: board.swaps_off_at_least(mv, 0),
            gain: board.gain(mv) / 100,
            replies: if next.in_check() {
                next.count_moves()
            } else {
                usize::MAX
            },
        }
    };
    let (mates, rivals): (Vec<_>, Vec<_>) = board
        .moves()
        .iter()
        .filter(|&&mv| mv != played)
        .map(rival)
        .partition(|rival| rival.replies == 0);
    let appeal = temptation(&board, played);
    let count = |test: &dyn Fn(&Rival) -> bool| rivals.iter().filter(|rival| test(rival)).count();
    let checks = count(&|rival| rival.is_check);
    let strong = count(&|rival| rival.appeal >= STRONG_RIVAL);
    let outranked = count(&|rival| rival.appeal >= appeal.max(1));
    features.add_all([rivals.len(), mates.len(), checks, strong, outranked]);
    features.add_all([
        count(&|rival| rival.is_check && rival.is_safe),
        count(&|rival| rival.is_check && rival.mv.from == played.from),
        count(&|rival| rival.is_check && rival.is_safe && rival.mv.from == played.from),
        count(&|rival| rival.is_check && rival.mv.to == played.to),
        count(&|rival| rival.is_check && rival.is_safe && rival.mv.role == Role::Queen),
        count(&|rival| rival.is_check && rival.gain > 0),
        count(&|rival| rival.replies == 1 && rival.is_safe),
        count(&|rival| !rival.is_check && rival.appeal > 0 && rival.gain == 0 && rival.is_safe),
    ]);
    let best = rivals
        .iter()
        .max_by_key(|rival| (rival.appeal, rival.mv.code()));
    let best_appeal = best.map_or(0, |rival| rival.appeal);
    features.add_all([appeal, best_appeal, appeal - best_appeal]);
    features.add(best.map_or(0, |rival| u8::from(rival.mv.role)));
    features.add(best.map_or(0, |rival| rival.mv.to.distance(board.king(!board.turn()))));
    for needs_check in [false, true] {
        let safe = rivals
            .iter()
            .filter(|rival| rival.is_safe && (rival.is_check || !needs_check));
        features.add(safe.map(|rival| rival.gain).max().unwrap_or(-1));
    }
    features.add(!board.in_check() && board.pass().mate_in_one().is_some());
    totals.other_checks += checks;
    totals.strong_rivals += strong;
    totals.outranked += outranked;
}

fn the_reply(turn: &Turn, features: &mut Evidence, totals: &mut Totals) {
    let Some(reply) = turn.reply else {
        return features.add_all([ABSENT; 6]);
    };
    let replies = turn.after.legal_moves();
    let steps = replies.iter().filter(|mv| mv.role() == Role::King).count();
    features.add_all([
        replies.len(),
        steps,
        replies.iter().filter(|mv| mv.is_capture()).count(),
    ]);
    features.add_all([
        reply.role().into(),
        reply.capture().map_or(0, worth),
        origin(reply).distance(reply.to()) as i32,
    ]);
    totals.replies += replies.len();
    totals.king_steps += usize::from(reply.role() == Role::King);
}

/// How the moves hang together.
fn the_plan(turns: &[Turn], evidence: &mut Evidence) {
    let (first, last) = (&turns[0], &turns[turns.len() - 1]);
    let pairs = || turns.array_windows::<2>();
    evidence.add(
        pairs()
            .filter(|[one, next]| next.from() != one.to())
            .count(),
    );
    evidence.add(pairs().filter(|[one, next]| next.to() == one.to()).count());
    evidence.add(
        pairs()
            .map(|[one, next]| one.to().distance(next.to()))
            .sum::<u32>(),
    );
    let lost = turns
        .iter()
        .filter_map(|turn| turn.reply?.capture())
        .map(worth)
        .sum::<i32>();
    let won = turns
        .iter()
        .filter_map(|turn| turn.mv.capture())
        .map(worth)
        .sum::<i32>();
    evidence.add_all([lost, won - lost]);

    // The mating move may be on the board from the start, or even be a check there.
    let start = Board::from(&first.before);
    let early = Some(Move::from(last.mv)).filter(|&mv| turns.len() > 1 && start.allows_plain(mv));
    evidence.add(early.map_or(-1, |mv| temptation(&start, mv)));
    evidence.add(
        turns.len() > 1
            && !first.after.is_check()
            && Board::from(&first.after).pass().mate_in_one().is_some(),
    );
    let second = turns.get(1).map(|turn| Move::from(turn.mv));
    evidence.add(
        second
            .filter(|&mv| start.allows_plain(mv))
            .map_or(-1, |mv| temptation(&start, mv)),
    );
}
