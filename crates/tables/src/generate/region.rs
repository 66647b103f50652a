//! Walking the cells of a slab in which some men are tied to a square or to each other.

use crate::layout::{Layout, Squares, stride};

/// A man that takes every square, and the distance between its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Axis {
    pub man: usize,
    pub stride: usize,
}

/// Some of the cells of a slab.
#[derive(Clone, Copy)]
pub(super) struct Region {
    /// The squares of the men that are on no axis.
    pub squares: Squares,
    start: usize,
    axes: [Axis; 3],
    axis_count: usize,
}

impl Region {
    pub fn whole_slab(layout: &Layout, squares: Squares) -> Region {
        let mut axes = [Axis::default(); 3];
        for (axis, &man) in layout.axes.iter().enumerate() {
            axes[axis] = Axis {
                man,
                stride: stride(axis),
            };
        }
        Region {
            squares,
            start: 0,
            axes,
            axis_count: layout.axes.len(),
        }
    }

    fn axis_of(&self, man: usize) -> Option<usize> {
        self.axes[..self.axis_count]
            .iter()
            .position(|axis| axis.man == man)
    }

    fn remove_axis(&mut self, axis: usize) -> usize {
        let removed = self.axes[axis].stride;
        self.axes[axis..].rotate_left(1);
        self.axis_count -= 1;
        removed
    }

    /// The cells where `man` stands on `square`, if there are any.
    pub fn with_man_on(mut self, man: usize, square: u8) -> Option<Region> {
        let Some(axis) = self.axis_of(man) else {
            return (self.squares[man] == square).then_some(self);
        };
        self.start += self.remove_axis(axis) * usize::from(square);
        self.squares[man] = square;
        Some(self)
    }

    /// The cells where `captor` stands on the square of `victim`. The victim's square is no longer kept up.
    pub fn with_capture(mut self, captor: usize, victim: usize) -> Option<Region> {
        match (self.axis_of(captor), self.axis_of(victim)) {
            (Some(kept), Some(dropped)) => {
                self.axes[kept].stride += self.axes[dropped].stride;
                self.remove_axis(dropped);
                Some(self)
            }
            (Some(_), None) => self.with_man_on(captor, self.squares[victim]),
            (None, _) => self.with_man_on(victim, self.squares[captor]),
        }
    }

    /// Visits the cells in lines of 64, each given by its first cell, its axis and the squares of the other men.
    #[inline]
    pub fn for_each_line(mut self, mut visit: impl FnMut(usize, Axis, &Squares)) {
        debug_assert!(
            self.axis_count > 0,
            "a slab has two axes, and a region ties only one"
        );
        for line in 0..stride(self.axis_count - 1) {
            let mut start = self.start;
            for (place, axis) in self.axes[1..self.axis_count].iter().enumerate() {
                let square = line / stride(place) % 64;
                self.squares[axis.man] = square as u8;
                start += square * axis.stride;
            }
            visit(start, self.axes[0], &self.squares);
        }
    }

    #[inline]
    pub fn for_each_cell(self, mut visit: impl FnMut(usize)) {
        self.for_each_line(|start, axis, _| {
            (0..64).for_each(|square| visit(start + square * axis.stride))
        });
    }

    /// Adds the cells to a set with one bit for each cell of the slab.
    pub fn mark(self, words: &mut [u64]) {
        self.for_each_line(|start, axis, _| match axis.stride {
            1 => words[start / 64] = u64::MAX,
            stride => (0..64)
                .map(|square| start + square * stride)
                .for_each(|cell| words[cell / 64] |= 1 << (cell % 64)),
        });
    }
}
