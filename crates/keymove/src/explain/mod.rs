//! A proved mate in a coach's words, with its themes and how hard people find it.
//!
//! ```
//! use keymove::{Limits, Request, Solver, explain::Theme, formats::parse_position};
//!
//! let position = parse_position("5r1k/6pp/7N/3Q4/8/8/8/K7 w")?;
//! let explanation = Solver::new(16)?.explain(&position, &Request::default(), &Limits::default());
//! assert!(explanation.text().contains("This is a smothered mate."));
//! assert!(explanation.themes.contains(&Theme::Sacrifice));
//! assert_eq!(serde_json::to_value(&explanation)?["key"], "d5g8");
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

pub mod facts;
mod inquiry;
mod json;
mod line;
mod moves;
mod oracle;
pub mod rating;
mod reasons;
mod words;

use std::time::Instant;

use keymove_proof::Rules;
use keymove_prover::{Limits, Prover};
pub use keymove_themes::{Theme, names, themes};
use shakmaty::{Chess, Move};

use self::facts::{Facts, Pressure};
use self::moves::{after, length};
use self::oracle::Oracle;
pub use self::words::hint;
use crate::{Request, Solution, Solver};

/// Of the time and the nodes, one part in this many is kept back from solving for other questions.
const RESERVE_DIVISOR: u32 = 4;

/// A solution, explained. It serialises to the object that `explain --json` prints.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// What was proved, with the line that the explanation follows.
    pub solution: Solution,
    /// What the text says.
    pub facts: Facts,
    /// The themes of that line, in the order of their names; none without a mate.
    pub themes: Vec<Theme>,
    /// How hard the mate is to find, on the scale of Lichess's puzzles; none without one to find.
    /// If the side to move is mated, it is that of the position after its longest defence.
    pub rating: Option<u32>,
}

impl Solver {
    /// Finds the shortest mate that the limits allow, and explains it. The limits cover both.
    pub fn explain(&mut self, position: &Chess, request: &Request, limits: &Limits) -> Explanation {
        let started = Instant::now();
        let for_solving = Limits {
            time: limits.time.map(|time| time - time / RESERVE_DIVISOR),
            nodes: limits
                .nodes
                .map(|nodes| nodes - nodes / u64::from(RESERVE_DIVISOR)),
            ..limits.clone()
        };
        let request = Request {
            shortest: true,
            variations: false,
            ..*request
        };
        let mut solution = self.solve(position, &request, &for_solving);
        let answer = &mut solution.answer;
        let left = Limits {
            time: limits
                .time
                .map(|time| time.saturating_sub(started.elapsed())),
            nodes: limits.nodes.map(|nodes| nodes.saturating_sub(answer.nodes)),
            ..limits.clone()
        };
        let mut oracle = Oracle::new(&mut self.prover, request.rules, left, answer.nodes);
        let to_come = answer.mate.as_mut().filter(|mate| mate.moves > 0);
        let facts = to_come
            .map(|mate| oracle.facts(position, mate))
            .unwrap_or_default();
        answer.nodes += oracle.nodes();
        let themes = all_themes(position, solution.line(), &facts.pressure);
        let rating = rating::rate(position, solution.line());
        solution.answer.elapsed = started.elapsed();
        Explanation {
            solution,
            facts,
            themes,
            rating,
        }
    }
}

fn all_themes(position: &Chess, line: &[Move], pressure: &Pressure) -> Vec<Theme> {
    let mut themes = themes(position, line);
    themes.extend((*pressure == Pressure::Zugzwang).then_some(Theme::Zugzwang));
    themes
}

/// The themes of a puzzle's own line, and the rating that [`Solver::explain`] gives its position.
/// The line is a shortest mate by the side to move under game rules, with one key or one move.
pub(crate) fn classify(
    prover: &mut Prover,
    position: &Chess,
    line: &[Move],
) -> (Vec<Theme>, Option<u32>) {
    let mut oracle = Oracle::new(prover, Rules::Game, Limits::default(), 0);
    let (keys, pressure) = match (line, length(line)) {
        (&[key, _, ..], moves) => (vec![key], oracle.pressure(&after(position, key), moves - 1)),
        _ => (oracle.keys(position, 1).moves, Pressure::Check),
    };
    oracle.next_topic();
    let shown = oracle.line_from(position, &keys, length(line));
    let rating = rating::rate(position, shown.as_deref().unwrap_or(line));
    (all_themes(position, line, &pressure), rating)
}
