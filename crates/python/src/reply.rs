//! A result on its way to Python.

use anyhow::Result;
use pyo3::prelude::*;
use serde::Serialize;

/// The arguments of a Python `Result`, as a tuple.
#[derive(IntoPyObject)]
pub struct Reply(
    /// The fields, as JSON.
    pub String,
    /// The same for people, if the library has words for it.
    pub String,
    /// Named documents that are no fields, such as a proof or a picture.
    pub Vec<(&'static str, String)>,
);

impl Reply {
    pub fn of(fields: &impl Serialize) -> Result<Reply> {
        Ok(Reply(
            serde_json::to_string(fields)?,
            String::new(),
            Vec::new(),
        ))
    }

    pub fn saying(self, text: String) -> Reply {
        Reply(self.0, text, self.2)
    }

    pub fn with(mut self, name: &'static str, document: String) -> Reply {
        self.2.push((name, document));
        self
    }

    /// A picture can cost more than the job, so batches leave it out unless it is asked for.
    pub fn drawn_if(self, is_wanted: bool, draw: impl FnOnce() -> String) -> Reply {
        match is_wanted {
            true => self.with("svg", draw()),
            false => self,
        }
    }

    pub fn bytes(&self) -> usize {
        let documents = self.2.iter().map(|document| document.1.len());
        self.0.len() + self.1.len() + documents.sum::<usize>()
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let place = self.2.iter().position(|document| document.0 == name)?;
        Some(self.2.remove(place).1)
    }
}
