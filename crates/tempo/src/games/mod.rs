//! Short partizan games in canonical form. White is Left, and a positive value favours White.
//!
//! ```
//! use keymove_tempo::games::{Games, Notation, Outcome};
//!
//! let mut games = Games::new();
//! let star = games.game(&[Games::ZERO], &[Games::ZERO]);
//! let up = games.game(&[Games::ZERO], &[star]);
//! let double_up = games.sum(up, up);
//! let sum = games.sum(double_up, star);
//! assert_eq!(sum, games.game(&[Games::ZERO], &[up]));
//! assert_eq!(games.name(sum, Notation::Unicode), "⇑∗");
//! assert_eq!(games.outcome(sum), Outcome::White);
//! ```

mod names;
mod number;

use std::{cmp::Ordering, ops::Bound, sync::Arc};

use rustc_hash::FxHashMap;
use shakmaty::{ByColor, Color};

pub use self::{names::Notation, number::Number};

/// A value in one [`Games`]. Two games are equal exactly if their handles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game(u32);

/// Who makes the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// White, whoever starts.
    White,
    /// Black, whoever starts.
    Black,
    /// The side that starts.
    First,
    /// The side that does not start.
    Second,
}

impl Outcome {
    /// From whether each side wins when it starts.
    pub fn new(wins_starting: ByColor<bool>) -> Outcome {
        match (wins_starting.white, wins_starting.black) {
            (true, false) => Outcome::White,
            (false, true) => Outcome::Black,
            (true, true) => Outcome::First,
            (false, false) => Outcome::Second,
        }
    }

    /// The winner when `turn` starts.
    pub fn winner(self, turn: Color) -> Color {
        match self {
            Outcome::White => Color::White,
            Outcome::Black => Color::Black,
            Outcome::First => turn,
            Outcome::Second => !turn,
        }
    }
}

type Options = ByColor<Vec<Game>>;

#[derive(Clone)]
struct Form {
    /// None for a number, whose options follow from its value.
    options: Option<Arc<Options>>,
    /// The number that best play reaches when each side starts.
    stops: ByColor<Number>,
}

/// A store of games, which remembers the sums and comparisons that it has made.
pub struct Games {
    forms: Vec<Form>,
    numbers: FxHashMap<Number, Game>,
    by_options: FxHashMap<Options, Game>,
    sums: FxHashMap<(Game, Game), Game>,
    negatives: FxHashMap<Game, Game>,
    order: FxHashMap<(Game, Game), bool>,
}

impl Default for Games {
    fn default() -> Games {
        Games::new()
    }
}

impl Games {
    /// The game in which whoever starts loses.
    pub const ZERO: Game = Game(0);

    /// A store that holds only zero.
    pub fn new() -> Games {
        let mut games = Games {
            forms: Vec::new(),
            numbers: FxHashMap::default(),
            by_options: FxHashMap::default(),
            sums: FxHashMap::default(),
            negatives: FxHashMap::default(),
            order: FxHashMap::default(),
        };
        games.number(Number::ZERO);
        games
    }

    /// The game of a number.
    pub fn number(&mut self, number: Number) -> Game {
        if let Some(&known) = self.numbers.get(&number) {
            return known;
        }
        let game = self.push(Form {
            options: None,
            stops: ByColor::new_with(|_| number),
        });
        self.numbers.insert(number, game);
        game
    }

    /// The game `{white | black}`, in which each side may move to any of its list.
    pub fn game(&mut self, white: &[Game], black: &[Game]) -> Game {
        let options = ByColor {
            white: self.undominated(white, Color::White),
            black: self.undominated(black, Color::Black),
        };
        if let Some(&known) = self.by_options.get(&options) {
            return known;
        }
        let game = match self.number_between(&options) {
            Some(number) => self.number(number),
            None => self.reduce(&options),
        };
        self.by_options.insert(options, game);
        game
    }

    /// The game in which a move is a move in either.
    pub fn sum(&mut self, a: Game, b: Game) -> Game {
        let (a, b) = (a.min(b), a.max(b));
        if a == Games::ZERO {
            return b;
        }
        if let (Some(a), Some(b)) = (self.as_number(a), self.as_number(b)) {
            return self.number(a + b);
        }
        if let Some(&known) = self.sums.get(&(a, b)) {
            return known;
        }
        // No one gains by moving in a number while anything else is left.
        let mut options = Options::default();
        for (moved, other) in [(a, b), (b, a)] {
            if let Some(moves) = self.form(moved).options.clone() {
                for side in Color::ALL {
                    options[side].extend(moves[side].iter().map(|&to| self.sum(to, other)));
                }
            }
        }
        let sum = self.game(&options.white, &options.black);
        self.sums.insert((a, b), sum);
        sum
    }

    /// The game with the sides exchanged.
    pub fn negative(&mut self, game: Game) -> Game {
        if let Some(&known) = self.negatives.get(&game) {
            return known;
        }
        let negative = match self.form(game).options.clone() {
            None => self.number(-self.stops(game).white),
            Some(moves) => {
                let swapped: Options = ByColor::new_with(|side| {
                    moves[!side].iter().map(|&to| self.negative(to)).collect()
                });
                self.game(&swapped.white, &swapped.black)
            }
        };
        self.negatives.insert(game, negative);
        negative
    }

