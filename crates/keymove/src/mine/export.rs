//! A puzzle as a row of Lichess's CSV, as PGN and as plain text.

use keymove_formats::{
    diagram::{Diagram, TextStyle},
    fen,
    pgn::{AnnotatedGame, Node},
};
use shakmaty::Position;

use super::Puzzle;

pub(super) const CSV_HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";

const LICHESS: &str = "https://lichess.org/";
const LICHESS_ID_LENGTH: usize = 8;
/// Lichess names the opening only for puzzles before this move.
const END_OF_OPENING: u32 = 20;

impl Puzzle {
    /// A row of Lichess's puzzle CSV, which needs a [`lead_in`](Self::lead_in).
    ///
    /// Every cell starts with a letter or digit and holds no separator or quote, so a spreadsheet
    /// can take none for a formula.
    pub fn csv_row(&self) -> Option<String> {
        let (before, first) = self.lead_in.as_ref()?;
        let (rating, themes) = self.labels();
        Some(format!(
            "{},{},{},{rating},,,,{themes},{},{}\n",
            self.id,
            fen(before),
            self.in_uci(&[&[*first], &self.line[..]].concat()).join(" "),
            self.link().unwrap_or_default(),
            self.opening_tags().unwrap_or_default(),
        ))
    }

    /// The game's web address; for Lichess, at the puzzle and in the form of its own database.
    pub fn link(&self) -> Option<String> {
        let url = self.game.url.as_deref()?;
        let is_game =
            |id: &str| id.len() == LICHESS_ID_LENGTH && id.chars().all(char::is_alphanumeric);
        if !url.strip_prefix(LICHESS).is_some_and(is_game) {
            return Some(url.to_owned());
        }
        let (side, extra) = self.position.turn().fold_wb(("/black", 0), ("", 1));
        let ply = 2 * u64::from(self.position.fullmoves().get() - 1) + extra;
        Some(format!("{url}{side}#{ply}"))
    }

    /// `Sicilian_Defense Sicilian_Defense_Najdorf_Variation`
    fn opening_tags(&self) -> Option<String> {
        let opening = self.game.opening.as_deref()?.split(',').next()?;
        let tag = |name: &str| {
            let name = name.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
            let words = name.trim_matches([' ', '-']).split_whitespace();
            words.collect::<Vec<_>>().join("_")
        };
        let mut tags = vec![tag(opening.split(':').next()?), tag(opening)];
        tags.dedup();
        (self.position.fullmoves().get() < END_OF_OPENING).then(|| tags.join(" ").trim().to_owned())
    }

    /// A chapter for a Lichess study: the position and the line, with other mates as variations.
    pub fn pgn(&self) -> String {
        let origin = &self.game;
        let solver = self.position.turn().fold_wb("white", "black");
        let (rating, themes) = self.labels();
        let tags = [
            ("Event", origin.event.clone()),
            ("Site", self.link().or_else(|| origin.site.clone())),
            ("Date", origin.date.clone()),
            ("White", origin.white.clone()),
            ("Black", origin.black.clone()),
            ("WhiteElo", origin.white_elo.map(|elo| elo.to_string())),
            ("BlackElo", origin.black_elo.map(|elo| elo.to_string())),
            (
                "ChapterName",
                Some(format!("{}: {}", self.task(), origin.title())),
            ),
            ("Orientation", Some(solver.to_owned())),
            ("PuzzleId", Some(self.id.clone())),
            ("PuzzleRating", Some(rating)),
            ("PuzzleThemes", Some(themes)),
        ];
        let mut game = AnnotatedGame::new(self.position.clone());
        let known = tags
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value?)));
        game.tags = known.collect();
        game.comment = format!("{}.", self.task());
        game.moves = self.mates.iter().copied().map(Node::new).collect();
        if let Some(last) = game.moves.first_mut() {
            last.comment = self.fate();
        }
        for &mv in self.line.iter().rev().skip(1) {
            game.moves = vec![Node {
                replies: game.moves,
                ..Node::new(mv)
            }];
        }
        game.to_string()
    }

    /// The board from the solver's side, with the opponent's last move highlighted.
    pub fn diagram(&self) -> Diagram {
        let moved = self
            .lead_in
            .iter()
            .map(|(before, _)| before.us() ^ self.position.them());
        Diagram::new(self.position.board())
            .with_bottom(self.position.turn())
            .with_highlights(moved.flatten())
    }

    /// The task, the game, the diagram and the solution, ending in a blank line.
    pub fn text(&self, style: TextStyle) -> String {
        let link = self.link().map(|link| link + "\n").unwrap_or_default();
        let (rating, themes) = self.labels();
        format!(
            "{}\n{}\n{link}{}{}\n{}  {}\nRating {rating}: {themes}\n\n",
            self.task(),
            self.game.title(),
            self.diagram().text(style),
            fen(&self.position),
            self.solution(),
            self.fate(),
        )
    }
}
