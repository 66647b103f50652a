use std::path::PathBuf;

use anyhow::Result;
use keymove::{
    batch::Share,
    formats::Record,
    mind::memory::{self, Net, Recall, Trial},
};

use super::net::{NetOption, SpanOptions};
use crate::{
    driver::{self, PositionJob},
    options::{Common, Input},
    output::{self, Status},
    saving::{Picture, svg_file},
    style,
};

/// Show MAPP a position for five seconds, and see what it puts back from memory
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove mind recall \"r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w\" --svg recall.svg
  keymove mind recall games.pgn --random --seed 1 --memory 4")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    net: NetOption,
    #[command(flatten)]
    span: SpanOptions,
    /// Show the position's men on random squares
    #[arg(long)]
    random: bool,
    /// Draw the first position's reconstruction beside it in an .svg file
    #[arg(short = 'o', long, value_name = "FILE", value_parser = svg_file)]
    svg: Option<PathBuf>,
}

struct Test<'a>(&'a Net, Trial);

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let net = args.net.open()?;
    let trial = Trial {
        span: args.span.span(),
        random: args.random.then_some(common.seed),
    };
    let (mut picture, mut men, mut correct, mut wrong) = (Picture::new(&args.svg), 0, 0, 0);
    let summary = driver::run(args.input.open()?, common, &Test(&net, trial), |found| {
        men += found.marked.men as u64;
        correct += found.marked.correct as u64;
        wrong += found.marked.wrong as u64;
        picture.draw(|| found.svg())
    })?;
    if !common.json {
        let share = 100.0 * correct as f64 / men as f64;
        let recalled = format!(
            "{} of {} men recalled ({share:.1}%)",
            style::number(correct),
            style::number(men)
        );
        output::print(
            &summary.totals([(men, recalled), (men, format!("{wrong} placed wrongly"))]),
        )?;
    }
    Ok(summary.status())
}

impl PositionJob for Test<'_> {
    type Worker = ();
    type Answer = Recall;

    fn worker(&self, _: Share) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), _: Share, record: &Record) -> Result<Recall> {
        Ok(memory::recall(&record.position, self.0, &self.1))
    }

    fn text(&self, _: &Record, found: &Recall, alone: bool) -> String {
        match alone {
            true => found.text(*style::SCREEN),
            false => format!(
                "{:>2} of {:>2}  {}\n",
                found.marked.correct, found.marked.men, found.marked.shown
            ),
        }
    }
}
