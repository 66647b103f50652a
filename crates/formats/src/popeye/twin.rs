//! The changes that make a twin.

use shakmaty::{Board, Piece, Role, Square};

use super::{
    commands::Parser,
    vocabulary::{CHANGES, Change},
};
use crate::Cause;

impl Parser<'_> {
    /// Takes the word that makes a twin build on the one before it.
    pub fn is_continued(&mut self) -> bool {
        let language = self.language;
        let is_it = |word: &str| language.look_up(CHANGES, word) == Some(Change::Continued);
        self.words.peek().is_some_and(is_it) && self.words.take().is_some()
    }

    /// Applies one change or more.
    pub fn changes(&mut self) -> Result<(), Cause> {
        let language = self.language;
        let next = |word: &str| language.look_up(CHANGES, word);
        let Some(mut change) = self.words.take_if(next) else {
            let name = self.words.peek().unwrap_or_default();
            return Err(Cause::unsupported("the twin", name));
        };
        loop {
            self.change(change)?;
            match self.words.take_if(next) {
                Some(another) => change = another,
                None => return Ok(()),
            }
        }
    }

    fn change(&mut self, change: Change) -> Result<(), Cause> {
        match change {
            Change::Continued => return Err(Cause::UnknownWord("Continued".into())),
            Change::Restate(command) => self.command(command)?,
            Change::Add => self.pieces(true)?,
            Change::Remove => {
                for square in self.squares()? {
                    self.lift(square)?;
                }
            }
            Change::Move => {
                let [from, to] = self.two_squares()?;
                let man = self.lift(from)?;
                self.draft.board.set_piece_at(to, man);
            }
            Change::Exchange => {
                let [first, second] = self.two_squares()?;
                for (square, man) in [(second, self.lift(first)?), (first, self.lift(second)?)] {
                    self.draft.board.set_piece_at(square, man);
                }
            }
            Change::Shift => {
                let [from, to] = self.two_squares()?;
                self.remake(|square, man| {
                    let file = square.file().offset(to.file() - from.file())?;
                    let rank = square.rank().offset(to.rank() - from.rank())?;
                    Some((Square::from_coords(file, rank), man))
                })?;
            }
            Change::Substitute => {
                let (old, new) = (self.lone_role()?, self.lone_role()?);
                self.remake(|square, man| {
                    let role = if man.role == old { new } else { man.role };
                    Some((square, role.of(man.color)))
                })?;
            }
            Change::SwapColours => self.draft.board.swap_colors(),
            // Popeye turns the board anticlockwise, and shakmaty clockwise.
            Change::Rotate => self.transform(
                "90, 180 or 270",
                &[
                    ("90", Board::rotate_270),
                    ("180", Board::rotate_180),
                    ("270", Board::rotate_90),
                ],
            )?,
            Change::Mirror => self.transform(
                "a1<-->h1, a1<-->a8, a1<-->h8 or a8<-->h1",
                &[
                    ("a1<-->h1", Board::flip_horizontal),
                    ("a1<-->a8", Board::flip_vertical),
                    ("a1<-->h8", Board::flip_anti_diagonal),
                    ("a8<-->h1", Board::flip_diagonal),
                ],
            )?,
        }
        Ok(())
    }

    fn lift(&mut self, square: Square) -> Result<Piece, Cause> {
        let man = self.draft.board.remove_piece_at(square);
        man.ok_or(Cause::SquareEmpty(square))
    }

    fn two_squares(&mut self) -> Result<[Square; 2], Cause> {
        let squares = self.squares()?;
        squares.try_into().map_err(|list: Vec<_>| Cause::Expected {
            found: list.iter().map(Square::to_string).collect(),
            expected: "two squares",
        })
    }

    fn lone_role(&mut self) -> Result<Role, Cause> {
        let name = self
            .words
            .take_if(|word| (word.len() <= 2).then(|| word.to_owned()));
        let name = name.ok_or_else(|| self.expected("a piece letter"))?;
        self.role(&name)
    }

    fn remake(
        &mut self,
        image: impl Fn(Square, Piece) -> Option<(Square, Piece)>,
    ) -> Result<(), Cause> {
        let men = std::mem::replace(&mut self.draft.board, Board::empty());
        for (square, man) in men {
            let (square, man) = image(square, man).ok_or(Cause::OffTheBoard(square))?;
            self.draft.board.set_piece_at(square, man);
        }
        Ok(())
    }

    fn transform(&mut self, expected: &'static str, ways: &[Way]) -> Result<(), Cause> {
        let named = |word: &str| {
            ways.iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word))
        };
        let way = self.words.take_if(named);
        let (_, transform) = way.ok_or_else(|| self.expected(expected))?;
        transform(&mut self.draft.board);
        Ok(())
    }
}

/// A rotation or reflection with its name.
type Way = (&'static str, fn(&mut Board));
