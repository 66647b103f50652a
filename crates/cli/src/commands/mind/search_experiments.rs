//! The experiments on the search models and on PERCEIVER.

use std::{
    io,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::Result;
use keymove::{
    batch::Batch,
    formats::ReadError,
    mind::{
        Model, Order, Parameters,
        experiment::{self, Findings, HUMAN_LIMIT, PROVER_NODES, Report, Run},
    },
};

use super::{
    look::EyeOptions,
    search::{ModelOptions, Variant},
};
use crate::{
    interrupt::{self, STOP},
    options::{Common, Input},
    output::{self, Status},
    progress,
    saving::Outputs,
    style,
};

#[derive(clap::Subcommand)]
pub enum Experiment {
    /// The share of mates that each search model finds, and what threats add
    #[command(after_help = "Example:\n  keymove mind experiment found problems.epd -o found.csv")]
    Found {
        #[command(flatten)]
        files: Files,
        /// The order of mcp's criteria [default: ABCDE]
        #[arg(long, value_name = "LETTERS")]
        criteria: Option<Order>,
        #[command(flatten)]
        options: ModelOptions,
        /// The prover's nodes for a position in which no mate is stated or found
        #[arg(long, value_name = "N", default_value_t = PROVER_NODES)]
        prover_nodes: u64,
    },
    /// How a search model's verification tree grows with depth and with its exploration tree
    #[command(after_help = "Example:\n  keymove mind experiment growth problems.epd -o growth.csv")]
    Growth {
        #[command(flatten)]
        files: Files,
        /// mcp (the program of 1962), mater1 or mater2
        #[arg(long, value_name = "NAME", default_value = "mcp")]
        model: Model,
        #[command(flatten)]
        variant: Variant,
        #[command(flatten)]
        options: ModelOptions,
    },
    /// Whether any of the 120 orders of the criteria of 1962 is uniformly best
    #[command(after_help = "Example:\n  keymove mind experiment orders problems.epd -o orders.csv")]
    Orders {
        #[command(flatten)]
        files: Files,
        /// Also try moves that threaten mate in one
        #[arg(long)]
        threats: bool,
        #[command(flatten)]
        options: ModelOptions,
    },
    /// Whether PERCEIVER's eye keeps to dense relations and away from the corners
    #[command(after_help = "Example:\n  keymove mind experiment gaze games.pgn -o gaze.csv")]
    Gaze {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        eye: EyeOptions,
    },
}

#[derive(clap::Args)]
pub struct Files {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(experiment: &Experiment, common: &Common) -> Result<Status> {
    let plain = Variant::default();
    match experiment {
        Experiment::Found {
            files,
            criteria,
            options,
            prover_nodes,
        } => {
            let criteria = *criteria;
            let models = [
                options.parameters(Model::Mcp, &Variant { criteria, ..plain }, common)?,
                options.parameters(Model::Mater1, &plain, common)?,
            ];
            files.conduct(common, |run| experiment::found(run, &models, *prover_nodes))
        }
        Experiment::Growth {
            files,
            model,
            variant,
            options,
        } => {
            let parameters = options.parameters(*model, variant, common)?;
            files.conduct(common, |run| experiment::growth(run, &parameters))
        }
        Experiment::Orders {
            files,
            threats,
            options,
        } => {
            let parameters = Parameters {
                threats: *threats,
                nodes: options.nodes.unwrap_or(HUMAN_LIMIT),
                ..options.parameters(Model::Mcp, &plain, common)?
            };
            files.conduct(common, |run| experiment::orders(run, &parameters))
        }
        Experiment::Gaze { files, eye } => {
            files.conduct(common, |run| experiment::gaze(run, &eye.gaze(None, common)))
        }
    }
}

impl Files {
    fn conduct<F: Findings>(
        &self,
        common: &Common,
        experiment: impl FnOnce(Run) -> io::Result<Report<F>>,
    ) -> Result<Status> {
        let records = self.input.open()?;
        let name = records.reader.name().to_owned();
        self.outputs.spare(name.as_ref())?;
        interrupt::catch()?;
        let read = AtomicU64::new(0);
        let each = &mut |fault: Option<ReadError>| {
            read.fetch_add(1, Relaxed);
            if let Some(fault) = fault {
                // If standard output has failed, printing the findings will say so.
                let _ = progress::aside(|| {
                    output::bad_record(&format!("{name}, {fault}"), common.json)
                });
            }
        };
        let batch = Batch {
            threads: common.threads(),
            live: records.is_live,
            stop: &STOP,
        };
        let records = records.reader;
        let report = progress::during(
            || {
                Some(format!(
                    "{} done",
                    style::count(read.load(Relaxed), "record")
                ))
            },
            || {
                experiment(Run {
                    records,
                    batch,
                    each,
                })
            },
        )?;
        if report.complete && report.bad == read.load(Relaxed) {
            return Ok(Status::Failure);
        }
        self.outputs
            .write(&report.findings.csv(), &report.findings.svg())?;
        output::print(&match common.json {
            true => output::json_line(&report)?,
            false => report.findings.text(),
        })?;
        Ok(match (report.complete, report.bad) {
            (false, _) => {
                output::note("interrupted; the figures are those of the records done so far");
                Status::Interrupted
            }
            (true, 0) => Status::Success,
            (true, _) => Status::Failure,
        })
    }
}
