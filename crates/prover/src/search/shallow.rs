//! Mate in one and in two, by trying every move. Most of a refutation's time is spent here.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use keymove_board::{Move, MoveList};

use super::without_moves;
use crate::node::{Finding, Node, Outcome};

/// Defences that have lately prevented mate, and are tried before any are generated.
pub struct Killers {
    /// By whether the defender is in check.
    latest: [Option<Move>; 2],
    /// By the attacking move's piece and square.
    answers: [[Option<Move>; 64]; 7],
}

impl Default for Killers {
    fn default() -> Killers {
        Killers {
            latest: [None; 2],
            answers: [[None; 64]; 7],
        }
    }
}

#[simd]
pub fn decide<S: Simd>(simd: S, node: &Node, killers: &mut Killers) -> Finding {
    if !node.is_attack() {
        let outcome = match node.board.count_moves() {
            0 => without_moves(node),
            _ if node.plies == 0 => Outcome::NOT_IN_TIME,
            _ => match escape(simd, node) {
                None => Outcome::Proved { plies: 2 },
                defence => return Finding::direct(Outcome::NOT_IN_TIME, defence),
            },
        };
        return Finding::direct(outcome, None);
    }
    if let Some(mate) = node.board.mate_in_one_with(simd) {
        return Finding::direct(Outcome::Proved { plies: 1 }, Some(mate));
    }
    let mut moves = MoveList::new();
    node.board.add_moves(&mut moves);
    if moves.is_empty() {
        return Finding::direct(Outcome::NEVER, None);
    }
    if node.plies > 1 {
        for &mv in moves.iter() {
            if forces_mate_next(simd, node, mv, killers) {
                return Finding::direct(Outcome::Proved { plies: 3 }, Some(mv));
            }
        }
    }
    Finding::direct(Outcome::NOT_IN_TIME, None)
}

/// Whether a move that does not itself mate leaves mate in one after every defence.
#[inline(always)]
fn forces_mate_next<S: Simd>(simd: S, node: &Node, mv: Move, killers: &mut Killers) -> bool {
    let defence = node.child(mv);
    if defence.is_out_of_time() {
        return false;
    }
    let latest = &mut killers.latest[usize::from(defence.board.in_check())];
    let answer = &mut killers.answers[mv.role as usize][mv.to as usize];

    if holds(simd, &defence, *latest) {
        return false;
    }
    if *answer != *latest && holds(simd, &defence, *answer) {
        return false;
    }
    match escape(simd, &defence) {
        None => defence.board.count_moves() > 0,
        found => {
            (*latest, *answer) = (found, found);
            false
        }
    }
}

#[inline(always)]
fn holds<S: Simd>(simd: S, node: &Node, killer: Option<Move>) -> bool {
    let Some(killer) = killer else { return false };
    node.board.allows_plain(killer) && escapes(simd, node, killer)
}

/// A defence that leaves no mate in one.
#[simd]
fn escape<S: Simd>(simd: S, node: &Node) -> Option<Move> {
    let mut moves = MoveList::new();
    node.board.add_moves(&mut moves);
    moves.iter().copied().find(
        #[inline(always)]
        |&mv| escapes(simd, node, mv),
    )
}

#[inline(always)]
fn escapes<S: Simd>(simd: S, node: &Node, defence: Move) -> bool {
    let attack = node.child(defence);
    attack.is_out_of_time() || attack.board.mate_in_one_with(simd).is_none()
}
