//! The bar chart of one side's wins, in terms that each format can draw.

use std::collections::BTreeMap;

use crate::words::number;

/// About this many labels fit along each axis.
const MOVE_LABELS: u64 = 12;
const COUNT_LABELS: u64 = 5;

pub(super) struct Chart {
    pub title: String,
    /// The wins with mate in 1, 2 and so on.
    pub counts: Vec<u64>,
    count_step: u64,
    /// The count at the top edge.
    top: u64,
}

impl Chart {
    pub fn new(winner: &str, wins: &BTreeMap<u32, u64>) -> Chart {
        let (longest, most) = (
            wins.keys().max().unwrap_or(&1),
            *wins.values().max().unwrap_or(&1),
        );
        let count_step = round_step(most, COUNT_LABELS);
        Chart {
            title: format!("Positions that {winner} wins with the move, by moves to mate"),
            counts: (1..=*longest)
                .map(|moves| wins.get(&moves).copied().unwrap_or(0))
                .collect(),
            count_step,
            top: most.next_multiple_of(count_step),
        }
    }

    /// The width of a bar's slot. This and the places below are fractions of the plot.
    pub fn slot(&self) -> f64 {
        1.0 / (self.counts.len() as f64).max(MOVE_LABELS as f64)
    }

    /// The middle and the height of each bar.
    pub fn bars(&self) -> impl Iterator<Item = (f64, f64)> {
        self.counts.iter().enumerate().map(|(place, &count)| {
            (
                (place as f64 + 0.5) * self.slot(),
                count as f64 / self.top as f64,
            )
        })
    }

    pub fn move_labels(&self) -> impl Iterator<Item = (f64, u64)> {
        let step = round_step(self.counts.len() as u64, MOVE_LABELS);
        self.bars()
            .map(|(middle, _)| middle)
            .zip(1..)
            .filter(move |(_, moves)| moves % step == 0)
    }

    pub fn count_labels(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.top)
            .step_by(self.count_step as usize)
            .map(|count| (count as f64 / self.top as f64, number(count)))
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `range` in at most `steps` steps.
fn round_step(range: u64, steps: u64) -> u64 {
    let mut round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    round.find(|step| step * steps >= range).unwrap_or(range)
}
