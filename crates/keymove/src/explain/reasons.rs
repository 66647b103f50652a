//! What one move has to do with the next, read from the geometry of a proved line.

use keymove_board::Board;
use keymove_themes::{Net, Turn, turns, worth};
use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, Square, attacks};

use super::facts::{Aim, Flaw, Idea, Sacrifice};
use super::moves::{after, after_line, origin, passed, path};

/// The men of one side that bear on a square once the man on `mover` has gone there.
fn guards(position: &Chess, side: Color, square: Square, mover: Square) -> Bitboard {
    let board = position.board();
    board
        .attacks_to(square, side, board.occupied().without(mover))
        .without(mover)
}

/// The guard, other than the moved man, whose line to a square a move has cut.
fn cut_guard(before: Bitboard, after: Bitboard, mv: Move, square: Square) -> Option<Square> {
    let mut lost = (before & !after).without(origin(mv)).into_iter();
    lost.find(|&guard| attacks::between(guard, square).contains(mv.to()))
}

/// A man that backs up a move through a square that has just been left.
fn uncovered_guard(position: &Chess, side: Color, left: Square, mv: Move) -> Option<Square> {
    let mut supporters = guards(position, side, mv.to(), origin(mv)).into_iter();
    supporters.find(|&man| attacks::between(man, mv.to()).contains(left))
}

fn pinned(position: &Chess, side: Color) -> Bitboard {
    Board::from(position).shields(side) & position.board().by_color(side)
}

/// What a key does, given the winner's next move in the threat or else in the main line.
pub fn ideas(key: &Turn, next: Option<Move>) -> Vec<Idea> {
    let (board, played) = (Board::from(&key.before), Board::from(&key.after));
    let mut ideas = Vec::from_iter(key.before.is_check().then_some(Idea::Parries));
    if key.after.checkers().more_than_one() {
        ideas.push(Idea::DoubleCheck);
    } else {
        ideas.extend(key.uncovered().first().map(Idea::Uncovers));
    }
    let can_be_taken = key
        .after
        .capture_moves()
        .iter()
        .any(|capture| capture.to() == key.to());
    if can_be_taken && !board.swaps_off_at_least(key.mv.into(), 0) {
        ideas.push(Idea::Offers(key.arriving()));
    }
    let flights = played.flights();
    if played.checkers().count() == 1 && flights.is_empty() {
        ideas.push(Idea::Traps);
    } else if played.checkers().count() == 1
        && played.count_moves() == (flights & !played.occupied()).count()
    {
        ideas.push(Idea::Drives(flights));
    }
    ideas.extend(
        next.filter(|next| !next.is_castle() && !key.mv.is_castle())
            .and_then(|next| preparation(key, next)),
    );
    if !board.in_check() && !played.in_check() {
        let (had, has) = (board.pass().flights(), flights);
        ideas.extend((had & !has).any().then_some(Idea::TakesFlights(had & !has)));
        let given = (has & !had).without(key.to());
        ideas.extend(given.any().then_some(Idea::GivesFlights(given)));
    }
    let mut promotions = key.before.promotion_moves().into_iter();
    let queening = promotions.find(|mv| {
        (mv.from(), mv.to(), mv.promotion()) == (key.mv.from(), key.to(), Some(Role::Queen))
    });
    ideas.extend(
        queening
            .filter(|&mv| after(&key.before, mv).is_stalemate())
            .map(|_| Idea::AvoidsStalemate),
    );
    ideas
}

/// How the key prepares the next move.
fn preparation(key: &Turn, next: Move) -> Option<Idea> {
    let (winner, from, target) = (key.solver(), origin(next), next.to());
    if from == key.to() {
        let is_planned = !matches!(next.role(), Role::Pawn | Role::King)
            && key.reply.is_none_or(|reply| reply.to() != target);
        return is_planned.then_some(Idea::HeadsFor(target));
    }
    if target == key.to() {
        return None;
    }
    let [had, has] =
        [&key.before, &key.after].map(|position| guards(position, !winner, target, from));
    if let Some(victim) = key.mv.capture().filter(|_| had.contains(key.to())) {
        return Some(Idea::RemovesGuard(victim, target));
    }
    let is_offered = key.reply.is_some_and(|reply| reply.to() == key.to());
    let newly_pinned = pinned(&key.after, !winner) & !pinned(&key.before, !winner) & has;
    let supports = |position, man| guards(position, winner, target, from).contains(man);
    if path(next).with(target).contains(key.from()) {
        Some(Idea::Clears(from, target))
    } else if let Some(supporter) =
        uncovered_guard(&key.after, winner, key.from(), next).filter(|&man| man != key.to())
    {
        Some(Idea::Clears(supporter, target))
    } else if is_offered {
        None
    } else if let Some(guard) = cut_guard(had, has, key.mv, target) {
        Some(Idea::Cuts(guard, target))
    } else if let Some(guard) = newly_pinned.first() {
        Some(Idea::Pins(guard, target))
    } else {
        let is_new = supports(&key.after, key.to()) && !supports(&key.before, key.from());
        (is_new && has.any()).then_some(Idea::Supports(target))
    }
}

