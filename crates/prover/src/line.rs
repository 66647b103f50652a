//! The main line and the variations of a proved mate, read back from the table. Whatever the table
//! has lost is proved again, so these give nothing if the budget runs out.

use std::cmp::Reverse;

use keymove_board::Move;

use crate::Variation;
use crate::inquiry::Inquiry;
use crate::node::{Finding, Node, Outcome};
use crate::search::Method;

/// The defender's turns at which every defence is listed.
const BRANCHING_TURNS: u32 = 2;
/// The nodes spent on each attempt to shorten a side line.
const POLISH_NODES: u64 = 400;

impl Inquiry<'_> {
    /// The length of a proof of a node that is known to hold a mate.
    fn proved_length(&mut self, node: &Node) -> Option<(u16, u16)> {
        match self.decide(node)? {
            Finding {
                outcome: Outcome::Proved { plies },
                code,
                ..
            } => Some((plies, code)),
            _ => None,
        }
    }

    /// The attacker's move in a node that holds a mate, and the node that it leads to.
    pub fn winning_move(&mut self, node: &Node) -> Option<(Move, Node)> {
        let (plies, code) = self.proved_length(node)?;
        let node = node.within(plies);
        let is_winning = |&mv: &Move| match code {
            // An endgame table gives a length but no move.
            0 => matches!(
                self.known(&node.child(mv)),
                Some(Finding {
                    outcome: Outcome::Proved { .. },
                    ..
                })
            ),
            _ => mv.code() == code,
        };
        let mv = node.board.moves().iter().copied().find(is_winning)?;
        Some((mv, node.child(mv)))
    }

    /// The line against the longest defence, last move first. It is shorter than the node's bound
    /// if the table has since learned faster mates, and the proof's length is then exactly its own.
    pub fn reversed_line(&mut self, node: &Node) -> Option<Vec<Move>> {
        let (mv, mut line) = if node.is_attack() {
            let (mv, next) = self.winning_move(node)?;
            (mv, self.reversed_line(&next)?)
        } else if node.board.is_checkmate() {
            return Some(Vec::new());
        } else {
            self.longest_defence(node)?
        };
        line.push(mv);
        let plies = line.len() as u16;
        if plies < node.plies {
            let finding =
                Finding::direct(Outcome::Proved { plies }, node.is_attack().then_some(mv));
            let is_new = self.table.store(node.address(), finding);
            self.table.note_filled(is_new.into());
        }
        Some(line)
    }

    fn longest_defence(&mut self, node: &Node) -> Option<(Move, Vec<Move>)> {
        // A defence that is known to outlast a shorter bound is truly the longest.
        let shorter = node
            .plies
            .checked_sub(2)
            .and_then(|plies| self.known(&node.within(plies)));
        let stubborn = shorter.map_or(0, |finding| finding.code);
        let mut defences = Vec::new();
        for &mv in node.board.moves().iter() {
            defences.push((mv, self.proved_length(&node.child(mv))?.0, None));
        }
        loop {
            let (mv, plies, line) = defences
                .iter_mut()
                .max_by_key(|(mv, plies, line)| (*plies, line.is_some(), mv.code() == stubborn))?;
            if let Some(line) = line.take() {
                return Some((*mv, line));
            }
            let exact = self.reversed_line(&node.child(*mv).within(*plies))?;
            (*plies, *line) = (exact.len() as u16, Some(exact));
        }
    }

    /// The tree that holds `line`, with other defences as far as the budget allows.
    pub fn variations(&mut self, node: &Node, line: &[Move]) -> Vec<Variation> {
        self.branch(&node.within(line.len() as u16), line, BRANCHING_TURNS)
    }

    fn branch(&mut self, node: &Node, line: &[Move], turns: u32) -> Vec<Variation> {
        let Some(&main) = line.first() else {
            return Vec::new();
        };
        let mut lines = vec![line.to_vec()];
        let is_branching = turns > 0 && !node.is_attack();
        if is_branching {
            for &mv in node.board.moves().iter().filter(|&&mv| mv != main) {
                lines.extend(self.side_line(node, mv));
            }
            lines.sort_by_key(|line| Reverse(line.len()));
        }
        let variation = |line: &Vec<Move>| {
            let next = node.child(line[0]).within(line.len() as u16 - 1);
            let replies = self.branch(&next, &line[1..], turns - u32::from(is_branching));
            Variation {
                mv: node.board.export_move(line[0]),
                replies,
            }
        };
        lines.iter().map(variation).collect()
    }

    /// A defence and the line after it, made as short as a little search can.
    fn side_line(&mut self, node: &Node, defence: Move) -> Option<Vec<Move>> {
        let mut next = node.child(defence);
        if self.budget.is_spent() {
            return None;
        }
        next.plies = self.proved_length(&next)?.0;
        while next.plies > 1
            && let Outcome::Proved { plies } = self
                .run(Method::Find, &next.within(next.plies - 2), POLISH_NODES)
                .outcome
        {
            next.plies = plies;
        }
        let mut line = self.reversed_line(&next)?;
        line.push(defence);
        line.reverse();
        Some(line)
    }
}
