//! Every fact of an explanation, checked without the prover or its board.

use std::collections::BTreeSet;

use fastrand::Rng;
use keymove::explain::facts::{Aim, Facts, Failure, Flaw, Idea, Pressure, Try};
use keymove::formats::{Reader, fen, parse_position, play};
use keymove::{Goal, Limits, Request, Solver, explain::Explanation};
use shakmaty::{Bitboard, Chess, Color, Move, Position, Role, Square, attacks};

use crate::brute_force::{after, mates, random_position};

const MOST_MOVES: u16 = 3;
/// Positions with facts that chance seldom brings.
const RARE_FACTS: [&str; 5] = [
    "n7/2r5/1r4R1/4n3/2R1Q1P1/3P1pK1/4N3/7k w",
    "3R4/8/8/2p3K1/2p5/5B2/R1pPNB2/1b1k4 w",
    "8/k1P5/2K5/8/8/8/8/8 w",
    "6B1/3R3p/5rpk/2R2p2/8/6KP/5PP1/q6r w",
    "r3b2k/p1B1n1p1/4B2p/1p4N1/1n3PP1/1Pr5/P4K2/7R w",
];

fn length(line: &[Move]) -> u16 {
    line.len().div_ceil(2) as u16
}

fn passed(position: &Chess) -> Chess {
    assert!(!position.is_check());
    let mut passed = position.clone();
    play(&mut passed, None);
    passed
}

/// The line is legal and ends in mate, and each of the winner's moves forces mate in what is left.
fn assert_forced(position: &Chess, winner: Color, line: &[Move]) -> Chess {
    let mut position = position.clone();
    for (ply, &mv) in line.iter().enumerate() {
        position = after(&position, mv);
        assert!(mates(&position, winner, length(&line[ply + 1..])));
    }
    assert!(position.is_checkmate() && position.turn() != winner);
    position
}

fn flights(position: &Chess) -> Bitboard {
    position
        .legal_moves()
        .iter()
        .filter(|mv| mv.role() == Role::King && !mv.is_castle())
        .map(|mv| mv.to())
        .collect()
}

/// Whether a man bears on a square, looking through the man that is about to go there.
fn bears(position: &Chess, man: Square, square: Square, next: Move) -> bool {
    let board = position.board();
    let occupied = board.occupied().without(next.from().unwrap());
    attacks::attacks(man, board.piece_at(man).unwrap(), occupied).contains(square)
}

/// Whether a man stands alone between its king and an enemy line piece.
fn is_pinned(position: &Chess, man: Square) -> bool {
    let (board, owner) = (position.board(), position.board().color_at(man).unwrap());
    let checkers = |occupied| board.attacks_to(board.king_of(owner).unwrap(), !owner, occupied);
    checkers(board.occupied() ^ man) != checkers(board.occupied())
}

fn holds(idea: Idea, before: &Chess, key: Move, next: Option<Move>) -> bool {
    let played = after(before, key);
    let [was, is] =
        [before, &played].map(|at| move |man, square| bears(at, man, square, next.unwrap()));
    let is_next = |square| next.is_some_and(|next| next.to() == square);
    match idea {
        Idea::Parries => before.is_check(),
        Idea::DoubleCheck => played.checkers().count() == 2,
        Idea::Uncovers(man) => played.checkers().contains(man) && man != key.to(),
        Idea::Drives(set) => {
            played.is_check()
                && set == flights(&played)
                && set.count() == played.legal_moves().len()
        }
        Idea::Traps => played.is_check() && flights(&played).is_empty(),
        Idea::Offers(role) => played
            .legal_moves()
            .iter()
            .any(|mv| mv.capture() == Some(role)),
        Idea::RemovesGuard(role, square) => {
            key.capture() == Some(role) && was(key.to(), square) && is_next(square)
        }
        Idea::Clears(man, square) => {
            let way = attacks::between(man, square).with(square);
            played.them().contains(man) && way.contains(key.from().unwrap()) && is_next(square)
        }
        Idea::Cuts(man, square) => was(man, square) && !is(man, square) && is_next(square),
        Idea::Pins(man, square) => is_pinned(&played, man) && is(man, square) && is_next(square),
        Idea::Supports(square) => is(key.to(), square) && is_next(square),
        Idea::HeadsFor(square) => is_next(square) && next.unwrap().from() == Some(key.to()),
        Idea::TakesFlights(set) => set.is_subset(flights(&passed(before)) & !flights(&played)),
        Idea::GivesFlights(set) => set.is_subset(flights(&played) & !flights(&passed(before))),
        Idea::AvoidsStalemate => before.promotion_moves().iter().any(|&mv| {
            mv.to() == key.to()
                && mv.promotion() == Some(Role::Queen)
                && after(before, mv).is_stalemate()
        }),
    }
}

