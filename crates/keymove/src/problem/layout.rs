//! Rows of numbered moves, indented and wrapped.

use keymove_formats::{play, san};
use shakmaty::{Chess, Move};

const WIDTH: usize = 79;
const INDENT: usize = 3;
/// More alternatives than this are counted and not named.
const MAX_NAMED: usize = 6;

/// A position in a solution. The attacker's first move is number 1, whatever the colour.
#[derive(Clone)]
pub(super) struct Place {
    position: Chess,
    plies: u16,
}

impl Place {
    pub fn diagram(position: &Chess) -> Place {
        Place {
            position: position.clone(),
            plies: 0,
        }
    }

    /// The place after a move, or after a pass for `None`.
    pub fn after(&self, step: impl Into<Option<Move>>) -> Place {
        let mut position = self.position.clone();
        play(&mut position, step.into());
        Place {
            position,
            plies: self.plies + 1,
        }
    }

    pub fn name(&self, mv: Move) -> String {
        san(&self.position, mv)
    }

    /// `2.` for the attacker; for the defender, `2...` at the start of a row and otherwise nothing.
    pub fn number(&self, starts_row: bool) -> String {
        match (self.plies / 2 + 1, self.plies.is_multiple_of(2)) {
            (number, true) => format!("{number}."),
            (number, false) if starts_row => format!("{number}..."),
            _ => String::new(),
        }
    }

    /// `2.Qa1`, or `2.Qa1/Qb2` for alternatives.
    pub fn choice(&self, moves: impl IntoIterator<Item = Move>) -> String {
        let names = moves.into_iter().map(|mv| self.name(mv));
        self.number(false) + &some_of(names.collect(), "/")
    }

    /// The words of a line, with `~` for a pass, and the place at its end.
    pub fn line(&self, steps: impl IntoIterator<Item = Option<Move>>) -> (Vec<String>, Place) {
        let mut place = self.clone();
        let word = |step: Option<Move>| {
            let word = step.map_or("~".into(), |mv| place.choice([mv]));
            place = place.after(step);
            word
        };
        (steps.into_iter().map(word).collect(), place)
    }
}

/// The first few names, and how many more there are.
pub(super) fn some_of(names: Vec<String>, separator: &str) -> String {
    // "(+1)" is no shorter than the move that it stands for.
    match names.len().saturating_sub(MAX_NAMED) {
        0 | 1 => names.join(separator),
        more => format!("{} (+{more})", names[..MAX_NAMED].join(separator)),
    }
}

/// A run of words, and the rows that branch from its end.
#[derive(Default)]
pub(super) struct Row {
    /// None of them is split over lines.
    pub words: Vec<String>,
    pub branches: Vec<Row>,
}

impl Row {
    pub fn new(words: Vec<String>) -> Row {
        Row {
            words,
            branches: Vec::new(),
        }
    }

    /// Appends the rows at a level of indentation.
    pub fn write(&self, text: &mut String, level: usize) {
        let mut line = " ".repeat(INDENT * level - 1);
        for (index, word) in self.words.iter().enumerate() {
            if index > 0 && line.len() + 1 + word.len() > WIDTH {
                *text += &format!("{line}\n");
                line = " ".repeat(INDENT * (level + 2));
            }
            line += &format!(" {word}");
        }
        *text += &format!("{line}\n");
        for branch in &self.branches {
            branch.write(text, level + 1);
        }
    }
}
