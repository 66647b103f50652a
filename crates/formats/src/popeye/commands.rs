//! The commands that set up a diagram.

use shakmaty::{Board, Color, Piece, Rank, Role, Square};

use super::{
    draft::Draft,
    vocabulary::{COLOURS, COMMANDS, Command, Language, SETTINGS, Setting},
    words::{self, Words},
};
use crate::{Cause, error::excerpt, record::mate_stipulation};

/// Among words that are not understood, a shorter one is more likely a piece than a command.
const MIN_RESUMING_LETTERS: usize = 3;
const MAX_CAPTION_BYTES: usize = 500;

/// Reads words into a draft.
pub(super) struct Parser<'a> {
    pub words: Words<'a>,
    pub language: Language,
    pub draft: Draft,
}

impl Parser<'_> {
    /// Reads up to the command that ends the diagram or twin, and returns that. Authors, titles
    /// and sources go to `caption`.
    pub fn commands(&mut self, caption: &mut String) -> Option<Command> {
        loop {
            let word = self.words.take()?;
            let outcome = match self.language.look_up(COMMANDS, &word) {
                None => Err(Cause::UnknownWord(excerpt(&word))),
                Some(end) if is_end(end) => return Some(end),
                Some(Command::Caption) => {
                    let text = self.words.rest_of_line();
                    if !text.is_empty() && caption.len() + text.len() < MAX_CAPTION_BYTES {
                        *caption += if caption.is_empty() { "" } else { ", " };
                        *caption += text;
                    }
                    Ok(())
                }
                Some(command) => self.command(command),
            };
            self.recover_from(outcome);
        }
    }

    /// Notes a fault and passes on to the next command, so that twins and problems stay apart.
    pub fn recover_from(&mut self, outcome: Result<(), Cause>) {
        if let Err(cause) = outcome {
            self.draft.fault.get_or_insert(cause.at(self.words.line()));
            self.skip_arguments();
        }
    }

    fn skip_arguments(&mut self) {
        let language = self.language;
        let is_argument = |word: &str| {
            word.len() < MIN_RESUMING_LETTERS || language.look_up(COMMANDS, word).is_none()
        };
        while self.words.peek().is_some_and(is_argument) {
            self.words.take();
        }
    }

    pub fn command(&mut self, command: Command) -> Result<(), Cause> {
        match command {
            Command::Pieces => return self.pieces(false),
            Command::Forsyth => return self.forsyth(),
            Command::Option => return self.options(),
            Command::Condition => {
                let name = self.words.peek().unwrap_or_default();
                return Err(Cause::unsupported("the condition", name));
            }
            Command::Stipulation => self.stipulation(),
            Command::StructuredStipulation => {
                let line = self.words.line();
                self.words.taken.clear();
                self.skip_arguments();
                let refusal = Cause::unsupported("the sstipulation", self.words.taken.trim());
                self.draft.stipulation = Some(Err(refusal.at(line)));
            }
            Command::GameArray => self.draft.board = Board::new(),
            _ => _ = self.words.rest_of_line(),
        }
        Ok(())
    }

    fn stipulation(&mut self) {
        let line = self.words.line();
        let mut text = self.words.take().unwrap_or_default();
        text.extend(self.words.take_if(number));
        let moves = mate_stipulation(&text).filter(|&moves| moves > 0);
        let refusal = || Cause::unsupported("the stipulation", &text).at(line);
        self.draft.stipulation = Some(moves.ok_or_else(refusal));
    }

    /// Reads `White Ka1 Pa2b2 Black ...`. Only a twin may put a man in another's place.
    pub fn pieces(&mut self, may_replace: bool) -> Result<(), Cause> {
        let language = self.language;
        let mut groups = 0;
        while let Some((color, name)) = self
            .words
            .take_if(|word| Some((language.look_up(COLOURS, word)?, word.to_owned())))
        {
            let color = color.ok_or_else(|| Cause::unsupported("the colour", &name))?;
            let mut men = 0;
            while let Some((name, squares)) = self.men() {
                let man = self.role(&name)?.of(color);
                for square in squares {
                    self.place(square, man, may_replace)?;
                }
                men += 1;
            }
            if men == 0 {
                // A long word here is an attribute such as Royal.
                let word = self.words.peek().unwrap_or_default();
                if word.len() > 2 && word.chars().all(char::is_alphabetic) {
                    return Err(Cause::unsupported("the kind of piece", word));
                }
                return Err(self.expected("a man and its squares, such as Ka1,"));
            }
            groups += 1;
        }
        match groups {
            0 => Err(self.expected("a colour")),
            _ => Ok(()),
        }
    }

    /// Takes a man's name of one or two letters, with its squares.
    fn men(&mut self) -> Option<(String, Vec<Square>)> {
        let ahead = self.words.ahead()?;
        let word = words::split(ahead).next()?;
        let (name, joined) = word.split_at_checked(2 - word.len() % 2)?;
        let is_joined = !joined.is_empty();
        let list = if is_joined {
            joined
        } else {
            words::split(ahead).nth(1)?
        };
        let men = (name.to_owned(), words::squares(list)?);
        self.words.take();
        if !is_joined {
            self.words.take();
        }
        Some(men)
    }

    pub fn role(&self, name: &str) -> Result<Role, Cause> {
        self.language.role(name).ok_or_else(|| Cause::FairyPiece {
            name: excerpt(name).to_uppercase(),
            letters: self.language.letters(),
        })
    }

    fn place(&mut self, square: Square, man: Piece, may_replace: bool) -> Result<(), Cause> {
        if !may_replace && self.draft.board.occupied().contains(square) {
            return Err(Cause::SquareTaken(square));
        }
        self.draft.board.set_piece_at(square, man);
        Ok(())
    }

    /// Slashes and the last empty squares may be left out, and a run may span ranks.
    fn forsyth(&mut self) -> Result<(), Cause> {
        let text = self.words.take().unwrap_or_default();
        let misfit = || Cause::Forsyth(excerpt(&text));
        let mut letters = text.chars().peekable();
        let (mut passed, mut color) = (0, None);
        while let Some(letter) = letters.next() {
            match letter {
                '0'..='9' => {
                    let digits = [Some(letter), letters.next_if(char::is_ascii_digit)];
                    let digits = digits.into_iter().filter_map(|digit| digit?.to_digit(10));
                    passed += digits.fold(0, |run, digit| 10 * run + digit);
                }
                '/' if passed % 8 == 0 => {}
                '/' => return Err(misfit()),
                '+' | '-' => color = Some(Color::from_white(letter == '+')),
                '=' => return Err(Cause::unsupported("the colour", "Neutral")),
                _ => {
                    let name = match letter {
                        '.' => letters.by_ref().take(2).collect(),
                        _ => letter.to_string(),
                    };
                    let by_case = Color::from_white(letter.is_uppercase());
                    let man = self.role(&name)?.of(color.take().unwrap_or(by_case));
                    let square = Square::try_from(passed).map_err(|_| misfit())?;
                    self.place(square.flip_vertical(), man, false)?;
                    passed += 1;
                }
            }
            if passed > 64 {
                return Err(misfit());
            }
        }
        Ok(())
    }

    fn options(&mut self) -> Result<(), Cause> {
        let language = self.language;
        while let Some((setting, name)) = self
            .words
            .take_if(|word| Some((language.look_up(SETTINGS, word)?, word.to_owned())))
        {
            match setting {
                Setting::Harmless => while self.words.take_if(number).is_some() {},
                Setting::Duplex => self.draft.starters = &[Color::White, Color::Black],
                Setting::HalfDuplex => self.draft.starters = &[Color::Black],
                Setting::NoCastling => {
                    let squares = self.squares()?;
                    self.draft.moved.extend(squares);
                }
                Setting::EnPassant => self.draft.en_passant = Some(self.passed_square()?),
                Setting::Unsupported => return Err(Cause::unsupported("the option", &name)),
            }
        }
        Ok(())
    }

    /// The middle of a double step, given alone or between its two ends.
    fn passed_square(&mut self) -> Result<Square, Cause> {
        let squares = self.squares()?;
        let passed = squares[squares.len() / 2];
        let step = match passed.rank() {
            Rank::Third => 8,
            Rank::Sixth => -8,
            _ => return Err(Cause::NoDoubleStep(passed)),
        };
        let double_step = [-step, 0, step].map(|delta| passed.offset(delta));
        let is_whole = squares.iter().copied().map(Some).eq(double_step);
        (squares.len() == 1 || is_whole)
            .then_some(passed)
            .ok_or(Cause::NoDoubleStep(passed))
    }

    /// One square or more.
    pub fn squares(&mut self) -> Result<Vec<Square>, Cause> {
        let squares = self.words.take_squares();
        if squares.is_empty() {
            return Err(self.expected("a square"));
        }
        Ok(squares)
    }

    pub fn expected(&mut self, expected: &'static str) -> Cause {
        let found = excerpt(self.words.peek().unwrap_or_default());
        Cause::Expected { found, expected }
    }
}

fn is_end(command: Command) -> bool {
    use Command::*;
    matches!(command, Twin | ZeroPosition | NextProblem | EndProblem)
}

fn number(word: &str) -> Option<String> {
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    is_number.then(|| word.to_owned())
}
