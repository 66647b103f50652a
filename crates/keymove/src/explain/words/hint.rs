//! A nudge that names no man, square or move.

use keymove_themes::{Net, turns};
use shakmaty::{Chess, Move, Position};

use super::picture::pattern;
use crate::explain::facts::Idea;
use crate::explain::reasons::{ideas, sacrifices};

/// A hint for a mating line by the side to move; none for any other line.
///
/// ```
/// use keymove::{explain::hint, formats::pgn::Game};
///
/// let game = Game::parse("[FEN \"5r1k/6pp/7N/3Q4/8/8/8/K7 w\"] 1.Qg8+ Rxg8 2.Nf7#")?;
/// let line: Vec<_> = game.moves.iter().flatten().copied().collect();
/// let words = "Look for a smothered mate. It starts with a sacrifice.";
/// assert_eq!(hint(&game.start, &line).as_deref(), Some(words));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn hint(position: &Chess, line: &[Move]) -> Option<String> {
    let turns = turns(position, line);
    let key = turns
        .first()
        .filter(|key| key.solver() == position.turn())?;
    let net = Net::of(&turns.last()?.after)?;
    let ideas = ideas(key, None);
    let has = |test: fn(&Idea) -> bool| ideas.iter().any(test);
    let start = if has(|idea| matches!(idea, Idea::Offers(_))) {
        "It starts with a sacrifice."
    } else if has(|idea| matches!(idea, Idea::DoubleCheck | Idea::Uncovers(_))) {
        "The man that moves is not the only one that matters: think of the lines that it opens."
    } else if !key.after.is_check() {
        "The first move is not a check."
    } else if !sacrifices(position, line).is_empty() {
        "Start with a check, and be ready to give up material."
    } else if line.len() > 1 {
        "Try every check, and see what the reply leaves behind."
    } else {
        "Count the squares that the king has left, then try every check."
    };
    let goal = pattern(&net).map(|name| format!("Look for {name}. "));
    Some(goal.unwrap_or_default() + start)
}
