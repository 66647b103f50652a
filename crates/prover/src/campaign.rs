//! One side's attempt to mate: which bound to try next, and by which method.
//!
//! The refuter climbs from the shortest bound, one move at a time. The finder works on a ladder of
//! bounds at once, most on those whose proof numbers are lowest. Each proof lowers the ceiling and
//! each refutation raises the floor; when they cross, the mate is the shortest or there is none.

use crate::NoMate;
use crate::inquiry::Inquiry;
use crate::node::{Finding, Node, Outcome};
use crate::search::{Method, SHALLOW_PLIES};
use crate::t;

/// The finder's bounds below the ceiling, in moves.
const LADDER: [u16; 10] = [4, 6, 8, 11, 15, 21, 32, 50, 90, 200];

/// The finder's state at one bound.
#[derive(Clone, Copy)]
struct Rung {
    plies: u16,
    spent: u64,
    number: f32,
}

/// What a slice of work led to.
pub enum Step {
    /// The node at the ceiling is proved or refuted.
    Decided(Finding),
    Undecided,
}

pub struct Campaign {
    /// Its bound is the ceiling.
    root: Node,
    /// Whether there is reason to expect a mate right at the ceiling.
    is_ceiling_likely: bool,
    /// The least bound that is not refuted.
    floor: u16,
    is_refuted_forever: bool,
    is_over: bool,
    /// The last rung is the ceiling.
    rungs: [Rung; LADDER.len() + 1],
    finder_spent: u64,
    refuter_spent: u64,
    /// What the refuter has spent on the floor, and on the two bounds below it.
    level_costs: [u64; 3],
}

impl Campaign {
    pub fn new(root: Node, is_ceiling_likely: bool) -> Campaign {
        let parity = root.plies % 2;
        let rungs = std::array::from_fn(|index| Rung {
            plies: LADDER
                .get(index)
                .map_or(root.plies, |moves| 2 * moves - parity),
            spent: 0,
            number: 1.0,
        });
        Campaign {
            root,
            is_ceiling_likely,
            floor: parity,
            is_refuted_forever: false,
            is_over: false,
            rungs,
            finder_spent: 0,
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
            self.root.plies = plies - 2;
            self.is_ceiling_likely = true;
            self.rungs[LADDER.len()] = Rung {
                plies: plies - 2,
                spent: 0,
                number: 1.0,
            };
            self.finder_spent = 0;
            self.refuter_spent = 0;
        }
    }

    /// How little this campaign deserves the next slice, beside the other side's.
    pub fn reluctance(&self) -> f32 {
        if self.floor <= SHALLOW_PLIES {
            return f32::from(self.floor) - f32::from(SHALLOW_PLIES);
        }
        let least = self
            .open_rungs()
            .map(|(_, rung)| rung.number)
            .fold(f32::MAX, f32::min);
        (self.finder_spent + self.refuter_spent) as f32 * least.clamp(1.0, 1e12).powf(t(21))
    }

    /// Does one slice of work.
    pub fn step(&mut self, inquiry: &mut Inquiry) -> Step {
        let nodes_before = inquiry.budget.nodes;
        let slice = |spent: u64| (spent / 4).max(t(22) as u64);
        let (plies, finding);
        if self.floor <= SHALLOW_PLIES || self.is_refuters_turn() {
            plies = self.floor;
            finding = inquiry.run(
                Method::Refute,
                &self.root.within(plies),
                slice(self.refuter_spent),
            );
            self.refuter_spent += inquiry.budget.nodes - nodes_before;
            self.level_costs[0] += inquiry.budget.nodes - nodes_before;
        } else {
            let rung = &mut self.rungs[self.next_rung()];
            plies = rung.plies;
            finding = inquiry.run(Method::Find, &self.root.within(plies), slice(rung.spent));
            rung.spent += inquiry.budget.nodes - nodes_before;
            self.finder_spent += inquiry.budget.nodes - nodes_before;
            if let Outcome::Open(number) = finding.outcome {
                rung.number = number;
            }
        }
        match finding.outcome {
            Outcome::Open(_) => Step::Undecided,
            Outcome::Proved { .. } => Step::Decided(finding),
            Outcome::Refuted { forever } => {
                self.floor = plies + 2;
                self.level_costs = [0, self.level_costs[0], self.level_costs[1]];
                self.is_refuted_forever = forever;
                self.is_over = forever || self.floor > self.root.plies;
                if self.is_over {
                    Step::Decided(finding)
                } else {
                    Step::Undecided
                }
            }
        }
    }

    /// The refuter gets most of the work once it is in sight of the ceiling, and little before.
    fn is_refuters_turn(&self) -> bool {
        let [current, last, before_last] = self.level_costs.map(|cost| cost.max(1) as f32);
        let growth = (last / before_last).clamp(2.0, 12.0);
        let levels_above = i32::from((self.root.plies - self.floor) / 2);
        let to_ceiling = current.max(last * growth) * growth.powi(levels_above);
        let share = if to_ceiling < t(23) * self.finder_spent as f32 {
            t(24)
        } else {
            t(25)
        };
        (self.refuter_spent as f32) < share * self.finder_spent as f32
    }

    fn open_rungs(&self) -> impl Iterator<Item = (usize, &Rung)> {
        self.rungs.iter().enumerate().filter(|&(index, rung)| {
            index == LADDER.len() || (self.floor..self.root.plies).contains(&rung.plies)
        })
    }

    fn next_rung(&self) -> usize {
        let reluctance = |&(index, rung): &(usize, &Rung)| {
            let bias = match index == LADDER.len() && self.is_ceiling_likely {
                true => t(27),
                false => (f32::from(rung.plies) / 20.0).max(1.0).powf(t(28)),
            };
            (rung.spent as f32 + t(29)) * rung.number.clamp(1.0, 1e12).powf(t(26)) * bias
        };
        let least = self
            .open_rungs()
            .min_by(|a, b| reluctance(a).total_cmp(&reluctance(b)));
        least.map_or(LADDER.len(), |(index, _)| index)
    }
}
