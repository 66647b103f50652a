//! Jobs on files of games or of proofs.

use std::{
    io::{Cursor, Read},
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::{Context, Result, bail, ensure};
use keymove::{
    MAX_MATE, Outcome,
    batch::Batch,
    formats::{
        open_text,
        pgn::{Game, Games},
    },
    mine::{
        self, Criteria, DEFAULT_NODES, EXHAUSTIVE_MATE, FileError, Format, Inputs, Miner, Puzzle,
        PuzzleFile, Shard, Tally, Writer,
    },
    mobility,
    proof::ReadError,
};
use pyo3::prelude::*;

use crate::{
    background::{self, Task},
    jobs,
    options::{Options, invalid},
    reply::Reply,
    stream::{Item, Stream},
};

pub fn criteria(options: &Options) -> PyResult<Criteria> {
    let min_mate = options.number("min_mate", 1..=MAX_MATE)?.unwrap_or(1);
    let max_mate = options.number("max_mate", min_mate..=MAX_MATE)?;
    let min_elo = options.number("min_elo", 0..=u32::MAX)?;
    let time = options.seconds("time")?;
    let player: Option<String> = options.get("player")?;
    if player.as_ref().is_some_and(String::is_empty) {
        return Err(invalid("player", "the name is empty"));
    }
    Ok(Criteria {
        min_mate,
        max_mate: max_mate.unwrap_or(EXHAUSTIVE_MATE.max(min_mate)),
        nodes: options
            .nodes()?
            .unwrap_or(time.map_or(DEFAULT_NODES, |_| u64::MAX)),
        time,
        player,
        missed: options.flag("missed")?,
        min_elo,
        max_elo: options.number("max_elo", min_elo.unwrap_or(0)..=u32::MAX)?,
        distinct: options.flag("distinct")?,
    })
}

/// The files of the option `inputs`, of which there must be one.
pub fn files(options: &Options) -> PyResult<Vec<PathBuf>> {
    let files = Some(options.paths("inputs")?).filter(|files| !files.is_empty());
    files.ok_or_else(|| invalid("inputs", "no file is given"))
}

pub fn open_inputs(options: &Options) -> PyResult<Inputs> {
    let files = files(options)?;
    let shard = options.parsed("shard")?;
    background::wait(options.py, move |_| {
        Ok(Inputs::open(&files, shard.unwrap_or(Shard::WHOLE))?)
    })
}

/// The format with this name, or else the one that the file's extension names.
pub fn format(name: Option<String>, file: &Path) -> PyResult<Format> {
    let format = name.map_or_else(|| Format::of(file), |name| Format::named(&name));
    let advice = "expected csv, pgn, jsonl, html or txt, here or as the output's extension";
    format.ok_or_else(|| invalid("format", advice))
}

fn tally(tally: &Tally) -> Result<Reply> {
    let totals = format!(
        "{}; {} missed",
        tally.brief(),
        keymove::words::number(tally.missed)
    );
    Ok(Reply::of(tally)?.saying([vec![totals], tally.omissions()].concat().join("\n")))
}

fn puzzle(puzzle: &Puzzle) -> Result<Reply> {
    let (task, title) = (puzzle.task(), puzzle.game.title());
    let text = format!("{task}\n{title}\n{}  {}", puzzle.solution(), puzzle.fate());
    Ok(Reply::of(puzzle)?.saying(text))
}

pub fn mine(options: &Options) -> PyResult<Stream> {
    let (criteria, threads) = (criteria(options)?, options.threads()?);
    let inputs = open_inputs(options)?;
    Stream::start(None, move |sink| {
        let emit = |mined: mine::Mined| {
            match mined.haul {
                Ok(haul) => {
                    for found in &haul.puzzles {
                        sink.put(Item::Good(puzzle(found)?));
                    }
                }
                Err(message) => sink.put(Item::Bad(message)),
            }
            Ok(())
        };
        mine::mine(inputs, &criteria, threads, &sink.stop, emit).map(drop)
    })
}

pub fn mine_game(options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let (criteria, text) = (criteria(options)?, options.required::<String>("game")?);
    Ok(Box::new(move |stop| {
        let haul = Miner::new(&criteria)?.mine_until(&Game::parse(&text)?, 1, Some(stop));
        haul.context("stopped")?
            .puzzles
            .iter()
            .map(puzzle)
            .collect()
    }))
}

pub fn mine_to_file(options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let (criteria, threads) = (criteria(options)?, options.threads()?);
    let path: PathBuf = options.required("output")?;
    let limit = options.number("limit", 1..=u64::MAX)?;
    let writer = Writer::new(format(options.get("format")?, &path)?, limit);
    let (force, session) = (options.flag("force")?, options.session);
    let mut inputs = open_inputs(options)?;
    Ok(Box::new(move |stop| {
        let unwritable = |advice| format!("cannot write puzzles to {}{advice}", path.display());
        let mut file = match PuzzleFile::open(&path, &mut inputs, &criteria, writer, force) {
            Err(error @ (FileError::Exists | FileError::Changed(_))) => {
                return Err(error).context(unwritable(" without force"));
            }
            file => file.context(unwritable(""))?,
        };
        let is_read = mine::mine(inputs, &criteria, threads, stop, |mined| {
            if !file.writer().is_full() {
                file.add(&mined).with_context(|| unwritable(""))?;
                mined
                    .haul
                    .err()
                    .into_iter()
                    .for_each(|fault| session.notify(fault));
            }
            stop.fetch_or(file.writer().is_full(), Relaxed);
            anyhow::Ok(())
        })?;
        let (counts, is_full) = (file.writer().tally(), file.writer().is_full());
        file.finish(is_read || is_full).context(unwritable(""))?;
        Ok(vec![tally(&counts)?])
    }))
}

pub fn survey(options: &Options) -> PyResult<Task<Vec<Reply>>> {
    let (denial, threads) = (jobs::denial(options)?, options.threads()?);
    let (path, session): (PathBuf, _) = (options.required("games")?, options.session);
    Ok(Box::new(move |stop| {
        let (games, live) = (Games::open(&path)?, !path.is_file());
        let (batch, report) = (
            Batch {
                threads,
                live,
                stop,
            },
            session.reporter(games.name()),
        );
        let survey = mobility::survey(games, denial, batch, |fault| {
            report(fault);
            anyhow::Ok(())
        })?;
        Ok(vec![Reply::of(&survey)?.with("svg", survey.svg())])
    }))
}

/// Checks the proofs in the file `proofs`, or in `text`.
pub fn verify(options: &Options) -> PyResult<Stream> {
    let (name, text): (_, Box<dyn Read + Send>) = match options.get::<PathBuf>("proofs")? {
        None => (
            "the text".into(),
            Box::new(Cursor::new(options.required::<String>("text")?)),
        ),
        Some(path) => (
            path.display().to_string(),
            background::wait(options.py, move |_| Ok(open_text(path)?))?,
        ),
    };
    Stream::start(None, move |sink| {
        let mut verdicts = keymove::verify(text).peekable();
        ensure!(verdicts.peek().is_some(), "{name} holds no proofs");
        for (line, verdict) in verdicts.take_while(|_| !sink.stop.load(Relaxed)) {
            sink.put(match verdict {
                Err(error @ ReadError::NotAProofFile) => bail!("{name}: {error}"),
                Err(error) => Item::Bad(format!("{name}, line {line}: {error}")),
                Ok(verdict) => Item::Good(Reply::of(&verdict)?.saying(match verdict.outcome {
                    Outcome::Holds { .. } => "The proof holds.".into(),
                    Outcome::Fails { error, .. } => format!("The proof fails: {error}"),
                })),
            });
        }
        Ok(())
    })
}
