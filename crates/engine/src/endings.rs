//! Endgame tables in the search.
//!
//! A table is fetched once the search has spent about as long in its material as loading or
//! building it takes.

use std::time::Instant;

use foldhash::HashMap;
use keymove_board::{Board, Move};
use keymove_prover::TableSources;
use keymove_tables::{Effort, Ending, MAX_MEN, Material, Metric, TableFile, Tables, Value, Wdl};
use shakmaty::{CastlingMode, Chess, FromSetup, Position};

use crate::score::{CLOCK_LIMIT, MATE, WON_CENTIPAWNS};
use crate::{Limits, Request, timing::Timer};

/// Larger tables are packed and slow to probe, and a search bounded by nodes uses none of them.
const SMALL_MEN: usize = 4;
/// Packed tables and Syzygy files are probed next to the root, and where this much depth is left.
const SLOW_PROBE_DEPTH: i32 = 4;
/// A material's cost is looked at each time that it has been met this often.
const DEMAND_STEP: u32 = 256;
/// The search that one meeting stands for, with the leaves below it.
const SECONDS_PER_MEETING: f64 = 4e-6;
/// The root's table answers everything, so it is built at once if it takes no longer than this.
const ROOT_SECONDS: f64 = 0.25;
/// A table is built only if it should take no more than this share of the time left.
const SHARE_OF_TIME: f64 = 0.5;

/// Which tables one search may get.
pub(crate) struct Fetching<'a> {
    sources: &'a TableSources,
    effort: Effort<'a>,
    pub may_build: bool,
    /// Under a node limit nothing may depend on what is on disk.
    is_counted: bool,
    own_men: usize,
    /// Positions with more men are not looked up.
    pub max_men: usize,
}

impl<'a> Fetching<'a> {
    pub fn new(
        sources: &'a TableSources,
        request: &Request,
        limits: &'a Limits,
        timer: &Timer,
    ) -> Self {
        let may_build = request.build_tables && limits.clock.is_none();
        let is_counted = may_build && limits.nodes.is_some();
        let own_men = sources
            .tables
            .as_ref()
            .map_or(0, |_| if is_counted { SMALL_MEN } else { MAX_MEN });
        Fetching {
            sources,
            effort: Effort {
                deadline: timer.deadline,
                stop: limits.stop.as_deref(),
                ..Effort::threads(request.threads)
            },
            may_build,
            is_counted,
            own_men,
            max_men: own_men.max(sources.syzygy.as_ref().map_or(0, |files| files.max_men())),
        }
    }

    /// The seconds that getting a table should take; infinite if that would break a rule.
    fn cost(&self, tables: &Tables, material: Material) -> f64 {
        if self.is_counted {
            return material.build_seconds();
        }
        let is_wanted = |file: &TableFile| (file.material, file.metric) == (material, Metric::Mate);
        let is_on_disk = || {
            tables
                .files()
                .is_ok_and(|files| files.iter().any(is_wanted))
        };
        let seconds = tables.seconds_until_ready(material);
        if self.may_build || seconds == 0.0 || is_on_disk() {
            seconds
        } else {
            f64::INFINITY
        }
    }

    /// Keeps the moves with the best result and gives its value, if the Syzygy files know them all.
    pub fn keep_best_by_syzygy(&self, position: &Chess, moves: &mut Vec<Move>) -> Option<i32> {
        let (files, root) = (self.sources.syzygy.as_ref()?, Board::from(position));
        if root.occupied().count() > files.max_men() {
            return None;
        }
        let result = |&mv: &Move| {
            let next = position.clone().play(root.export_move(mv)).ok()?;
            Some(files.wdl(&next).ok()?.before_move(position.halfmoves()))
        };
        let results: Vec<Wdl> = moves.iter().map(result).collect::<Option<_>>()?;
        let (best, mut results) = (results.iter().max()?, results.iter());
        moves.retain(|_| results.next() == Some(best));
        Some(value_of(*best, 0))
    }
}

fn value_of(result: Wdl, ply: usize) -> i32 {
    match result {
        Wdl::Win => WON_CENTIPAWNS - ply as i32,
        Wdl::Loss => ply as i32 - WON_CENTIPAWNS,
        _ => 0,
    }
}

