//! Input files of the problem solver Popeye. Each twin of a direct mate is a record, and whatever
//! else Popeye can solve is an error that names it.

mod commands;
mod draft;
mod twin;
mod vocabulary;
mod words;

use std::collections::VecDeque;

use shakmaty::Color;

pub(crate) use self::vocabulary::Language;
use self::{
    commands::Parser,
    draft::Draft,
    vocabulary::Command,
    words::{Cursor, Words},
};
use crate::{Cause, ReadError, Record, Source, input::Lines};

/// The problems of one input, read a twin at a time.
#[derive(Default)]
pub(crate) struct Problems {
    cursor: Cursor,
    /// None outside `BeginProblem` and `EndProblem`.
    language: Option<Language>,
    /// The problem whose next twin is to come.
    family: Option<Family>,
    ready: VecDeque<Result<Record, ReadError>>,
}

/// What the twins of a problem start from.
#[derive(Default)]
struct Family {
    caption: String,
    diagram: Draft,
    latest: Draft,
    /// How many have been given a letter.
    twins: u64,
}

impl Problems {
    pub fn next_record(&mut self, lines: &mut Lines) -> Option<Result<Record, ReadError>> {
        while self.ready.is_empty() {
            if self.read_twin(lines).is_none() {
                (self.language, self.family) = (None, None);
                return self.cursor.failure.take().map(Err);
            }
        }
        self.ready.pop_front()
    }

    /// Reads a diagram or a twin; none if there are no more words.
    fn read_twin(&mut self, lines: &mut Lines) -> Option<()> {
        let mut words = Words {
            lines,
            cursor: &mut self.cursor,
            taken: String::new(),
        };
        let is_twin = self.family.is_some();
        let language = match self.language {
            Some(language) if is_twin => language,
            current => opening(&mut words, current)?,
        };
        if !is_twin {
            words.peek()?;
        }
        let line = words.line();
        let mut family = self.family.take().unwrap_or_default();
        let mut parser = Parser {
            words,
            language,
            draft: family.diagram.clone(),
        };
        let mut changes = String::new();
        if is_twin {
            if parser.is_continued() {
                parser.draft = family.latest;
            }
            let outcome = parser.changes();
            changes = parser.words.taken.clone();
            parser.recover_from(outcome);
        }
        let end = parser.commands(&mut family.caption);
        family.latest = parser.draft;
        if !is_twin {
            family.diagram = family.latest.clone();
        }

        let has_twin = matches!(end, Some(Command::Twin | Command::ZeroPosition));
        match end {
            // What is missing might have changed the problem.
            None => {
                let failure = self.cursor.failure.take();
                let failure = failure.unwrap_or(Cause::NoEndProblem.at(line));
                self.ready.push_back(Err(failure));
            }
            Some(Command::ZeroPosition) if !is_twin => {}
            Some(_) if family.latest.is_blank() && !has_twin => {}
            Some(_) => {
                let label = (is_twin || has_twin).then(|| family.next_label());
                let records = family.latest.starters.iter();
                self.ready.extend(
                    records.map(|&turn| family.record(turn, line, label.as_deref(), &changes)),
                );
            }
        }
        self.language = (end != Some(Command::EndProblem)).then_some(language);
        self.family = has_twin.then_some(family);
        Some(())
    }
}

/// Takes a `BeginProblem`. Between problems it is optional; elsewhere, all before it is passed over.
fn opening(words: &mut Words, current: Option<Language>) -> Option<Language> {
    loop {
        if let Some(language) = Language::of_opening(words.ahead()?) {
            words.take();
            words.taken.clear();
            return Some(language);
        }
        if current.is_some() {
            return current;
        }
        words.rest_of_line();
    }
}

impl Family {
    fn next_label(&mut self) -> String {
        let letter = ('a'..='z').nth(self.twins as usize);
        self.twins += 1;
        letter.map_or_else(|| format!("{})", self.twins), |letter| format!("{letter})"))
    }

    fn record(
        &self,
        turn: Color,
        line: u64,
        label: Option<&str>,
        changes: &str,
    ) -> Result<Record, ReadError> {
        let (position, moves) = self
            .latest
            .finish(turn, line)
            .map_err(|error| match label {
                Some(label) => Cause::Twin(label.to_owned(), Box::new(error.cause)).at(error.line),
                None => error,
            })?;
        let twin = label.map(|label| format!("{label}{changes}"));
        let parts = [
            Some(self.caption.as_str()).filter(|caption| !caption.is_empty()),
            twin.as_deref(),
            turn.is_black().then_some("Black begins"),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        Ok(Record {
            line,
            position,
            castling_stated: true,
            stated_mate: Some(moves),
            id: (!parts.is_empty()).then(|| parts.join(", ")),
            source: Source::Popeye,
        })
    }
}
