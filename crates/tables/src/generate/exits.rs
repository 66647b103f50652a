//! The moves that leave a slice: captures and pawn moves. Their values are known before the slice is swept.

use rayon::prelude::*;
use shakmaty::{Color, Role, attacks};

use super::{
    Needs,
    link::{Conversion, Link},
    region::Region,
};
use crate::{
    Effort, Error, Metric,
    layout::{Layout, Squares, square},
    material::PROMOTIONS,
    position::is_stalemate,
    scale::ILLEGAL,
    value::with_en_passant,
};

/// The square in front of a pawn.
pub(crate) fn ahead(color: Color, square: u8) -> u8 {
    color.fold_wb(square + 8, square - 8)
}

/// How many ranks a square lies from a side's own back rank.
pub(crate) fn advance(color: Color, square: u8) -> u8 {
    color.fold_wb(square / 8, 7 - square / 8)
}

/// Gives each cell of all the `slabs`, with `mover` to move, the value of its best promotion without capture.
///
/// These lead to tables as large as this one, so they are read one at a time before anything else is done.
pub(crate) fn promote<'a>(
    layout: &Layout,
    metric: Metric,
    mover: Color,
    slabs: impl Iterator<Item = &'a mut [u8]>,
    needs: &Needs,
    effort: &Effort,
) -> Result<(), Error> {
    let pawns: Vec<_> = layout
        .pawns()
        .filter(|&pawn| layout.men[pawn].color == mover)
        .collect();
    let Some(&first) = pawns.first() else {
        return Ok(());
    };
    let scale = layout.scale(metric, mover);
    let promotions = |slab| {
        let before = layout.slab_squares(slab);
        let ready = pawns
            .iter()
            .filter(move |&&pawn| advance(mover, before[pawn]) == 6);
        ready.map(move |&pawn| {
            let mut squares = before;
            squares[pawn] = ahead(mover, squares[pawn]);
            // Pawns of one colour are interchangeable, so one link serves them all.
            squares.swap(pawn, first);
            squares
        })
    };
    let mut slabs: Vec<_> = slabs
        .enumerate()
        .filter(|&(slab, _)| promotions(slab).next().is_some())
        .collect();
    for role in PROMOTIONS {
        let link = Link::new(
            layout,
            Conversion {
                mover,
                victim: None,
                promotion: Some((first, role)),
            },
            needs,
            effort,
        )?;
        // Slabs that read the same part of the other table follow each other, and find it in the cache.
        slabs.sort_by_cached_key(|&(slab, _)| {
            promotions(slab)
                .next()
                .map(|squares| link.vicinity(squares))
        });
        slabs.par_iter_mut().try_for_each(|(slab, codes)| {
            for squares in promotions(*slab) {
                link.raise(Region::whole_slab(layout, squares), codes, |own, code| {
                    scale.before_zeroing(own, code)
                });
            }
            effort.check()
        })?;
    }
    Ok(())
}

/// The codes of a batch's finished slices, for one side to move.
#[derive(Clone, Copy)]
pub(super) struct Finished<'a> {
    pub first_cell: usize,
    pub codes: &'a [u8],
}

impl<'a> Finished<'a> {
    fn slab(self, layout: &Layout, first_cell: usize) -> &'a [u8] {
        &self.codes[first_cell - self.first_cell..][..layout.slab_cells()]
    }
}

/// The tables that captures lead to.
pub(crate) struct Exits<'a> {
    layout: &'a Layout,
    metric: Metric,
    links: Vec<(Conversion, Link)>,
}

impl<'a> Exits<'a> {
    pub fn new(
        layout: &'a Layout,
        metric: Metric,
        needs: &Needs,
        effort: &Effort,
    ) -> Result<Self, Error> {
        let mut links = Vec::new();
        for victim in 2..layout.men.len() {
            let mover = !layout.men[victim].color;
            let promoters = layout
                .pawns()
                .filter(|&pawn| layout.men[pawn].color == mover && victim < layout.first_pawn);
            let promotions = promoters.flat_map(|pawn| PROMOTIONS.map(|role| Some((pawn, role))));
            for promotion in promotions.chain([None]) {
                let conversion = Conversion {
                    mover,
                    victim: Some(victim),
                    promotion,
                };
                links.push((conversion, Link::new(layout, conversion, needs, effort)?));
            }
        }
        Ok(Exits {
            layout,
            metric,
            links,
        })
    }

    /// The tables after `captor` has taken `victim` on `target`: four if it promotes there.
    pub fn after_capture(
        &self,
        captor: usize,
        victim: usize,
        target: u8,
    ) -> impl Iterator<Item = &Link> {
        let man = self.layout.men[captor];
        let promoted =
            (man.role == Role::Pawn && advance(man.color, target) == 7).then_some(captor);
        let fits = move |it: &Conversion| {
            it.mover == man.color
                && it.victim == Some(victim)
                && it.promotion.map(|(pawn, _)| pawn) == promoted
        };
        self.links
            .iter()
            .filter(move |(conversion, _)| fits(conversion))
            .map(|(_, link)| link)
    }