/// What one thread knows of a material.
#[derive(Default)]
struct Supply {
    ending: Option<Ending>,
    meetings: u32,
    /// The seconds that getting it should take; infinite once that has failed.
    cost: Option<f64>,
}

impl Supply {
    fn meet(&mut self, fetching: &Fetching, material: Material, is_at_root: bool) -> Option<()> {
        self.meetings = self.meetings.saturating_add(1);
        if !is_at_root && !self.meetings.is_multiple_of(DEMAND_STEP) {
            return None;
        }
        let tables = fetching.sources.tables.as_ref()?;
        let cost = *self
            .cost
            .get_or_insert_with(|| fetching.cost(tables, material));
        let earned = f64::from(self.meetings) * SECONDS_PER_MEETING
            + if is_at_root { ROOT_SECONDS } else { 0.0 };
        let left = fetching
            .effort
            .deadline
            .map(|end| end.saturating_duration_since(Instant::now()));
        let fits = left.is_none_or(|left| cost <= SHARE_OF_TIME * left.as_secs_f64());
        if cost <= earned && fits {
            self.ending = tables.ending(material, &fetching.effort).ok();
            self.cost = Some(f64::INFINITY);
        }
        Some(())
    }
}

#[derive(Default)]
pub(crate) struct Endings(HashMap<Material, Supply>);

impl Endings {
    pub fn begin_search(&mut self, fetching: &Fetching) {
        self.0.retain(|material, supply| {
            supply.ending.is_some() && material.men() <= fetching.own_men
        });
    }

    /// The value for the side to move, counted from the root.
    #[inline(never)]
    pub fn value(
        &mut self,
        fetching: &Fetching,
        board: &Board,
        ply: usize,
        depth: i32,
    ) -> Option<i32> {
        let (men, may_be_slow) = (
            board.occupied().count(),
            ply <= 1 || depth >= SLOW_PROBE_DEPTH,
        );
        if board.castling_rooks().any() || men > SMALL_MEN && !may_be_slow {
            return None;
        }
        let own = if men <= fetching.own_men {
            self.probe(fetching, board, ply <= 1)
        } else {
            None
        };
        let fits = |plies: i32| plies + i32::from(board.clock()) <= CLOCK_LIMIT;
        match own {
            Some(Value::Draw) => Some(0),
            Some(Value::Win(plies)) if fits(plies.into()) => {
                Some(MATE - ply as i32 - i32::from(plies))
            }
            Some(Value::Loss(plies)) if fits(plies.into()) => {
                Some(ply as i32 + i32::from(plies) - MATE)
            }
            _ if board.clock() == 0 && may_be_slow && !board.is_checkmate() => {
                let files = fetching.sources.syzygy.as_ref()?;
                let position = Chess::from_setup(board.to_setup(), CastlingMode::Standard).ok()?;
                Some(value_of(files.wdl_after_zeroing(&position)?, ply))
            }
            _ => None,
        }
    }

    fn probe(&mut self, fetching: &Fetching, board: &Board, is_at_root: bool) -> Option<Value> {
        let men = board.placement();
        let material = Material::of(&men)?.stronger_first();
        let supply = self.0.entry(material).or_default();
        if supply.ending.is_none() {
            supply.meet(fetching, material, is_at_root)?;
        }
        supply
            .ending
            .as_ref()?
            .probe(&men, board.turn(), board.en_passant())
    }

    /// A best move of a won or lost position, by the tables in hand.
    pub fn best_move(&self, board: &Board) -> Option<Move> {
        let material = Material::of(&board.placement())?.stronger_first();
        let probe = |ending: &Ending, board: &Board| {
            ending.probe(&board.placement(), board.turn(), board.en_passant())
        };
        let mut endings = self
            .0
            .get(&material)
            .into_iter()
            .chain(self.0.values())
            .flat_map(|supply| &supply.ending);
        let (ending, value) = endings.find_map(|ending| Some((ending, probe(ending, board)?)))?;
        let keeps_value =
            |&mv: &Move| probe(ending, &board.play(mv)).map(Value::before_move) == Some(value);
        board.moves().iter().copied().find(keeps_value)
    }
}
