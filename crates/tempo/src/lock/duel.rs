//! The kings' duel: the ending with no spare moves, solved for every placement of the kings at once.
//!
//! This finds White's wins. Black's are White's on the board turned over.

use fearless_simd::Level;
use keymove_board::geometry::advanced;
use rustc_hash::FxHashMap;
use shakmaty::{
    Bitboard, ByColor,
    Color::{self, Black, White},
    Rank, Square,
    attacks::king_attacks,
};

use super::{
    MAX_CORE_STRUCTURES, Stake, horizon,
    placements::{Exits, Placements},
};
use crate::{
    pawns::{Pawns, Step},
    race::Exhausted,
};

/// The placements that White wins with each side to move.
pub type Wins = ByColor<Placements>;

/// The terms of one duel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Terms {
    pub pawns: Pawns,
    /// The pawns outside the core. They guard squares and may be taken, but make no spare moves.
    pub resting: Bitboard,
    pub stake: Stake,
}

impl Terms {
    pub fn whole(pawns: Pawns) -> Terms {
        Terms {
            pawns,
            resting: Bitboard::EMPTY,
            stake: Stake::Game,
        }
    }

    pub fn for_a_pawn(pawns: Pawns, resting: Bitboard) -> Terms {
        Terms {
            pawns: Pawns {
                en_passant: pawns.within(!resting).en_passant,
                ..pawns
            },
            resting,
            stake: Stake::Pawn,
        }
    }

    pub fn flipped(self) -> Terms {
        Terms {
            pawns: self.pawns.flipped(),
            resting: self.resting.flip_vertical(),
            ..self
        }
    }
}

/// The structures solved so far. Duels share it for its memory alone.
#[derive(Default)]
pub struct Workspace {
    index: FxHashMap<ByColor<Bitboard>, usize>,
    solved: Vec<Wins>,
}

impl Workspace {
    pub fn solve(&mut self, terms: Terms) -> Result<Wins, Exhausted> {
        self.index.clear();
        self.solved.clear();
        let resting = terms.pawns.of.map(|pawns| pawns & terms.resting);
        let passed = |side| {
            let pawns = resting[side].into_iter();
            pawns.filter(move |&pawn| horizon::is_passed(terms.pawns, side, pawn))
        };
        let mut duel = Duel {
            level: Level::new(),
            terms,
            resting,
            passed: passed(White).chain(passed(Black)).collect(),
            work: self,
        };
        Ok(Wins {
            white: duel.wins(terms.pawns, White)?,
            black: duel.wins(terms.pawns, Black)?,
        })
    }
}

struct Duel<'a> {
    level: Level,
    terms: Terms,
    resting: ByColor<Bitboard>,
    /// Resting pawns that were passed from the start. Their run is part of the other fight.
    passed: Bitboard,
    work: &'a mut Workspace,
}

