//! The whole proof of a mate: the winner's move wherever the defender can go.

use foldhash::{HashMap, HashSet};
use keymove_board::{Board, Move};
use shakmaty::Chess;

use crate::inquiry::Inquiry;
use crate::node::Node;

/// The winner's moves, held compactly by position key; [`Strategy::for_each`] spells them out.
#[derive(Clone, Debug)]
pub struct Strategy {
    root: Node,
    /// Mates in one are left out, since they are found again at once.
    choices: HashMap<u64, Choice>,
    max_choices: usize,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    mv: Move,
    /// The mate's length if the strategy is followed.
    plies: u16,
}

/// One entry of a strategy.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    /// A position with the winner to move.
    pub board: &'a Board,
    /// The clock, if the move is for that clock alone.
    pub clock: Option<u8>,
    /// The move to play.
    pub mv: shakmaty::Move,
}

/// The key of a choice that relies on the defender resetting the clock, or on the winner doing so.
fn clocked_key(node: &Node) -> u64 {
    node.key()
        .wrapping_add(u64::from(node.clock() + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Strategy {
    /// Collects the strategy of a proved node; none if the budget or the room runs out first.
    pub(crate) fn collect(
        inquiry: &mut Inquiry,
        root: Node,
        max_choices: usize,
    ) -> Option<Strategy> {
        let mut strategy = Strategy {
            root,
            choices: HashMap::default(),
            max_choices,
        };
        strategy.cover(inquiry, &root, &mut 0)?;
        Some(strategy)
    }

    /// The choice in an attacker's node, and whether it is for this clock alone. A general choice
    /// that fits the clock always wins, so a checker meets the same moves as `cover` did.
    fn choice(&self, node: &Node) -> Option<(Choice, bool)> {
        if let Some(mv) = node.board.mate_in_one() {
            return Some((Choice { mv, plies: 1 }, false));
        }
        match self.choices.get(&node.key()) {
            Some(&choice) if node.fits_clock(choice.plies) => Some((choice, false)),
            _ => self
                .choices
                .get(&clocked_key(node))
                .map(|&choice| (choice, true)),
        }
    }

    /// Adds choices until the node's mate is covered, and returns its length.
    fn cover(&mut self, inquiry: &mut Inquiry, node: &Node, visits: &mut u64) -> Option<u16> {
        const POLL_INTERVAL: u64 = 256;
        *visits += 1;
        if visits.is_multiple_of(POLL_INTERVAL) && inquiry.budget.is_interrupted() {
            return None;
        }
        if !node.is_attack() {
            let mut longest = 0;
            for &mv in node.board.moves().iter() {
                longest = longest.max(self.cover(inquiry, &node.child(mv), visits)? + 1);
            }
            return Some(longest);
        }
        if let Some((choice, _)) = self
            .choice(node)
            .filter(|(choice, _)| choice.plies <= node.plies)
        {
            return Some(choice.plies);
        }
        let (mv, next) = inquiry.winning_move(node)?;
        let plies = self.cover(inquiry, &next, visits)? + 1;
        let key = if node.fits_clock(plies) {
            node.key()
        } else {
            clocked_key(node)
        };
        if self.choices.len() == self.max_choices {
            return None;
        }
        // If the line came round to this position, the shorter choice made there stays.
        let held = self.choices.entry(key).or_insert(Choice { mv, plies });
        if plies < held.plies {
            *held = Choice { mv, plies };
        }
        Some(held.plies)
    }

    /// The winner's move in a position, and the most moves that the mate then takes, that one
    /// included. None if the winner is not to move, or the strategy does not cover the position.
    pub fn answer(&self, position: &Chess) -> Option<(shakmaty::Move, u16)> {
        let node = Node {
            board: Board::from(position),
            plies: 1,
            rules: self.root.rules,
        };
        let is_in_play = node.attacker() == self.root.attacker() && !node.is_out_of_time();
        let (choice, _) = self.choice(&node).filter(|_| is_in_play)?;
        Some((node.board.export_move(choice.mv), choice.plies.div_ceil(2)))
    }

    /// The number of positions with a stored move, which leaves out the mates in one.
    pub fn stored(&self) -> usize {
        self.choices.len()
    }

    /// Roughly the memory that the strategy holds.
    pub fn bytes(&self) -> usize {
        self.choices.capacity() * size_of::<(u64, Choice)>()
    }

    /// Calls back once for each entry that the defender can make the winner need, the key first.
    pub fn for_each<E>(
        &self,
        mut visit: impl FnMut(Instruction) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut seen = HashSet::default();
        let mut pending = vec![self.root];
        while let Some(node) = pending.pop() {
            if !node.is_attack() {
                pending.extend(node.board.moves().iter().map(|&mv| node.child(mv)));
                continue;
            }
            let (choice, is_clocked) = self.choice(&node).expect("every defence was covered");
            if seen.insert(if is_clocked {
                clocked_key(&node)
            } else {
                node.key()
            }) {
                let board = &node.board;
                visit(Instruction {
                    board,
                    clock: is_clocked.then(|| board.clock()),
                    mv: board.export_move(choice.mv),
                })?;
                pending.push(node.within(choice.plies).child(choice.mv));
            }
        }
        Ok(())
    }
}
