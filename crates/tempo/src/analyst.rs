//! The whole method, from a position to its sum.

use shakmaty::{Bitboard, ByColor, Chess, Color, Position, Square};

use crate::{
    Fight, Finish, Line, Lock, Refusal, Stake, Step,
    component::{Value, Valuer},
    fight::Referee,
    games::Outcome,
    lock::{Surveyor, Terms},
    pawns::Pawns,
    race::{Exhausted, MAX_COMPONENT_POSITIONS},
    split::{Split, split},
};

/// The most pawns in one component.
pub const MAX_COMPONENT_PAWNS: usize = 8;
/// With more pawns than this free to move in the core, it is a battle and no lock.
const MAX_MOBILE_IN_CORE: usize = 4;
/// A core of so few pawns is always searched.
const SMALL_CORE: usize = 3;
/// The most pawns with which the kings' duel is played for the game.
const FEW_PAWNS: usize = 4;

/// A pawn ending to which the method applies.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The kings, and the pawns whose play is tied to theirs.
    pub core: Bitboard,
    /// What it costs each side to move in the core.
    pub lock: Lock,
    /// The play of the other pawns.
    pub fight: Fight,
    /// One way for it to go when each side starts.
    pub lines: ByColor<Line>,
}

impl Ending {
    /// A position that is a mutual zugzwang as a whole, and so all core.
    pub fn whole(position: &Chess, lock: Lock) -> Ending {
        Ending {
            core: position.board().occupied(),
            lock,
            fight: Fight {
                components: Vec::new(),
                sum: Value::new(|_| "0".into()),
                outcome: Outcome::Second,
                winning_moves: ByColor::default(),
            },
            lines: ByColor::new_with(|_| Line {
                steps: Vec::new(),
                finish: Finish::NoMove,
            }),
        }
    }

    /// Whether any pawn outside the core can move.
    pub fn has_spare_moves(&self) -> bool {
        self.fight.components.iter().any(|part| part.is_mobile)
    }
}

/// Analyses pawn endings. Keep one for many, since it remembers the components that it has valued.
#[derive(Default)]
pub struct Analyst {
    valuer: Valuer,
    surveyor: Surveyor,
}

/// Whether the board has kings and pawns alone, with at least one pawn.
pub fn is_pawn_ending(position: &Chess) -> bool {
    let board = position.board();
    board.pawns().any() && board.occupied() == board.pawns() | board.kings()
}

/// A pawn ending taken apart.
struct Layout {
    kings: ByColor<Square>,
    pawns: Pawns,
    split: Split,
}

impl Layout {
    fn new(position: &Chess) -> Result<Layout, Refusal> {
        let board = position.board();
        if board.occupied() == board.kings() {
            return Err(Refusal::NoPawns);
        }
        let kings = ByColor::new_with(|side| board.king_of(side));
        let (Some(white), Some(black), true) = (kings.white, kings.black, is_pawn_ending(position))
        else {
            return Err(Refusal::Pieces);
        };
        if position.is_check() {
            return Err(Refusal::InCheck(position.turn()));
        }
        let (kings, pawns) = (ByColor { white, black }, Pawns::new(position));
        let split = split(pawns, kings);
        let mut components = split.components.iter();
        match components.find(|squares| squares.count() > MAX_COMPONENT_PAWNS) {
            Some(&squares) => Err(Refusal::ComponentTooLarge(squares)),
            None => Ok(Layout {
                kings,
                pawns,
                split,
            }),
        }
    }

    /// The pawns of the core that can move now.
    fn mobile_in_core(&self) -> Bitboard {
        let is_open = |to| self.kings.iter().all(|&king| king != to);
        let steps = Color::ALL
            .into_iter()
            .flat_map(|side| self.pawns.steps(side));
        let possible = steps.filter(|step| is_open(step.to) && step.skipped().is_none());
        possible.map(|step| step.from).collect::<Bitboard>() & self.split.core
    }

    fn outside(&self) -> Bitboard {
        self.pawns.all() & !self.split.core
    }

    fn parts(&self) -> Vec<Pawns> {
        let components = self.split.components.iter();
        components
            .map(|&squares| self.pawns.within(squares))
            .collect()
    }

    /// A small ending with no spare moves is played to its end.
    fn terms(&self) -> Terms {
        let (pawns, resting) = (self.pawns, self.outside());
        if pawns.all().count() <= FEW_PAWNS && (pawns.mobile() & resting).is_empty() {
            Terms::whole(pawns)
        } else {
            Terms::for_a_pawn(pawns, resting)
        }
    }

