//! Checking a table's file: its checksums, and each value against the values of its moves.
//!
//! The check plays moves forwards, one position at a time, and shares nothing with the sweep that found the values.

use rayon::prelude::*;
use shakmaty::{Bitboard, ByColor, Color, Role, attacks};

use crate::{
    Effort, Error, Metric, Table, TableFile, Tables, Value,
    buffer::Buffer,
    generate::{Exits, Needs, advance, ahead, promote},
    layout::{Layout, Squares, king, square},
    position::is_stalemate,
    scale::{ILLEGAL, Scale},
    value::{NONE_AND_DRAW, with_en_passant},
};

impl Tables {
    /// Checks a file's checksums and, with `values`, every value in it. A faulty file is reported as
    /// [`Error::Damaged`] or [`Error::Inconsistent`] and discarded, so that it is built again when next wanted.
    pub fn verify(&self, file: &TableFile, values: bool, effort: &Effort) -> Result<(), Error> {
        let key = (file.material, file.metric);
        let checked = file.open().and_then(|table| {
            table
                .packed()
                .map_or(Ok(()), |packed| packed.check(effort))?;
            if !values {
                return Ok(());
            }
            self.mending(|| {
                let needs = self.needs(file.material, file.metric, effort)?;
                self.make_room(
                    file.material,
                    file.material.working_bytes().max(file.material.cells())
                        + file.material.cells() / 2,
                )?;
                effort.run(|| check_values(&table.unpacked(effort)?, &needs, effort))
            })
        });
        if let Err(Error::Damaged { .. } | Error::Inconsistent { .. }) = &checked {
            self.discard(key);
        }
        checked
    }
}

pub(crate) fn check_values(table: &Table, needs: &Needs, effort: &Effort) -> Result<(), Error> {
    let (layout, metric) = (&*table.layout, table.metric);
    let codes = ByColor {
        white: table.codes(Color::White, effort)?,
        black: table.codes(Color::Black, effort)?,
    };
    let exits = Exits::new(layout, metric, needs, effort)?;
    for turn in Color::ALL {
        let mut promotions = Buffer::zeroed(layout.cells())?;
        promote(
            layout,
            metric,
            turn,
            promotions.chunks_mut(layout.slab_cells()),
            needs,
            effort,
        )?;
        let scale = layout.scale(metric, turn);
        let checker = Checker {
            layout,
            metric,
            exits: &exits,
            turn,
            after: &codes[!turn],
            after_scale: layout.scale(metric, !turn),
        };
        codes[turn]
            .par_chunks(layout.slab_cells())
            .enumerate()
            .try_for_each(|(slab, codes)| {
                effort.check()?;
                let standing = layout.slab_squares(slab);
                for (cell, &code) in (slab * layout.slab_cells()..).zip(codes) {
                    let squares = layout.place(standing, cell);
                    let (stored, derived) = (
                        scale.decode(code),
                        checker.derive(&squares, cell, scale.decode(promotions[cell])),
                    );
                    if stored != derived {
                        let fen = format!("{} {} - -", layout.board(&squares), turn.char());
                        let [stored, derived] = [stored, derived].map(|value| {
                            value.map_or("no position".into(), |value| format!("{value:?}"))
                        });
                        return Err(Error::Inconsistent {
                            material: layout.material,
                            fen,
                            stored,
                            derived,
                        });
                    }
                }
                Ok(())
            })?;
    }
    Ok(())
}

struct Checker<'a> {
    layout: &'a Layout,
    metric: Metric,
    exits: &'a Exits<'a>,
    turn: Color,
    /// The codes with the other side to move.
    after: &'a [u8],
    after_scale: Scale,
}

