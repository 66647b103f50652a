use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::value_parser;
use keymove::{
    Limits, TableSources,
    batch::Share,
    formats::{Record, fen, move_number},
    tempo::{Analyser, Tempo, theory::games::Notation},
};

use crate::{
    driver::{self, PositionJob},
    interrupt,
    options::{self, Common, Input},
    output::{self, Status},
    saving::{Picture, svg_file},
    style::{self, SCREEN, bold, dim},
};

/// Count the spare moves in a pawn ending whose kings are locked in mutual zugzwang
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove tempo \"8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w\" --svg schweda.svg
  keymove tempo games.pgn --find")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// List only the positions to which the method applies, and search each game from start to end
    #[arg(long, conflicts_with = "ply")]
    find: bool,
    /// Draw the first position with its components and their values
    #[arg(short = 'o', long, value_name = "FILE", value_parser = svg_file)]
    svg: Option<PathBuf>,
    /// Do not ask the tables or a search about the game itself
    #[arg(long, conflicts_with_all = ["time", "nodes"])]
    no_check: bool,
    /// Time for each position's check
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = options::seconds)]
    time: Option<Duration>,
    /// Positions to search for each check [default: 800000, or no limit with --time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let job = Job {
        args,
        megabytes: common.hash,
        sources: common.tables.sources()?,
    };
    interrupt::catch()?;
    let (mut picture, mut applying, mut others) = (Picture::new(&args.svg), 0, 0);
    let summary = driver::run(args.input.open()?, common, &job, |answers| {
        answers.iter().try_for_each(|tempo| {
            applying += u64::from(tempo.ending.is_ok());
            others += u64::from(tempo.ending.is_err());
            picture.draw(|| tempo.svg())
        })
    });
    output::table_notices(&job.sources);
    let summary = summary?;
    let locked = format!("{} with locked kings", style::count(applying, "position"));
    if args.find {
        output::note(&format!(
            "{locked} in {}",
            style::count(summary.answered, "record")
        ));
    } else if !common.json {
        let rest = format!("{} where the method does not apply", style::number(others));
        output::print(&summary.totals([(applying, locked), (others, rest)]))?;
    }
    if let (Some(path), 0) = (&args.svg, applying + others) {
        output::note(&format!(
            "there is nothing to draw, so {} is not written",
            path.display()
        ));
    }
    Ok(summary.status())
}

struct Job<'a> {
    args: &'a Args,
    megabytes: usize,
    sources: TableSources,
}

impl PositionJob for Job<'_> {
    type Worker = Analyser;
    /// One for each record, or under `--find` any number.
    type Answer = Vec<Tempo>;

    fn worker(&self, share: Share) -> Result<Analyser> {
        Ok(Analyser::new(
            (self.megabytes / share.workers).max(1),
            self.sources.clone(),
        ))
    }

    fn answer(&self, analyser: &mut Analyser, share: Share, record: &Record) -> Result<Vec<Tempo>> {
        let limits = Limits {
            time: self.args.time,
            nodes: self.args.nodes,
            threads: share.threads,
            stop: Some(interrupt::STOP.clone()),
        };
        let check = (!self.args.no_check).then_some(&limits);
        Ok(if self.args.find {
            analyser.find(record, check)?
        } else {
            vec![analyser.analyse(&record.position, check)?]
        })
    }

    fn json(answers: &Vec<Tempo>) -> Result<String> {
        answers.iter().map(output::json_line).collect()
    }

    fn text(&self, record: &Record, answers: &Vec<Tempo>, alone: bool) -> String {
        let notation = if SCREEN.unicode {
            Notation::Unicode
        } else {
            Notation::Ascii
        };
        let shown = |tempo: &Tempo| {
            let name = style::printable(record.id.as_deref().unwrap_or_default());
            let place = tempo
                .ply
                .map(|_| format!("before {}", move_number(&tempo.position)));
            let fen = fen(&tempo.position);
            let origin = [name, place.unwrap_or_default(), fen];
            let origin =
                Vec::from_iter(origin.into_iter().filter(|part| !part.is_empty())).join("  ");
            match (alone, self.args.find) {
                (true, false) => in_full(tempo, notation),
                (true, true) => format!("{}\n{}\n", dim(&origin), in_full(tempo, notation)),
                (false, _) => format!("{}\n  {}\n", dim(&origin), tempo.summary(notation)),
            }
        };
        answers.iter().map(shown).collect()
    }
}

fn in_full(tempo: &Tempo, notation: Notation) -> String {
    let paragraphs = tempo.lesson(notation).into_iter().enumerate();
    let paragraphs = paragraphs.map(|(index, words)| match index {
        0 => bold(style::wrapped("", &words).trim_end()) + "\n",
        _ => style::wrapped("", &words),
    });
    let parts = [tempo.diagram_text(*SCREEN)].into_iter().chain(paragraphs);
    Vec::from_iter(parts).join("\n")
}