impl Duel<'_> {
    fn wins(&mut self, pawns: Pawns, turn: Color) -> Result<Placements, Exhausted> {
        if pawns.has_queened(!turn) {
            return self.after_promotion(pawns, !turn);
        }
        if pawns.of.white.is_empty() {
            return Ok(Placements::NONE);
        }
        let lost =
            ByColor::new_with(|side| self.terms.pawns.of[side].count() - pawns.of[side].count());
        let is_intact = |side: Color| self.resting[side].is_subset(pawns.of[side]);
        let is_level = lost.white == lost.black && is_intact(White) && is_intact(Black);
        if self.terms.stake == Stake::Pawn && !is_level {
            return self.at_horizon(pawns, turn, lost);
        }
        let index = self.structure(pawns.lapsed())?;
        let mut wins = self.work.solved[index][turn];
        if pawns.en_passant_taker() == Some(turn) {
            self.allow_for(self.captures(pawns, turn), pawns, turn, &mut wins)?;
        }
        Ok(wins)
    }

    /// The place in `solved` of a structure without en passant rights.
    fn structure(&mut self, pawns: Pawns) -> Result<usize, Exhausted> {
        if let Some(&index) = self.work.index.get(&pawns.of) {
            return Ok(index);
        }
        if self.work.solved.len() >= MAX_CORE_STRUCTURES {
            return Err(Exhausted);
        }
        let mut exits = Exits {
            legal: legal(pawns, White),
            won: Placements::NONE,
            confined: self.not_stalemate(pawns),
        };
        for (side, wins) in [(White, &mut exits.won), (Black, &mut exits.confined)] {
            self.allow_for(self.steps(pawns, side), pawns, side, wins)?;
            self.allow_for_king_captures(pawns, side, wins)?;
        }
        let (white, black) = exits.spread(self.level);
        let Workspace { index, solved } = self.work;
        index.insert(pawns.of, solved.len());
        solved.push(Wins { white, black });
        Ok(solved.len() - 1)
    }

    /// A side that has just lost a pawn may take one back before the verdict.
    fn at_horizon(
        &mut self,
        pawns: Pawns,
        turn: Color,
        lost: ByColor<usize>,
    ) -> Result<Placements, Exhausted> {
        let verdict = horizon::verdict(pawns, self.passed, turn, lost.black > lost.white);
        let mut wins = verdict.and(&legal(pawns, turn));
        if lost[turn] > lost[!turn] {
            self.allow_for(self.captures(pawns, turn), pawns, turn, &mut wins)?;
            self.allow_for_king_captures(pawns, turn, &mut wins)?;
        }
        Ok(wins)
    }

    /// Adds what these moves win for White, or takes away what they save for Black.
    fn allow_for(
        &mut self,
        steps: impl Iterator<Item = Step>,
        pawns: Pawns,
        side: Color,
        wins: &mut Placements,
    ) -> Result<(), Exhausted> {
        for step in steps {
            let after = self.wins(pawns.play(side, step), !side)?;
            let possible = allowing(pawns, side, step);
            match side {
                White => wins.add(&possible.and(&after)),
                Black => *wins = wins.without(&possible.without(&after)),
            }
        }
        Ok(())
    }

    /// The same for the king's captures.
    fn allow_for_king_captures(
        &mut self,
        pawns: Pawns,
        side: Color,
        wins: &mut Placements,
    ) -> Result<(), Exhausted> {
        for prey in pawns.of[!side] & !pawns.attacks(!side) {
            let rest = pawns.lapsed().within(!Bitboard::from(prey));
            let after = self.wins(rest, !side)?;
            match side {
                White => wins.add(&after.before_white_step_to(prey)),
                Black => {
                    let saved = legal(rest, White).without(&after);
                    *wins = wins.without(&saved.before_black_step_to(prey));
                }
            }
        }
        if side == White {
            *wins = wins.and(&legal(pawns, White));
        }
        Ok(())
    }

    /// With Black to move: it has a move, or is in check.
    fn not_stalemate(&self, pawns: Pawns) -> Placements {
        let mut placements = Placements::of(Bitboard::FULL, pawns.attacks(White));
        let unguarded = !pawns.attacks(White) & !pawns.of.black;
        placements.add(&Placements::of(Bitboard::FULL, unguarded).before_black_step());
        for step in self.steps(pawns, Black) {
            placements.add(&allowing(pawns, Black, step));
        }
        placements.and(&legal(pawns, Black))
    }

    /// The moves of the core's pawns, and captures of them.
    fn steps(&self, pawns: Pawns, side: Color) -> impl Iterator<Item = Step> + use<> {
        let resting = self.resting[side];
        let pushes = pawns
            .pushes(side)
            .filter(move |step| !resting.contains(step.from));
        self.captures(pawns, side).chain(pushes)
    }

    fn captures(&self, pawns: Pawns, side: Color) -> impl Iterator<Item = Step> + use<> {
        let resting = self.resting;
        let is_outside = move |step: &Step| {
            resting[side].contains(step.from) && resting[!side].contains(step.to)
        };
        pawns.captures(side).filter(move |step| !is_outside(step))
    }

    /// A queen wins unless it is taken at once, or the other side queens in reply.
    fn after_promotion(&mut self, pawns: Pawns, side: Color) -> Result<Placements, Exhausted> {
        let Some(queen) = (pawns.of[side] & Bitboard::BACKRANKS).first() else {
            return Ok(Placements::NONE);
        };
        let taken = pawns.within(!Bitboard::from(queen));
        let after_capture = self.wins(taken, side)?;
        if side == Black {
            return Ok(after_capture.before_white_step_to(queen));
        }
        let saved = legal(taken, White).without(&after_capture);
        let mut wins = legal(pawns, Black).without(&saved.before_black_step_to(queen));
        for reply in advanced(Black, pawns.of.black) & Bitboard::from_rank(Rank::First) {
            wins = wins.and(&stopping(reply));
        }
        Ok(wins)
    }
}

/// The white king stands on this square, or could take a new queen there.
fn stopping(square: Square) -> Placements {
    let mut placements = Placements::of(king_attacks(square), !king_attacks(square));
    placements.add(&Placements::of(square.into(), Bitboard::FULL));
    placements
}

/// The kings are on no pawn, and the side that has just moved is not in check.
fn legal(pawns: Pawns, turn: Color) -> Placements {
    let mut allowed = ByColor::new_with(|_| !pawns.all());
    allowed[!turn] &= !pawns.attacks(turn);
    Placements::of(allowed.white, allowed.black)
}

/// The placements that are legal before and after a pawn move, with no king in its way.
fn allowing(pawns: Pawns, side: Color, step: Step) -> Placements {
    let after = pawns.play(side, step);
    let taken = pawns.all() | after.all() | Bitboard::from_iter(step.skipped());
    let mut allowed = ByColor::new_with(|_| !taken);
    allowed[!side] &= !pawns.attacks(side);
    allowed[side] &= !after.attacks(!side);
    Placements::of(allowed.white, allowed.black)
}
