//! Finding where each game starts and ends, without reading its moves.

use memchr::{memchr, memchr2, memmem, memrchr2};

use super::{
    RawGame,
    lexer::{Lexer, Token, is_result, to_ascii},
    moves::is_move,
    tags::{find_tag, is_quoted_tag, starts_tag},
};
use crate::{Cause, MAX_RECORD_BYTES, ReadError, input::Lines};

/// How far past a tag inside a comment to look for the comment's end.
const COMMENT_REACH: usize = 16 << 10;
/// How much of a game's tags to search for a repeated one.
const TAGS_REACH: usize = 4 << 10;
/// How often a game is read through to see whether it has ended. After that only tags end it.
const MAX_REREADS: u8 = 8;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether a line shows its input to be PGN.
pub(crate) fn starts_game(line: &str) -> bool {
    let is_comment = line.starts_with('{') && !line.starts_with("{\"");
    is_comment || is_quoted_tag(line.as_bytes()) || starts_moves(line.as_bytes())
}

/// Whether a line outside any game is moves, and not a title.
fn starts_moves(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let line = to_ascii(&line);
    let mut lexer = Lexer::new(line.as_bytes());
    let mut next = || lexer.next().ok().flatten();
    let moves = |token| matches!(token, Some(Token::Word(word)) if is_move(word));
    match (next(), next()) {
        (Some(Token::Number(_)), second) => moves(second) || moves(next()),
        (first, second @ Some(Token::Word(_))) => {
            moves(first) && (moves(second) || line.contains('{'))
        }
        (first, _) => moves(first),
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Between,
    Tags,
    Moves,
}

/// What has been seen of the game being collected.
#[derive(Default)]
struct Progress {
    section: Section,
    line: u64,
    in_comment: bool,
    after_blank_line: bool,
    rereads: u8,
    too_long: bool,
}

enum Step {
    Continue,
    /// The game ends with this line.
    End,
    /// The next game starts at this offset of the line.
    EndBefore(usize),
}

#[derive(Default)]
pub(crate) struct Splitter {
    count: u64,
    text: Vec<u8>,
    game: Progress,
}

impl Splitter {
    pub fn next_game(&mut self, lines: &mut Lines) -> Option<Result<RawGame, ReadError>> {
        self.text.clear();
        self.game = Progress::default();
        while let Some(line) = lines.next() {
            match line {
                Ok(_) => {}
                Err(error) if error.cause == Cause::TooLong => {
                    self.enter(Section::Moves, error.line);
                    self.game.too_long = true;
                    continue;
                }
                // The game in hand may lack moves, so it is dropped.
                Err(error) => return Some(Err(error)),
            }
            match self.take_line(lines) {
                Step::Continue => continue,
                Step::End => {}
                Step::EndBefore(offset) => lines.unread(offset),
            }
            break;
        }
        if self.game.section == Section::Between {
            return self
                .game
                .in_comment
                .then(|| Err(Cause::UnclosedComment.at(self.game.line)));
        }
        self.count += 1;
        Some(match self.game.too_long {
            true => Err(Cause::TooLong.at(self.game.line)),
            false => Ok(RawGame {
                number: self.count,
                line: self.game.line,
                text: self.text.clone(),
            }),
        })
    }

    fn enter(&mut self, section: Section, line: u64) {
        if self.game.section == Section::Between {
            self.game.line = line;
        }
        self.game.section = section;
    }

    fn append(&mut self, text: &[u8]) {
        self.game.too_long |= self.text.len() + text.len() > MAX_RECORD_BYTES;
        if self.game.section != Section::Between && !self.game.too_long {
            self.text.extend_from_slice(text);
            self.text.push(b'\n');
        }
    }

    fn take_line(&mut self, lines: &mut Lines) -> Step {
        if self.game.in_comment && is_quoted_tag(trim(lines.current())) {
            // Either the comment quotes a tag, or it was never closed and this is the next game.
            if lines.look_ahead(*b"{}", COMMENT_REACH) != Some(b'}') {
                return Step::EndBefore(0);
            }
        }
        let whole = lines.current();
        let mut line = trim(whole);
        if self.game.section == Section::Between {
            line = self.skip_comments(line, lines.number());
        }
        if line.is_empty() || !self.game.in_comment && matches!(line[0], b'%' | b';') {
            self.game.after_blank_line = true;
            self.append(b"");
            return Step::Continue;
        }

        let mut moves = line;
        if !self.game.in_comment && starts_tag(line) {
            if self.game.section == Section::Moves || self.repeats_tag(line) {
                return Step::EndBefore(0);
            }
            self.enter(Section::Tags, lines.number());
            self.game.after_blank_line = false;
            moves = after_tags(line);
        } else if self.game.section == Section::Tags && self.join_broken_tag(line)
            || self.game.section == Section::Between && !starts_moves(line)
        {
            return Step::Continue;
        }
        if moves.is_empty() {
            self.append(line);
            return Step::Continue;
        }

        if std::mem::take(&mut self.game.after_blank_line) && self.restarts_moves(moves) {
            return Step::EndBefore(0);
        }
        self.enter(Section::Moves, lines.number());
        let (next_game, ends_in_code) = self.scan_moves(moves);
        let rest = next_game.map_or(0, |offset| moves.len() - offset);
        self.append(&line[..line.len() - rest]);
        match next_game {
            Some(_) => Step::EndBefore(whole.trim_ascii_end().len() - rest),
            None if ends_in_code && self.ends_with_result(moves) => Step::End,
            None => Step::Continue,
        }
    }

    /// Passes over comments that belong to no game.
    fn skip_comments<'a>(&mut self, mut line: &'a [u8], number: u64) -> &'a [u8] {
        let closes_outer =
            |line: &[u8]| memchr2(b'{', b'}', line).is_some_and(|at| line[at] == b'}');
        if !self.game.in_comment
            && (starts_tag(line) || !line.starts_with(b"{") && starts_moves(line))
        {
            return line;
        }
        while self.game.in_comment || line.starts_with(b"{") || closes_outer(line) {
            if !self.game.in_comment {
                self.game.line = number;
            }
            let end = memchr(b'}', line);
            self.game.in_comment = end.is_none();
            let Some(end) = end else { return b"" };
            line = line[end + 1..].trim_ascii_start();
        }
        line
    }

    /// Whether this tag starts a new game after one that has tags only. A blank line alone does
    /// not, as ChessBase writes them between tags.
    fn repeats_tag(&self, line: &[u8]) -> bool {
        self.game.section == Section::Tags
            && (self.game.after_blank_line || line.starts_with(b"[Event "))
            && line.get(..=find_tag(line).name.end).is_some_and(|opening| {
                memmem::find(&self.text[..self.text.len().min(TAGS_REACH)], opening).is_some()
            })
    }

    /// Mends a tag that a mail program or editor wrapped onto this line.
    fn join_broken_tag(&mut self, line: &[u8]) -> bool {
        let is_broken = line.ends_with(b"\"]") && !self.text.trim_ascii_end().ends_with(b"]");
        if is_broken && let Some(line_end) = self.text.last_mut() {
            *line_end = b' ';
            self.append(line);
            self.append(b"");
        }
        is_broken
    }

    /// Follows comments through a line of moves. Returns the offset of a tag, which is where
    /// files without a final line end were joined, and whether the line ends outside comments.
    fn scan_moves(&mut self, line: &[u8]) -> (Option<usize>, bool) {
        if memchr2(b'"', b';', line).is_none() {
            if let Some(brace) = memrchr2(b'{', b'}', line) {
                self.game.in_comment = line[brace] == b'{';
            }
            return (None, !self.game.in_comment);
        }
        for (offset, &byte) in line.iter().enumerate() {
            match byte {
                b'{' | b'}' => self.game.in_comment = byte == b'{',
                _ if self.game.in_comment => {}
                b';' => return (None, false),
                b'[' if is_quoted_tag(&line[offset..]) => return (Some(offset), false),
                _ => {}
            }
        }
        (None, !self.game.in_comment)
    }

    fn ends_with_result(&mut self, line: &[u8]) -> bool {
        let last_word = line
            .rsplit(|byte| b" \t})".contains(byte))
            .next()
            .unwrap_or(line);
        is_result(last_word)
            && (memchr(b'(', &self.text).is_none() || self.main_line_has_moves().is_some())
    }

    /// Whether this line is move 1 of a game without tags, after one without a result.
    fn restarts_moves(&mut self, line: &[u8]) -> bool {
        line.strip_prefix(b"1.")
            .is_some_and(|rest| !rest.trim_ascii_start().starts_with(b"."))
            && self.game.section == Section::Moves
            && !self.game.in_comment
            && self.main_line_has_moves() == Some(true)
    }

    /// Whether the main line so far has a move; `None` if the text may end inside a variation.
    fn main_line_has_moves(&mut self) -> Option<bool> {
        self.game.rereads = self.game.rereads.saturating_add(1);
        if self.game.rereads > MAX_REREADS {
            return None;
        }
        let mut lexer = Lexer::new(after_all_tags(&self.text));
        let mut has_moves = false;
        loop {
            match lexer.next() {
                Ok(Some(token)) => has_moves |= matches!(token, Token::Word(_)),
                Err(Cause::UnclosedVariation) => return None,
                _ => return Some(has_moves),
            }
        }
    }
}

fn trim(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii_end();
    let line = line.trim_prefix(b"\x1a");
    line.strip_prefix(BYTE_ORDER_MARK)
        .unwrap_or(line)
        .trim_ascii_start()
}

/// What follows the tags on a line that starts with one.
fn after_tags(line: &[u8]) -> &[u8] {
    if line.ends_with(b"]") {
        return b"";
    }
    let rest = after_all_tags(line);
    let is_blank = rest.starts_with(b";") || !rest.iter().any(u8::is_ascii_graphic);
    if is_blank { b"" } else { rest }
}

fn after_all_tags(mut text: &[u8]) -> &[u8] {
    while starts_tag(text) {
        text = text[find_tag(text).end..].trim_ascii_start();
    }
    text
}
