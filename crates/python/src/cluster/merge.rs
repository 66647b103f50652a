//! Joining the results of parts into the document that a single run writes.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use keymove::{mine::Writer, proof::ProofFile, words::count};
use pyo3::{prelude::*, types::PyDict};
use serde_json::json;

use super::{Outcome, unpack};
use crate::{errors, games, options::Options};

/// Gives the document piece by piece, and writes the proofs.
#[pyclass(module = "keymove._native")]
pub struct Merger {
    /// Only for `mine`.
    puzzles: Option<Writer>,
    /// Whether a fault keeps its place in the document.
    writes_faults: bool,
    proofs: Option<ProofFile>,
    answers: u64,
}

#[pymethods]
impl Merger {
    #[new]
    fn new(job: &str, options: Bound<PyDict>) -> PyResult<Merger> {
        Options::read(options, |options| {
            let format: String = options.required("format")?;
            let limit = options.number("limit", 1..=u64::MAX)?;
            let create = |path: PathBuf| {
                let file = ProofFile::create(&path);
                let file =
                    file.with_context(|| format!("cannot write proofs to {}", path.display()));
                file.map_err(errors::exception)
            };
            Ok(Merger {
                writes_faults: job != "mine" && format == "jsonl",
                puzzles: match job {
                    "mine" => Some(Writer::new(
                        games::format(Some(format), "".as_ref())?,
                        limit,
                    )),
                    _ => None,
                },
                proofs: options.get("proof")?.map(create).transpose()?,
                answers: 0,
            })
        })
    }

    /// The text before the first part.
    fn opening(&self) -> &'static [u8] {
        self.puzzles.as_ref().map_or("", Writer::opening).as_bytes()
    }

    /// The text of the next part, and the messages for its faults.
    fn add(&mut self, py: Python, result: &[u8]) -> PyResult<(Vec<u8>, Vec<String>)> {
        py.detach(|| self.merge(result)).map_err(errors::exception)
    }

    /// Whether the limit on puzzles is reached.
    fn is_full(&self) -> bool {
        self.puzzles.as_ref().is_some_and(Writer::is_full)
    }

    /// The counts so far in words, and then a line for each kind of thing that was left out.
    fn summary(&self) -> Vec<String> {
        match self.puzzles.as_ref().map(Writer::tally) {
            Some(tally) => [vec![tally.brief()], tally.omissions()].concat(),
            None => vec![count(self.answers, "answer")],
        }
    }

    /// Completes the file of proofs, and gives the text after the last part.
    fn finish(&mut self) -> PyResult<Vec<u8>> {
        // A mistyped input replaces no proofs.
        if let Some(proofs) = self.proofs.take().filter(|_| self.answers > 0) {
            proofs.commit()?;
        }
        Ok(self
            .puzzles
            .as_ref()
            .map(Writer::ending)
            .unwrap_or_default()
            .into())
    }
}

impl Merger {
    fn merge(&mut self, result: &[u8]) -> Result<(Vec<u8>, Vec<String>)> {
        let (mut document, mut faults) = (String::new(), Vec::new());
        for outcome in unpack(result)? {
            match outcome {
                _ if self.is_full() => break,
                Outcome::Puzzles(draft) => {
                    let writer = self.puzzles.as_mut().context("this part holds puzzles")?;
                    document += &writer.add_draft(Some(draft));
                }
                Outcome::Answer { text, proof } => {
                    self.answers += 1;
                    document += &text;
                    if let Some((file, proof)) = self.proofs.as_mut().zip(proof) {
                        file.write_all(proof.as_bytes())?;
                    }
                }
                Outcome::Fault(message) => {
                    self.puzzles.as_mut().map(|writer| writer.add_draft(None));
                    if self.writes_faults {
                        document += &format!("{}\n", json!({ "error": message }));
                    }
                    faults.push(message);
                }
            }
        }
        Ok((document.into(), faults))
    }
}
