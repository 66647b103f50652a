//! Tag pairs, and the quoted strings that EPD shares with them.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr, memchr_iter, memchr2};

/// A game's tags, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    /// All names and values, end to end, so that a game costs two allocations and not forty.
    text: String,
    pairs: Vec<(Range<usize>, Range<usize>)>,
}

impl Tags {
    /// The value of the first tag with this name, in any case.
    pub fn get(&self, name: &str) -> Option<&str> {
        let is_named = |key: &Range<usize>| {
            key.len() == name.len() && self.text[key.clone()].eq_ignore_ascii_case(name)
        };
        let (_, value) = self.pairs.iter().find(|(key, _)| is_named(key))?;
        Some(&self.text[value.clone()])
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs
            .iter()
            .map(|(name, value)| (&self.text[name.clone()], &self.text[value.clone()]))
    }

    /// Reads the tags at the start of a game, and returns the offset of what follows them.
    pub(super) fn parse(game: &str) -> (Self, usize) {
        let mut tags = Self {
            text: String::with_capacity(512),
            pairs: Vec::with_capacity(24),
        };
        let mut rest = game;
        loop {
            rest = rest.trim_ascii_start();
            if starts_tag(rest.as_bytes()) {
                let tag = find_tag(rest.as_bytes());
                let mut value = rest[tag.value].trim_ascii();
                if !tag.is_quoted {
                    value = value.trim_matches(['“', '”', '„']);
                }
                let name = tags.append(&rest[tag.name]);
                let value = match tag.is_plain {
                    true => tags.append(value),
                    false => tags.append(&unescape(value)),
                };
                tags.pairs.push((name, value));
                rest = &rest[tag.end..];
            } else if rest.starts_with([';', '%']) {
                rest = rest.split_once('\n').map_or("", |(_, after)| after);
            } else if let Some(after) = rest.strip_prefix(['\u{feff}', '\u{a0}']) {
                rest = after;
            } else {
                return (tags, game.len() - rest.len());
            }
        }
    }

    fn append(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }
}

pub(super) fn starts_tag(text: &[u8]) -> bool {
    let after_bracket = text
        .strip_prefix(b"[")
        .and_then(|rest| rest.trim_ascii_start().first());
    after_bracket.is_some_and(u8::is_ascii_alphabetic)
}

/// A stricter test than [`starts_tag`], for places where a bracket may be mere text.
pub(super) fn is_quoted_tag(text: &[u8]) -> bool {
    let after_name = || {
        text[1..]
            .trim_ascii_start()
            .iter()
            .skip_while(|byte| is_in_name(byte))
    };
    starts_tag(text) && after_name().find(|byte| !byte.is_ascii_whitespace()) == Some(&b'"')
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+')
}

/// Where the parts of a tag lie.
pub(super) struct TagSpan {
    pub name: Range<usize>,
    value: Range<usize>,
    pub end: usize,
    /// The value opens with the standard's straight quote.
    is_quoted: bool,
    /// The value has no escapes to remove.
    is_plain: bool,
}

/// Finds the extent of the tag with which `text` starts. A tag never passes the end of its line.
pub(super) fn find_tag(text: &[u8]) -> TagSpan {
    /// Bounds the search for the end of a broken tag.
    const MAX_BROKEN_TAG_BYTES: usize = 4096;
    let skip = |from: usize, passes: fn(&u8) -> bool| {
        from + text[from..].iter().take_while(|byte| passes(byte)).count()
    };
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
    let name_start = skip(1, is_blank);
    let name = name_start..skip(name_start, is_in_name);
    let opening = skip(name.end, is_blank);
    let is_quoted = text.get(opening) == Some(&b'"');
    let start = opening + usize::from(is_quoted);
    let span = |value_end, end, is_plain| TagSpan {
        name,
        value: start..value_end,
        end,
        is_quoted,
        is_plain,
    };
    let bracket_after = |quote: usize| {
        let bracket = skip(quote + 1, is_blank);
        (text.get(bracket) == Some(&b']')).then_some((quote, bracket + 1))
    };

    if is_quoted
        && let Some(stop) = memchr::memchr3(b'"', b'\\', b'\n', &text[start..])
        && text[start + stop] == b'"'
        && let Some((quote, end)) = bracket_after(start + stop)
    {
        return span(quote, end, true);
    }

    let mut reach = text.len().min(start + MAX_BROKEN_TAG_BYTES);
    while text.get(reach).is_some_and(|byte| byte & 0xc0 == 0x80) {
        reach += 1;
    }
    let line = &text[start..reach];
    let line = &line[..memchr(b'\n', line).unwrap_or(line.len())];
    // By the standard if that works; otherwise quotes and backslashes are taken as mere text.
    let by_standard = closing_quote(line).and_then(|quote| bracket_after(start + quote));
    let by_bracket = || memchr_iter(b'"', line).find_map(|quote| bracket_after(start + quote));
    let (value_end, end) = by_standard
        .or_else(by_bracket)
        .filter(|_| is_quoted)
        .unwrap_or_else(|| match memchr(b']', line) {
            Some(bracket) => (start + bracket, start + bracket + 1),
            None => (start + line.trim_suffix(b"\"").len(), start + line.len()),
        });
    span(value_end, end, false)
}

/// The offset of the first quote that no backslash escapes.
pub(crate) fn closing_quote(text: &(impl AsRef<[u8]> + ?Sized)) -> Option<usize> {
    let text = text.as_ref();
    let mut at = 0;
    loop {
        at += memchr2(b'"', b'\\', text.get(at..)?)?;
        if text[at] == b'"' {
            return Some(at);
        }
        at += 2;
    }
}

pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let parts: Vec<String> = text
        .split("\\\\")
        .map(|part| part.replace("\\\"", "\""))
        .collect();
    Cow::Owned(parts.join("\\"))
}

/// The text as a quoted string on one line.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace(char::is_control, " ");
    format!("\"{escaped}\"")
}
