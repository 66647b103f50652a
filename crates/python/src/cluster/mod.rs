//! A job in parts: the client splits and merges, and any worker can do any part.
//!
//! A part and its result are both JSON lines under zstd, one line a record.

mod merge;
mod split;

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, bail, ensure};
use keymove::{
    formats::{RawRecord, diagram::TextStyle},
    mine::{Draft, Miner, Unmined},
};
use pyo3::{prelude::*, types::PyDict};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::{merge::Merger, split::Splitter};
use crate::{
    background::{self, Task},
    errors, games,
    jobs::{Desk, Job, answer_raw},
    options::Options,
};

/// The client compresses all the input, so speed counts for more than size.
const COMPRESSION_LEVEL: i32 = 1;

/// One record of a part.
#[derive(Serialize, Deserialize)]
enum Piece {
    Game(Unmined),
    Position { file: String, raw: RawRecord },
    Fault(String),
}

/// What became of a [`Piece`].
#[derive(Serialize, Deserialize)]
enum Outcome {
    Puzzles(Draft),
    Answer { text: String, proof: Option<String> },
    Fault(String),
}

fn append(lines: &mut Vec<u8>, record: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *lines, record)?;
    lines.push(b'\n');
    Ok(())
}

fn pack(lines: &[u8]) -> Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
    compressor.include_checksum(true)?;
    Ok(compressor.compress(lines)?)
}

fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<Vec<T>> {
    let lines = zstd::decode_all(packed)?;
    let records = serde_json::Deserializer::from_slice(&lines).into_iter();
    Ok(records.collect::<Result<_, _>>()?)
}

/// Does one part on one thread. With no part, it only checks the options.
#[pyfunction]
pub fn work(job: &str, part: Option<&[u8]>, options: Bound<PyDict>) -> PyResult<Vec<u8>> {
    let (py, part) = (options.py(), part.map(<[u8]>::to_vec));
    let task = Options::read(options, |options| match job {
        "mine" => mine(options, part),
        _ => answer(job, options, part),
    })?;
    background::wait(py, task)
}

fn each_piece(
    part: Option<Vec<u8>>,
    mut work: impl FnMut(Piece) -> Result<Outcome>,
) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for piece in part.map_or(Ok(Vec::new()), |part| unpack(&part))? {
        let outcome = match piece {
            Piece::Fault(message) => Outcome::Fault(message),
            piece => work(piece)?,
        };
        append(&mut lines, &outcome)?;
    }
    pack(&lines)
}

fn mine(options: &Options, part: Option<Vec<u8>>) -> PyResult<Task<Vec<u8>>> {
    let criteria = games::criteria(options)?;
    let format = games::format(options.get("format")?, "".as_ref())?;
    Ok(Box::new(move |stop| {
        let mut miner = Miner::new(&criteria)?;
        each_piece(part, |piece| {
            let Piece::Game(game) = piece else {
                bail!("this part holds no games");
            };
            Ok(match miner.mine_raw(&game, stop).context("stopped")? {
                Ok(haul) => Outcome::Puzzles(Draft::new(&haul, format, TextStyle::ASCII)),
                Err(message) => Outcome::Fault(message),
            })
        })
    }))
}

fn answer(job: &str, options: &Options, part: Option<Vec<u8>>) -> PyResult<Task<Vec<u8>>> {
    let (job, session) = (Job::named(job, options)?, options.session);
    Ok(Box::new(move |stop| {
        let mut desk = Desk::alone(session, 1, stop);
        each_piece(part, |piece| {
            let Piece::Position { file, raw } = piece else {
                bail!("this part holds no positions");
            };
            let answer = answer_raw(&file, Ok(raw), |record| (job.answer)(record, &mut desk));
            ensure!(!stop.load(Relaxed), "stopped");
            match answer {
                Ok(mut reply) => {
                    let export = reply.take("pgn").or_else(|| reply.take("epd"));
                    let proof = reply.take("proof");
                    let text = export.unwrap_or_else(|| reply.0 + "\n");
                    Ok(Outcome::Answer { text, proof })
                }
                Err(error) if errors::is_fatal(&error) => Err(error),
                Err(error) => Ok(Outcome::Fault(format!("{error:#}"))),
            }
        })
    }))
}