/// What a defence does for its side, against a check or a threatened move.
pub fn aim(position: &Chess, defence: Move, threat: Option<Move>) -> Option<Aim> {
    let next = after(position, defence);
    if let Some(victim) = defence.capture() {
        return Some(Aim::Takes(victim));
    } else if next.is_check() {
        return Some(Aim::Checks);
    } else if defence.is_castle() {
        return None;
    } else if defence.role() == Role::King {
        return Some(Aim::Flees(defence.to()));
    } else if position.is_check() {
        return Some(Aim::Blocks);
    }
    let threat = threat.filter(|threat| !threat.is_castle())?;
    let [had, has] =
        [position, &next].map(|at| guards(at, position.turn(), threat.to(), origin(threat)));
    let king = position.board().king_of(position.turn())?;
    if path(threat).contains(defence.to()) {
        Some(Aim::Bars(threat.to()))
    } else if has.count() > had.count() {
        Some(Aim::Guards(threat.to()))
    } else {
        let is_room = king.distance(origin(defence)) == 1
            && passed(&next)
                .is_some_and(|again| Board::from(&again).flights().contains(origin(defence)));
        is_room.then_some(Aim::MakesRoom(origin(defence)))
    }
}

/// What a defence spoils, given the line that answers it.
pub fn flaw(position: &Chess, defence: Move, line: &[Move]) -> Option<Flaw> {
    let answer = *line
        .first()
        .filter(|answer| !answer.is_castle() && !defence.is_castle())?;
    let (side, target) = (position.turn(), answer.to());
    let next = after(position, defence);
    let answered = after(&next, answer);
    let king = next.board().king_of(side)?;
    let [had, has] = [position, &next].map(|at| guards(at, side, target, origin(answer)));
    let man = defence.promotion().unwrap_or(defence.role());
    let backing = guards(&next, !side, target, origin(answer));
    let leaves = |squares: Bitboard| squares.contains(origin(defence));

    if target == defence.to() {
        Some(Flaw::IsTaken(man))
    } else if man == Role::King && defence.is_capture() {
        Some(Flaw::Lures(king))
    } else if leaves(had)
        && !has.contains(defence.to())
        && (man != Role::King || backing.is_empty())
    {
        Some(Flaw::Unguards(target))
    } else if man == Role::King {
        None
    } else if leaves(path(answer)) || answer.role() == Role::Pawn && leaves(target.into()) {
        Some(Flaw::Opens(answer.role(), target))
    } else if let Some(supporter) = uncovered_guard(&next, !side, origin(defence), answer) {
        Some(Flaw::Opens(next.board().role_at(supporter)?, target))
    } else if let Some(guard) = cut_guard(had, has, defence, target) {
        Some(Flaw::Cuts(guard, target))
    } else if (has & pinned(&answered, side)).contains(defence.to())
        && !attacks::aligned(king, defence.to(), target)
    {
        Some(Flaw::IsPinned(man))
    } else if answered
        .checkers()
        .into_iter()
        .any(|checker| leaves(attacks::between(checker, king)))
    {
        Some(Flaw::Exposes)
    } else {
        let stays = line
            .iter()
            .all(|&mv| origin(mv) != defence.to() && mv.to() != defence.to());
        let end = after_line(&next, line);
        let net = Net::of(&end)?;
        let is_flight = net.blocked().contains(defence.to()) && net.guards(defence.to()).is_empty();
        (stays && is_flight).then_some(Flaw::SelfBlock(defence.to()))
    }
}

/// The pieces that the winner gives up in a line that it starts.
pub fn sacrifices(position: &Chess, line: &[Move]) -> Vec<Sacrifice> {
    let turns = turns(position, line);
    let sacrifice = |(index, [turn, next]): (usize, &[Turn; 2])| {
        let reply = turn.reply?;
        let role = reply.capture().filter(|&role| role != Role::Pawn)?;
        let taken_there = |turn: &Turn| {
            turn.mv
                .capture()
                .filter(|_| turn.to() == reply.to())
                .map_or(0, worth)
        };
        let is_fresh = turn.mv.is_promotion() && turn.to() == reply.to();
        (!is_fresh && worth(role) > taken_there(turn) + taken_there(next)).then(|| Sacrifice {
            ply: 2 * index,
            role,
            flaw: flaw(&turn.after, reply, &line[2 * index + 2..]),
        })
    };
    turns
        .array_windows()
        .enumerate()
        .filter_map(sacrifice)
        .collect()
}
