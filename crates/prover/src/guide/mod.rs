//! The learned guide. It only orders the search, so no weights can change a verdict.
//!
//! For each move it gives, as base-two logarithms, the odds that the move succeeds for its side
//! (against the chance that none does), and the work to prove mate after it if there is one.

pub mod features;
pub mod network;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use keymove_board::{Move, MoveList};

use crate::node::Node;
use features::Sight;
use network::{Network, OUTPUTS, PositionSum};

/// The index of a move's odds among its scores.
pub const ODDS: usize = 0;
/// The index of a move's work among its scores.
pub const WORK: usize = 1;

/// A network for each side; the weights file is this structure's bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Guide {
    /// For the defender's moves, then for the attacker's.
    pub networks: [Network; 2],
}

impl Guide {
    /// The weights that ship with the prover.
    pub fn built_in() -> &'static Guide {
        static BUILT_IN: Guide = bytemuck::must_cast(*include_bytes!("weights.bin"));
        &BUILT_IN
    }

    /// Calls back with each of the choices and its scores.
    #[inline(always)]
    pub(crate) fn score<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        choices: &Choices,
        mut scored: impl FnMut(Move, [f32; OUTPUTS]),
    ) {
        let network = &self.networks[usize::from(node.is_attack())];
        let sight = Sight::new(&node.board, node.plies);
        let mut sum = PositionSum::new(simd);
        sight.position_rows(
            choices.moves.len(),
            choices.is_threatened,
            #[inline(always)]
            |row| network.add_row(simd, &mut sum, row),
        );
        let context = network.context(simd, &sum);
        for &mv in choices.moves.iter() {
            scored(mv, network.score(simd, &context, sight.move_rows(mv)));
        }
    }
}

/// The moves worth weighing in a position.
#[derive(Default)]
pub struct Choices {
    /// All legal moves, less defences that plainly allow mate in one.
    pub moves: MoveList,
    /// Whether the attacker threatens mate in one.
    pub is_threatened: bool,
    /// Whether any defence was left out.
    pub has_losers: bool,
}

impl Choices {
    /// Whether there was no legal move at all.
    #[inline(always)]
    pub fn is_end_of_game(&self) -> bool {
        self.moves.is_empty() && !self.has_losers
    }

    #[inline(always)]
    pub(crate) fn list<S: Simd>(&mut self, simd: S, node: &Node) {
        let board = &node.board;
        board.add_moves(&mut self.moves);
        if node.is_attack() || board.in_check() || !node.fits_clock(2) {
            return;
        }
        if let Some(threat) = board.pass().mate_in_one_with(simd) {
            let legal = self.moves.len();
            self.moves.retain(
                #[inline(always)]
                |mv| !board.play(mv).allows_mate_by(simd, threat),
            );
            self.is_threatened = true;
            self.has_losers = self.moves.len() < legal;
        }
    }
}
