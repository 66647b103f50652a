//! Writing a game with comments and variations.

use std::fmt;

use shakmaty::{Chess, Move, Position};

use super::quoted;
use crate::{fen, move_number, play, san};

const LINE_WIDTH: usize = 79;

/// The tags that the standard requires, in its order, with their values for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A move with the replies to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// A legal move, or `None` for a null move, as before a threat.
    pub step: Option<Move>,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
    /// The comment after the move; empty for none.
    pub comment: String,
    /// The first reply continues the line, and the others are variations.
    pub replies: Vec<Node>,
}

impl Node {
    /// A move with no annotations or replies.
    pub fn new(legal: Move) -> Self {
        Self {
            step: Some(legal),
            ..Self::default()
        }
    }

    /// A tree from a list of nodes, each with the index of its parent, which comes before it. The
    /// first is the root.
    pub fn assemble(mut nodes: Vec<(usize, Self)>) -> Self {
        while let Some((parent, mut node)) = nodes.pop() {
            node.replies.reverse();
            match nodes.get_mut(parent) {
                Some((_, parent)) => parent.replies.push(node),
                None => return node,
            }
        }
        Self::default()
    }

    /// A line without variations, as the replies of a node or the moves of a game.
    pub fn line(moves: &[Move]) -> Vec<Self> {
        moves.iter().rev().fold(Vec::new(), |replies, &legal| {
            vec![Self {
                replies,
                ..Self::new(legal)
            }]
        })
    }
}

/// A game with its variations and comments. It displays as PGN that ends in a blank line, so games can be joined.
///
/// Missing roster tags are filled in, and `FEN`, `SetUp` and `Variant` follow from the start.
///
/// ```
/// use keymove_formats::{parse_position, pgn::{AnnotatedGame, Node}};
/// use shakmaty::san::San;
///
/// let start = parse_position("6rk/6pp/8/6N1/8/8/8/K7 w")?;
/// let key = "Nf7".parse::<San>()?.to_move(&start)?;
/// let mut game = AnnotatedGame::new(start).with_tag("Result", "1-0");
/// game.moves.push(Node { comment: "Smothered".into(), ..Node::new(key) });
/// assert!(game.to_string().ends_with("\n\n1. Nf7# {Smothered} 1-0\n\n"));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnnotatedGame {
    /// Names and values. Of two with one name, the later is written.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Chess,
    /// The comment before the first move; empty for none.
    pub comment: String,
    /// The first move of the main line, then its alternatives.
    pub moves: Vec<Node>,
}

impl AnnotatedGame {
    /// A game with no tags or moves.
    pub fn new(start: Chess) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    /// Sets a tag.
    #[must_use]
    pub fn with_tag(mut self, name: &str, value: impl Into<String>) -> Self {
        self.tags.push((name.to_owned(), value.into()));
        self
    }

    fn all_tags(&self) -> Vec<(String, String)> {
        let mut tags: Vec<(String, String)> = Vec::new();
        let mut set = |name: &str, value: &str| {
            let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            match tags.iter_mut().find(|(known, _)| *known == name) {
                Some((_, old)) => *old = value.to_owned(),
                None => tags.push((name, value.to_owned())),
            }
        };
        for (name, unknown) in ROSTER {
            set(name, unknown);
        }
        for (name, value) in &self.tags {
            match name.as_str() {
                "" | "FEN" | "SetUp" | "Variant" => {}
                "Result" if !matches!(value.as_str(), "1-0" | "0-1" | "1/2-1/2") => set(name, "*"),
                _ => set(name, value),
            }
        }
        let start = fen(&self.start);
        if self.start.castles().mode().is_chess960() {
            set("Variant", "Chess960");
        }
        if start != fen(&Chess::new()) {
            set("SetUp", "1");
            set("FEN", &start);
        }
        tags
    }
}

impl fmt::Display for AnnotatedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tags = self.all_tags();
        for (name, value) in &tags {
            writeln!(f, "[{name} {}]", quoted(value))?;
        }
        let mut movetext = Movetext::default();
        movetext.comment(&self.comment);
        movetext.line(self.start.clone(), &self.moves, true);
        let (_, result) = &tags[ROSTER.len() - 1];
        movetext.word(result);

        let mut column = LINE_WIDTH;
        for word in &movetext.words {
            let width = word.chars().count();
            // At the start of a line, readers take these for an escape or a tag.
            let wraps = column + 1 + width > LINE_WIDTH && !word.starts_with(['%', '[']);
            column = if wraps { width } else { column + 1 + width };
            write!(f, "{}{word}", if wraps { '\n' } else { ' ' })?;
        }
        f.write_str("\n\n")
    }
}

#[derive(Default)]
struct Movetext {
    words: Vec<String>,
}

impl Movetext {
    fn word(&mut self, word: &str) {
        self.words.push(word.to_owned());
    }

    /// Puts brackets around the words from `first` on.
    fn enclose(&mut self, first: usize, open: char, close: char) {
        if let Some(word) = self.words.get_mut(first) {
            word.insert(0, open);
        }
        if let Some(word) = self.words[first..].last_mut() {
            word.push(close);
        }
    }

    /// PGN has no escape for braces, so they become parentheses.
    fn comment(&mut self, comment: &str) {
        let first = self.words.len();
        let safe = comment
            .replace('{', "(")
            .replace('}', ")")
            .replace(char::is_control, " ");
        safe.split_whitespace().for_each(|word| self.word(word));
        self.enclose(first, '{', '}');
    }

    fn line(&mut self, mut position: Chess, mut choices: &[Node], mut needs_number: bool) {
        while let Some((main, alternatives)) = choices.split_first() {
            let written = main
                .step
                .map_or_else(|| "--".to_owned(), |legal| san(&position, legal));
            if needs_number || position.turn().is_white() {
                self.word(&format!("{} {written}", move_number(&position)));
            } else {
                self.word(&written);
            }
            main.glyphs
                .iter()
                .for_each(|glyph| self.word(&format!("${glyph}")));
            self.comment(&main.comment);
            for alternative in alternatives {
                let first = self.words.len();
                self.line(position.clone(), std::slice::from_ref(alternative), true);
                self.enclose(first, '(', ')');
            }
            needs_number = !alternatives.is_empty() || !main.comment.is_empty();
            play(&mut position, main.step);
            choices = &main.replies;
        }
    }
}
