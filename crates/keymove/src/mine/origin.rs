//! The game that a puzzle comes from.

use keymove_formats::pgn::Game;
use serde::Serialize;

/// What is known of a puzzle's game. Tags that are absent or `?` are `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Origin {
    /// The input's name, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The game's place in its input, from 1.
    #[serde(rename = "game")]
    pub number: u64,
    /// The `White` tag.
    pub white: Option<String>,
    /// The `Black` tag.
    pub black: Option<String>,
    /// The `WhiteElo` tag.
    pub white_elo: Option<u32>,
    /// The `BlackElo` tag.
    pub black_elo: Option<u32>,
    /// The `Event` tag.
    pub event: Option<String>,
    /// The `Site` tag.
    pub site: Option<String>,
    /// The `Date` tag, or else `UTCDate`.
    pub date: Option<String>,
    /// The `Opening` tag.
    pub opening: Option<String>,
    /// The game's web address, from a tag. It needs no quoting in CSV or HTML, but for `&`.
    pub url: Option<String>,
}

impl Origin {
    pub(super) fn new(game: &Game, number: u64) -> Origin {
        let tag = |name| {
            let is_known = |value: &&str| value.contains(|c| !"?-. ".contains(c));
            game.tags.get(name).filter(is_known)
        };
        let text = |name| tag(name).map(str::to_owned);
        let elo = |name| tag(name)?.parse().ok().filter(|&elo| elo > 0);
        let mut links = ["GameURL", "Link", "Site"].into_iter().filter_map(tag);
        Origin {
            file: None,
            number,
            white: text("White"),
            black: text("Black"),
            white_elo: elo("WhiteElo"),
            black_elo: elo("BlackElo"),
            event: text("Event"),
            site: text("Site"),
            date: text("Date").or_else(|| text("UTCDate")),
            opening: text("Opening"),
            url: links.find(|link| is_plain_url(link)).map(str::to_owned),
        }
    }

    /// `Morphy - Duke Karl, Paris, 1858` on one line, or `Game 7` if no tag names it.
    pub fn title(&self) -> String {
        let (white, black) = (self.white.as_deref(), self.black.as_deref());
        let players = match white.or(black) {
            Some(_) => format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?")),
            None => format!("Game {}", self.number),
        };
        let year = self.date.as_deref().and_then(|date| date.get(..4));
        let year = year.filter(|year| year.parse::<u16>().is_ok());
        // Lichess ends the name of a tournament with its address.
        let event = self
            .event
            .as_deref()
            .and_then(|event| event.split(" https://").next());
        let parts = [Some(players.as_str()), event, year];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        parts.join(", ").replace(char::is_control, " ")
    }
}

fn is_plain_url(text: &str) -> bool {
    (text.starts_with("https://") || text.starts_with("http://"))
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || ":/?#&=%._~+-".contains(c))
}