impl Checker<'_> {
    /// The value that the moves of a cell give it, or `None` if it is no position.
    fn derive(
        &self,
        squares: &Squares,
        cell: usize,
        best_promotion: Option<Value>,
    ) -> Option<Value> {
        let (layout, metric, turn) = (self.layout, self.metric, self.turn);
        let men = || {
            layout
                .men
                .iter()
                .zip(squares)
                .enumerate()
                .map(|(man, (&piece, &at))| (man, piece, square(at)))
        };
        let occupied: Bitboard = men().map(|(_, _, at)| at).collect();
        let checks = |color: Color| {
            men().any(|(_, piece, at)| {
                piece.color == color
                    && attacks::attacks(at, piece, occupied).contains(square(squares[king(!color)]))
            })
        };
        if occupied.count() < layout.men.len() || checks(turn) {
            return None;
        }
        // The best move that resets the clock, and the least code after any other, less one so that illegal is greatest.
        let (mut zeroing, mut quiet) = (best_promotion, u8::MAX);
        for (man, piece, from) in men().filter(|(_, piece, _)| piece.color == turn) {
            let (targets, mut moved) = (attacks::attacks(from, piece, occupied), *squares);
            for (victim, _, at) in
                men().filter(|&(_, piece, at)| piece.color != turn && targets.contains(at))
            {
                moved[man] = at as u8;
                zeroing = zeroing.max(self.capture(man, victim, &moved));
            }
            if piece.role == Role::Pawn {
                zeroing = zeroing.max(self.pushes(man, *squares, occupied));
            } else if let Some(stride) = layout.axis_of(man).map(crate::layout::stride) {
                let line = &self.after[cell - from as usize * stride..];
                quiet = (targets & !occupied).into_iter().fold(quiet, |best, to| {
                    best.min(line[to as usize * stride].wrapping_sub(1))
                });
            } else {
                for to in targets & !occupied {
                    moved[man] = to as u8;
                    quiet = quiet.min(self.code_after(&moved).wrapping_sub(1));
                }
            }
        }
        let quiet = self
            .after_scale
            .decode(quiet.wrapping_add(1))
            .map(Value::before_move);
        let outlasts_clock =
            |value| metric == Metric::Zeroing && self.after_scale.encode(value).is_none();
        let quiet = quiet.map(|value| {
            if outlasts_clock(value) {
                Value::Draw
            } else {
                value
            }
        });
        quiet.max(zeroing).or_else(|| {
            Some(if checks(!turn) {
                Value::Loss(0)
            } else {
                Value::Draw
            })
        })
    }

    fn code_after(&self, squares: &Squares) -> u8 {
        self.layout
            .cell(squares)
            .map_or(ILLEGAL, |cell| self.after[cell])
    }

    /// The value of a capture, with its best promotion, once `captor` has moved.
    fn capture(&self, captor: usize, victim: usize, squares: &Squares) -> Option<Value> {
        let after = self
            .exits
            .after_capture(captor, victim, squares[captor])
            .filter_map(|link| link.value(squares));
        after.map(|value| self.metric.before_zeroing(value)).max()
    }

    /// The value of a pawn's better push short of promotion.
    fn pushes(&self, pawn: usize, mut squares: Squares, occupied: Bitboard) -> Option<Value> {
        let (turn, skipped) = (self.turn, ahead(self.turn, squares[pawn]));
        let value_after = |squares: &Squares| self.after_scale.decode(self.code_after(squares));
        squares[pawn] = skipped;
        let single = value_after(&squares);
        let mut double = None;
        if advance(turn, skipped) == 2 && !occupied.contains(square(skipped)) {
            squares[pawn] = ahead(turn, skipped);
            let captures = self
                .exits
                .en_passant_captors(!turn, &squares, skipped)
                .filter_map(|captor| {
                    let mut taken = squares;
                    taken[captor] = skipped;
                    self.capture(captor, pawn, &taken)
                });
            double = with_en_passant(value_after(&squares), captures.max(), NONE_AND_DRAW, || {
                is_stalemate(&self.layout.board(&squares), !turn)
            });
        }
        single
            .into_iter()
            .chain(double)
            .map(|value| self.metric.before_zeroing(value))
            .max()
    }
}
