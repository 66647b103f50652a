//! `cargo measure bench`: who finds the best known mates, and how soon.

mod curve;
mod plot;
mod product;
mod results;
mod rival;
mod suite;

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};

use self::{
    product::Product,
    results::{Results, Row},
    rival::Rival,
    suite::Problem,
};
#[cfg(unix)]
pub use self::{product::build, rival::START_PATIENCE};

pub const EXAMPLES: &str = "\
Examples:
  cargo measure bench mates.epd --rival stockfish=/usr/games/stockfish --save run.tsv --plot run.svg
  cargo measure bench mates.epd --load rivals.tsv --plot run.svg
  cargo measure bench --load run.tsv --load rivals.tsv --suite mates --plot run.svg";

#[derive(clap::Args)]
pub struct Args {
    /// Positions with their best known mate (`bm #N` or `dm N`); without it nothing is run
    #[arg(required_unless_present = "load")]
    epd: Option<PathBuf>,
    /// The keymove binary [default: a release build of this checkout]
    #[arg(long, value_name = "PATH")]
    keymove: Option<PathBuf>,
    /// Which runs of keymove to make: told the length, not told, both or none
    #[arg(long, value_enum, default_value = "both")]
    runs: Runs,
    /// The name of keymove in the results, to compare builds
    #[arg(long, default_value = "keymove")]
    name: String,
    /// A UCI engine that is not told the length
    #[arg(long, value_name = "NAME=PATH", value_parser = pair::<'='>)]
    rival: Vec<(String, String)>,
    /// A UCI engine that is told the length, by `go mate N`
    #[arg(long, value_name = "NAME=PATH", value_parser = pair::<'='>)]
    told_rival: Vec<(String, String)>,
    /// A UCI option of one rival
    #[arg(long, value_name = "NAME:OPTION=VALUE", value_parser = pair::<':'>)]
    option: Vec<(String, String)>,
    #[command(flatten)]
    budget: Budget,
    /// Use only the first N positions
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// The suite's name in the results [default: the EPD file's name up to its first `_` or `.`]
    #[arg(long)]
    suite: Option<String>,
    /// Saved results to show as well; a later row replaces an earlier one
    #[arg(long, value_name = "TSV")]
    load: Vec<PathBuf>,
    /// Save all results, loaded and new
    #[arg(long, value_name = "TSV")]
    save: Option<PathBuf>,
    /// Plot solved against time
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Runs {
    Told,
    Untold,
    Both,
    None,
}

/// What each solver gets for each position.
#[derive(Clone, Copy, clap::Args)]
struct Budget {
    /// Seconds a position, and the end of the plot's time axis
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time: Duration,
    /// Threads of each solver
    #[arg(long, default_value_t = 1)]
    threads: u16,
    /// Hash table size
    #[arg(long, value_name = "MB", default_value_t = 256)]
    hash: u32,
}

/// A program under test.
trait Solver {
    /// Seconds until it first reports the best known mate or a shorter one, from an empty table.
    fn time_to_mate(&mut self, problem: &Problem, told: bool) -> Result<Option<f64>>;
}

fn pair<const SEPARATOR: char>(text: &str) -> Result<(String, String)> {
    let (name, value) = text
        .split_once(SEPARATOR)
        .with_context(|| format!("expected a name and `{SEPARATOR}`"))?;
    Ok((name.into(), value.into()))
}

fn seconds(text: &str) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(text.parse()?)?;
    ensure!(time.as_millis() > 0, "the least is a millisecond");
    Ok(time)
}

pub fn run(args: &Args) -> Result<()> {
    let mut results = Results::default();
    for path in &args.load {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        results
            .load(&text)
            .with_context(|| path.display().to_string())?;
    }
    let suite = match (&args.suite, &args.epd) {
        (Some(name), _) => name.clone(),
        (None, Some(epd)) => suite::name(epd),
        (None, None) => results.only_suite()?,
    };
    let mut problems = None;
    if let Some(epd) = &args.epd {
        let problems = problems.insert(suite::read(epd, args.first.unwrap_or(usize::MAX))?);
        measure_all(args, &suite, problems, &mut results)?;
    }
    save(args, &results)?;

    let limit = args.budget.time.as_secs_f64();
    let curves = results.curves(&suite, problems.as_deref(), limit);
    ensure!(!curves.is_empty(), "there are no results for suite {suite}");
    print!("{}", curve::table(&curves, limit));
    if let Some(path) = &args.plot {
        fs::write(path, plot::svg(&suite, &curves, limit))
            .with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn measure_all(
    args: &Args,
    suite: &str,
    problems: &[Problem],
    results: &mut Results,
) -> Result<()> {
    let untold = args.rival.iter().map(|rival| (rival, false));
    let rivals: Vec<_> = untold
        .chain(args.told_rival.iter().map(|rival| (rival, true)))
        .collect();
    for (owner, _) in &args.option {
        let is_known = rivals.iter().any(|((name, _), _)| name == owner);
        ensure!(is_known, "--option names {owner}, which is not a rival");
    }

    let mut measure = |name: &str, solver: &mut dyn Solver, told: bool| {
        eprintln!("Running {}", curve::label(name, told));
        for problem in problems {
            let seconds = solver
                .time_to_mate(problem, told)
                .with_context(|| format!("{name} on {}", problem.fen))?;
            results.insert(Row {
                suite: suite.into(),
                position: problem.epd.clone(),
                solver: name.into(),
                told,
                seconds: seconds.filter(|&seconds| seconds <= args.budget.time.as_secs_f64()),
            });
        }
        // A later solver that fails must not cost the runs before it.
        save(args, results)
    };

    let modes: &[bool] = match args.runs {
        Runs::Told => &[true],
        Runs::Untold => &[false],
        Runs::Both => &[true, false],
        Runs::None => &[],
    };
    for &told in modes {
        let mut product = Product::new(args.keymove.clone(), args.budget)?;
        measure(&args.name, &mut product, told)?;
    }
    for ((name, path), told) in rivals {
        let options = args.option.iter().filter(|(owner, _)| owner == name);
        let options = options.map(|(_, option)| pair::<'='>(option));
        let mut rival = Rival::new(path, options.collect::<Result<_>>()?, args.budget);
        measure(name, &mut rival, told)?;
    }
    Ok(())
}

fn save(args: &Args, results: &Results) -> Result<()> {
    let Some(path) = &args.save else {
        return Ok(());
    };
    fs::write(path, results.to_string()).with_context(|| path.display().to_string())
}
