use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::Result;
use keymove::{
    batch::{Batch, Share},
    formats::{ReadError, Record, diagram::Diagram, pgn::Games},
    mobility::{self, Denial, LEAST_GAMES, Measure, Mobility, PhaseSurvey, Survey, label},
    shakmaty::Position,
};

use crate::{
    driver::{self, PositionJob},
    interrupt::{self, STOP},
    options::{Common, Input},
    output::{self, Status},
    progress,
    saving::{save, svg_file},
    style,
};

/// Measure each side's mobility in nine ways, or relate the measures to the results of games
#[derive(clap::Args)]
#[command(
    override_usage = "keymove mobility [OPTIONS] <INPUT... | --survey GAMES>",
    after_help = "\
Examples:
  keymove mobility \"4r2k/8/8/8/8/8/4N3/4K3 w\" --swap-off
  keymove mobility --survey games.pgn --plot survey.svg"
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Deny a square by playing out the captures on it [default: if a cheaper man attacks it]
    #[arg(long)]
    swap_off: bool,
    /// Relate each measure to the results in a file of PGN (plain, .gz or .zst), or - for
    /// standard input
    #[arg(long, value_name = "GAMES", conflicts_with_all = ["words", "ply"])]
    survey: Option<PathBuf>,
    /// Draw the survey in an .svg file
    #[arg(short = 'o', long, value_name = "FILE", value_parser = svg_file)]
    #[arg(requires = "survey", conflicts_with = "words")]
    plot: Option<PathBuf>,
}

impl Args {
    fn denial(&self) -> Denial {
        match self.swap_off {
            true => Denial::SwapOff,
            false => Denial::CheaperMan,
        }
    }
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    match &args.survey {
        Some(games) => survey(games, args, common),
        None => Ok(driver::run(args.input.open()?, common, args, |_| Ok(()))?.status()),
    }
}

impl PositionJob for Args {
    type Worker = ();
    type Answer = Mobility;

    fn worker(&self, _: Share) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), _: Share, record: &Record) -> Result<Mobility> {
        Ok(mobility::mobility(&record.position, self.denial()))
    }

    fn text(&self, record: &Record, found: &Mobility, alone: bool) -> String {
        let sides = |measure| (found.white[measure], found.black[measure]);
        if !alone {
            let cells = Measure::ALL.map(|measure| {
                let (white, black) = sides(measure);
                format!("{} {white}:{black}", measure.name())
            });
            return format!("{}\n  {}\n", found.fen, cells.join("  "));
        }
        let mut text = Diagram::new(record.position.board()).text(*style::SCREEN);
        text += &format!(
            "\n{}\n",
            style::bold(&format!("{:16}  White  Black   Lead", ""))
        );
        for measure in Measure::ALL {
            let (white, black) = sides(measure);
            let lead = white as i64 - black as i64;
            text += &format!("{:16}{white:>7}{black:>7}{lead:>+7}\n", label(measure));
        }
        text
    }
}

fn survey(path: &Path, args: &Args, common: &Common) -> Result<Status> {
    let games = Games::open(path)?;
    let name = games.name().to_owned();
    interrupt::catch()?;
    let batch = Batch {
        threads: common.threads(),
        live: !path.is_file(),
        stop: &STOP,
    };
    let read = AtomicU64::new(0);
    let each = |fault: Option<ReadError>| {
        read.fetch_add(1, Relaxed);
        fault.map_or(Ok(()), |fault| {
            progress::aside(|| output::bad_record(&format!("{name}, {fault}"), common.json))
        })
    };
    let survey = progress::during(
        || Some(format!("{} read", style::count(read.load(Relaxed), "game"))),
        || mobility::survey(games, args.denial(), batch, each),
    )?;

    let text = match common.json {
        true => output::json_line(&survey)?,
        false => table(&survey),
    };
    output::print(&text).or_else(output::ignore_closed_pipe)?;
    if let Some(file) = &args.plot {
        save(file, &survey.svg())?;
    }
    Ok(if !survey.complete {
        output::note("interrupted; the figures are those of the games read so far");
        Status::Interrupted
    } else if survey.bad > 0 {
        Status::Failure
    } else {
        Status::Success
    })
}

fn table(survey: &Survey) -> String {
    let row = |name: &str, cell: &dyn Fn(&PhaseSurvey) -> String| {
        let cells = survey
            .phases
            .each_ref()
            .map(|phase| format!("{:>15}", cell(phase)));
        format!("{name:16}{}", cells.concat())
    };
    let mut lines = vec![
        "Correlation of White's lead with White's score, material level (95% margin)".into(),
        String::new(),
        style::bold(&row("", &|phase| phase.phase.label().into())),
    ];
    let mut has_gap = false;
    for measure in Measure::ALL {
        has_gap |= survey
            .phases
            .iter()
            .any(|phase| phase.relation(measure).is_none());
        lines.push(row(label(measure), &|phase| {
            phase.relation(measure).map_or("-".into(), |found| {
                let r = found.correlation;
                let margin = (r.high - r.value).max(r.value - r.low);
                format!("{:.3} ({margin:.3})", r.value)
            })
        }));
    }
    lines.push(row("Games", &|phase| style::number(phase.games)));
    lines.push(row("Positions", &|phase| style::number(phase.positions)));
    lines.push(format!(
        "\n{} with a result, {} without, {} bad.",
        style::count(survey.games, "game"),
        style::number(survey.unfinished),
        style::number(survey.bad),
    ));
    if has_gap {
        lines.push(format!(
            "A figure needs {LEAST_GAMES} games, with different results and different leads."
        ));
    }
    lines.join("\n") + "\n"
}
