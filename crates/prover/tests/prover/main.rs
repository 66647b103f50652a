//! The prover against a plain brute force, the endgame tables and the proof checker.

mod brute_force;
mod endings;
mod limits;
mod problem;
mod traps;

use fastrand::Rng;
use keymove_proof::{Claim, Ending, Proof, ProofWriter};
use keymove_prover::{Answer, Goal, Limits, Prover, Question, Rules};
use shakmaty::{Bitboard, CastlingMode, Chess, Color, FromSetup, Piece, Position, Role, Setup};

fn position(fen: &str) -> Chess {
    keymove_formats::parse_position(fen).unwrap()
}

fn threads(threads: usize) -> Limits {
    Limits {
        threads,
        ..Limits::default()
    }
}

fn nodes(nodes: u64) -> Limits {
    Limits {
        nodes: Some(nodes),
        ..Limits::default()
    }
}

/// A legal position with these men and the kings, Black's on the edge so that mates are common.
fn scatter(men: &[Piece], rng: &mut Rng) -> Chess {
    loop {
        let mut setup = Setup {
            turn: Color::from_white(rng.u8(..4) > 0),
            ..Setup::empty()
        };
        setup.board.set_piece_at(
            rng.choice(Bitboard(0xff81_8181_8181_81ff)).unwrap(),
            Color::Black.king(),
        );
        for &man in men.iter().chain([&Role::King.of(Color::White)]) {
            setup
                .board
                .set_piece_at(rng.choice(!setup.board.occupied()).unwrap(), man);
        }
        if let Ok(position) = Chess::from_setup(setup, CastlingMode::Standard) {
            return position;
        }
    }
}

/// Solves, and checks the line, the variations and the proof of any mate that is claimed.
fn solve_checked(
    prover: &mut Prover,
    position: &Chess,
    goal: Goal,
    rules: Rules,
    limits: &Limits,
) -> Answer {
    let question = Question {
        goal,
        shortest: true,
        rules,
        variations: true,
        strategy: true,
    };
    let answer = prover.solve(position, question, limits);
    let Some(mate) = &answer.mate else {
        return answer;
    };
    let fen = keymove_formats::fen(position);
    let is_mover = mate.winner == position.turn();

    let end = mate
        .line
        .iter()
        .fold(position.clone(), |position, &mv| position.play(mv).unwrap());
    assert!(end.is_checkmate() && end.turn() != mate.winner, "{fen}");
    assert_eq!(
        mate.line.len() + usize::from(is_mover),
        2 * usize::from(mate.moves),
        "{fen}"
    );

    let mut branches: Vec<_> = mate
        .variations
        .iter()
        .map(|first| (position.clone(), first, 1))
        .collect();
    assert_eq!(
        mate.variations.first().map(|main| main.mv),
        mate.line.first().copied(),
        "{fen}"
    );
    while let Some((before, variation, plies)) = branches.pop() {
        let after = before.play(variation.mv).unwrap();
        assert!(
            plies <= mate.line.len() && variation.replies.is_empty() == after.is_checkmate(),
            "{fen}"
        );
        branches.extend(
            variation
                .replies
                .iter()
                .map(|reply| (after.clone(), reply, plies + 1)),
        );
    }

    let claim = Claim {
        position: position.clone(),
        rules: if rules == Rules::Game {
            keymove_proof::Rules::Game
        } else {
            keymove_proof::Rules::Problem
        },
        result: if is_mover {
            Ending::Mate
        } else {
            Ending::Mated
        },
        mate: mate.moves.into(),
    };
    let mut json = Vec::new();
    let mut writer = ProofWriter::begin(&mut json, &claim).unwrap();
    let strategy = mate.strategy.as_ref().unwrap();
    strategy
        .for_each(|entry| {
            writer.entry(entry.board.to_setup(), entry.clock.map(u32::from), entry.mv)
        })
        .unwrap();
    writer.finish().unwrap();
    if let Err(flaw) = Proof::from_json(&json).unwrap().check() {
        panic!("{fen}: {flaw}");
    }
    answer
}

/// The mate's length, negative if the side to move is mated.
fn signed_mate(position: &Chess, answer: &Answer) -> Option<i32> {
    let mate = answer.mate.as_ref()?;
    Some(
        i32::from(mate.moves)
            * if mate.winner == position.turn() {
                1
            } else {
                -1
            },
    )
}
