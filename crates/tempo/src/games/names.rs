//! The usual names of values.

use shakmaty::Color;

use super::{Game, Games, Number};

/// How a value is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `2up*`, `{1|-1}`, `tiny(1)`
    Ascii,
    /// `⇑∗`, `±1`, `⧾1`
    Unicode,
}

impl Notation {
    pub(crate) fn pick<T>(self, ascii: T, unicode: T) -> T {
        match self {
            Notation::Ascii => ascii,
            Notation::Unicode => unicode,
        }
    }
}

/// A number, plus a multiple of up, plus a nimber.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Simple {
    number: Number,
    ups: i32,
    nimber: usize,
}

impl Games {
    /// The game's usual name, or else its options in braces.
    pub fn name(&self, game: Game, notation: Notation) -> String {
        self.name_with(game, notation, &|number| number.to_string())
    }

    /// The same, with the caller's spelling of numbers.
    pub(crate) fn name_with(
        &self,
        game: Game,
        notation: Notation,
        spell: &dyn Fn(Number) -> String,
    ) -> String {
        let plus = |number, small: String| match number {
            Number::ZERO => small,
            _ => format!("{}+{small}", spell(number)),
        };
        if let Some(simple) = self.as_simple(game) {
            let small = ups(simple.ups, notation) + &nimber(simple.nimber, notation);
            return match simple {
                _ if small.is_empty() => spell(simple.number),
                Simple { ups: 0, number, .. } if number != Number::ZERO => spell(number) + &small,
                _ => plus(simple.number, small),
            };
        }
        for (side, word, sign) in [(Color::White, "tiny", '⧾'), (Color::Black, "miny", '⧿')] {
            if let Some((number, threat)) = self.as_tiny(game, side) {
                let size = spell(threat);
                let tiny = notation.pick(format!("{word}({size})"), format!("{sign}{size}"));
                return plus(number, tiny);
            }
        }
        let only_number = |side| self.as_number(self.only_move(game, side)?);
        if let (Notation::Unicode, Some(high), Some(low)) = (
            notation,
            only_number(Color::White),
            only_number(Color::Black),
        ) && high == -low
        {
            return format!("±{}", spell(high));
        }
        let list = |side| {
            let moves = self.moves(game, side).iter();
            let mut names: Vec<_> = moves
                .map(|&to| self.name_with(to, notation, spell))
                .collect();
            // Handles are in order of creation, which must not show.
            names.sort_by(|a, b| (a != "0", a.len(), a).cmp(&(b != "0", b.len(), b)));
            names.join(",")
        };
        format!("{{{}|{}}}", list(Color::White), list(Color::Black))
    }

    /// The options of a game that is no number.
    pub(crate) fn moves(&self, game: Game, side: Color) -> &[Game] {
        let options = self.form(game).options.as_deref();
        options.map_or(&[], |options| &options[side])
    }

    fn only_move(&self, game: Game, side: Color) -> Option<Game> {
        match self.moves(game, side) {
            &[only] => Some(only),
            _ => None,
        }
    }

    fn as_simple(&self, game: Game) -> Option<Simple> {
        let stops = self.stops(game);
        if stops.white != stops.black {
            return None;
        }
        let simple = |ups, nimber| Simple {
            number: stops.white,
            ups,
            nimber,
        };
        let list = |side| {
            let moves = self.moves(game, side).iter();
            let mut list: Vec<_> = moves.map(|&to| self.as_simple(to)).collect::<Option<_>>()?;
            list.sort_unstable();
            Some(list)
        };
        let (white, black) = (list(Color::White)?, list(Color::Black)?);
        let nimbers = (0..white.len()).map(|nimber| simple(0, nimber));
        if white == black && nimbers.eq(white.iter().copied()) {
            return Some(simple(0, white.len()));
        }
        let (zero, star) = (simple(0, 0), simple(0, 1));
        // Up-star is {0,*|0}. Any other multiple is {0 | one up fewer, plus a star}.
        let multiple = |sign: i32, own: &[Simple], other: &[Simple]| match *other {
            [rest] if rest == zero && own == [zero, star] => Some(simple(sign, 1)),
            [rest] if own == [zero] && rest.number == zero.number && rest.ups * sign >= 0 => {
                Some(simple(rest.ups + sign, rest.nimber ^ 1))
            }
            _ => None,
        };
        multiple(1, &white, &black).or_else(|| multiple(-1, &black, &white))
    }

    /// `x + {0|{0|-t}}` for White, and its mirror image for Black, as `x` and `t`.
    fn as_tiny(&self, game: Game, side: Color) -> Option<(Number, Number)> {
        let number = |game, side| self.as_number(self.only_move(game, side)?);
        let threat = self.only_move(game, !side)?;
        let (base, executed) = (number(game, side)?, number(threat, !side)?);
        let size = side.fold_wb(base + -executed, executed + -base);
        (number(threat, side)? == base).then_some((base, size))
    }
}

fn ups(count: i32, notation: Notation) -> String {
    let (word, single, double) = if count > 0 {
        ("up", "↑", "⇑")
    } else {
        ("down", "↓", "⇓")
    };
    match count.abs() {
        0 => String::new(),
        1 => notation.pick(word, single).to_owned(),
        2 if notation == Notation::Unicode => double.to_owned(),
        size => format!("{size}{}", notation.pick(word, single)),
    }
}

fn nimber(size: usize, notation: Notation) -> String {
    let star = notation.pick("*", "∗");
    match size {
        0 => String::new(),
        1 => star.to_owned(),
        _ => format!("{star}{size}"),
    }
}