    /// Fills the cells of a slab in which a king or piece shares a square with a man of the side to move. They hold
    /// the position after that capture, which makes it an ordinary move for the sweep.
    pub(super) fn fill_capture_cells(&self, turn: Color, squares: Squares, codes: &mut [u8]) {
        let (layout, scale) = (self.layout, self.layout.scale(self.metric, turn));
        let slab = Region::whole_slab(layout, squares);
        for captor in (0..layout.first_pawn).filter(|&man| layout.men[man].color != turn) {
            for victim in (2..layout.men.len()).filter(|&man| layout.men[man].color == turn) {
                if let Some(region) = slab.with_capture(captor, victim) {
                    for link in self.after_capture(captor, victim, 0) {
                        link.raise(region, codes, |own, code| scale.after_zeroing(own, code));
                    }
                }
            }
        }
    }

    /// Raises each cell of a slab to the value of its best push or pawn capture. `finished` holds the more advanced
    /// slices, with the other side to move.
    pub(super) fn add_pawn_moves(
        &self,
        mover: Color,
        squares: Squares,
        codes: &mut [u8],
        finished: Finished,
    ) {
        let layout = self.layout;
        let [scale, other] = [mover, !mover].map(|turn| layout.scale(self.metric, turn));
        for pawn in layout
            .pawns()
            .filter(|&pawn| layout.men[pawn].color == mover)
        {
            let from = squares[pawn];
            for target in attacks::pawn_attacks(mover, square(from)) {
                for victim in (2..layout.men.len()).filter(|&man| layout.men[man].color != mover) {
                    if let Some(mut region) =
                        Region::whole_slab(layout, squares).with_man_on(victim, target as u8)
                    {
                        region.squares[pawn] = target as u8;
                        for link in self.after_capture(pawn, victim, target as u8) {
                            link.raise(region, codes, |own, code| scale.before_zeroing(own, code));
                        }
                    }
                }
            }
            let mut raise = |after: &[u8]| {
                codes
                    .iter_mut()
                    .zip(after)
                    .for_each(|(cell, &code)| *cell = scale.before_zeroing(other, code).max(*cell));
            };
            let mut pushed = squares;
            pushed[pawn] = ahead(mover, from);
            let Some((slab, _)) = layout.locate(&pushed) else {
                continue;
            };
            raise(finished.slab(layout, slab));
            let skipped = pushed[pawn];
            pushed[pawn] = ahead(mover, skipped);
            if advance(mover, from) == 1
                && let Some((slab, _)) = layout.locate(&pushed)
            {
                raise(&self.after_double_step(pawn, pushed, skipped, finished.slab(layout, slab)));
            }
        }
    }

    /// The codes of the slab reached by a double step over `skipped`, which must be empty and allows en passant.
    fn after_double_step(
        &self,
        pawn: usize,
        squares: Squares,
        skipped: u8,
        stored: &[u8],
    ) -> Vec<u8> {
        let layout = self.layout;
        let (slab, turn) = (Region::whole_slab(layout, squares), !layout.men[pawn].color);
        let scale = layout.scale(self.metric, turn);
        let mut codes = stored.to_vec();
        for blocked in (0..layout.first_pawn).filter_map(|man| slab.with_man_on(man, skipped)) {
            blocked.for_each_cell(|cell| codes[cell] = ILLEGAL);
        }
        let mut captures = Vec::new();
        for captor in self.en_passant_captors(turn, &squares, skipped) {
            captures.resize(codes.len(), ILLEGAL);
            let mut region = slab;
            region.squares[captor] = skipped;
            for link in self.after_capture(captor, pawn, skipped) {
                link.raise(region, &mut captures, |own, code| {
                    scale.before_zeroing(own, code)
                });
            }
        }
        for (cell, (code, capture)) in codes.iter_mut().zip(captures).enumerate() {
            *code = with_en_passant(*code, capture, [ILLEGAL, scale.draw], || {
                is_stalemate(&layout.board(&layout.place(squares, cell)), turn)
            });
        }
        codes
    }

    /// The pawns of `turn` that attack the square just skipped.
    pub fn en_passant_captors(
        &self,
        turn: Color,
        squares: &Squares,
        skipped: u8,
    ) -> impl Iterator<Item = usize> {
        let beside = attacks::pawn_attacks(!turn, square(skipped));
        self.layout.pawns().filter(move |&pawn| {
            self.layout.men[pawn].color == turn && beside.contains(square(squares[pawn]))
        })
    }
}