fn has_aim(aim: Aim, before: &Chess, mv: Move, threat: Option<Move>) -> bool {
    let played = after(before, mv);
    match aim {
        Aim::Takes(role) => mv.capture() == Some(role),
        Aim::Checks => played.is_check(),
        Aim::Blocks => before.is_check() && !mv.is_capture() && mv.role() != Role::King,
        Aim::Flees(square) => played.their(Role::King).contains(square),
        Aim::Guards(square) => played
            .them()
            .into_iter()
            .any(|man| bears(&played, man, square, threat.unwrap())),
        Aim::Bars(square) => {
            attacks::between(threat.unwrap().from().unwrap(), square).contains(mv.to())
        }
        Aim::MakesRoom(square) => flights(&passed(&played)).contains(square),
    }
}

fn has_flaw(flaw: Flaw, before: &Chess, mv: Move, line: &[Move]) -> bool {
    let (played, answer, from) = (after(before, mv), line[0], mv.from().unwrap());
    let (answered, king) = (
        after(&played, answer),
        played.board().king_of(before.turn()).unwrap(),
    );
    let [was, is] = [before, &played]
        .map(|at| move |man, square| square == answer.to() && bears(at, man, square, answer));
    match flaw {
        Flaw::IsTaken(role) => answer.capture() == Some(role) && answer.to() == mv.to(),
        Flaw::Unguards(square) => was(from, square) && !is(mv.to(), square),
        Flaw::Opens(role, square) => {
            let mut men = played.our(role).into_iter();
            answer.to() == square
                && men.any(|man| attacks::between(man, square).with(square).contains(from))
        }
        Flaw::Cuts(man, square) => was(man, square) && !is(man, square),
        Flaw::IsPinned(_) => is_pinned(&answered, mv.to()),
        Flaw::Exposes => answered
            .checkers()
            .into_iter()
            .any(|man| attacks::between(man, king).contains(from)),
        Flaw::Lures(square) => mv.is_capture() && king == square,
        Flaw::SelfBlock(square) => {
            let end = line
                .iter()
                .fold(played, |position, &mv| after(&position, mv));
            let king = end.board().king_of(end.turn()).unwrap();
            let guards = end.king_attackers(square, !end.turn(), end.board().occupied() ^ king);
            mv.to() == square && king.distance(square) == 1 && guards.is_empty()
        }
    }
}

