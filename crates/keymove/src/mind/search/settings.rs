//! A user's changes to a published model.

use keymove_mind::search::{Defence, MAX_DEPTH, MAX_NODES, Model, Order, Parameters, Strategy};

/// Changes to a model. What is left as None keeps the value of [`Parameters::of`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// The order of the criteria, which only the program of 1962 has.
    pub criteria: Option<Order>,
    /// Adds threats of mate in one, which makes MATER I into MATER II.
    pub threats: bool,
    /// See [`Parameters::sector`].
    pub sector: Option<u32>,
    /// See [`Parameters::replies`].
    pub replies: Option<usize>,
    /// See [`Parameters::defence`].
    pub defence: Option<Defence>,
    /// See [`Parameters::depth`].
    pub depth: Option<usize>,
    /// See [`Parameters::nodes`].
    pub nodes: Option<usize>,
    /// See [`Parameters::seed`].
    pub seed: u64,
}

/// Settings that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// Criteria were given to MATER.
    #[error("only the model mcp has criteria; MATER always takes the fewest replies")]
    Criteria,
    /// A limit is 0, or too high.
    #[error("{name} must be from 1 to {most}")]
    Range {
        /// The setting.
        name: &'static str,
        /// Its highest value.
        most: usize,
    },
}

impl Settings {
    /// A model with these changes.
    pub fn apply(&self, model: Model) -> Result<Parameters, SettingsError> {
        let published = Parameters::of(model);
        let within = |name, value: usize, most| match (1..=most).contains(&value) {
            true => Ok(value),
            false => Err(SettingsError::Range { name, most }),
        };
        Ok(Parameters {
            strategy: match (self.criteria, model) {
                (None, _) => published.strategy,
                (Some(order), Model::Mcp) => Strategy::DepthFirst(order),
                (Some(_), _) => return Err(SettingsError::Criteria),
            },
            threats: self.threats || published.threats,
            sector: self.sector.unwrap_or(published.sector),
            replies: self.replies.unwrap_or(published.replies),
            defence: self.defence.unwrap_or(published.defence),
            depth: within("depth", self.depth.unwrap_or(published.depth), MAX_DEPTH)?,
            nodes: within("nodes", self.nodes.unwrap_or(published.nodes), MAX_NODES)?,
            seed: self.seed,
        })
    }
}
