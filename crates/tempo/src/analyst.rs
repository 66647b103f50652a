//! The whole method, from a position to its sum.

use shakmaty::{Bitboard, ByColor, Chess, Color, Position, Square};

use crate::{
    Fight, Finish, Lock, Refusal, Stake, Step,
    component::Valuer,
    fight::Referee,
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
}

impl Ending {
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

    /// A small ending with no spare moves is played to its end.
    fn terms(&self) -> Terms {
        let (pawns, resting) = (self.pawns, self.pawns.all() & !self.split.core);
        let is_whole = pawns.all().count() <= FEW_PAWNS && (pawns.mobile() & resting).is_empty();
        let (resting, stake) = if is_whole {
            (Bitboard::EMPTY, Stake::Game)
        } else {
            (resting, Stake::Pawn)
        };
        Terms {
            pawns,
            resting,
            stake,
        }
    }

    /// The terms once the pawns outside the core have played these moves.
    fn terms_after(&self, starter: Color, line: &[Step]) -> Terms {
        let moves = [starter, !starter].into_iter().cycle().zip(line);
        let pawns = moves.fold(self.pawns, |pawns, (side, &step)| pawns.play(side, step));
        let resting = pawns.all() & !self.split.core;
        Terms {
            pawns,
            resting,
            stake: Stake::Pawn,
        }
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
        let mut lock = self.lock_now(&layout, position.turn())?;
        let fight = self.add_up(&layout)?;
        for (starter, plan) in fight.plans.as_ref().zip_color() {
            let loser = !fight.outcome.winner(starter);
            if plan.finish == Finish::Breakthrough {
                if !lock.is_fatal(loser) {
                    return Err(Refusal::KingCanChase(loser));
                }
            } else if !plan.line.is_empty() {
                let chart = self.surveyor.chart(layout.terms_after(starter, &plan.line));
                let chart = chart.map_err(|Exhausted| Refusal::CoreTooLarge(layout.split.core))?;
                lock = lock.weaker(chart.lock(layout.kings));
                if !lock.holds() {
                    return Err(Refusal::Unlocked);
                }
            }
        }
        Ok(Ending {
            core: layout.split.core | position.board().kings(),
            lock,
            fight,
        })
    }

    /// The fight of the pawns that cannot meet the kings, whether or not those are locked.
    pub fn fight(&mut self, position: &Chess) -> Result<Fight, Refusal> {
        self.add_up(&Layout::new(position)?)
    }

    /// A position that is known from elsewhere to be a mutual zugzwang, taken as one core.
    pub fn whole_core(&mut self, position: &Chess, lock: Lock) -> Result<Ending, Refusal> {
        Ok(Ending {
            core: position.board().occupied(),
            lock,
            fight: Referee::new(&mut self.valuer).fight(&[])?,
        })
    }

    fn lock_now(&mut self, layout: &Layout, turn: Color) -> Result<Lock, Refusal> {
        let Layout { kings, pawns, .. } = *layout;
        let (terms, mobile) = (layout.terms(), layout.mobile_in_core());
        let too_large = |Exhausted| Refusal::CoreTooLarge(layout.split.core);
        // The kings' moves alone are far quicker to solve, and must show a lock if the core is large.
        let kings_alone = Terms {
            pawns,
            resting: pawns.all(),
            stake: Stake::Pawn,
        };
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

    fn add_up(&mut self, layout: &Layout) -> Result<Fight, Refusal> {
        if self.valuer.races.len() > MAX_COMPONENT_POSITIONS {
            self.valuer = Valuer::default();
        }
        let components = layout.split.components.iter();
        let parts: Vec<_> = components
            .map(|&squares| layout.pawns.within(squares))
            .collect();
        Referee::new(&mut self.valuer).fight(&parts)
    }
}