fn check_defences(position: &Chess, facts: &Facts, moves: u16) {
    let winner = !position.turn();
    let mut threat = &[][..];
    match &facts.pressure {
        Pressure::Check => assert!(position.is_check()),
        Pressure::Zugzwang => assert!(!mates(&passed(position), winner, moves)),
        Pressure::Threat(line) => {
            assert_forced(&passed(position), winner, line);
            threat = line;
        }
        Pressure::Unknown => panic!("a short mate is always worked out"),
    }
    assert_eq!(facts.unexamined, 0);
    assert_eq!(
        facts.defences.len() + facts.futile,
        position.legal_moves().len()
    );
    for mv in position.legal_moves() {
        let next = after(position, mv);
        let threat_works = next.legal_moves().into_iter().any(|again| {
            let name = |mv: &Move| (mv.from(), mv.to(), mv.promotion());
            threat.first().map(name) == Some(name(&again))
                && mates(&after(&next, again), winner, length(threat) - 1)
        });
        let defence = facts.defences.iter().find(|defence| defence.mv == mv);
        assert_eq!(defence.is_none(), threat_works, "{mv}");
        let Some(defence) = defence else { continue };
        assert_forced(&next, winner, &defence.line);
        assert!(length(&defence.line) <= moves && !mates(&next, winner, length(&defence.line) - 1));
        assert!(
            defence
                .aim
                .is_none_or(|aim| has_aim(aim, position, mv, threat.first().copied())),
            "{defence:?}"
        );
        assert!(
            defence
                .flaw
                .is_none_or(|flaw| has_flaw(flaw, position, mv, &defence.line)),
            "{defence:?}"
        );
    }
}

fn check_try(position: &Chess, attempt: &Try, moves: u16) {
    let (winner, next) = (position.turn(), after(position, attempt.mv));
    assert!(!mates(&next, winner, moves - 1));
    assert!(
        attempt
            .threat
            .is_none_or(|mate| after(&passed(&next), mate).is_checkmate())
    );
    match &attempt.failure {
        Failure::Stalemate => assert!(next.is_stalemate()),
        Failure::Backfires(line) => drop(assert_forced(&next, !winner, line)),
        &Failure::Slower(reply, total) => {
            assert!(total > moves);
            if total <= MOST_MOVES + 1 {
                assert!(
                    mates(&next, winner, total - 1)
                        && !mates(&after(&next, reply), winner, total - 2)
                );
            }
        }
        &Failure::Refuted(reply, aim) => {
            assert!(!mates(&after(&next, reply), winner, moves - 1));
            assert!(
                aim.is_none_or(|aim| has_aim(aim, &next, reply, attempt.threat)),
                "{attempt:?}"
            );
        }
    }
}

/// Reads back the sentences on the final position.
fn check_picture(end: &Chess, text: &str) {
    let board = end.board();
    let king = board.king_of(end.turn()).unwrap();
    let bears = |man, square| {
        attacks::attacks(man, board.piece_at(man).unwrap(), board.occupied() ^ king)
            .contains(square)
    };
    let is_picture = |paragraph: &&str| {
        paragraph.contains(" gives mate")
            || paragraph.contains("discovered mate")
            || paragraph.contains("check together")
    };
    for clause in text.lines().find(is_picture).unwrap().split([';', '.']) {
        let squares: Vec<Square> = clause
            .split([' ', ','])
            .filter_map(|word| word.parse().ok())
            .collect();
        let is_true = match &squares[..] {
            [man, held @ ..] if clause.contains(" covers ") => {
                held.iter().all(|&square| bears(*man, square))
            }
            blocked if clause.contains("king's own") => blocked
                .iter()
                .all(|&at| end.us().contains(at) && at.distance(king) == 1),
            &[man, guard] if clause.contains("protected by") => {
                bears(man, king) && bears(guard, man)
            }
            &[man, pinner] if clause.contains("pinned by") => {
                is_pinned(end, man) && bears(pinner, man)
            }
            men if clause.ends_with(" mate") || clause.contains("together") => {
                men.iter().all(|&man| bears(man, king))
            }
            _ => true,
        };
        assert!(is_true, "{clause}");
    }
}

