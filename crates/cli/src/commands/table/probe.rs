use anyhow::Result;
use keymove::{
    batch::Share,
    formats::{Record, diagram::Diagram, numbered_san},
    shakmaty::Position,
    table::{self, Probe, Sources, Value},
};

use super::watch::Watch;
use crate::{
    driver::{self, PositionJob},
    options::{Common, Input},
    output::Status,
    style,
};

/// Give the exact value of a position and of each of its moves
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove table probe \"8/8/8/8/2r5/8/2k5/K6Q w\"")]
pub struct Args {
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let syzygy = common.tables.syzygy()?;
    let tables = if syzygy.is_some() {
        common.tables.store()
    } else {
        Some(common.tables.required_store()?)
    };
    let job = Prober {
        sources: Sources {
            tables: tables.as_ref(),
            syzygy: syzygy.as_ref(),
        },
        threads: common.threads(),
        watch: Watch::default(),
    };
    Ok(driver::run(args.input.open()?, common, &job, |_| Ok(()))?.status())
}

struct Prober<'a> {
    sources: Sources<'a>,
    /// Tables are built one at a time, so each may have all the threads.
    threads: usize,
    watch: Watch,
}

impl PositionJob for Prober<'_> {
    type Worker = ();
    type Answer = Probe;

    fn worker(&self, _: Share) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), _: Share, record: &Record) -> Result<Probe> {
        self.watch
            .over(self.sources.tables, self.threads, drop, |effort| {
                table::probe(&record.position, self.sources, effort)
            })
    }

    fn progress(&self) -> Option<String> {
        self.watch.describe()
    }

    fn text(&self, record: &Record, probe: &Probe, alone: bool) -> String {
        if !alone {
            let best = probe
                .moves
                .first()
                .map(|best| format!(" {}", best.san))
                .unwrap_or_default();
            return format!("{}  {}{best}\n", probe.fen, probe.headline());
        }
        let mut diagram = Diagram::new(record.position.board());
        if let Some(&best) = probe.line_moves.first() {
            diagram = diagram.with_move(best);
        }
        let mut text = format!(
            "{}\n{}\n",
            diagram.text(*style::SCREEN),
            style::bold(&probe.headline())
        );
        text.extend(probe.note.iter().map(|note| format!("{note}\n")));
        let shortest = probe.rating.mate.and_then(Value::plies).unwrap_or(0);
        if probe.line_moves.len() != shortest as usize {
            text += "That distance ignores the fifty-move rule. This line obeys it, and so differs in length.\n";
        }
        if !probe.line_moves.is_empty() {
            text += &style::wrapped("", &numbered_san(&record.position, &probe.line_moves));
        }
        if !probe.moves.is_empty() {
            text += "\n";
        }
        for equals in probe.moves.chunk_by(|a, b| a.rating == b.rating) {
            let moves: Vec<_> = equals.iter().map(|it| it.san.as_str()).collect();
            let mark = if equals[0].optimal { "best" } else { "" };
            text += &style::wrapped(
                &format!("{mark:4}  {:16} ", equals[0].rating.words() + ":"),
                &moves.join(" "),
            );
        }
        text
    }
}
