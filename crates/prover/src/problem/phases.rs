//! The phases of a problem: the solution, grown a move at a time, the tries and the set play.

use keymove_board::Move;

use super::keys::ordered_moves;
use super::play::passed;
use super::{Attack, Defence, Report, Tester, Try};
use crate::node::Node;

/// A further move of the solution is kept only if the whole then has no more attacks than this.
const MAX_ATTACKS: usize = 20_000;
/// Keeps a solution within the nesting that JSON readers accept.
const MAX_DEPTH: u16 = 24;

impl Tester<'_> {
    /// Fills in a report whose keys are known, the parts that matter most first.
    pub(super) fn phases(&mut self, root: &Node, report: &mut Report) -> Option<()> {
        let length = report.keys.iter().map(|key| key.moves).max();
        let length = length.unwrap_or(1);
        if length > 1 {
            self.deepen(root, report, usize::MAX)?;
        }
        report.tries = Some(self.tries(root, &report.keys)?);
        report.set_play = Some(self.set_play(root)?);
        while report.depth < length.min(MAX_DEPTH) && self.deepen(root, report, MAX_ATTACKS)? {}
        if report.depth == length {
            report.depth = report.moves;
        }
        Some(())
    }

    /// Adds a move to every line of the solution, or returns false if that would make it too large.
    fn deepen(&mut self, root: &Node, report: &mut Report, mut room: usize) -> Option<bool> {
        let mut keys = report.keys.clone();
        for key in &mut keys {
            self.grow(root, key, &mut room)?;
        }
        if room > 0 {
            (report.keys, report.depth) = (keys, report.depth + 1);
        }
        Some(room > 0)
    }

    /// Gives play to each attack that has none. Its line to mate passes to the first answer in each
    /// new variation, so that the solution can be shown wherever it is cut off.
    fn grow(&mut self, before: &Node, attack: &mut Attack, room: &mut usize) -> Option<()> {
        *room = room.saturating_sub(1);
        if attack.moves == 1 || *room == 0 {
            return Some(());
        }
        let node = after(before, attack);
        let is_new = attack.play.is_none();
        let play = match &mut attack.play {
            Some(play) => play,
            none => none.insert(self.play(&node, None)?),
        };
        let has_line = !std::mem::take(&mut attack.line).is_empty();
        let threats =
            (!play.threats.is_empty()).then(|| (passed(&node, node.plies - 1), &mut play.threats));
        let variations = play.variations.iter_mut();
        let variations = variations.map(|one| (node.child(one.mv.into()), &mut one.answers));
        for (next, answers) in threats.into_iter().chain(variations) {
            for (index, answer) in answers.iter_mut().enumerate() {
                if !is_new {
                    self.grow(&next, answer, room)?;
                    continue;
                }
                *room = room.saturating_sub(1);
                if has_line && index == 0 && answer.moves > 1 {
                    answer.line = self.line(&after(&next, answer))?;
                }
            }
        }
        Some(())
    }

    fn tries(&mut self, root: &Node, keys: &[Attack]) -> Option<Vec<Try>> {
        let mut tries = Vec::new();
        if root.plies == 1 {
            return Some(tries);
        }
        for &mv in ordered_moves(root).iter() {
            let node = root.child(mv);
            if keys.iter().all(|key| Move::from(key.mv) != mv)
                && let [refutation] = self.two_refutations(&node)?[..]
            {
                tries.push(Try {
                    mv: root.board.export_move(mv),
                    refutation: node.board.export_move(refutation),
                    play: self.play(&node, Some(refutation))?,
                });
            }
        }
        Some(tries)
    }

    /// The first two defences that hold, or as many as there are.
    fn two_refutations(&mut self, node: &Node) -> Option<Vec<Move>> {
        self.may_go_on()?;
        let known = self.inquiry.decide(node)?.code;
        let mut defences = node.board.moves();
        // The known refutation costs nothing, and a check leaves the attacker few moves to refute.
        defences.sort_by_cached_key(|&mv| (mv.code() != known, node.board.play(mv).count_moves()));
        let mut refutations = Vec::new();
        for &mv in defences.iter() {
            if refutations.len() < 2 && !self.mates(&node.child(mv))? {
                refutations.push(mv);
            }
        }
        Some(refutations)
    }

    fn set_play(&mut self, root: &Node) -> Option<Vec<Defence>> {
        if root.board.in_check() || root.plies == 1 {
            return Some(Vec::new());
        }
        let node = passed(root, root.plies - 1);
        self.variations(&node, &ordered_moves(&node))
    }
}

/// The node after an attack, bounded by the attack's own length.
fn after(before: &Node, attack: &Attack) -> Node {
    before.within(2 * attack.moves - 1).child(attack.mv.into())
}
