//! Full solutions, against a plain search of every move on shakmaty.

use std::collections::BTreeSet;

use keymove_formats::{fen, parse_position};
use keymove_prover::problem::{Attack, Defence, Play, Report, Scope};
use keymove_prover::{Limits, Prover, Rules};
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Move, Position, Role, Setup, Square};

use crate::brute_force::has_mate;

fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

fn wins(position: &Chess, moves: u16) -> bool {
    has_mate(position, 2 * moves - 1, Rules::Problem)
}

fn wins_by(position: &Chess, mv: Move, moves: u16) -> bool {
    has_mate(&after(position, mv), 2 * moves - 2, Rules::Problem)
}

/// The length of the fastest mate within a bound, and its first moves.
fn fastest(position: &Chess, bound: u16) -> Option<(u16, Vec<Move>)> {
    let moves = (1..=bound).find(|&moves| wins(position, moves))?;
    let legal = position.legal_moves().into_iter();
    Some((
        moves,
        legal.filter(|&mv| wins_by(position, mv, moves)).collect(),
    ))
}

fn names(moves: impl IntoIterator<Item = Move>) -> BTreeSet<String> {
    let name = |mv: Move| mv.to_uci(CastlingMode::Standard).to_string();
    moves.into_iter().map(name).collect()
}

fn check_attacks(position: &Chess, bound: u16, attacks: &[Attack]) {
    let (moves, expected) = fastest(position, bound).unwrap_or_default();
    assert_eq!(
        names(attacks.iter().map(|attack| attack.mv)),
        names(expected)
    );
    for attack in attacks {
        assert_eq!(attack.moves, moves);
        if let Some(play) = &attack.play {
            check_play(&after(position, attack.mv), moves - 1, play);
        }
    }
}

fn check_play(position: &Chess, bound: u16, play: &Play) {
    let passed = position
        .clone()
        .swap_turn()
        .ok()
        .filter(|_| !position.is_check());
    match &passed {
        Some(passed) => check_attacks(passed, bound, &play.threats),
        None => assert!(position.is_check() && play.threats.is_empty()),
    }
    assert_eq!(
        play.is_zugzwang,
        passed.is_some() && play.threats.is_empty()
    );
    let is_parried = |next: &Chess, threat: &Attack| {
        let same = threat.mv.to_uci(CastlingMode::Standard).to_move(next);
        !same.is_ok_and(|mv| wins_by(next, mv, threat.moves))
    };
    check_defences(position, bound, &play.variations, |next| {
        play.threats.is_empty() || play.threats.iter().any(|threat| is_parried(next, threat))
    });
}

fn check_defences(
    position: &Chess,
    bound: u16,
    defences: &[Defence],
    is_relevant: impl Fn(&Chess) -> bool,
) {
    let expected = position.legal_moves().into_iter().filter(|&mv| {
        let next = after(position, mv);
        is_relevant(&next) && wins(&next, bound)
    });
    assert_eq!(
        names(defences.iter().map(|defence| defence.mv)),
        names(expected)
    );
    for defence in defences {
        check_attacks(&after(position, defence.mv), bound, &defence.answers);
    }
}

fn check_report(position: &Chess, moves: u16, report: &Report) {
    let (keys, others): (Vec<_>, Vec<_>) = position
        .legal_moves()
        .into_iter()
        .partition(|&mv| wins_by(position, mv, moves));
    let is_short = wins(position, moves - 1);
    assert_eq!(report.short, Some(is_short));
    assert_eq!(report.is_sound(), Some(keys.len() == 1 && !is_short));
    assert_eq!(names(report.keys.iter().map(|key| key.mv)), names(keys));
    assert!(report.is_complete && report.depth == moves);
    for key in &report.keys {
        let length = (1..).find(|&length| wins_by(position, key.mv, length));
        assert_eq!(
            (Some(key.moves), key.play.is_some()),
            (length, key.moves > 1)
        );
        if let Some(play) = &key.play {
            check_play(&after(position, key.mv), key.moves - 1, play);
        }
    }

    let tries = report.tries.as_ref().unwrap();
    for mv in others {
        let next = after(position, mv);
        let holds = |&defence: &Move| !wins(&after(&next, defence), moves - 1);
        let refutations: Vec<_> = next
            .legal_moves()
            .into_iter()
            .filter(holds)
            .take(2)
            .collect();
        match tries.iter().find(|attempt| attempt.mv == mv) {
            Some(attempt) => {
                assert_eq!(refutations, [attempt.refutation]);
                check_play(&next, moves - 1, &attempt.play);
            }
            None => assert_ne!(refutations.len(), 1),
        }
    }

    let set_play = report.set_play.as_ref().unwrap();
    match position.clone().swap_turn() {
        Ok(passed) => check_defences(&passed, moves - 1, set_play, |_| true),
        Err(_) => assert!(set_play.is_empty()),
    }
}

