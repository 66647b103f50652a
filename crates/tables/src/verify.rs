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
    value::{ILLEGAL, with_en_passant},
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
        let checker = Checker {
            layout,
            metric,
            exits: &exits,
            turn,
            after: &codes[!turn],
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
                        metric.decode(code),
                        checker.derive(&squares, cell, promotions[cell]),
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
}

impl Checker<'_> {
    /// The value that the moves of a cell give it, or `None` if it is no position.
    fn derive(&self, squares: &Squares, cell: usize, best_promotion: u8) -> Option<Value> {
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
        // The best move that resets the clock, as a code for the mover; the best other, as one for the opponent, less one.
        let (mut zeroing, mut quiet) = (best_promotion, u8::MAX);
        for (man, piece, from) in men().filter(|(_, piece, _)| piece.color == turn) {
            let (targets, mut moved) = (attacks::attacks(from, piece, occupied), *squares);
            for (victim, _, at) in
                men().filter(|&(_, piece, at)| piece.color != turn && targets.contains(at))
            {
                moved[man] = at as u8;
                zeroing = self
                    .exits
                    .after_capture(man, victim, at as u8)
                    .fold(zeroing, |best, link| {
                        best.max(metric.before_zeroing(link.code(&moved)))
                    });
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
        // A distance too long for the table is a draw.
        let quiet = metric
            .decode(quiet.wrapping_add(1))
            .map(Value::before_move)
            .map(|value| metric.encode(value).map_or(Value::Draw, |_| value));
        quiet.max(metric.decode(zeroing)).or_else(|| {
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

    /// The code, for the mover, of a pawn's better push short of promotion.
    fn pushes(&self, pawn: usize, mut squares: Squares, occupied: Bitboard) -> u8 {
        let (metric, turn) = (self.metric, self.turn);
        let skipped = ahead(turn, squares[pawn]);
        squares[pawn] = skipped;
        let single = metric.before_zeroing(self.code_after(&squares));
        if advance(turn, skipped) != 2 || occupied.contains(square(skipped)) {
            return single;
        }
        squares[pawn] = ahead(turn, skipped);
        let mut capture = ILLEGAL;
        for captor in self.exits.en_passant_captors(!turn, &squares, skipped) {
            let mut taken = squares;
            taken[captor] = skipped;
            capture = self
                .exits
                .after_capture(captor, pawn, skipped)
                .fold(capture, |best, link| {
                    best.max(metric.before_zeroing(link.code(&taken)))
                });
        }
        let double = with_en_passant(self.code_after(&squares), capture, || {
            is_stalemate(&self.layout.board(&squares), !turn)
        });
        single.max(metric.before_zeroing(double))
    }
}