    /// The terms once the pawns outside the core have played these moves.
    fn terms_after(&self, starter: Color, line: &[Step]) -> Terms {
        let moves = [starter, !starter].into_iter().cycle().zip(line);
        let pawns = moves.fold(self.pawns, |pawns, (side, &step)| pawns.play(side, step));
        Terms::for_a_pawn(pawns, pawns.all() & !self.split.core)
    }
}

impl Analyst {
    /// An analyst that knows nothing yet.
    pub fn new() -> Analyst {
        Analyst::default()
    }

    /// Finds the locked core, and adds up the other pawns.
    pub fn analyse(&mut self, position: &Chess) -> Result<Ending, Refusal> {
        let layout = Layout::new(position)?;
        self.take_apart(&layout, position.turn())
            .or_else(|refusal| {
                let lock = self.lock_as_a_whole(&layout).ok_or(refusal)?;
                Ok(Ending::whole(position, lock))
            })
    }

    /// The fight of the pawns that cannot meet the kings, whether or not those are locked.
    pub fn fight(&mut self, position: &Chess) -> Result<Fight, Refusal> {
        self.referee().fight(&Layout::new(position)?.parts())
    }

    fn take_apart(&mut self, layout: &Layout, turn: Color) -> Result<Ending, Refusal> {
        let mut lock = self.lock_now(layout, turn)?;
        let (parts, mut referee) = (layout.parts(), self.referee());
        let fight = referee.fight(&parts)?;
        let mut line = |starter| {
            let line = referee.line(&parts, starter, fight.outcome.winner(starter));
            line.map_err(|Exhausted| Refusal::ComponentTooLarge(layout.outside()))
        };
        let lines = ByColor {
            white: line(Color::White)?,
            black: line(Color::Black)?,
        };
        for (starter, line) in lines.as_ref().zip_color() {
            let loser = !fight.outcome.winner(starter);
            if line.finish == Finish::Breakthrough {
                if !lock.is_fatal(loser) {
                    return Err(Refusal::KingCanChase(loser));
                }
            } else if !line.steps.is_empty() {
                let chart = self
                    .surveyor
                    .chart(layout.terms_after(starter, &line.steps));
                let chart = chart.map_err(|Exhausted| Refusal::CoreTooLarge(layout.split.core))?;
                lock = lock.weaker(chart.lock(layout.kings));
                if !lock.holds() {
                    return Err(Refusal::Unlocked);
                }
            }
        }
        Ok(Ending {
            core: layout
                .split
                .core
                .with(layout.kings.white)
                .with(layout.kings.black),
            lock,
            fight,
            lines,
        })
    }

    /// A small ending that does not come apart may still be one mutual zugzwang.
    fn lock_as_a_whole(&mut self, layout: &Layout) -> Option<Lock> {
        let is_small = layout.pawns.all().count() <= SMALL_CORE;
        let chart = is_small.then(|| self.surveyor.chart(Terms::whole(layout.pawns)))?;
        Some(chart.ok()?.lock(layout.kings)).filter(|lock| lock.holds())
    }

    fn lock_now(&mut self, layout: &Layout, turn: Color) -> Result<Lock, Refusal> {
        let Layout { kings, pawns, .. } = *layout;
        let (terms, mobile) = (layout.terms(), layout.mobile_in_core());
        let too_large = |Exhausted| Refusal::CoreTooLarge(layout.split.core);
        // The kings' moves alone are far quicker to solve, and must show a lock if the core is large.
        let kings_alone = Terms::for_a_pawn(pawns, pawns.all());
        let is_small = layout.split.core.count() <= SMALL_CORE || terms.stake == Stake::Game;
        let chart = self.surveyor.chart(kings_alone).map_err(too_large)?;
        let (is_tied, mut free) = (chart.lock(kings).holds(), chart.free_king(kings, turn));
        if is_small || is_tied && mobile.count() <= MAX_MOBILE_IN_CORE {
            let chart = self.surveyor.chart(terms).map_err(too_large)?;
            if chart.lock(kings).holds() {
                return Ok(chart.lock(kings));
            }
            free = chart.free_king(kings, turn);
        }
        Err(match free {
            _ if is_tied && mobile.any() && terms.stake == Stake::Pawn => Refusal::Touching(mobile),
            Some((side, to)) => Refusal::KingIsFree(side, to),
            None if mobile.any() => Refusal::Touching(mobile),
            None => Refusal::NoZugzwang,
        })
    }

    /// What is remembered is dropped from time to time, to bound the memory.
    fn referee(&mut self) -> Referee<'_> {
        if self.valuer.races.len() > MAX_COMPONENT_POSITIONS {
            self.valuer = Valuer::default();
        }
        Referee::new(&mut self.valuer)
    }
}
