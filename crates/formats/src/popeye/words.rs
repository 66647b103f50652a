//! Popeye input as a stream of words, which may run over lines.

use shakmaty::Square;

use crate::{
    ReadError,
    input::{Lines, decode},
    position::tidy,
};

const SEPARATORS: [char; 3] = [' ', ';', ','];

pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

/// A list of squares such as `a2b2c3`.
pub(super) fn squares(word: &str) -> Option<Vec<Square>> {
    let square = |name: &[u8]| Square::from_ascii(&name.to_ascii_lowercase()).ok();
    let list: Vec<_> = word
        .as_bytes()
        .chunks(2)
        .map(square)
        .collect::<Option<_>>()?;
    (!list.is_empty()).then_some(list)
}

/// The reading position, kept between records.
#[derive(Default)]
pub(super) struct Cursor {
    text: String,
    offset: usize,
    /// A line that could not be read, which ends the words for now.
    pub failure: Option<ReadError>,
}

pub(super) struct Words<'a> {
    pub lines: &'a mut Lines,
    pub cursor: &'a mut Cursor,
    /// The start of what has been taken since it was last cleared, to describe a twin.
    pub taken: String,
}

impl Words<'_> {
    const MAX_TAKEN_BYTES: usize = 200;

    pub fn line(&self) -> u64 {
        self.lines.number()
    }

    /// What is left of the line that holds the next word.
    pub fn ahead(&mut self) -> Option<&str> {
        loop {
            let cursor = &mut *self.cursor;
            let rest = cursor.text[cursor.offset..].trim_start_matches(SEPARATORS);
            cursor.offset = cursor.text.len() - rest.len();
            if !rest.is_empty() {
                return Some(&self.cursor.text[self.cursor.offset..]);
            }
            if cursor.failure.is_some() {
                return None;
            }
            match self.lines.next()? {
                Ok(bytes) => (cursor.text, cursor.offset) = (tidy(&decode(bytes)), 0),
                Err(error) => cursor.failure = Some(error),
            }
        }
    }

    pub fn peek(&mut self) -> Option<&str> {
        split(self.ahead()?).next()
    }

    pub fn take(&mut self) -> Option<String> {
        let word = self.peek()?.to_owned();
        self.cursor.offset += word.len();
        if self.taken.len() + word.len() < Self::MAX_TAKEN_BYTES {
            self.taken += &format!(" {word}");
        }
        Some(word)
    }

    /// Takes the next word if `read` can make something of it.
    pub fn take_if<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.take();
        Some(value)
    }

    /// Takes all the squares that follow, in one word or several.
    pub fn take_squares(&mut self) -> Vec<Square> {
        let lists = std::iter::from_fn(|| self.take_if(squares));
        lists.flatten().take(Square::ALL.len() + 1).collect()
    }

    pub fn rest_of_line(&mut self) -> &str {
        let start = std::mem::replace(&mut self.cursor.offset, self.cursor.text.len());
        self.cursor.text[start..].trim()
    }
}
