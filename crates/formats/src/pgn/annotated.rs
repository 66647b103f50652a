//! Reading a game with its variations, comments and glyphs.

use shakmaty::Chess;

use super::{
    AnnotatedGame, Game, Node, Tags,
    lexer::{Item, Lexer, Token, to_ascii},
    moves::{self, Letters},
};
use crate::{Cause, ReadError, play};

/// The longest line that is read with its variations, in half-moves.
pub const MAX_LINE_PLIES: usize = 5_000;

/// The standard's numbers for the marks that people write.
const GLYPHS: [(&str, u8); 15] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("+=", 14),
    ("+/=", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

impl AnnotatedGame {
    /// Reads one game. A comment before the first move of a variation is put after that move.
    ///
    /// ```
    /// use keymove_formats::pgn::AnnotatedGame;
    ///
    /// let game = AnnotatedGame::parse("1. e4! {Best by test} (1. d4 d5) e5 *")?;
    /// assert_eq!((game.moves.len(), &game.moves[0].comment[..]), (2, "Best by test"));
    /// assert!(game.to_string().ends_with("1. e4 $1 {Best by test} (1. d4 d5) 1... e5 *\n\n"));
    /// # Ok::<_, keymove_formats::ReadError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::parse_at(text, 1)
    }

    pub(super) fn parse_at(text: &str, first_line: u64) -> Result<Self, ReadError> {
        // This settles the start, and that the main line is legal and all brackets are closed.
        let game = Game::parse_at(text, first_line)?;
        let (head, original) = text.split_at(Tags::parse(text).1);
        let movetext = to_ascii(original);
        let mut lexer = Lexer::new(movetext.as_bytes());
        let mut reading = Reading {
            nodes: vec![(0, Node::default())],
            cursor: Cursor {
                index: 0,
                plies: 0,
                position: game.start.clone(),
                before: None,
            },
            outer: Vec::new(),
            preface: String::new(),
            letters: Letters::default(),
            main_plies: game.moves.len(),
        };
        let mut source = Source {
            ascii: &movetext,
            original,
            passed: 0,
        };
        if let Err(cause) = reading.read(&mut lexer, &mut source) {
            let before = head.bytes().chain(movetext.bytes().take(lexer.token_start));
            return Err(cause.at(first_line + before.filter(|&byte| byte == b'\n').count() as u64));
        }
        let root = Node::assemble(reading.nodes);
        let tags = game
            .tags
            .iter()
            .map(|(name, value)| (name.into(), value.into()));
        Ok(Self {
            tags: tags.collect(),
            start: game.start,
            comment: root.comment,
            moves: root.replies,
        })
    }
}

/// Finds comments as they were written, since the lexer sees their dashes and figurines in ASCII.
/// The rewriting neither adds nor removes a delimiter, so the two texts are walked in step by those.
struct Source<'a> {
    ascii: &'a str,
    /// What follows the delimiters that come before `passed` in the ASCII.
    original: &'a str,
    passed: usize,
}

impl<'a> Source<'a> {
    const DELIMITERS: [char; 4] = ['{', '}', ';', '\n'];

    fn comment(&mut self, start: usize, end: usize) -> &'a str {
        self.pass(start);
        let from_start = self.original;
        self.pass(end);
        let tail = self
            .original
            .find(Self::DELIMITERS)
            .unwrap_or(self.original.len());
        &from_start[..from_start.len() - self.original.len() + tail]
    }

    fn pass(&mut self, end: usize) {
        for _ in self.ascii[self.passed..end].matches(Self::DELIMITERS) {
            self.original = self
                .original
                .split_once(Self::DELIMITERS)
                .unwrap_or_default()
                .1;
        }
        self.passed = end;
    }
}

/// The end of the line being read.
struct Cursor {
    index: usize,
    plies: usize,
    position: Chess,
    /// The position before the last move, once the line has one.
    before: Option<Chess>,
}

struct Reading {
    /// Each with the index of its parent.
    nodes: Vec<(usize, Node)>,
    cursor: Cursor,
    /// The lines to return to.
    outer: Vec<Cursor>,
    /// Comments that wait for the first move of a variation.
    preface: String,
    letters: Letters,
    main_plies: usize,
}

impl Reading {
    fn read(&mut self, lexer: &mut Lexer, source: &mut Source) -> Result<(), Cause> {
        while let Some(item) = lexer.next_item()? {
            match item {
                // After the main line, only the 0-0 of a double forfeit can stand.
                Item::Token(Token::Word(_))
                    if self.outer.is_empty() && self.cursor.plies == self.main_plies => {}
                Item::Token(Token::Word(word)) => self.play(word)?,
                Item::Token(Token::Number(_) | Token::Result(_)) => {}
                Item::Glyph(mark) => self.mark(mark),
                Item::Comment(start, end) => self.comment(source.comment(start, end)),
                Item::Open => self.open()?,
                Item::Close => {
                    self.cursor = self.outer.pop().ok_or(Cause::Unopened(')'))?;
                    let unused = std::mem::take(&mut self.preface);
                    self.comment(&unused);
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, word: &[u8]) -> Result<(), Cause> {
        let cursor = &mut self.cursor;
        if cursor.plies == MAX_LINE_PLIES {
            return Err(Cause::LineTooLong);
        }
        let step = moves::read(&cursor.position, word, &mut self.letters);
        let step = step.map_err(|fault| fault.explain(&cursor.position, word))?;
        let comment = std::mem::take(&mut self.preface);
        self.nodes.push((
            cursor.index,
            Node {
                step,
                comment,
                ..Node::default()
            },
        ));
        cursor.before = Some(cursor.position.clone());
        play(&mut cursor.position, step);
        (cursor.index, cursor.plies) = (self.nodes.len() - 1, cursor.plies + 1);
        let marks = word
            .iter()
            .rev()
            .take_while(|byte| b"!?".contains(byte))
            .count();
        self.mark(&word[word.len() - marks..]);
        Ok(())
    }

    fn mark(&mut self, mark: &[u8]) {
        let named = GLYPHS.iter().find(|(text, _)| text.as_bytes() == mark);
        let glyph = named
            .map(|&(_, glyph)| glyph)
            .or_else(|| str::from_utf8(mark).ok()?.parse().ok());
        if self.cursor.before.is_some() {
            self.nodes[self.cursor.index].1.glyphs.extend(glyph);
        }
    }

    fn comment(&mut self, text: &str) {
        let comment = match self.cursor.before.is_none() && !self.outer.is_empty() {
            true => &mut self.preface,
            false => &mut self.nodes[self.cursor.index].1.comment,
        };
        for word in text.split_whitespace() {
            comment.extend([if comment.is_empty() { "" } else { " " }, word]);
        }
    }

    fn open(&mut self) -> Result<(), Cause> {
        let branch = Cursor {
            position: self.cursor.before.clone().ok_or(Cause::EarlyVariation)?,
            index: self.nodes[self.cursor.index].0,
            plies: self.cursor.plies - 1,
            before: None,
        };
        self.outer.push(std::mem::replace(&mut self.cursor, branch));
        Ok(())
    }
}
