//! Reading the table that a capture or promotion leads to.

use std::sync::Arc;

use shakmaty::{Color, Piece, Role};

use super::{Needs, region::Region};
use crate::{
    Effort, Error, MAX_MEN, Material, Value,
    buffer::Buffer,
    layout::{Layout, Squares, Symmetry, stride},
    scale::{ILLEGAL, Scale},
};

/// A move that changes the material.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Conversion {
    pub mover: Color,
    /// The man taken.
    pub victim: Option<usize>,
    /// The pawn promoted, and what it becomes.
    pub promotion: Option<(usize, Role)>,
}

/// The table after a conversion, addressed by the men of the table before it.
pub(crate) struct Link {
    layout: Arc<Layout>,
    codes: Arc<Buffer>,
    scale: Scale,
    /// For each man after the conversion, its place before.
    origins: [usize; MAX_MEN],
    /// Turns the board over if the colours are exchanged.
    view: Symmetry,
}

impl Link {
    pub fn new(
        before: &Layout,
        conversion: Conversion,
        needs: &Needs,
        effort: &Effort,
    ) -> Result<Link, Error> {
        let mut men: Vec<Option<Piece>> = before.men.iter().copied().map(Some).collect();
        if let Some(victim) = conversion.victim {
            men[victim] = None;
        }
        if let Some((pawn, role)) = conversion.promotion {
            men[pawn] = Some(role.of(conversion.mover));
        }
        let material = men[2..]
            .iter()
            .flatten()
            .copied()
            .fold(Material::BARE_KINGS, Material::with);
        let table = &needs[&material.stronger_first()];
        let swap = table.layout.material != material;
        let mut origins = [0; MAX_MEN];
        for (origin, man) in origins.iter_mut().zip(&table.layout.men) {
            let wanted = Some(man.role.of(man.color ^ swap));
            *origin = men
                .iter()
                .position(|&man| man == wanted)
                .expect("the table has this material");
            men[*origin] = None;
        }
        let view = if swap {
            Symmetry::MIRROR_RANKS
        } else {
            Symmetry::IDENTITY
        };
        Ok(Link {
            layout: table.layout.clone(),
            codes: table.codes(!conversion.mover ^ swap, effort)?,
            scale: table.layout.scale(table.metric, !conversion.mover ^ swap),
            origins,
            view,
        })
    }

    #[inline]
    fn convert(&self, squares: &Squares) -> Squares {
        self.origins.map(|origin| self.view.apply(squares[origin]))
    }

    /// The code of the position after the conversion.
    #[inline]
    fn code(&self, squares: &Squares) -> u8 {
        self.layout
            .cell(&self.convert(squares))
            .map_or(ILLEGAL, |cell| self.codes[cell])
    }

    /// The value of the position after the conversion.
    #[inline]
    pub fn value(&self, squares: &Squares) -> Option<Value> {
        self.scale.decode(self.code(squares))
    }

    /// Roughly where the positions after the conversion lie, even if the kings have no squares yet.
    pub fn vicinity(&self, mut squares: Squares) -> Option<usize> {
        if squares[0] == squares[1] {
            squares[..2].copy_from_slice(&[0, 63]);
        }
        self.layout
            .locate(&self.convert(&squares))
            .map(|(slab, _)| slab)
    }

    /// The codes with `man` on each square in turn.
    #[inline]
    fn line(&self, squares: &Squares, man: usize) -> [u8; 64] {
        let Some(axis) = self
            .layout
            .axes
            .iter()
            .position(|&after| self.origins[after] == man)
        else {
            let mut squares = *squares;
            return std::array::from_fn(|square| {
                squares[man] = square as u8;
                self.code(&squares)
            });
        };
        let after = self.convert(squares);
        let Some((slab, symmetry)) = self.layout.locate(&after) else {
            return [ILLEGAL; 64];
        };
        let start = slab + (self.layout.offset(&after, symmetry) & !(63 * stride(axis)));
        let codes = &self.codes[start..=start + 63 * stride(axis)];
        let line = match axis {
            0 => std::array::from_fn(|square| codes[square]),
            1 => std::array::from_fn(|square| codes[square * stride(1)]),
            _ => std::array::from_fn(|square| codes[square * stride(2)]),
        };
        preimage(preimage(line, symmetry), self.view)
    }

    /// Raises each cell of `region` in `slab` to `judge` of the code after the conversion.
    #[inline]
    pub(super) fn raise(&self, region: Region, slab: &mut [u8], judge: impl Fn(Scale, u8) -> u8) {
        let scale = self.scale;
        region.for_each_line(|start, axis, squares| {
            let mut line = self.line(squares, axis.man);
            line.iter_mut().for_each(|code| *code = judge(scale, *code));
            let cells = &mut slab[start..=start + 63 * axis.stride];
            let raise = |(cell, &code): (&mut u8, &u8)| *cell = code.max(*cell);
            match cells.first_chunk_mut::<64>().filter(|_| axis.stride == 1) {
                Some(row) => row.iter_mut().zip(&line).for_each(raise),
                None => cells
                    .iter_mut()
                    .step_by(axis.stride)
                    .zip(&line)
                    .for_each(raise),
            }
        });
    }
}

/// For each square, the code of its image. Ranks are moved as whole words.
#[inline]
fn preimage(line: [u8; 64], symmetry: Symmetry) -> [u8; 64] {
    let line = if symmetry.transposes() {
        std::array::from_fn(|square| line[square % 8 * 8 + square / 8])
    } else {
        line
    };
    let mut ranks: [u64; 8] = bytemuck::cast(line);
    if symmetry.mirrors_ranks() {
        ranks.reverse();
    }
    if symmetry.mirrors_files() {
        ranks = ranks.map(u64::swap_bytes);
    }
    bytemuck::cast(ranks)
}
