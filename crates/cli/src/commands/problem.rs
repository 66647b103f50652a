use anyhow::Result;
use keymove::{
    MAX_MATE, Solver,
    batch::Share,
    formats::{Record, diagram::Diagram, fen},
    problem::{Problem, Scope, Stipulation},
    shakmaty::{Color, Position},
};

use crate::{
    driver::{self, PositionJob},
    interrupt,
    options::{Common, Input, Limits},
    output::{self, Status},
    style::{self, SCREEN, bold, dim},
};

/// A full solution can hold this much, at most.
const SOLUTION_BYTES: usize = 4 << 20;

/// Test a composed problem: keys, cooks, threats, variations, duals, tries and set play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove problem \"kbK5/pp6/1P6/8/8/8/8/R7 w\" --mate 2
  keymove problem problems.epd --time 600
  keymove problem problems.epd --keys-only --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The stipulation, mate in N [default: the record's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_MATE)))]
    mate: Option<u16>,
    /// Find only the keys and the verdict
    #[arg(long)]
    keys_only: bool,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let records = args.input.open()?;
    interrupt::catch()?;
    let (mut sound, mut unsound, mut unknown) = (0, 0, 0);
    let summary = driver::run(records, common, &Job { args, common }, |problem| {
        *match problem.report.is_sound() {
            Some(true) => &mut sound,
            Some(false) => &mut unsound,
            None => &mut unknown,
        } += 1;
        Ok(())
    })?;
    if !common.json {
        let kinds = [(sound, "sound"), (unsound, "unsound"), (unknown, "unknown")];
        let parts = kinds.map(|(count, kind)| (count, format!("{} {kind}", style::number(count))));
        output::print(&summary.totals(parts))?;
    }
    Ok(summary.status())
}

struct Job<'a> {
    args: &'a Args,
    common: &'a Common,
}

impl PositionJob for Job<'_> {
    type Worker = Solver;
    type Answer = Problem;

    fn worker(&self, share: Share) -> Result<Solver> {
        Ok(Solver::new((self.common.hash / share.workers).max(1))?)
    }

    fn answer(&self, solver: &mut Solver, share: Share, record: &Record) -> Result<Problem> {
        let stipulation = Stipulation::of(record, self.args.mate)?;
        let scope = if self.args.keys_only {
            Scope::Keys
        } else {
            Scope::Everything
        };
        Ok(solver.problem(stipulation, scope, &self.args.limits.for_share(share)))
    }

    fn text(&self, record: &Record, problem: &Problem, alone: bool) -> String {
        match (alone, problem.scope) {
            (true, _) => full(problem),
            (false, Scope::Everything) => full(problem) + "\n",
            (false, Scope::Keys) => row(record.line, problem),
        }
    }

    fn weight(problem: &Problem) -> usize {
        SOLUTION_BYTES * usize::from(problem.report.depth > 2)
    }
}

/// The diagram, the solution, the verdict and the cost.
fn full(problem: &Problem) -> String {
    let (Stipulation { position, id, .. }, report) = (&problem.stipulation, &problem.report);
    let [white, black] =
        [Color::White, Color::Black].map(|color| position.board().by_color(color).count());
    let mover = position.turn().fold_wb("White", "Black");

    let mut lines = Vec::from_iter(id.as_deref().map(|id| bold(&style::printable(id))));
    lines.push(Diagram::new(position.board()).text(*SCREEN));
    lines.push(format!(
        "{mover} mates in {} ({white}+{black})  {}\n",
        report.moves,
        dim(&fen(position))
    ));
    let solution = (problem.scope == Scope::Everything).then(|| problem.magazine());
    lines.push(solution.unwrap_or_default() + &bold(&problem.verdict()));
    lines.extend(problem.remarks());
    if !report.is_complete {
        lines.push("The test was cut short; a larger --time or --nodes takes it further.".into());
    }
    let (nodes, time) = (report.nodes, report.elapsed.as_secs_f64());
    lines.push(dim(&format!(
        "{} in {}",
        style::count(nodes, "node"),
        style::time(time)
    )));
    lines.join("\n") + "\n"
}

/// One row of a list: the input's line number, the length, the verdict, the time and the name.
fn row(line: u64, problem: &Problem) -> String {
    let Stipulation {
        position,
        id,
        moves,
    } = &problem.stipulation;
    let name = id
        .as_deref()
        .map_or_else(|| fen(position), style::printable);
    let time = style::time(problem.report.elapsed.as_secs_f64());
    let row = format!("{line:>5}  #{moves:<3} {:<32} {time:>8}  ", problem.brief());
    format!("{row}{}\n", dim(&style::fitted(&name, row.len())))
}
