//! The refuter's ranking of defences.
//!
//! Many defences hold, and the best is the one that leaves the least to refute: it takes the
//! attacker's moves away, now or by checks to come. The guide says which are likely to hold at all.

use fearless_simd::Simd;
use keymove_board::{Board, Move};
use shakmaty::{Bitboard, Role};

use super::numbers::{Edge, log2};
use super::{SHALLOW_PLIES, Searcher};
use crate::guide::{Choices, ODDS};
use crate::node::Node;
use crate::tuning::merit::*;

impl Searcher<'_> {
    /// Pushes an edge for each defence, with its merit as urgency.
    #[inline(always)]
    pub(super) fn push_defences<S: Simd>(&mut self, simd: S, node: &Node, choices: &Choices) {
        let board = &node.board;
        let checks = board.check_squares();
        let later_turns = f32::from((node.plies - SHALLOW_PLIES) / 2);
        let edges = &mut self.scratch.edges;
        self.shared.guide.score(
            simd,
            node,
            choices,
            #[inline(always)]
            |mv, scores| {
                let odds = scores[ODDS];
                let mut merit = odds.min(ODDS_CAP) + ODDS_SLOPE * odds;
                merit += f32::from(board.gives_check(&checks, mv)) * scaled(CHECK, later_turns);
                merit += f32::from(mv.role == Role::King) * KING_MOVE;
                merit += MATERIAL[board.role_number(mv.to)] * scaled(CAPTURE, later_turns);
                if later_turns > 0.0 {
                    merit += hindrance(board, mv, later_turns);
                }
                edges.push(Edge::new(mv, 0.0, merit));
            },
        );
    }
}

#[inline(always)]
fn scaled((base, each): (f32, f32), later_turns: f32) -> f32 {
    base + each * later_turns
}

/// How much a defence gets in the attacker's way, judged by playing it.
#[inline(always)]
fn hindrance(board: &Board, defence: Move, later_turns: f32) -> f32 {
    let (us, next) = (board.turn(), board.play(defence));
    let (influence, squares) = (next.influence(us), next.check_squares_of(us));
    let mut checks = Bitboard::EMPTY;
    for role in Role::ALL {
        checks |= squares.direct(role) & influence.by(role) & !next.side(us);
    }
    let prey = influence.any & next.side(!us) & !(next.role(Role::Pawn) | next.role(Role::King));
    NEXT_CHECKS * log2(1.0 + checks.count() as f32)
        + PREY * prey.count() as f32
        + scaled(REPLIES, later_turns) * log2(next.count_moves() as f32 + 0.1)
}
