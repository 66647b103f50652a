//! Table 2 of 1962 at scale: whether any order of the five criteria is uniformly best.

use std::{cmp::Reverse, io};

use keymove_board::Board;
use keymove_formats::Record;
use keymove_mind::search::{Order, Parameters, Strategy, explore};
use serde::Serialize;

use super::{
    Findings, Report, Run,
    statistics::{percent, share},
};
use crate::{
    chart::{Axis, Chart, Figure, Series},
    words::{count, number},
};

/// The paper's round figure for the most positions that a grandmaster would explore.
pub const HUMAN_LIMIT: usize = 100;
/// The cost of a mate that is not found, which is worse than any tree.
const MISSED: usize = usize::MAX;
/// How many of the best orders the summary names.
const LEADERS: usize = 5;

/// The findings of [`orders`].
#[derive(Clone, Debug, Serialize)]
pub struct Orders {
    /// The limit of positions.
    pub nodes: usize,
    /// Positions read.
    pub positions: u64,
    /// Those in which some order finds a mate. All other figures are of these.
    pub mates: u64,
    /// Those in which the order matters.
    pub differing: u64,
    /// The 120 orders, alphabetically, and so the paper's first.
    pub orders: Vec<OrderScore>,
}

/// How one order does. To be better is to find the mate in a smaller tree, or alone to find it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct OrderScore {
    /// Its letters.
    pub order: String,
    /// Mates found.
    pub found: u64,
    /// Positions explored in all, with a miss counted as the limit.
    pub exploration: u64,
    /// Mates in which another order is better. It is uniformly best if there is none.
    pub beaten: u64,
    /// Mates in which it is better than the paper's order.
    pub better: u64,
    /// Mates in which it is worse than the paper's order.
    pub worse: u64,
}

/// Runs the program of 1962 with every order of its criteria, and otherwise with these parameters.
pub fn orders(run: Run, parameters: &Parameters) -> io::Result<Report<Orders>> {
    let all = Order::all();
    let measure = |(): &mut (), record: &Record| -> Vec<usize> {
        let board = Board::from(&record.position);
        let cost = |&order: &Order| {
            let strategy = Strategy::DepthFirst(order);
            let tree = explore(
                &board,
                &Parameters {
                    strategy,
                    ..*parameters
                },
            );
            if tree.found() {
                tree.exploration()
            } else {
                MISSED
            }
        };
        all.iter().map(cost).collect()
    };
    let score = |order: &Order| OrderScore {
        order: order.to_string(),
        ..OrderScore::default()
    };
    let tally = Orders {
        nodes: parameters.nodes,
        positions: 0,
        mates: 0,
        differing: 0,
        orders: all.iter().map(score).collect(),
    };
    run.gather(|| Ok(()), measure, tally, Orders::add)
}

impl Orders {
    fn add(&mut self, costs: Vec<usize>) {
        self.positions += 1;
        let (paper, least) = (costs[0], costs.iter().copied().fold(MISSED, usize::min));
        if least == MISSED {
            return;
        }
        self.mates += 1;
        self.differing += u64::from(costs.iter().any(|&cost| cost != least));
        for (score, cost) in self.orders.iter_mut().zip(costs) {
            score.found += u64::from(cost != MISSED);
            score.exploration += cost.min(self.nodes) as u64;
            score.beaten += u64::from(cost > least);
            score.better += u64::from(cost < paper);
            score.worse += u64::from(cost > paper);
        }
    }

    fn headline(&self) -> String {
        format!(
            "In {}, some order finds {} within {}; the order matters in {}",
            count(self.positions, "position"),
            count(self.mates, "mate"),
            number(self.nodes as u64),
            number(self.differing),
        )
    }
}

impl Findings for Orders {
    fn csv(&self) -> String {
        let rows = self.orders.iter().map(|score| {
            let OrderScore {
                order,
                found,
                beaten,
                better,
                worse,
                ..
            } = score;
            let mean = share(score.exploration, self.mates);
            format!(
                "{order},{},{found},{mean:.2},{beaten},{better},{worse}\n",
                self.mates
            )
        });
        "order,mates,found,mean_exploration,beaten,better_than_paper,worse_than_paper\n".to_owned()
            + &rows.collect::<String>()
    }

    fn svg(&self) -> String {
        let panel = |title: &str, part: &dyn Fn(&OrderScore) -> u64| {
            let dots = |name: &str, scores: &[OrderScore]| {
                let row = |score: &OrderScore| f64::from(score.order.as_bytes()[0] - b'A');
                let points = scores
                    .iter()
                    .map(|it| (share(part(it), self.mates), row(it)));
                Series::dots(name, points).with_tips(scores.iter().map(|it| it.order.clone()))
            };
            let rows = [
                "A first: discovered",
                "B first: powerful",
                "C first: few replies",
                "D first: new attacker",
                "E first: far from base",
            ];
            Chart::new(Axis::percent(title), Axis::named(rows))
                .with(dots("An order", &self.orders[1..]))
                .with(dots("The paper's ABCDE", &self.orders[..1]))
        };
        Figure::new("The 120 orders of the criteria")
            .noted(self.headline())
            .sized(900, 360)
            .with(panel("mates missed", &|score| self.mates - score.found))
            .with(panel(
                "mates in which another order does better",
                &|score| score.beaten,
            ))
            .svg()
    }

    fn text(&self) -> String {
        let mut ranked: Vec<_> = self.orders.iter().collect();
        ranked.sort_by_key(|score| (Reverse(score.found), score.exploration));
        let mut text = format!(
            "{}.\n\nRank  Order    Found  Mean E  Beaten  Against ABCDE\n",
            self.headline()
        );
        for (rank, score) in (1..).zip(&ranked) {
            if rank <= LEADERS || rank == ranked.len() || score.order == self.orders[0].order {
                text += &format!(
                    "{rank:>4}  {}{:>9}{:>8.1}{:>8}  +{} -{}\n",
                    score.order,
                    number(score.found),
                    share(score.exploration, self.mates),
                    percent(share(score.beaten, self.mates)),
                    score.better,
                    score.worse,
                );
            }
        }
        let unbeaten = ranked.iter().filter(|score| score.beaten == 0).count();
        text += &match ranked.iter().map(|score| score.beaten).min() {
            Some(least @ 1..) => format!(
                "\nNo order is uniformly best: each is beaten in at least {}.\n",
                count(least, "mate")
            ),
            _ => format!("\nUniformly best on this input: {unbeaten} of the 120 orders.\n"),
        };
        text + "In 1962: of two orders on eight problems, neither was uniformly best.\n"
    }
}
