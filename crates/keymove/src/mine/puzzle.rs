//! A puzzle, as data and in words.

use keymove_formats::{fen, numbered_san, san, uci};
use serde::{Serialize, Serializer};
use shakmaty::{Chess, Move, Position};

use super::Origin;
use crate::explain::{Theme, names};

/// A forced mate from a game, with one fastest move at each step but the last.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Ten letters and digits that follow from the game's tags and moves, and the ply.
    pub id: String,
    /// The solver is to move.
    pub position: Chess,
    /// The position before, and the opponent's move; none at the start or after a null move.
    pub lead_in: Option<(Chess, Move)>,
    /// The solution, against a longest defence.
    pub line: Vec<Move>,
    /// Every move that mates at the last step, starting with the line's.
    pub mates: Vec<Move>,
    /// The themes of the line, in the order of their names.
    pub themes: Vec<Theme>,
    /// How hard it is for people, as [`Solver::explain`](crate::Solver::explain) rates it.
    pub rating: Option<u32>,
    /// Whether the player kept to the mate for as long as the game went on. If it ends here, this
    /// is false for a player who lost or drew, and otherwise `None`.
    pub played: Option<bool>,
    /// The game from here, up to the mate, the move that let it go, or the end.
    pub game_line: Vec<Move>,
    /// Whether the same player's last puzzle was missed, and had the same first move and length.
    pub again: bool,
    /// The half-moves of the game before the position.
    pub ply: usize,
    /// The game.
    pub game: Origin,
}

impl Puzzle {
    /// The solver's moves to mate.
    pub fn mate(&self) -> u16 {
        self.line.len().div_ceil(2) as u16
    }

    /// The rating and the themes' names, as the formats write them.
    pub(super) fn labels(&self) -> (String, String) {
        let rating = self.rating.map(|rating| rating.to_string());
        (rating.unwrap_or_default(), names(&self.themes))
    }

    /// `White mates in 2`
    pub fn task(&self) -> String {
        let solver = self.position.turn().fold_wb("White", "Black");
        format!("{solver} mates in {}", self.mate())
    }

    /// `31.Qg8+ Kxg8 32.Re8# (or Rd8#)`
    pub fn solution(&self) -> String {
        let line = numbered_san(&self.position, &self.line);
        let last = self.before_mate();
        let others = self.mates.iter().skip(1).map(|&mate| san(&last, mate));
        match others.collect::<Vec<_>>().join(", ") {
            others if others.is_empty() => line,
            others => format!("{line} (or {others})"),
        }
    }

    /// What became of the mate in the game, as a sentence.
    pub fn fate(&self) -> String {
        let moves = numbered_san(&self.position, &self.game_line);
        match (self.played, moves.is_empty()) {
            (Some(true), _) if self.game_line == self.line => "Played in the game.".to_owned(),
            (Some(true), _) => format!("Played: the game ended {moves}."),
            (Some(false), false) => format!("Missed: the game went {moves}."),
            (Some(false), true) => "Missed: the game ended here, and was not won.".to_owned(),
            (None, _) => "The game ended here.".to_owned(),
        }
    }

    fn before_mate(&self) -> Chess {
        let mut position = self.position.clone();
        for &step in &self.line[..self.line.len().saturating_sub(1)] {
            position.play_unchecked(step);
        }
        position
    }

    pub(super) fn in_uci(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| uci(&self.position, mv)).collect()
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            id: &'a str,
            fen: String,
            mate: u16,
            line: Vec<String>,
            mates: Vec<String>,
            themes: &'a [Theme],
            rating: Option<u32>,
            played: Option<bool>,
            game_line: Vec<String>,
            again: bool,
            ply: usize,
            #[serde(flatten)]
            game: &'a Origin,
        }
        let fields = Fields {
            id: &self.id,
            fen: fen(&self.position),
            mate: self.mate(),
            line: self.in_uci(&self.line),
            mates: self.in_uci(&self.mates),
            themes: &self.themes,
            rating: self.rating,
            played: self.played,
            game_line: self.in_uci(&self.game_line),
            again: self.again,
            ply: self.ply,
            game: &self.game,
        };
        fields.serialize(serializer)
    }
}
