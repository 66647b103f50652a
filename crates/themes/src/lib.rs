//! Names the mating patterns and motifs of a line, by the names and definitions of Lichess's puzzles.
//!
//! ```
//! use keymove_formats::pgn::Game;
//! use keymove_themes::{Theme, themes};
//!
//! let game = Game::parse("[FEN \"5r1k/6pp/7N/3Q4/8/8/8/K7 w\"] 1.Qg8+ Rxg8 2.Nf7#")?;
//! let line: Vec<_> = game.moves.iter().flatten().copied().collect();
//! let found = themes(&game.start, &line);
//! assert!(found.contains(&Theme::SmotheredMate) && found.contains(&Theme::Sacrifice));
//! assert_eq!(Theme::SmotheredMate.name(), "smotheredMate");
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod motifs;
mod net;
mod patterns;
mod setting;
mod theme;
mod turn;

use shakmaty::{Chess, Move, Position};

pub use net::Net;
pub use patterns::patterns;
pub use theme::{Theme, names};
pub use turn::{Turn, is_guarded, turns, worth};

/// The themes of a line of legal moves that ends in checkmate, in the order of their names.
///
/// If the loser moves first, that move only sets the puzzle. Any other line has no themes.
pub fn themes(position: &Chess, line: &[Move]) -> Vec<Theme> {
    let turns = turns(position, line);
    let end = turns.last().map_or(position, |turn| &turn.after);
    let Some(net) = Net::of(end) else {
        return Vec::new();
    };
    let start = turns.first().map_or(position, |turn| &turn.before);
    let mut themes = vec![Theme::Mate, setting::phase(start.board())];
    themes.extend(patterns(&net));
    if !turns.is_empty() {
        themes.extend(setting::length(turns.len()));
        themes.extend(setting::ending(&turns[0]));
        themes.extend(motifs::motifs(&turns));
        if !themes.contains(&Theme::BackRankMate) && !themes.contains(&Theme::Fork) {
            themes.extend(setting::wing(&turns));
        }
    }
    themes.sort_unstable();
    themes
}
