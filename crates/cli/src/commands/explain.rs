use anyhow::Result;
use keymove::{
    Solver, TableSources, Verdict,
    batch::Share,
    explain::{Explanation, names},
    formats::{Record, diagram::Diagram, fen},
    shakmaty::Position,
};
use textwrap::{Options, WordSplitter};

use crate::{
    driver::{self, PositionJob},
    interrupt,
    options::{Common, Input, Limits},
    output::{self, Status},
    question::Question,
    style::{self, COLUMNS, SCREEN, dim},
};

/// Prose is hard to read in longer lines.
const WIDEST_TEXT: usize = 100;

/// Explain a mate in a coach's words, with its themes and how hard people find it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove explain \"kbK5/pp6/1P6/8/8/8/8/R7 w\"
  keymove explain problems.epd --mate stated --rules problem
  keymove explain problems.epd --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let records = args.input.open()?;
    let job = Job {
        args,
        hash: common.hash,
        sources: common.tables.sources()?,
    };
    interrupt::catch()?;
    let (mut explained, mut without_mate, mut unknown) = (0, 0, 0);
    let summary = driver::run(records, common, &job, |explanation| {
        *match explanation.solution.verdict() {
            Verdict::Mate | Verdict::Mated => &mut explained,
            Verdict::NoMate => &mut without_mate,
            Verdict::Unknown => &mut unknown,
        } += 1;
        Ok(())
    })?;
    output::table_notices(&job.sources);
    if !common.json {
        let kinds = [
            (explained, "explained"),
            (without_mate, "without a mate"),
            (unknown, "unknown"),
        ];
        let parts = kinds.map(|(count, kind)| (count, format!("{} {kind}", style::number(count))));
        output::print(summary.totals(parts).trim_start())?;
    }
    Ok(summary.status())
}

struct Job<'a> {
    args: &'a Args,
    hash: usize,
    sources: TableSources,
}

impl PositionJob for Job<'_> {
    type Worker = Solver;
    type Answer = Explanation;

    fn worker(&self, share: Share) -> Result<Solver> {
        Ok(Solver::new((self.hash / share.workers).max(1))?.with_tables(self.sources.clone()))
    }

    fn answer(&self, solver: &mut Solver, share: Share, record: &Record) -> Result<Explanation> {
        let (request, limits) = (
            self.args.question.request(record)?,
            self.args.limits.for_share(share),
        );
        let mut explanation = solver.explain(&record.position, &request, &limits);
        explanation.solution.id.clone_from(&record.id);
        Ok(explanation)
    }

    fn text(&self, record: &Record, explanation: &Explanation, alone: bool) -> String {
        let (position, mate) = (&record.position, &explanation.solution.answer.mate);
        let bottom = mate.as_ref().map_or(position.turn(), |mate| mate.winner);
        let mover = position.turn().fold_wb("White", "Black");
        let width = COLUMNS.map_or(usize::MAX, |columns| columns.min(WIDEST_TEXT));
        let layout = Options::new(width)
            .word_splitter(WordSplitter::NoHyphenation)
            .subsequent_indent("  ");

        let mut lines = Vec::from_iter(record.id.as_deref().map(style::printable));
        lines.push(
            Diagram::new(position.board())
                .with_bottom(bottom)
                .text(*SCREEN),
        );
        lines.push(format!("{mover} to move  {}\n", dim(&fen(position))));
        let mut text = explanation.text();
        if mate.is_some() {
            text += &format!(
                "

Themes: {}",
                names(&explanation.themes)
            );
        }
        lines.extend(
            text.lines()
                .map(|paragraph| textwrap::fill(paragraph, &layout)),
        );
        lines.extend(explanation.rating.map(|rating| format!("Rating: {rating}")));
        lines.join("\n") + if alone { "\n" } else { "\n\n" }
    }
}
