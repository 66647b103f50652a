//! One side's attempt to mate: which bound to try next, and by which method.
//!
//! The refuter climbs from the shortest bound, one move at a time, while the finder works at the
//! longest: a loose bound costs it little. Each proof lowers the ceiling and each refutation raises
//! the floor. When they cross, the mate is the shortest or there is none.

use crate::NoMate;
use crate::inquiry::Inquiry;
use crate::node::{Finding, Node, Outcome};
use crate::search::{Method, SHALLOW_PLIES};
use crate::tuning::schedule::{FAR_SHARE, GROWTH, NEAR_SHARE, SIDE_PREFERENCE, SIGHT};

/// Without a hint the finder mostly looks this far, where the fifty-move clock rarely matters.
const USUAL_PLIES: u16 = 80;
/// And it looks further for one node in this many.
const USUAL_NODES_PER_FAR_NODE: u64 = 8;

/// A slice is this share of what its method has spent, and at least the minimum.
const SLICE_DIVISOR: u64 = 4;
const MIN_SLICE: u64 = 32;

pub struct Campaign {
    /// Its bound is the ceiling.
    root: Node,
    /// Whether the user or an earlier proof suggests a mate near the ceiling.
    is_ceiling_likely: bool,
    /// The least bound that is not refuted.
    floor: u16,
    is_refuted_forever: bool,
    is_over: bool,
    /// The finder's latest proof number.
    number: f32,
    /// Nodes since the ceiling last moved; `far_spent` is a part of the finder's.
    finder_spent: u64,
    far_spent: u64,
    refuter_spent: u64,
    /// What the refuter has spent on the floor, and on the two bounds below it.
    level_costs: [u64; 3],
}

impl Campaign {
    pub fn new(root: Node, is_ceiling_likely: bool) -> Campaign {
        Campaign {
            root,
            is_ceiling_likely,
            floor: root.plies % 2,
            is_refuted_forever: false,
            is_over: false,
            number: 1.0,
            finder_spent: 0,
            far_spent: 0,
            refuter_spent: 0,
            level_costs: [0; 3],
        }
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    /// Whether no bound up to the ceiling is left undecided.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn no_mate(&self) -> NoMate {
        if self.is_refuted_forever {
            NoMate::Ever
        } else {
            NoMate::Within(self.floor.saturating_sub(1) / 2)
        }
    }

    /// Turns to mates shorter than one of `plies`.
    pub fn shorten(&mut self, plies: u16) {
        self.is_over = plies <= self.floor;
        if !self.is_over {
            let (floor, level_costs) = (self.floor, self.level_costs);
            *self = Campaign {
                floor,
                level_costs,
                ..Campaign::new(self.root.within(plies - 2), true)
            };
        }
    }

    /// How little this campaign deserves the next slice, beside the other side's.
    pub fn reluctance(&self) -> f32 {
        if self.floor <= SHALLOW_PLIES {
            return f32::from(self.floor) - f32::from(SHALLOW_PLIES);
        }
        (self.finder_spent + self.refuter_spent) as f32
            * self.number.clamp(1.0, 1e6).powf(SIDE_PREFERENCE)
    }

    /// Does one slice of work. Returns a proof, or the refutation that ends the campaign.
    pub fn step(&mut self, inquiry: &mut Inquiry) -> Option<Finding> {
        let (method, plies, spent) = if self.is_refuters_turn() {
            (Method::Refute, self.floor, self.refuter_spent)
        } else {
            self.finders_task()
        };
        let nodes_before = inquiry.budget.nodes;
        let finding = inquiry.run(
            method,
            &self.root.within(plies),
            (spent / SLICE_DIVISOR).max(MIN_SLICE),
        );
        // A slice that only read the table must still use up its turn.
        let nodes = (inquiry.budget.nodes - nodes_before).max(u64::from(finding.outcome.is_open()));
        if method == Method::Refute {
            self.refuter_spent += nodes;
            self.level_costs[0] += nodes;
        } else {
            self.finder_spent += nodes;
            self.far_spent += if plies > USUAL_PLIES { nodes } else { 0 };
        }

        match finding.outcome {
            Outcome::Open(number) if method == Method::Find => self.number = number,
            Outcome::Open(_) => {}
            Outcome::Proved { .. } => return Some(finding),
            Outcome::Refuted { forever } => {
                self.floor = plies + 2;
                self.level_costs = [0, self.level_costs[0], self.level_costs[1]];
                self.is_refuted_forever = forever;
                self.is_over = forever || self.floor > self.root.plies;
            }
        }
        self.is_over.then_some(finding)
    }

    /// The refuter gets most of the work once it is in sight of the ceiling, and little before.
    fn is_refuters_turn(&self) -> bool {
        if self.floor <= SHALLOW_PLIES {
            return true;
        }
        let [current, last, before_last] = self.level_costs.map(|cost| cost.max(1) as f32);
        let growth = (last / before_last).clamp(GROWTH.0, GROWTH.1);
        let levels_above = i32::from((self.root.plies - self.floor) / 2);
        let to_ceiling = current.max(last * growth) * growth.powi(levels_above);
        let share = if to_ceiling < SIGHT * self.finder_spent as f32 {
            NEAR_SHARE
        } else {
            FAR_SHARE
        };
        (self.refuter_spent as f32) < share * self.finder_spent as f32
    }

    /// The finder's bound, and what has been spent on it.
    fn finders_task(&self) -> (Method, u16, u64) {
        let usual = USUAL_PLIES - self.root.plies % 2;
        let usual_spent = self.finder_spent - self.far_spent;
        if self.is_ceiling_likely || !(self.floor..self.root.plies).contains(&usual) {
            (Method::Find, self.root.plies, self.finder_spent)
        } else if (self.far_spent + MIN_SLICE) * USUAL_NODES_PER_FAR_NODE < usual_spent {
            (Method::Find, self.root.plies, self.far_spent)
        } else {
            (Method::Find, usual, usual_spent)
        }
    }
}
