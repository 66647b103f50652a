//! Endgame tables at the root and the leaves of a search.
//!
//! A table is fetched once the search has spent about as long in its material as fetching takes,
//! so a position that does not need it loses nothing, and one that does loses at most that much.

use std::sync::Arc;
use std::time::Instant;

use foldhash::HashMap;
use keymove_board::Board;
use keymove_tables::{Effort, Ending, MAX_MEN, Material, Syzygy, Tables, Value, Wdl};
use shakmaty::{CastlingMode, Chess, FromSetup};

use crate::Rules;
use crate::budget::Budget;
use crate::node::{Node, Outcome};

/// What a node costs. A constant, so that the same search always fetches at the same moment.
const SECONDS_PER_NODE: f64 = 1e-6;
/// The root's table answers the whole question, so it is fetched after this share of its cost.
const ROOT_PATIENCE: f64 = 0.125;
/// A fetch is begun only if it should take no more than this share of the time left.
const SHARE_OF_TIME: f64 = 0.7;
/// Even asking what a table costs opens files, so a material must first be met this often.
const MIN_DEMAND: u64 = 200;
/// A search bounded by nodes uses no larger tables, whatever is on disk.
const REPRODUCIBLE_MEN: usize = 4;

/// The tables that a prover may use.
#[derive(Clone, Default)]
pub struct TableSources {
    /// The project's own, which are built when needed.
    pub tables: Option<Arc<Tables>>,
    /// The user's Syzygy files, which only rule mates out.
    pub syzygy: Option<Arc<Syzygy>>,
}

/// How often a search has met each material that it has no table for.
pub type Demand = HashMap<Material, u64>;

/// What the tables say of a node.
pub enum Counsel {
    Decided(Outcome),
    /// There is mate in this many plies, unless the fifty-move rule comes first.
    Distance(u16),
    Missing(Material),
    Silent,
}

/// The tables in use for one position.
#[derive(Default)]
pub struct Endings {
    sources: TableSources,
    /// Positions with more men are not looked up.
    pub max_men: usize,
    max_built_men: usize,
    /// Whether there is a node limit, under which nothing may depend on the state of the machine.
    is_counted: bool,
    root_key: u64,
    root_material: Option<Material>,
    ready: Vec<Ending>,
    demand: Demand,
    /// The seconds that fetching should take; infinite once it has been tried.
    costs: HashMap<Material, f64>,
}

impl Endings {
    pub fn new(sources: &TableSources, root: &Board, is_counted: bool) -> Endings {
        let max_built_men = match (&sources.tables, is_counted) {
            (None, _) => 0,
            (Some(_), true) => REPRODUCIBLE_MEN,
            (Some(_), false) => MAX_MEN,
        };
        let is_root_small = root.occupied().count() <= max_built_men;
        Endings {
            sources: sources.clone(),
            max_men: max_built_men.max(sources.syzygy.as_ref().map_or(0, |files| files.max_men())),
            max_built_men,
            is_counted,
            root_key: root.key(),
            root_material: is_root_small
                .then(|| Material::of(&root.placement()))
                .flatten(),
            ..Endings::default()
        }
    }

    /// Looks up a node of at most `max_men` men.
    #[inline(never)]
    pub fn consult(&self, node: &Node) -> Counsel {
        let board = &node.board;
        if board.castling_rooks().any() {
            return Counsel::Silent;
        }
        let men = board.placement();
        let value = self
            .ready
            .iter()
            .find_map(|ending| ending.probe(&men, board.turn(), board.en_passant()));
        match (value, node.is_attack()) {
            (Some(Value::Win(plies)), true) | (Some(Value::Loss(plies)), false) => {
                match u16::from(plies) {
                    plies if plies > node.plies => Counsel::Decided(Outcome::NOT_IN_TIME),
                    plies if node.fits_clock(plies) => Counsel::Decided(Outcome::Proved { plies }),
                    _ if self.syzygy_denies(node) => Counsel::Decided(Outcome::NEVER),
                    plies => Counsel::Distance(plies),
                }
            }
            (Some(_), _) => Counsel::Decided(Outcome::NEVER),
            (None, _) if self.syzygy_denies(node) => Counsel::Decided(Outcome::NEVER),
            (None, _) => Material::of(&men).map_or(Counsel::Silent, Counsel::Missing),
        }
    }

    /// Syzygy probes are slow, so they are made only at the root and where the material or the
    /// pawns have just changed.
    fn syzygy_denies(&self, node: &Node) -> bool {
        let is_fresh = node.board.clock() == 0 || node.board.key() == self.root_key;
        let wdl = self
            .sources
            .syzygy
            .as_ref()
            .filter(|_| is_fresh)
            .and_then(|files| {
                files.wdl_after_zeroing(
                    &Chess::from_setup(node.board.to_setup(), CastlingMode::Standard).ok()?,
                )
            });
        let (won, won_but_for_the_clock) = if node.is_attack() {
            (Wdl::Win, Wdl::CursedWin)
        } else {
            (Wdl::Loss, Wdl::BlessedLoss)
        };
        wdl.is_some_and(|wdl| {
            wdl != won && (node.rules == Rules::Game || wdl != won_but_for_the_clock)
        })
    }

    /// Takes over the demand that a thread has counted.
    pub fn note(&mut self, demand: &mut Demand) {
        for (material, count) in demand.drain() {
            *self.demand.entry(material.stronger_first()).or_default() += count;
        }
    }

    /// Fetches the tables that the search has earned. One that cannot be had is done without.
    pub fn fetch_earned(&mut self, budget: &Budget, threads: usize) {
        let Some(tables) = &self.sources.tables else {
            return;
        };
        let root = self.root_material.map(|material| {
            let is_halfway = budget.nodes >= budget.node_limit / 2;
            (
                material,
                if is_halfway {
                    f64::MAX
                } else {
                    budget.nodes as f64 / ROOT_PATIENCE
                },
            )
        });
        let mut wanted: Vec<_> = root
            .into_iter()
            .filter(|&(_, nodes)| nodes >= MIN_DEMAND as f64)
            .collect();
        let often_met = self.demand.iter().filter(|(material, count)| {
            **count >= MIN_DEMAND && material.men() <= self.max_built_men
        });
        wanted.extend(often_met.map(|(&material, &count)| (material, count as f64)));

        for (material, nodes) in wanted {
            let seconds = self
                .costs
                .entry(material)
                .or_insert_with(|| match self.is_counted {
                    true => material.build_seconds(),
                    false => tables.seconds_until_ready(material),
                });
            let time_left = budget.time_left();
            let fits = *seconds / threads as f64 <= SHARE_OF_TIME * time_left.as_secs_f64();
            if fits && *seconds <= nodes * SECONDS_PER_NODE {
                *seconds = f64::INFINITY;
                let deadline = Instant::now().checked_add(time_left);
                let effort = Effort {
                    deadline,
                    stop: budget.stop.as_deref(),
                    ..Effort::threads(threads)
                };
                self.ready.extend(tables.ending(material, &effort));
            }
        }
    }
}
