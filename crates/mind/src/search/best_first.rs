//! MATER, which keeps one pool of tries for the whole tree and takes the most restricting.

use std::{cmp::Reverse, collections::BinaryHeap};

use keymove_board::Move;

use super::{
    Parameters,
    tree::{Full, Step, Tree, Value},
    tries::{self, Try},
};

/// The least comes first, field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    replies: usize,
    is_threat: bool,
    is_single_check: bool,
    allows_a_capture: bool,
    /// The node from which the try is made, so that the longest waiting goes first.
    parent: usize,
    lot: u64,
    /// Where the try is kept.
    place: usize,
}

/// What is left to do at a node.
#[derive(Clone, Default)]
struct Agenda {
    /// After a try: the replies still to be met, the next one last.
    replies: Vec<Move>,
    /// After a reply: the tries that have not failed.
    tries: usize,
}

struct BestFirst<'a> {
    tree: &'a mut Tree,
    parameters: &'a Parameters,
    pool: BinaryHeap<Reverse<Priority>>,
    tries: Vec<Try>,
    agendas: Vec<Agenda>,
}

pub(super) fn search(tree: &mut Tree, parameters: &Parameters) -> Result<(), Full> {
    let mut search = BestFirst {
        tree,
        parameters,
        pool: BinaryHeap::new(),
        tries: Vec::new(),
        agendas: Vec::new(),
    };
    search.scan(Tree::START);
    while let Some(Reverse(Priority { parent, place, .. })) = search.pool.pop() {
        if search.tree.holds(parent) {
            let tried = &search.tries[place];
            let node = tried.enter(search.tree, parent)?;
            tried.show_threat(search.tree, node)?;
            let mut replies = tried.defences(parameters);
            replies.reverse();
            search.agenda(node).replies = replies;
            search.next_reply(node)?;
        }
    }
    Ok(())
}

impl BestFirst<'_> {
    fn agenda(&mut self, node: usize) -> &mut Agenda {
        self.agendas
            .resize(self.tree.nodes().len(), Agenda::default());
        &mut self.agendas[node]
    }

    fn parent(&self, node: usize) -> usize {
        self.tree.nodes()[node].parent
    }

    /// Adds the tries from a node to the pool.
    fn scan(&mut self, node: usize) {
        let mut tries = tries::generate(self.tree, node, self.parameters);
        tries.retain(|tried| tried.count <= self.parameters.replies);
        self.agenda(node).tries = tries.len();
        if tries.is_empty() {
            self.give_up(node);
        }
        for tried in tries {
            self.pool.push(Reverse(Priority {
                replies: tried.count,
                is_threat: !tried.is_check(),
                is_single_check: !tried.after.checkers().more_than_one(),
                allows_a_capture: tried.replies().iter().any(|&reply| tried.is_capture(reply)),
                parent: node,
                lot: self.parameters.lot(tried.after.key()),
                place: self.tries.len(),
            }));
            self.tries.push(tried);
        }
    }

    /// Makes the next reply to a try. If none is left, the try mates, and so meets the reply before.
    fn next_reply(&mut self, tried: usize) -> Result<(), Full> {
        if let Some(reply) = self.agenda(tried).replies.pop() {
            let node = self.tree.add(tried, Some(reply), Step::Reply)?;
            self.scan(node);
            return Ok(());
        }
        let met = self.parent(tried);
        self.tree.settle(tried, Value::Mate);
        self.tree.settle(met, Value::Mate);
        match met {
            Tree::START => Ok(()),
            _ => self.next_reply(self.parent(met)),
        }
    }

    /// A reply with no try left refutes the try before it.
    fn give_up(&mut self, node: usize) {
        self.tree.settle(node, Value::Nothing);
        if node != Tree::START {
            let refuted = self.parent(node);
            let before = self.parent(refuted);
            self.tree.settle(refuted, Value::Nothing);
            self.agenda(before).tries -= 1;
            if self.agenda(before).tries == 0 {
                self.give_up(before);
            }
        }
    }
}
