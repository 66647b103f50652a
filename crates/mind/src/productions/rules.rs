//! The list of rules, and the tree that finds the one that a move satisfies.

use std::hint::select_unpredictable;

use keymove_board::{Board, Move};

use super::facts::{FACTS, Features, SQUARES, all_values};
use super::sight::Sight;
use crate::man::Grid;

/// Priorities are stored in these parts of a doubling of the odds.
pub(super) const PRIORITY_UNIT: f32 = 512.0;
/// The most questions on the way to a rule.
pub(super) const MAX_DEPTH: u8 = 200;

/// "Has this fact one of these values?"
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Question {
    pub fact: u8,
    /// A bit for each value.
    pub values: u16,
}

impl Question {
    pub(super) fn holds(self, grid: &Grid, features: &Features) -> bool {
        let fact = usize::from(self.fact);
        let occupant = grid.occupants[fact % SQUARES];
        let feature = features[fact.saturating_sub(SQUARES)];
        let value = select_unpredictable(fact < SQUARES, occupant, feature);
        self.values >> value & 1 != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Node {
    question: Question,
    depth: u8,
    /// The node for "no", which that for "yes" follows. 0 in a leaf.
    no: u32,
}

/// A tree of questions, whose leaves are the conditions of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    nodes: Vec<Node>,
    /// The nodes that were split, in order: the parent of nodes 1 and 2, of 3 and 4, and so on.
    parents: Vec<u32>,
}

impl Default for Draft {
    fn default() -> Draft {
        Draft {
            nodes: vec![Node::default()],
            parents: Vec::new(),
        }
    }
}

impl Draft {
    pub(super) fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn leaves(&self) -> usize {
        self.parents.len() + 1
    }

    pub(super) fn is_leaf(&self, node: usize) -> bool {
        self.nodes.get(node).is_some_and(|node| node.no == 0)
    }

    /// Makes two rules of one, and returns the node for "no". None unless it is a leaf with room
    /// below it, and the question is on a fact that exists.
    pub fn split(&mut self, leaf: usize, question: Question) -> Option<usize> {
        if !self.is_leaf(leaf)
            || usize::from(question.fact) >= FACTS
            || self.nodes[leaf].depth == MAX_DEPTH
        {
            return None;
        }
        let (no, depth) = (self.nodes.len(), self.nodes[leaf].depth);
        self.nodes[leaf] = Node {
            question,
            depth,
            no: no as u32,
        };
        self.nodes.extend(
            [Node {
                depth: depth + 1,
                ..Node::default()
            }; 2],
        );
        self.parents.push(leaf as u32);
        Some(no)
    }

    pub fn splits(&self) -> impl ExactSizeIterator<Item = (u32, Question)> {
        self.parents
            .iter()
            .map(|&node| (node, self.nodes[node as usize].question))
    }

    /// The leaf of each move. They go down the tree side by side, so their cache misses overlap.
    pub(super) fn sort(&self, sight: &Sight) -> Vec<usize> {
        let mut reached = vec![0; sight.moves.len()];
        let mut under_way: Vec<_> = (0..reached.len()).collect();
        while !under_way.is_empty() {
            let mut kept = 0;
            for place in 0..under_way.len() {
                let index = under_way[place];
                let Node { question, no, .. } = self.nodes[reached[index]];
                let next =
                    no as usize + usize::from(question.holds(&sight.grid, &sight.moves[index].1));
                reached[index] = select_unpredictable(no == 0, reached[index], next);
                under_way[kept] = index;
                kept += usize::from(no != 0);
            }
            under_way.truncate(kept);
        }
        reached
    }

    /// The values that each fact may have for a move to reach this node.
    fn condition(&self, mut node: usize) -> [u16; FACTS] {
        let mut allowed = std::array::from_fn(all_values);
        while node > 0 {
            let parent = self.parents[(node - 1) / 2] as usize;
            let Question { fact, values } = self.nodes[parent].question;
            allowed[usize::from(fact)] &= if node.is_multiple_of(2) {
                values
            } else {
                !values
            };
            node = parent;
        }
        allowed
    }
}

/// One rule's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Merit {
    pub leaf: u32,
    pub priority: i16,
}

/// Pattern-to-move rules in priority order. Every legal move satisfies exactly one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) tree: Draft,
    /// The most important first.
    pub(crate) list: Vec<Merit>,
    /// Each leaf's place in the list.
    places: Vec<u32>,
}

/// A legal move, and the rule that proposes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proposal {
    /// The move.
    pub mv: Move,
    /// The rule's place in the list, from 1.
    pub rule: usize,
    /// The chance that the players learned from would choose this move here, from 0 to 1.
    pub share: f32,
}

/// How a move looks to the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surprise {
    /// Its place among the legal moves, from 1.
    pub rank: usize,
    /// The number of legal moves.
    pub moves: usize,
    /// As in [`Proposal::share`]; never 0.
    pub share: f32,
    /// Minus the binary logarithm of the share.
    pub bits: f32,
}

impl Rules {
    /// None unless the list has each leaf once, in descending priority.
    pub(crate) fn new(tree: Draft, list: Vec<Merit>) -> Option<Rules> {
        let mut places = vec![u32::MAX; tree.nodes()];
        for (place, merit) in list.iter().enumerate() {
            let leaf = merit.leaf as usize;
            if !tree.is_leaf(leaf) || places[leaf] != u32::MAX {
                return None;
            }
            places[leaf] = place as u32;
        }
        let is_ordered = list.is_sorted_by(|one, next| one.priority >= next.priority);
        (is_ordered && list.len() == tree.leaves()).then_some(Rules { tree, list, places })
    }

    /// The number of rules, which is at least one.
    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Whether nothing has been learned, so that one rule proposes every move.
    pub fn is_blank(&self) -> bool {
        self.count() == 1
    }

    /// Every legal move, in the order of their rules. The first is the one that the player makes.
    pub fn propose(&self, board: &Board) -> Vec<Proposal> {
        let sight = Sight::new(board);
        let propose = |(&(mv, _), leaf): (&(Move, Features), usize)| {
            let place = self.places[leaf] as usize;
            let share = (f32::from(self.list[place].priority) / PRIORITY_UNIT).exp2();
            Proposal {
                mv,
                rule: place + 1,
                share,
            }
        };
        let mut proposals: Vec<_> = sight
            .moves
            .iter()
            .zip(self.tree.sort(&sight))
            .map(propose)
            .collect();
        proposals.sort_by_key(|proposal| proposal.rule);
        let total: f32 = proposals.iter().map(|proposal| proposal.share).sum();
        for proposal in &mut proposals {
            proposal.share = (proposal.share / total).max(f32::MIN_POSITIVE);
        }
        proposals
    }

    /// How unexpected a move is. None if it is not legal.
    pub fn surprise(&self, board: &Board, mv: Move) -> Option<Surprise> {
        let proposals = self.propose(board);
        let place = proposals.iter().position(|proposal| proposal.mv == mv)?;
        let share = proposals[place].share;
        Some(Surprise {
            rank: place + 1,
            moves: proposals.len(),
            share,
            bits: share.recip().log2(),
        })
    }

    /// The values that the rule at this place, from 1, allows each fact.
    pub(super) fn condition(&self, rule: usize) -> Option<[u16; FACTS]> {
        let merit = self.list.get(rule.checked_sub(1)?)?;
        Some(self.tree.condition(merit.leaf as usize))
    }
}
