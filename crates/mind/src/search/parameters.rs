//! The models, and everything about them that can be varied.

use std::str::FromStr;

use super::Order;

/// The most positions that a tree can be allowed.
pub const MAX_NODES: usize = 1_000_000;
/// The most moves that a line can be allowed.
pub const MAX_DEPTH: usize = 100;

/// A name that is none of the choices.
#[derive(Debug, thiserror::Error)]
#[error("expected one of {}", .0.join(", "))]
pub struct UnknownName(pub(crate) Vec<&'static str>);

impl UnknownName {
    pub(crate) fn find<T: Copy>(
        choices: &[T],
        name: fn(T) -> &'static str,
        text: &str,
    ) -> Result<T, UnknownName> {
        let mut choices = choices.iter().copied();
        let names = UnknownName(choices.clone().map(name).collect());
        let found = choices.find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()));
        found.ok_or(names)
    }
}

/// A published program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The mating combinations program of 1962: checks, one line at a time.
    Mcp,
    /// MATER I: checks, always going on where the fewest replies are left.
    Mater1,
    /// MATER II: MATER I with threats of mate in one.
    Mater2,
}

impl Model {
    /// The models, oldest first.
    pub const ALL: [Model; 3] = [Model::Mcp, Model::Mater1, Model::Mater2];

    /// The name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        ["mcp", "mater1", "mater2"][self as usize]
    }
}

impl FromStr for Model {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Model, UnknownName> {
        UnknownName::find(&Model::ALL, Model::name, text)
    }
}

/// Which try comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Each try is followed until it has a value, in the order of these criteria.
    DepthFirst(Order),
    /// The try that leaves the fewest replies, wherever in the tree it is.
    BestFirst,
}

/// The order of the defender's replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    /// By the material won, then by the king's mobility.
    Material,
    /// By the king's mobility, then by the material won.
    Mobility,
    /// Captures, the dearest victim first, then king moves, then the rest.
    Captures,
}

impl Defence {
    /// The orders.
    pub const ALL: [Defence; 3] = [Defence::Material, Defence::Mobility, Defence::Captures];

    /// The name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        ["material", "mobility", "captures"][self as usize]
    }
}

impl FromStr for Defence {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Defence, UnknownName> {
        UnknownName::find(&Defence::ALL, Defence::name, text)
    }
}

/// A model's settings. Start from [`Parameters::of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// Which try comes next.
    pub strategy: Strategy,
    /// Whether the attacker also tries moves that threaten mate in one.
    pub threats: bool,
    /// A threatening man must bear on a square within this many steps of the king.
    pub sector: u32,
    /// A try that leaves more replies than this is given up.
    pub replies: usize,
    /// The order of the replies.
    pub defence: Defence,
    /// The most moves of the attacker in a line, up to [`MAX_DEPTH`].
    pub depth: usize,
    /// The most positions in the tree, up to [`MAX_NODES`].
    pub nodes: usize,
    /// Decides between moves that the model ranks alike.
    pub seed: u64,
}

impl Parameters {
    /// A model as it was published, limited to 1,000 positions and to the eight moves of the deepest
    /// combination in the papers.
    pub fn of(model: Model) -> Parameters {
        let (strategy, replies, defence) = match model {
            Model::Mcp => (Strategy::DepthFirst(Order::PAPER), 3, Defence::Material),
            Model::Mater1 | Model::Mater2 => (Strategy::BestFirst, 4, Defence::Captures),
        };
        Parameters {
            strategy,
            threats: model == Model::Mater2,
            sector: 2,
            replies,
            defence,
            depth: 8,
            nodes: 1000,
            seed: 0,
        }
    }

    /// The published model that these settings are, or are a variant of.
    pub fn model(&self) -> Model {
        match (self.strategy, self.threats) {
            (Strategy::DepthFirst(_), _) => Model::Mcp,
            (Strategy::BestFirst, false) => Model::Mater1,
            (Strategy::BestFirst, true) => Model::Mater2,
        }
    }

    /// The model's name for people.
    pub fn title(&self) -> &'static str {
        match self.model() {
            Model::Mcp if self.threats => "MCP with threats",
            Model::Mcp => "MCP",
            Model::Mater1 => "MATER I",
            Model::Mater2 => "MATER II",
        }
    }

    /// The lot that a move draws. It depends on the position reached and not on the way there, so
    /// that variants of a model which share a seed break their ties alike.
    pub(super) fn lot(&self, key: u64) -> u64 {
        fastrand::Rng::with_seed(key ^ self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..)
    }
}
