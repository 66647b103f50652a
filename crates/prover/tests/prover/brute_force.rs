//! Seeded random positions, against a solver with nothing in it but the rules.

use fastrand::Rng;
use keymove_prover::guide::Guide;
use keymove_prover::{Goal, Prover, Rules};
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, FromSetup, Position, Role, Setup};

use crate::{scatter, solve_checked, threads};

/// Whether there is mate within `plies`; the attacker is to move if that is odd.
pub fn has_mate(position: &Chess, plies: u16, rules: Rules) -> bool {
    if plies == 0 {
        return position.is_checkmate();
    }
    let moves = position.legal_moves();
    if moves.is_empty() {
        return plies.is_multiple_of(2) && position.is_check();
    }
    if rules == Rules::Game && position.halfmoves() >= 100 {
        return false;
    }
    let wins = |&mv| {
        let mut next = position.clone();
        next.play_unchecked(mv);
        has_mate(&next, plies - 1, rules)
    };
    if plies % 2 == 1 {
        moves.iter().any(wins)
    } else {
        moves.iter().all(wins)
    }
}

fn random_case(rng: &mut Rng) -> (Chess, Rules) {
    let count = rng.usize(2..=5);
    let man = |index| Role::ALL[rng.usize(..5)].of(Color::from_white(index < 2 || rng.bool()));
    let men: Vec<_> = (0..count).map(man).collect();
    let halfmoves = if rng.bool() { 0 } else { rng.u32(93..=100) };
    let setup = Setup {
        halfmoves,
        ..scatter(&men, rng).to_setup(EnPassantMode::Legal)
    };
    let rules = if rng.u8(..4) == 0 {
        Rules::Problem
    } else {
        Rules::Game
    };
    (
        Chess::from_setup(setup, CastlingMode::Standard).unwrap(),
        rules,
    )
}

fn assert_agrees(seed: u64, cases: usize, provers: &mut [(Prover, usize)]) {
    const MOVES: u16 = 3;
    let mut rng = Rng::with_seed(seed);
    let mut mates = 0;
    for _ in 0..cases {
        let (position, rules) = random_case(&mut rng);
        let is_attack = position.turn() == Color::White;
        let goal = if is_attack {
            Goal::MatesWithin(MOVES)
        } else {
            Goal::IsMatedWithin(MOVES)
        };
        let shortest = (u16::from(is_attack)..=MOVES)
            .find(|moves| has_mate(&position, 2 * moves - u16::from(is_attack), rules));
        mates += usize::from(shortest.is_some());
        for (prover, count) in provers.iter_mut() {
            let answer = solve_checked(prover, &position, goal, rules, &threads(*count));
            let found = answer.mate.map(|mate| (mate.moves, mate.shortest));
            let fen = keymove_formats::fen(&position);
            assert_eq!(
                (found, answer.refuted),
                (shortest.map(|moves| (moves, true)), shortest.is_none()),
                "{fen}"
            );
        }
    }
    assert!(mates > cases / 10, "only {mates} mates");
}

#[test]
fn one_and_two_threads_agree_with_brute_force() {
    assert_agrees(
        1,
        2_000,
        &mut [1, 2].map(|count| (Prover::new(16).unwrap(), count)),
    );
}

#[test]
fn neither_a_table_of_four_slots_nor_random_weights_change_a_verdict() {
    let mut noise: Box<Guide> = bytemuck::zeroed_box();
    Rng::with_seed(2).fill(bytemuck::bytes_of_mut(&mut *noise));
    let misguided = Prover::new(1).unwrap().with_guide(Box::leak(noise));
    assert_agrees(3, 400, &mut [(Prover::new(0).unwrap(), 1), (misguided, 1)]);
}
