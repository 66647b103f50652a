//! The threats and variations that follow one move of the attacker.

use std::cmp::Reverse;

use keymove_board::Move;

use super::keys::ordered_moves;
use super::{Attack, Defence, Play, Tester};
use crate::node::Node;

impl Tester<'_> {
    /// The play from a node of the defender, without the refutation if it follows a try.
    pub(super) fn play(&mut self, node: &Node, refutation: Option<Move>) -> Option<Play> {
        let is_check = node.board.in_check();
        let threats = if is_check {
            Vec::new()
        } else {
            self.fastest_attacks(&passed(node, node.plies - 1))?
        };
        let mut defences = Vec::new();
        for &mv in ordered_moves(node).iter() {
            if Some(mv) != refutation
                && (threats.is_empty() || self.parries(&node.child(mv), &threats)?)
            {
                defences.push(mv);
            }
        }
        Some(Play {
            is_zugzwang: !is_check && threats.is_empty(),
            variations: self.variations(node, &defences)?,
            threats,
        })
    }

    /// Those of the defences that lose in time, the longest first.
    pub(super) fn variations(&mut self, node: &Node, defences: &[Move]) -> Option<Vec<Defence>> {
        let mut variations = Vec::new();
        for &mv in defences {
            let answers = self.fastest_attacks(&node.child(mv))?;
            if !answers.is_empty() {
                let mv = node.board.export_move(mv);
                variations.push(Defence { mv, answers });
            }
        }
        variations.sort_by_key(|defence| Reverse(defence.answers[0].moves));
        Some(variations)
    }

    /// Whether any of the threats no longer mates as fast in a node of the attacker.
    fn parries(&mut self, node: &Node, threats: &[Attack]) -> Option<bool> {
        let legal = node.board.moves();
        for threat in threats {
            let mv = Move::from(threat.mv);
            let node = node.within(2 * threat.moves - 1);
            if !legal.contains(&mv) || !self.mates(&node.child(mv))? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Every move that mates as fast as possible, if that is within the node's bound.
    fn fastest_attacks(&mut self, node: &Node) -> Option<Vec<Attack>> {
        self.may_go_on()?;
        let Some(mut plies) = self.proof(node)? else {
            return Some(Vec::new());
        };
        while plies > 1
            && let Some(fewer) = self.proof(&node.within(plies - 2))?
        {
            plies = fewer;
        }
        let mut attacks = Vec::new();
        for &mv in ordered_moves(node).iter() {
            if self.mates(&node.within(plies).child(mv))? {
                attacks.push(Attack {
                    mv: node.board.export_move(mv),
                    moves: plies.div_ceil(2),
                    play: None,
                    line: Vec::new(),
                });
            }
        }
        Some(attacks)
    }
}

/// The node with the other side to move.
pub(super) fn passed(node: &Node, plies: u16) -> Node {
    Node {
        board: node.board.pass(),
        plies,
        ..*node
    }
}
