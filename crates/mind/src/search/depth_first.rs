//! The program of 1962, which gives each try a value before it considers the next.

use std::cmp::Reverse;

use shakmaty::Bitboard;

use super::{
    Order, Parameters,
    criteria::Line,
    tree::{Full, Step, Tree, Value},
    tries::{self, Try},
};

pub(super) fn search(tree: &mut Tree, parameters: &Parameters, order: Order) -> Result<(), Full> {
    let board = tree.nodes()[Tree::START].board;
    let line = Line {
        base: board.king(!board.turn()),
        active: Bitboard::EMPTY,
    };
    let mut search = DepthFirst {
        tree,
        parameters,
        order,
    };
    search.attack(Tree::START, line, 0).map(drop)
}

struct DepthFirst<'a> {
    tree: &'a mut Tree,
    parameters: &'a Parameters,
    order: Order,
}

/// The value of breaking off the attack, `gained` centipawns up on the start.
fn by_material(gained: i32) -> Value {
    // The small difference between two kinds of man is no gain.
    if gained >= 100 {
        Value::Gain
    } else {
        Value::Nothing
    }
}

impl DepthFirst<'_> {
    fn attack(&mut self, node: usize, line: Line, gained: i32) -> Result<Value, Full> {
        let board = self.tree.nodes()[node].board;
        let mut tries = tries::generate(self.tree, node, self.parameters);
        tries.sort_by_cached_key(|tried| {
            let lot = self.parameters.lot(tried.after.key());
            Reverse((tried.is_check(), self.order.merits(tried, line), lot))
        });
        let mut best = match board.count_moves() {
            0 => Value::Nothing,
            _ => by_material(gained),
        };
        for tried in &tries {
            let active =
                line.active.without(tried.mv.from).with(tried.mv.to) | tried.after.checkers();
            let child = tried.enter(self.tree, node)?;
            let value = self.defend(
                child,
                tried,
                Line { active, ..line },
                gained + board.gain(tried.mv),
            )?;
            self.tree.settle(child, value);
            best = best.max(value);
            if best == Value::Mate {
                break;
            }
        }
        self.tree.settle(node, best);
        Ok(best)
    }

    fn defend(&mut self, node: usize, tried: &Try, line: Line, gained: i32) -> Result<Value, Full> {
        let taken_back = |reply| tried.after.gain(reply);
        if tried.count > self.parameters.replies {
            let most = tried.replies().iter().copied().map(taken_back).max();
            return Ok(by_material(gained - most.unwrap_or(0)));
        }
        tried.show_threat(self.tree, node)?;
        let mut worst = Value::Mate;
        for reply in tried.defences(self.parameters) {
            let child = self.tree.add(node, Some(reply), Step::Reply)?;
            let active = line.active.without(reply.to);
            worst = worst.min(self.attack(
                child,
                Line { active, ..line },
                gained - taken_back(reply),
            )?);
            // After a 0 the defender goes on, for another reply may make it a −.
            if worst == Value::Nothing {
                break;
            }
        }
        Ok(worst)
    }
}
