use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use keymove::{
    batch::Share,
    formats::{Record, fen},
    mind::{self, Gaze, Look, MAX_FIXATIONS, Relation},
    shakmaty::Square,
};

use crate::{
    driver::{self, PositionJob},
    options::{Common, Input},
    output::Status,
    saving::{Picture, svg_file},
    style,
};

/// Move PERCEIVER's eye along the lines of attack and defence, and draw where it rests
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove mind look \"r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w\" --svg look.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    eye: EyeOptions,
    /// The first man to be fixated [default: the most central that has a relation]
    #[arg(long, value_name = "SQUARE", value_parser = square)]
    start: Option<Square>,
    /// Draw the scan path and the heat map of the first position in an .svg file
    #[arg(short = 'o', long, value_name = "FILE", value_parser = svg_file)]
    svg: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct EyeOptions {
    /// How many fixations to make; twenty fill five seconds
    #[arg(long, value_name = "N", default_value_t = Gaze::default().fixations)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_FIXATIONS as u64))]
    fixations: usize,
    /// The relations that the eye notices
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(default_value = "attacks,defends,attacked_by,defended_by")]
    notice: Vec<Relation>,
}

impl EyeOptions {
    pub fn gaze(&self, start: Option<Square>, common: &Common) -> Gaze {
        Gaze {
            fixations: self.fixations,
            start,
            notice: self.notice.clone(),
            seed: common.seed,
        }
    }
}

fn square(text: &str) -> Result<Square> {
    text.to_lowercase()
        .parse()
        .ok()
        .context("expected a square, such as e4")
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let (gaze, mut picture) = (args.eye.gaze(args.start, common), Picture::new(&args.svg));
    let summary = driver::run(args.input.open()?, common, &gaze, |look| {
        picture.draw(|| look.svg())
    })?;
    Ok(summary.status())
}

impl PositionJob for Gaze {
    type Worker = ();
    type Answer = Look;

    fn worker(&self, _: Share) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), _: Share, record: &Record) -> Result<Look> {
        let id = record.id.clone();
        Ok(Look {
            id,
            ..mind::look(&record.position, self)?
        })
    }

    fn text(&self, record: &Record, look: &Look, alone: bool) -> String {
        match alone {
            true => look.text(*style::SCREEN),
            false => format!("{}\n  {}\n", fen(&record.position), look.path()),
        }
    }
}
