//! The exploration tree, and the verification tree within it.

use keymove_board::{Board, Move};

/// What a position is worth to the attacker, as far as the model has looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// The paper's −: the model sees neither mate nor gain.
    Nothing,
    /// The paper's 0: it sees a gain of material, but no mate. MATER never gives this value.
    Gain,
    /// The paper's +: mate.
    Mate,
}

impl Value {
    /// `-`, `0` or `+`.
    pub fn sign(self) -> &'static str {
        ["-", "0", "+"][self as usize]
    }
}

/// How a position came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It is the one on the board.
    Start,
    /// By a check.
    Check {
        /// The legal replies; 0 in checkmate.
        replies: usize,
    },
    /// By a threat of mate in one.
    Threat {
        /// The replies that stop the threat.
        replies: usize,
    },
    /// By a reply.
    Reply,
    /// By passing, which stands for every move that does not stop a threat.
    Pass,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It found a mate.
    Found,
    /// It had nothing more to try.
    Exhausted,
    /// Its tree was as large as was allowed.
    Limit,
}

/// A position that the model has considered.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The position.
    pub board: Board,
    /// The move that led here; none at the start and after a pass.
    pub mv: Option<Move>,
    /// The kind of that move.
    pub step: Step,
    /// The index of the node before; the start is its own parent.
    pub parent: usize,
    /// Half-moves from the start.
    pub ply: usize,
    /// None if the search ended, or no longer needed this position, before it had one.
    pub value: Option<Value>,
    /// Whether it is in the verification tree.
    pub verifies: bool,
    is_held: bool,
    /// Links among the nodes, with 0 for none, since the start is no one's child.
    last_child: usize,
    elder_sibling: usize,
}

/// The tree may grow no further.
pub(super) struct Full;

/// Every position that a model considered, in the order in which it did so.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    limit: usize,
    held: usize,
    most_held: usize,
}

impl Tree {
    /// The index of the position on the board, which counts towards no size.
    pub const START: usize = 0;

    pub(super) fn new(board: Board, limit: usize) -> Tree {
        let start = Node {
            board,
            mv: None,
            step: Step::Start,
            parent: Tree::START,
            ply: 0,
            value: None,
            verifies: false,
            is_held: true,
            last_child: 0,
            elder_sibling: 0,
        };
        Tree {
            nodes: vec![start],
            limit,
            held: 0,
            most_held: 0,
        }
    }

    /// The start, and then the exploration tree.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The indices of a node's children, in the order in which they were considered.
    pub fn children(&self, node: usize) -> Vec<usize> {
        let linked = |index: usize| (index != 0).then_some(index);
        let last = linked(self.nodes[node].last_child);
        let elder = |&child: &usize| linked(self.nodes[child].elder_sibling);
        let mut children: Vec<_> = std::iter::successors(last, elder).collect();
        children.reverse();
        children
    }

    /// Why the search ended.
    pub fn end(&self) -> End {
        match self.nodes[Tree::START].value {
            Some(Value::Mate) => End::Found,
            Some(_) => End::Exhausted,
            None => End::Limit,
        }
    }

    /// Whether the model found a mate. False says nothing about whether there is one.
    pub fn found(&self) -> bool {
        self.end() == End::Found
    }

    /// The first move of the mate.
    pub fn key(&self) -> Option<Move> {
        self.verifying().next()?.mv
    }

    /// D: the attacker's moves in the longest line of the mate, which need not be the shortest mate.
    pub fn depth(&self) -> Option<usize> {
        self.verifying().map(|node| node.ply.div_ceil(2)).max()
    }

    /// E: the positions considered.
    pub fn exploration(&self) -> usize {
        self.nodes.len() - 1
    }

    /// V: the positions that prove the mate, with one move for the attacker and every reply.
    pub fn verification(&self) -> Option<usize> {
        self.found().then(|| self.verifying().count())
    }

    /// The most positions that were waiting for a value at one time.
    pub fn memory(&self) -> usize {
        self.most_held
    }

    fn verifying(&self) -> impl Iterator<Item = &Node> {
        self.nodes[1..].iter().filter(|node| node.verifies)
    }

    pub(super) fn add(
        &mut self,
        parent: usize,
        mv: Option<Move>,
        step: Step,
    ) -> Result<usize, Full> {
        if self.exploration() >= self.limit {
            return Err(Full);
        }
        let (index, before) = (self.nodes.len(), self.nodes[parent]);
        self.nodes[parent].last_child = index;
        self.nodes.push(Node {
            board: mv.map_or_else(|| before.board.pass(), |mv| before.board.play(mv)),
            mv,
            step,
            parent,
            ply: before.ply + 1,
            value: None,
            verifies: false,
            is_held: true,
            last_child: 0,
            elder_sibling: before.last_child,
        });
        self.held += 1;
        self.most_held = self.most_held.max(self.held);
        Ok(index)
    }

    /// Gives a node its value, and forgets it and whatever was still held below it.
    pub(super) fn settle(&mut self, node: usize, value: Value) {
        self.nodes[node].value = Some(value);
        self.forget(node);
    }

    fn forget(&mut self, node: usize) {
        if std::mem::take(&mut self.nodes[node].is_held) {
            self.held -= usize::from(node != Tree::START);
            let mut child = self.nodes[node].last_child;
            while child != 0 {
                self.forget(child);
                child = self.nodes[child].elder_sibling;
            }
        }
    }

    pub(super) fn holds(&self, node: usize) -> bool {
        self.nodes[node].is_held
    }

    /// Whether the line that ends at a node has passed through the position with this key.
    pub(super) fn line_holds(&self, mut node: usize, key: u64) -> bool {
        while self.nodes[node].board.key() != key && node != Tree::START {
            node = self.nodes[node].parent;
        }
        self.nodes[node].board.key() == key
    }

    pub(super) fn mark_verification(&mut self) {
        for index in 0..self.nodes.len() {
            let Node { parent, value, .. } = self.nodes[index];
            let is_needed = index == Tree::START || self.nodes[parent].verifies;
            self.nodes[index].verifies = is_needed && value == Some(Value::Mate);
        }
    }
}
