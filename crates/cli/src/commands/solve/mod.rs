mod text;

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
    time::Instant,
};

use anyhow::{Context, Result, bail};
use keymove::{
    Request, Solution, Solver, TableSources, batch::Share, formats::Record, proof::ProofFile,
};

use self::text::Tally;
use crate::{
    driver::{self, PositionJob},
    interrupt,
    options::{Common, Input, Limits},
    output::{self, Status, Usage},
    question::Question,
};

/// Find a forced mate, shorten it and prove it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove solve \"kbK5/pp6/1P6/8/8/8/8/R7 w\"
  keymove solve kbK5/pp6/1P6/8/8/8/8/R7 w - - --mate 2 --format pgn
  keymove solve problems.epd --mate stated --proof proofs.zst --json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    question: Question,
    /// With --mate, go on until the mate is proved shortest
    #[arg(long)]
    shortest: bool,
    /// Save the proof of each mate, for `keymove verify`; compressed if FILE ends in .zst
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// How to print the answers
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Pgn,
    Epd,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    if common.json && args.format.is_some() {
        bail!(Usage("--format cannot be used with --json".into()));
    }
    if args.proof.as_ref().is_some_and(|path| path == "-") {
        bail!(Usage(
            "--proof needs a file name, since the answers go to standard output".into()
        ));
    }
    let records = args.input.open()?;
    let sources = common.tables.sources()?;
    interrupt::catch()?;
    let unwritable = || {
        format!(
            "cannot write proofs to {}",
            args.proof.clone().unwrap_or_default().display()
        )
    };
    let proofs = args.proof.as_deref().map(ProofFile::create).transpose();
    let mut proofs =
        proofs.map_err(|cause| anyhow::anyhow!(Usage(format!("{}: {cause}", unwritable()))))?;

    let format = (!common.json).then(|| args.format.unwrap_or(Format::Text));
    let job = Job {
        args,
        format,
        hash: common.hash,
        sources,
        so_far: Mutex::new(None),
    };
    let mut tally = Tally::default();
    let summary = driver::run(records, common, &job, |solution| {
        tally.add(&solution);
        let written = proofs
            .as_mut()
            .map_or(Ok(()), |file| solution.write_proof(file));
        written.with_context(unwritable)
    });

    output::table_notices(&job.sources);

    // The proofs so far are whole even if printing failed. A mistyped input replaces nothing.
    let keeps_proofs = summary
        .as_ref()
        .map_or_else(output::is_unwritable, |all| all.answered > 0);
    if let Some(file) = proofs.filter(|_| keeps_proofs) {
        file.commit().with_context(unwritable)?;
    }
    let summary = summary?;
    if format == Some(Format::Text) {
        output::print(&tally.closing(&summary, args.proof.as_deref()))?;
    }
    Ok(summary.status())
}

struct Job<'a> {
    args: &'a Args,
    /// None under `--json`.
    format: Option<Format>,
    hash: usize,
    sources: TableSources,
    /// When the search of a lone position began, and what it knows.
    so_far: Mutex<Option<(Instant, Solution)>>,
}

impl PositionJob for Job<'_> {
    type Worker = Solver;
    type Answer = Solution;

    fn worker(&self, share: Share) -> Result<Solver> {
        Ok(Solver::new((self.hash / share.workers).max(1))?.with_tables(self.sources.clone()))
    }

    fn answer(&self, solver: &mut Solver, share: Share, record: &Record) -> Result<Solution> {
        let request = Request {
            shortest: self.args.shortest,
            variations: self.format == Some(Format::Pgn)
                || self.format == Some(Format::Text) && share.alone,
            proof: self.args.proof.is_some(),
            ..self.args.question.request(record)?
        };
        let limits = self.args.limits.for_share(share);
        let solution = if share.alone {
            let started = Instant::now();
            let show = |known| *self.so_far.lock().unwrap_or_else(PoisonError::into_inner) = known;
            let solution = solver.solve_watched(&record.position, &request, &limits, |known| {
                show(Some((started, known)));
            });
            show(None);
            solution
        } else {
            solver.solve(&record.position, &request, &limits)
        };
        Ok(Solution {
            id: record.id.clone(),
            ..solution
        })
    }

    fn text(&self, record: &Record, solution: &Solution, alone: bool) -> String {
        match self.format {
            Some(Format::Pgn) => solution.pgn(Some(record)),
            Some(Format::Epd) => solution.epd(Some(record)),
            _ if alone => text::full(solution),
            _ => text::row(record.line, solution),
        }
    }

    fn progress(&self) -> Option<String> {
        let so_far = self.so_far.lock().ok()?;
        so_far
            .as_ref()
            .map(|(started, known)| text::progress(known, started.elapsed()))
    }

    fn weight(solution: &Solution) -> usize {
        solution.proof_bytes()
    }
}
