//! The options that a GUI can set.

use std::{env, ops::RangeInclusive, sync::Arc, time::Duration};

use keymove_engine::{Mobility, Request, TableSources};
use keymove_tables::{Syzygy, Tables};

use super::{command::around, player::Player};
use crate::mind::memory::{Net, NoRules, open_net};

const HASH: RangeInclusive<usize> = 1..=1 << 20;
const THREADS: RangeInclusive<usize> = 1..=1024;
const LINES: RangeInclusive<usize> = 1..=256;
const OVERHEAD: RangeInclusive<usize> = 0..=10_000;
pub const DEFAULT_HASH: usize = 64;
const DEFAULT_OVERHEAD: u64 = 20;

/// What the engine must do about a changed option.
pub enum Effect {
    None,
    Clear,
    Resize(usize),
    ChangeTables,
}

pub struct Settings {
    pub request: Request,
    pub overhead: Duration,
    pub is_chess960: bool,
    tables: Option<Arc<Tables>>,
    uses_tables: bool,
    syzygy: Option<Arc<Syzygy>>,
    uses_productions: bool,
    net: Option<Arc<Net>>,
}

/// The `option` lines of the greeting.
pub fn offers() -> Vec<String> {
    let spin = |name, default, range: RangeInclusive<usize>| {
        format!(
            "{name} type spin default {default} min {} max {}",
            range.start(),
            range.end()
        )
    };
    let forms = Mobility::ALL.map(Mobility::name).join(" var ");
    let offers = [
        spin("Hash", DEFAULT_HASH, HASH),
        "Clear Hash type button".into(),
        spin("Threads", 1, THREADS),
        spin("MultiPV", 1, LINES),
        "Ponder type check default false".into(),
        spin("Move Overhead", DEFAULT_OVERHEAD as usize, OVERHEAD),
        "UCI_Chess960 type check default false".into(),
        "SyzygyPath type string default <empty>".into(),
        "OwnTables type check default true".into(),
        "Prover type check default true".into(),
        "PruneOwnMoves type check default false".into(),
        "Productions type check default false".into(),
        "ProductionNet type string default <empty>".into(),
        format!(
            "Mobility type combo default {} var {forms}",
            Mobility::default().name()
        ),
    ];
    offers.map(|offer| format!("option name {offer}")).into()
}

impl Settings {
    pub fn new(tables: Option<Tables>) -> Settings {
        Settings {
            request: Request::default(),
            overhead: Duration::from_millis(DEFAULT_OVERHEAD),
            is_chess960: false,
            tables: tables.map(Arc::new),
            uses_tables: true,
            syzygy: None,
            uses_productions: false,
            net: None,
        }
    }

    pub fn sources(&self) -> TableSources {
        TableSources {
            tables: self.tables.clone().filter(|_| self.uses_tables),
            syzygy: self.syzygy.clone(),
        }
    }

    /// The production player, if it is to move instead of the search.
    pub fn player(&self) -> Option<Player> {
        self.uses_productions.then(|| Player(self.net.clone()))
    }

    /// Obeys the words after `setoption`, or says what is wrong with them.
    pub fn set(&mut self, words: &[&str], line: &str) -> Result<Effect, String> {
        let name = around(around(words, "value").0, "name").1.join(" ");
        // From the line itself, since a path may hold runs of spaces.
        let value = line
            .split_once("value")
            .map_or("", |(_, value)| value.trim());
        let refuse = |expected: &str| format!("{name} must be {expected}, not '{value}'");
        let spin = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| refuse(&format!("from {} to {}", range.start(), range.end())))
        };
        let check = || {
            value
                .to_lowercase()
                .parse::<bool>()
                .map_err(|_| refuse("true or false"))
        };
        match name.to_lowercase().as_str() {
            "hash" => return spin(HASH).map(Effect::Resize),
            "clear hash" => return Ok(Effect::Clear),
            "threads" => self.request.threads = spin(THREADS)?,
            "multipv" => self.request.lines = spin(LINES)?,
            // The GUI only tells the engine that `go ponder` may come.
            "ponder" => drop(check()?),
            "move overhead" => self.overhead = Duration::from_millis(spin(OVERHEAD)? as u64),
            "uci_chess960" => self.is_chess960 = check()?,
            "prover" => self.request.prover = check()?,
            "pruneownmoves" => {
                self.request.prune_own_moves = check()?;
                return Ok(Effect::Clear);
            }
            "mobility" => {
                let form = Mobility::ALL
                    .into_iter()
                    .find(|form| form.name().eq_ignore_ascii_case(value));
                self.request.mobility = form.ok_or_else(|| refuse("none, pawns or moves"))?;
                return Ok(Effect::Clear);
            }
            "productions" => self.uses_productions = check()?,
            "productionnet" if matches!(value, "" | "<empty>") => self.net = None,
            "productionnet" => {
                let net = open_net(value.as_ref()).map_err(|error| error.to_string())?;
                if net.rules.is_blank() {
                    return Err(NoRules.to_string());
                }
                self.net = Some(Arc::new(net));
            }
            "owntables" => {
                self.uses_tables = check()?;
                return Ok(Effect::ChangeTables);
            }
            "syzygypath" => {
                let folders: Vec<_> = env::split_paths(value).collect();
                let files = (!matches!(value, "" | "<empty>")).then(|| Syzygy::open(&folders));
                self.syzygy = files
                    .transpose()
                    .map_err(|error| error.to_string())?
                    .map(Arc::new);
                return Ok(Effect::ChangeTables);
            }
            _ => return Err(format!("there is no option '{name}'")),
        }
        Ok(Effect::None)
    }
}
