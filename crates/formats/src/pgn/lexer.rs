//! The words of a game: its main line alone, or with comments, variations and annotations.

use std::borrow::Cow;

use encoding_rs::Encoding;
use memchr::{memchr, memchr2, memchr2_iter};

use crate::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(&'a [u8]),
    /// A move, or a word that stands where one should.
    Word(&'a [u8]),
    Result(&'a [u8]),
}

/// A token, or something that the main line passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item<'a> {
    Token(Token<'a>),
    /// Where its text starts and ends.
    Comment(usize, usize),
    /// The digits after `$`, or an assessment such as `+/-`.
    Glyph(&'a [u8]),
    Open,
    Close,
}

/// The bytes that end a word.
const ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let marks = b"{}();$.,*";
    let mut i = 0;
    while i <= b' ' as usize {
        table[i] = true;
        if i < marks.len() {
            table[marks[i] as usize] = true;
        }
        i += 1;
    }
    table
};

pub(super) fn is_result(word: &[u8]) -> bool {
    matches!(
        word,
        b"1-0" | b"0-1" | b"1/2-1/2" | b"*" | b"1/2" | b"1:0" | b"0:1"
    )
}

/// Rewrites figurines and typographers' marks in ASCII. Lines keep their numbers.
pub(super) fn to_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    loop {
        let (ascii, other) = rest.split_at(Encoding::ascii_valid_up_to(rest.as_bytes()));
        plain.push_str(ascii);
        let Some(c) = other.chars().next() else {
            return Cow::Owned(plain);
        };
        rest = &other[c.len_utf8()..];
        match c {
            '♔' | '♚' => plain.push('K'),
            '♕' | '♛' => plain.push('Q'),
            '♖' | '♜' => plain.push('R'),
            '♗' | '♝' => plain.push('B'),
            '♘' | '♞' => plain.push('N'),
            '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}'..='\u{200f}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '×' => plain.push('x'),
            '½' => plain.push_str("1/2"),
            '…' => plain.push('.'),
            '†' | '‡' | '‼' | '⁇' | '⁈' | '⁉' | '±' | '∓' | '⩲' | '⩱' | '∞' | '□' | '→' | '↑'
            | '⇆' | '⨀' | '∆' | '\u{feff}' => plain.push(' '),
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
}

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    /// Where the last token or fault starts.
    pub token_start: usize,
    /// Cleared by the first comment whose braces do not balance, so that the search is made once.
    comments_may_nest: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            at: 0,
            token_start: 0,
            comments_may_nest: true,
        }
    }

    /// The next token of the main line.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Token<'a>>, Cause> {
        loop {
            match self.next_item()? {
                None => return Ok(None),
                Some(Item::Token(token)) => return Ok(Some(token)),
                Some(Item::Open) => self.skip_variation()?,
                Some(Item::Close) => return Err(Cause::Unopened(')')),
                Some(Item::Comment(..) | Item::Glyph(_)) => {}
            }
        }
    }

    #[inline(always)]
    pub fn next_item(&mut self) -> Result<Option<Item<'a>>, Cause> {
        loop {
            self.take_while(|byte| matches!(byte, 0..=b' ' | b'.' | b','));
            let Some(&byte) = self.text.get(self.at) else {
                return Ok(None);
            };
            self.token_start = self.at;
            return Ok(Some(match byte {
                b'{' => {
                    self.skip_comment()?;
                    Item::Comment(self.token_start + 1, self.at - 1)
                }
                b';' => {
                    self.skip_line();
                    Item::Comment(self.token_start + 1, self.at)
                }
                b'%' => {
                    self.skip_line();
                    continue;
                }
                b'}' => return Err(Cause::Unopened('}')),
                b'(' | b')' => {
                    self.at += 1;
                    if byte == b'(' {
                        Item::Open
                    } else {
                        Item::Close
                    }
                }
                b'$' => {
                    self.at += 1;
                    Item::Glyph(self.take_while(|byte| byte.is_ascii_digit()))
                }
                b'*' => {
                    self.at += 1;
                    Item::Token(Token::Result(b"*"))
                }
                b'0'..=b'9' => Item::Token(self.numeric()),
                _ => match self.word() {
                    word if self.is_annotation(word) => Item::Glyph(word),
                    word => Item::Token(Token::Word(word)),
                },
            }));
        }
    }

    #[inline]
    fn take_while(&mut self, passes: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let length = rest
            .iter()
            .position(|&byte| !passes(byte))
            .unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    #[inline]
    fn word(&mut self) -> &'a [u8] {
        self.take_while(|byte| !ENDS_WORD[usize::from(byte)])
    }

    /// A move number, a result, or castling written with zeros.
    #[inline]
    fn numeric(&mut self) -> Token<'a> {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if !matches!(self.text.get(self.at), Some(b'-' | b'/' | b':')) && digits[0] != b'0' {
            return Token::Number(digits);
        }
        self.at = self.token_start;
        match self.word() {
            b"0" => Token::Number(digits),
            word if is_result(word) => Token::Result(word),
            word => Token::Word(word),
        }
    }

    /// Whether the word is an assessment such as `+/-`, or the `e.p.` of a capture.
    #[inline(always)]
    fn is_annotation(&self, word: &[u8]) -> bool {
        if word[0].is_ascii_alphabetic() && word.len() > 1 {
            // Informant marks an editor's remark with RR, and a novelty with TN.
            return matches!(word, b"ep" | b"RR" | b"TN");
        }
        if word == b"N" {
            // A novelty, unless it could be a knight parted from its square.
            let next = self.text[self.at..].trim_ascii_start().first();
            return !matches!(next, Some(b'a'..=b'h' | b'x'));
        }
        let is_mark = |byte| b"!?+-=/#~".contains(byte);
        let is_assessment = word.iter().all(is_mark) && !word.iter().all(|&byte| byte == b'-');
        let is_dotted = self.text.get(self.at) == Some(&b'.');
        is_assessment || is_dotted && matches!(word, b"e" | b"p")
    }

    fn skip_line(&mut self) {
        let rest = &self.text[self.at..];
        self.at += memchr(b'\n', rest).unwrap_or(rest.len());
    }

    /// The standard ends a comment at the first `}`, but people nest them: inner braces count if
    /// they balance.
    #[inline(always)]
    fn skip_comment(&mut self) -> Result<(), Cause> {
        let inside = &self.text[self.at + 1..];
        let end = match memchr2(b'{', b'}', inside) {
            Some(brace) if inside[brace] == b'}' => Some(brace),
            _ => self.balanced_end(inside).or_else(|| memchr(b'}', inside)),
        };
        self.token_start = self.at;
        self.at += end.ok_or(Cause::UnclosedComment)? + 2;
        Ok(())
    }

    fn balanced_end(&mut self, inside: &[u8]) -> Option<usize> {
        if !self.comments_may_nest {
            return None;
        }
        let mut depth = 1;
        let end = memchr2_iter(b'{', b'}', inside).find(|&brace| {
            depth += if inside[brace] == b'{' { 1 } else { -1 };
            depth == 0
        });
        self.comments_may_nest = end.is_some();
        end
    }

    fn skip_variation(&mut self) -> Result<(), Cause> {
        let start = self.token_start;
        let mut depth = 1;
        while let Some(&byte) = self.text.get(self.at) {
            match byte {
                b'{' => self.skip_comment()?,
                b';' => self.skip_line(),
                _ => {
                    self.at += 1;
                    depth += i32::from(byte == b'(') - i32::from(byte == b')');
                    if depth == 0 {
                        return Ok(());
                    }
                }
            }
        }
        self.token_start = start;
        Err(Cause::UnclosedVariation)
    }
}