/// A few men with the defending king on the edge, so that mates and near misses are common.
fn random_position(random: &mut fastrand::Rng) -> Option<Chess> {
    let mut setup = Setup::empty();
    let attacker = Color::from_white(random.bool());
    for (color, men) in [(attacker, 4), (!attacker, 2)] {
        for _ in 0..men {
            let role = Role::ALL[random.usize(..5)];
            setup
                .board
                .set_piece_at(Square::new(random.u32(..40)), role.of(color));
        }
    }
    for (color, squares) in [(attacker, 16..24), (!attacker, 0..8)] {
        setup
            .board
            .set_piece_at(Square::new(random.u32(squares)), color.king());
    }
    setup.turn = attacker;
    Chess::from_setup(setup, CastlingMode::Standard).ok()
}

fn test(position: &Chess, moves: u16, nodes: Option<u64>) -> Report {
    let limits = Limits {
        nodes,
        ..Limits::default()
    };
    Prover::new(4)
        .unwrap()
        .test_problem(position, moves, Scope::Everything, &limits)
}

#[test]
fn solutions_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(7);
    let positions = std::iter::repeat_with(|| random_position(&mut random)).flatten();
    let (mut sound, mut tries, mut duals) = (0, 0, 0);
    for (index, position) in positions.take(240).enumerate() {
        let moves = if index % 6 == 0 { 3 } else { 2 };
        println!("{} #{moves}", fen(&position));
        let report = test(&position, moves, None);
        check_report(&position, moves, &report);
        sound += usize::from(report.is_sound() == Some(true));
        duals += report.duals().len();
        tries += report.tries.unwrap().len();
    }
    assert!(
        sound > 10 && tries > 100 && duals > 10,
        "{sound} {tries} {duals}"
    );
}

#[test]
fn castling_en_passant_and_promotion_match_brute_force() {
    for (text, moves) in [
        ("8/8/8/8/8/8/4QRb1/R3K2k w Q -", 2),
        ("r3k3/2p3Q1/8/8/8/8/8/3RK3 w q -", 2),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6", 2),
        ("8/k1P5/2K5/8/8/8/8/8 w", 3),
    ] {
        let position = parse_position(text).unwrap();
        check_report(&position, moves, &test(&position, moves, None));
    }
}

#[test]
fn a_cut_short_test_claims_only_what_the_whole_one_does() {
    for text in [
        "5R2/2K5/1pP5/4k2p/3pp3/2p4N/B4N1b/n1R1B2b w",
        "8/8/8/2p1R3/1p3p2/1p1k1p2/1B5p/1K2Q3 w",
    ] {
        let position = parse_position(text).unwrap();
        let whole = test(&position, 4, None);
        let mut unknown = 0;
        for nodes in (1..24).map(|part| whole.nodes * part * part / 600) {
            let part = test(&position, 4, Some(nodes));
            let found = names(part.keys.iter().map(|key| key.mv));
            let open = names(part.undecided.iter().copied());
            let keys = names(whole.keys.iter().map(|key| key.mv));
            assert!(found.is_subset(&keys) && keys.is_subset(&(&found | &open)));
            assert!(part.short.is_none() || part.short == whole.short);
            assert!(part.is_sound().is_none() || part.is_sound() == whole.is_sound());
            assert!(part.is_sound() != Some(true) || open.is_empty());
            assert!(part.tries.is_none() || part.tries == whole.tries);
            unknown += usize::from(!open.is_empty());
        }
        assert!(unknown > 0);
    }
}

#[test]
fn a_vast_solution_is_cut_off_with_lines_to_mate() {
    fn size(position: &Chess, attack: &Attack) -> usize {
        let next = after(position, attack.mv);
        let Some(play) = &attack.play else {
            let end = attack
                .line
                .iter()
                .fold(next, |now, &mv| now.play(mv).unwrap());
            assert!(attack.line.is_empty() || end.is_checkmate());
            return 1;
        };
        let answers = play.variations.iter().flat_map(|defence| {
            let next = after(&next, defence.mv);
            defence
                .answers
                .iter()
                .map(move |answer| size(&next, answer))
        });
        1 + answers.sum::<usize>()
    }
    let position = parse_position("8/8/8/3k4/8/8/8/KQR5 w").unwrap();
    let report = test(&position, 7, None);
    assert!(
        report.is_complete && (2..7).contains(&report.depth),
        "{}",
        report.depth
    );
    assert!(
        report
            .keys
            .iter()
            .map(|key| size(&position, key))
            .sum::<usize>()
            <= 20_000
    );
}
