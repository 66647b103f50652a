//! Lessons as the network sees them, packed for many passes.

use std::ops::Range;

use keymove_prover::guide::features::MoveRows;
use keymove_prover::lessons::Lesson;

/// Steps of stored work in one doubling.
const WORK_STEPS: f32 = 8.0;

/// A move and what is known of it.
#[derive(Clone, Copy)]
pub struct Label {
    pub rows: MoveRows,
    /// Whether it is the move that succeeded, or could be where that is not known.
    pub may_be_success: bool,
    /// One more than the steps of work; 0 if no mate was proved after it.
    work: u8,
}

impl Label {
    /// The base-two logarithm of the work that the proof after this move took.
    #[inline(always)]
    pub fn work(&self) -> Option<f32> {
        self.work
            .checked_sub(1)
            .map(|steps| f32::from(steps) / WORK_STEPS)
    }
}

pub struct Example<'a> {
    pub position: &'a [u16],
    pub moves: &'a [Label],
    pub has_succeeded: bool,
}

/// The examples of one side.
#[derive(Default)]
pub struct Examples {
    position_rows: Vec<u16>,
    labels: Vec<Label>,
    spans: Vec<(Range<usize>, Range<usize>, bool)>,
}

impl Examples {
    pub fn add(&mut self, lesson: &Lesson) {
        let (first_row, first_label) = (self.position_rows.len(), self.labels.len());
        let mut moves = Vec::new();
        lesson.rows(&mut self.position_rows, &mut moves);
        let has_succeeded = lesson.is_mate == (lesson.plies % 2 == 1);
        self.labels.extend(moves.into_iter().map(|(mv, rows)| {
            let work = lesson
                .proofs
                .iter()
                .find(|(proved, _)| *proved == mv)
                .map(|&(_, work)| work);
            Label {
                rows,
                may_be_success: has_succeeded
                    && lesson
                        .success
                        .map_or(work.is_none(), |success| success == mv),
                work: work.map_or(0, |work| (work.log2() * WORK_STEPS + 1.5) as u8),
            }
        }));
        let labels = &self.labels[first_label..];
        if !labels.is_empty() && has_succeeded == labels.iter().any(|label| label.may_be_success) {
            self.spans.push((
                first_row..self.position_rows.len(),
                first_label..self.labels.len(),
                has_succeeded,
            ));
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Example<'_> {
        let (rows, labels, has_succeeded) = self.spans[index].clone();
        Example {
            position: &self.position_rows[rows],
            moves: &self.labels[labels],
            has_succeeded,
        }
    }
}
