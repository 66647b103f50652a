//! How many mates each model finds, and what threats of mate add.

use std::{collections::BTreeMap, io};

use keymove_formats::Record;
use keymove_mind::search::Parameters;
use serde::Serialize;

use super::{
    Findings, Report, Run,
    statistics::{percent, share},
};
use crate::{
    Limits, Request, Rules, Solver, Verdict,
    chart::{Axis, Chart, Figure, Series},
    mind::search,
    words::{count, number},
};

/// The prover's usual allowance for a position in which no model finds a mate.
pub const PROVER_NODES: u64 = 200_000;
/// Fixed, so that the count of known mates is the same on every machine.
const PROVER_MEGABYTES: usize = 32;
/// The program of 1962 found 52 of Fine's 136 mates, and would have found 62 with threats.
const PAPER: [(&str, f64); 2] = [
    ("1962: 52 of 136", 52.0 / 136.0),
    ("1962 with threats: 62", 62.0 / 136.0),
];

/// The findings of [`found`].
#[derive(Clone, Debug, Serialize)]
pub struct Found {
    /// Positions read.
    pub positions: u64,
    /// Those in which the side to move is known to mate: by the record, a model or the prover.
    pub mates: u64,
    /// Each model without threats, and then with them.
    pub models: Vec<ModelShare>,
}

/// What one model found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ModelShare {
    /// Its name for people.
    pub model: &'static str,
    /// Its limit of positions.
    pub nodes: usize,
    /// The mates that it claims.
    pub found: u64,
    /// Those that the prover confirms.
    pub confirmed: u64,
    /// With threats: the mates that it does not find without them.
    pub gained: Option<u64>,
    /// With threats: the mates that it finds only without them.
    pub lost: Option<u64>,
    #[serde(skip)]
    by_size: BTreeMap<usize, u64>,
}

impl ModelShare {
    /// The mates that it finds within a limit of positions.
    pub fn within(&self, limit: usize) -> u64 {
        self.by_size.range(..=limit).map(|(_, mates)| mates).sum()
    }

    fn limits(&self) -> impl Iterator<Item = usize> {
        let rounds = (0..6).flat_map(|power| [10, 25, 50].map(|it| it * 10_usize.pow(power) / 10));
        rounds
            .filter(|&limit| limit < self.nodes)
            .chain([self.nodes])
    }
}

/// The size of the exploration tree, and whether the prover confirms the mate.
type Claim = Option<(usize, bool)>;

/// Runs each model without threats and with them, and has the prover check every claim.
pub fn found(run: Run, models: &[Parameters], prover_nodes: u64) -> io::Result<Report<Found>> {
    let both = |&model: &Parameters| [false, true].map(|threats| Parameters { threats, ..model });
    let models: Vec<_> = models.iter().flat_map(both).collect();
    let shares = models.iter().map(|model| ModelShare {
        model: model.title(),
        nodes: model.nodes,
        gained: model.threats.then_some(0),
        lost: model.threats.then_some(0),
        ..ModelShare::default()
    });
    let tally = Found {
        positions: 0,
        mates: 0,
        models: shares.collect(),
    };
    let measure = |solver: &mut Solver, record: &Record| {
        let claim = |model| {
            let done = search(&record.position, model, solver);
            done.tree
                .found()
                .then(|| (done.tree.exploration(), done.confirmed == Some(true)))
        };
        let claims: Vec<Claim> = models.iter().map(claim).collect();
        let is_mate =
            claims.iter().any(Option::is_some) || is_known_mate(record, solver, prover_nodes);
        (claims, is_mate)
    };
    let solver = || Solver::new(PROVER_MEGABYTES).map_err(io::Error::other);
    run.gather(solver, measure, tally, Found::add)
}

fn is_known_mate(record: &Record, solver: &mut Solver, nodes: u64) -> bool {
    let request = Request {
        rules: Rules::Problem,
        ..Request::default()
    };
    let limits = Limits {
        nodes: Some(nodes),
        ..Limits::default()
    };
    match record.stated_mate {
        Some(moves) => moves > 0,
        None => solver.solve(&record.position, &request, &limits).verdict() == Verdict::Mate,
    }
}

impl Found {
    fn add(&mut self, (claims, is_mate): (Vec<Claim>, bool)) {
        self.positions += 1;
        self.mates += u64::from(is_mate);
        for (index, model) in self.models.iter_mut().enumerate() {
            if let Some((size, is_confirmed)) = claims[index] {
                model.found += 1;
                model.confirmed += u64::from(is_confirmed);
                *model.by_size.entry(size).or_default() += 1;
            }
            if let (Some(gained), Some(lost)) = (&mut model.gained, &mut model.lost) {
                let (without, with) = (claims[index - 1].is_some(), claims[index].is_some());
                *gained += u64::from(with && !without);
                *lost += u64::from(without && !with);
            }
        }
    }
}

impl Findings for Found {
    fn csv(&self) -> String {
        let mut csv = "model,limit,found,positions,mates,share_of_mates\n".to_owned();
        for model in &self.models {
            for limit in model.limits() {
                let (
                    found,
                    Found {
                        positions, mates, ..
                    },
                ) = (model.within(limit), self);
                let share = share(found, *mates);
                csv += &format!(
                    "{},{limit},{found},{positions},{mates},{share:.4}\n",
                    model.model
                );
            }
        }
        csv
    }

    fn svg(&self) -> String {
        let most = self
            .models
            .iter()
            .map(|model| model.nodes)
            .fold(10, usize::max) as f64;
        let curves = self.models.iter().map(|model| {
            let mut found = 0;
            let sizes = model.by_size.iter().map(|(&size, &mates)| (size, mates));
            let points = [(1, 0)].into_iter().chain(sizes).chain([(model.nodes, 0)]);
            let points = points.map(|(size, mates)| {
                found += mates;
                (size as f64, share(found, self.mates))
            });
            let name = format!(
                "{} {}",
                percent(share(model.found, self.mates)),
                model.model
            );
            Series::steps(name, points)
        });
        let paper = PAPER.map(|(name, share)| {
            Series::line(name, [(1.0, share), (most, share)])
                .dashed()
                .coloured(5)
        });
        let x = Axis::log("positions in the exploration tree (log scale)").between(1.0, most);
        let chart = Chart::new(x, Axis::percent("").between(0.0, 1.0));
        let (mates, positions) = (
            count(self.mates, "known mate"),
            count(self.positions, "position"),
        );
        Figure::new("Mates found within a limit of positions")
            .noted(format!(
                "Of {mates} in {positions}. Dashed: the paper's shares of Fine's mates"
            ))
            .names_at_ends()
            .with(chart.with_all(curves).with_all(paper))
            .svg()
    }

    fn text(&self) -> String {
        let mut text = format!(
            "{}, {} with a known mate.\n\n{:16}  Found  Share  Within 100  Confirmed  Threats add\n",
            count(self.positions, "position"),
            number(self.mates),
            "",
        );
        for model in &self.models {
            let added = model
                .gained
                .zip(model.lost)
                .map(|(gained, lost)| format!("  +{gained} -{lost}"));
            text += &format!(
                "{:16}{:>7}{:>7}{:>12}{:>11}{}\n",
                model.model,
                number(model.found),
                percent(share(model.found, self.mates)),
                percent(share(model.within(super::HUMAN_LIMIT), self.mates)),
                number(model.confirmed),
                added.unwrap_or_default(),
            );
        }
        text + "\nIn 1962: 52 of 136 (38.2%), and 62 (45.6%) with threats.\n"
    }
}