    /// Greater is better for White. `None` if whoever starts wins the difference.
    pub fn compare(&mut self, a: Game, b: Game) -> Option<Ordering> {
        match (self.is_at_most(a, b), self.is_at_most(b, a)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        }
    }

    /// Who makes the last move.
    pub fn outcome(&mut self, game: Game) -> Outcome {
        Outcome::new(ByColor::new_with(|side| {
            !self.is_as_good(!side, game, Games::ZERO)
        }))
    }

    /// Whether `a` is at least as good as `b` for `side`, in every sum.
    pub fn is_as_good(&mut self, side: Color, a: Game, b: Game) -> bool {
        match side {
            Color::White => self.is_at_most(b, a),
            Color::Black => self.is_at_most(a, b),
        }
    }

    /// The game's value, if it is a number.
    pub fn as_number(&self, game: Game) -> Option<Number> {
        let form = self.form(game);
        form.options.is_none().then_some(form.stops.white)
    }

    /// The number that best play reaches when each side starts.
    pub fn stops(&self, game: Game) -> ByColor<Number> {
        self.form(game).stops
    }

    /// Where `side` can move in the canonical form.
    pub fn options(&mut self, game: Game, side: Color) -> Vec<Game> {
        let Form { options, stops } = self.form(game);
        let option = match (options, side) {
            (Some(options), _) => return options[side].clone(),
            (None, Color::White) => stops.white.left_option(),
            (None, Color::Black) => (-stops.white).left_option().map(|option| -option),
        };
        Vec::from_iter(option.map(|number| self.number(number)))
    }

    fn form(&self, game: Game) -> &Form {
        &self.forms[game.0 as usize]
    }

    fn push(&mut self, form: Form) -> Game {
        self.forms.push(form);
        Game(self.forms.len() as u32 - 1)
    }

    fn is_at_most(&mut self, a: Game, b: Game) -> bool {
        let (low, high) = (self.stops(a), self.stops(b));
        if a == b || low.white < high.black {
            return true;
        }
        if low.white > high.white || low.black > high.black {
            return false;
        }
        if let Some(&known) = self.order.get(&(a, b)) {
            return known;
        }
        // White must have no winning start in a - b, and would never find one in a number.
        let (in_a, in_b) = (self.form(a).options.clone(), self.form(b).options.clone());
        let holds = in_a.is_none_or(|moves| !moves.white.iter().any(|&to| self.is_at_most(b, to)))
            && in_b.is_none_or(|moves| !moves.black.iter().any(|&to| self.is_at_most(to, a)));
        self.order.insert((a, b), holds);
        holds
    }

    fn undominated(&mut self, options: &[Game], side: Color) -> Vec<Game> {
        let mut best = Vec::new();
        for &option in options {
            if !best.iter().any(|&kept| self.is_as_good(side, kept, option)) {
                best.retain(|&kept| !self.is_as_good(side, option, kept));
                best.push(option);
            }
        }
        best.sort_unstable();
        best
    }

    /// The best number that `side` can reach by starting with one of these moves.
    fn stop(&self, options: &Options, side: Color) -> Option<Number> {
        let stops = options[side].iter().map(|&to| self.stops(to)[!side]);
        stops.reduce(|a, b| side.fold_wb(a.max(b), a.min(b)))
    }

    /// The simplicity theorem: a game is the simplest number that no option is as good as.
    fn number_between(&mut self, options: &Options) -> Option<Number> {
        let [low, high] = [Color::White, Color::Black].map(|side| {
            let Some(stop) = self.stop(options, side) else {
                return Bound::Unbounded;
            };
            let edge = self.number(stop);
            let mut moves = options[side].iter();
            if moves.any(|&to| self.is_as_good(side, to, edge)) {
                Bound::Excluded(stop)
            } else {
                Bound::Included(stop)
            }
        });
        Number::simplest((low, high))
    }

    /// The canonical form of a game that is no number and has no dominated options.
    fn reduce(&mut self, options: &Options) -> Game {
        let stop = |side| self.stop(options, side).expect("else it is a number");
        let whole = self.push(Form {
            options: Some(Arc::new(options.clone())),
            stops: ByColor::new_with(stop),
        });
        let bypassed: Options = ByColor::new_with(|side| {
            let each = options[side].iter();
            each.flat_map(|&option| self.bypass(whole, option, side))
                .collect()
        });
        if bypassed == *options {
            whole
        } else {
            self.game(&bypassed.white, &bypassed.black)
        }
    }

    /// A move that has an answer which takes back all its gain stands for the moves after that.
    fn bypass(&mut self, whole: Game, option: Game, side: Color) -> Vec<Game> {
        let mut answers = self.options(option, !side).into_iter();
        match answers.find(|&answer| self.is_as_good(!side, answer, whole)) {
            Some(answer) => self.options(answer, side),
            None => vec![option],
        }
    }
}