fn check(explanation: &Explanation) {
    let (position, facts) = (&explanation.solution.position, &explanation.facts);
    let mate = explanation.solution.answer.mate.as_ref().unwrap();
    let (winner, line) = (mate.winner, &mate.line[..]);
    assert_eq!(length(line), mate.moves);
    check_picture(&assert_forced(position, winner, line), &explanation.text());
    if position.turn() != winner {
        return if mate.moves > 0 {
            check_defences(position, facts, mate.moves)
        };
    }
    let mut keys = position.legal_moves();
    keys.retain(|&mut mv| mates(&after(position, mv), winner, mate.moves - 1));
    assert!(
        facts.keys.are_all
            && keys.len() == facts.keys.moves.len()
            && facts.keys.moves[0] == line[0]
    );
    assert!(keys.iter().all(|key| facts.keys.moves.contains(key)));
    assert!(
        facts
            .danger
            .is_none_or(|mate| after(&passed(position), mate).is_checkmate())
    );
    if mate.moves > 1 {
        check_defences(&after(position, line[0]), facts, mate.moves - 1);
    }
    let next = match &facts.pressure {
        Pressure::Threat(threat) => threat.first(),
        _ => line.get(2),
    };
    for &idea in &facts.ideas {
        assert!(holds(idea, position, line[0], next.copied()), "{idea:?}");
    }
    for given in &facts.sacrifices {
        let (offered, capture) = (
            line[..=given.ply]
                .iter()
                .fold(position.clone(), |at, &mv| after(&at, mv)),
            line[given.ply + 1],
        );
        assert_eq!(capture.capture(), Some(given.role));
        assert!(given.flaw.is_none_or(|flaw| has_flaw(
            flaw,
            &offered,
            capture,
            &line[given.ply + 2..]
        )));
    }
    facts
        .attempt
        .iter()
        .for_each(|attempt| check_try(position, attempt, mate.moves));
}

/// Checks the short mates among the positions, and gives their number and the kinds of fact met.
fn check_all(positions: impl Iterator<Item = Chess>) -> (usize, BTreeSet<String>) {
    let mut solver = Solver::new(16).unwrap();
    let (mut count, mut kinds) = (0, BTreeSet::new());
    for position in positions {
        for goal in [
            Goal::MatesWithin(MOST_MOVES),
            Goal::IsMatedWithin(MOST_MOVES - 1),
        ] {
            let explanation = solver.explain(
                &position,
                &Request {
                    goal,
                    ..Request::default()
                },
                &Limits::default(),
            );
            if explanation.solution.answer.mate.is_some() {
                let checked = std::panic::catch_unwind(|| check(&explanation));
                assert!(
                    checked.is_ok(),
                    "{}\n{}",
                    fen(&position),
                    explanation.text()
                );
                let facts = format!("{:?}", explanation.facts);
                kinds.extend(facts.split(|c: char| !c.is_alphabetic()).map(str::to_owned));
                count += 1;
            }
        }
    }
    (count, kinds)
}

#[test]
fn every_claim_holds_in_random_positions() {
    let rare = RARE_FACTS.map(|fen| parse_position(fen).unwrap());
    let mut random = Rng::with_seed(7);
    let positions = std::iter::repeat_with(|| random_position(&mut random)).flatten();
    let (count, kinds) = check_all(positions.take(5000).chain(rare));
    assert!(count > 300, "{count}");
    let expected = "Parries DoubleCheck Uncovers Drives Traps Offers RemovesGuard Clears Supports HeadsFor TakesFlights \
        Threat Takes Checks Blocks Flees Guards Bars MakesRoom IsTaken Unguards Opens Cuts SelfBlock Lures Sacrifice Slower Refuted \
        Zugzwang GivesFlights AvoidsStalemate Stalemate Backfires Exposes";
    let missing: Vec<_> = expected
        .split(' ')
        .filter(|&kind| !kinds.contains(kind))
        .collect();
    assert!(missing.is_empty(), "no position has {missing:?}");
}

#[test]
#[ignore = "needs a file of positions in KEYMOVE_POSITIONS"]
fn every_claim_holds_in_a_file() {
    let file = Reader::from_argument(&std::env::var("KEYMOVE_POSITIONS").unwrap()).unwrap();
    let (count, _) = check_all(file.map(|record| record.unwrap().position));
    println!("{count} explanations hold");
    assert!(count > 0);
}
