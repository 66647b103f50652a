//! Whether PERCEIVER's fixations gather where relations are densest, and avoid the corners.

use std::io;

use keymove_formats::Record;
use keymove_mind::{perceiver::Gaze, relations::density};
use serde::Serialize;
use shakmaty::{Bitboard, Position, Square};

use super::{
    Findings, Report, Run,
    statistics::{figure, percent, share, spearman},
};
use crate::{
    chart::{Axis, Chart, Figure, Series},
    mind::{Look, look},
    words::{count, number},
};

/// Men with this many relations or more form one group.
const DENSEST: usize = 8;
const REGIONS: [(&str, u64); 4] = [
    ("corners", 4),
    ("edges", 24),
    ("inner ring", 20),
    ("centre", 16),
];

/// The findings of [`gaze`].
#[derive(Clone, Debug, Serialize)]
pub struct Gazes {
    /// Positions read.
    pub positions: u64,
    /// Fixations in all.
    pub fixations: u64,
    /// The mean over the positions of Spearman's correlation of a man's relations with its fixations.
    pub correlation: Option<f64>,
    /// The men by their number of relations.
    pub by_relations: Vec<Group>,
    /// The men by how near the edge they stand.
    pub by_region: Vec<Group>,
    #[serde(skip)]
    correlated: u64,
}

/// Men of one kind.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Group {
    /// The kind.
    pub name: String,
    /// How many.
    pub men: u64,
    /// The fixations on them.
    pub fixations: u64,
    /// The fixations that they would get from an eye that chose among a position's men by chance.
    pub by_chance: f64,
}

impl Group {
    /// The fixations as a multiple of chance.
    pub fn ratio(&self) -> Option<f64> {
        (self.by_chance > 0.0).then(|| self.fixations as f64 / self.by_chance)
    }
}

fn region(square: Square) -> usize {
    let from_edge = |at: u32| at.min(7 - at) as usize;
    match Bitboard::CORNERS.contains(square) {
        true => 0,
        false => {
            1 + from_edge(square.file().to_u32())
                .min(from_edge(square.rank().to_u32()))
                .min(2)
        }
    }
}

/// Scans each position once, from its most central man whatever `settings` say of the start.
pub fn gaze(run: Run, settings: &Gaze) -> io::Result<Report<Gazes>> {
    let settings = Gaze {
        start: None,
        ..settings.clone()
    };
    // With no start, settings that suit one position suit all.
    look(&Default::default(), &settings).map_err(io::Error::other)?;
    let group = |name: String| Group {
        name,
        ..Group::default()
    };
    let numbers = (0..DENSEST).map(|relations| relations.to_string());
    let tally = Gazes {
        positions: 0,
        fixations: 0,
        correlation: None,
        by_relations: numbers.chain([format!("{DENSEST}+")]).map(group).collect(),
        by_region: REGIONS.map(|region| group(region.0.into())).into(),
        correlated: 0,
    };
    let measure = |(): &mut (), record: &Record| look(&record.position, &settings).ok();
    run.gather(
        || Ok(()),
        measure,
        tally,
        |tally, look| look.iter().for_each(|it| tally.add(it)),
    )
}

impl Gazes {
    fn add(&mut self, look: &Look) {
        let (board, heat) = (look.position.board(), look.heat());
        let by_chance = look.fixations.len() as f64 / board.occupied().count() as f64;
        self.positions += 1;
        self.fixations += look.fixations.len() as u64;
        let mut pairs = Vec::new();
        for man in board.occupied() {
            let (relations, fixations) = (density(board, man), heat[man as usize]);
            pairs.push((relations as f64, fixations as f64));
            for group in [
                &mut self.by_relations[relations.min(DENSEST)],
                &mut self.by_region[region(man)],
            ] {
                group.men += 1;
                group.fixations += fixations as u64;
                group.by_chance += by_chance;
            }
        }
        if let Some(correlation) = spearman(&pairs) {
            self.correlated += 1;
            let mean = self.correlation.get_or_insert(0.0);
            *mean += (correlation - *mean) / self.correlated as f64;
        }
    }

    fn headline(&self) -> String {
        format!(
            "{} in {}",
            count(self.fixations, "fixation"),
            count(self.positions, "position")
        )
    }

    fn tables(&self) -> [(&'static str, &[Group]); 2] {
        [
            ("relations", &self.by_relations),
            ("region", &self.by_region),
        ]
    }

    fn chance_share(&self, group: &Group) -> f64 {
        group.by_chance / self.fixations.max(1) as f64
    }
}

impl Findings for Gazes {
    fn csv(&self) -> String {
        let mut csv = "by,group,men,fixations,by_chance,ratio\n".to_owned();
        for (by, groups) in self.tables() {
            for group @ Group {
                name,
                men,
                fixations,
                by_chance,
            } in groups
            {
                let ratio = group
                    .ratio()
                    .map(|ratio| format!("{ratio:.3}"))
                    .unwrap_or_default();
                csv += &format!("{by},{name},{men},{fixations},{by_chance:.1},{ratio}\n");
            }
        }
        csv
    }

    fn svg(&self) -> String {
        let bars = |name, shares: Vec<f64>| Series::bars(name, (0..).map(f64::from).zip(shares));
        let panel = |heading, groups: &[Group]| {
            let shares = |of: &dyn Fn(&Group) -> f64| groups.iter().map(of).collect();
            Chart::new(
                Axis::named(groups.iter().map(|it| &it.name)),
                Axis::percent(""),
            )
            .headed(heading)
            .with(bars(
                "PERCEIVER",
                shares(&|it| share(it.fixations, self.fixations)),
            ))
            .with(bars("A man by chance", shares(&|it| self.chance_share(it))).coloured(4))
        };
        let squares = bars(
            "A square by chance",
            REGIONS.map(|region| share(region.1, 64)).into(),
        );
        Figure::new("Where the fixations fall")
            .noted(self.headline())
            .with(panel("By the man's relations", &self.by_relations))
            .with(panel("By region of the board", &self.by_region).with(squares.coloured(5)))
            .svg()
    }

    fn text(&self) -> String {
        let mut text = self.headline() + ".\n";
        for (by, groups) in self.tables() {
            text += &format!("\nBy {by:9}      Men  Fixations  By chance  Ratio\n");
            for group in groups {
                text += &format!(
                    "{:12}{:>9}{:>11}{:>11}{:>7}\n",
                    group.name,
                    number(group.men),
                    percent(share(group.fixations, self.fixations)),
                    percent(self.chance_share(group)),
                    figure(group.ratio()),
                );
            }
        }
        text + &format!(
            "\nA man's relations with its fixations: Spearman {}, on average over the positions.\n",
            figure(self.correlation)
        )
    }
}
