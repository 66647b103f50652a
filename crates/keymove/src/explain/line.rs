//! The line that a coach would show. Among equally long lines the prover's is arbitrary, and themes
//! and ratings should not depend on it.

use keymove_themes::{Net, Theme, patterns};
use shakmaty::{Chess, Move, Position};

use super::moves::{after, attacks_in_order, defences_in_order};
use super::oracle::Oracle;

/// Longer mates keep the prover's line.
pub const MOST_MOVES: u16 = 5;
/// How many of the longest defences are compared, by the moves that remain after them.
const BREADTH: [usize; MOST_MOVES as usize] = [0, 8, 4, 2, 2];

struct Line {
    /// From the mate back to the first move.
    backwards: Vec<Move>,
    merit: Merit,
}

/// What makes one line better to show than another, in order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_no_choices: bool,
    is_named: bool,
}

/// The first moves that mate within some length, the most tempting first.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// Those that were proved.
    pub moves: Vec<Move>,
    /// Whether every other move was refuted.
    pub are_all: bool,
}

impl Oracle<'_> {
    pub fn keys(&mut self, position: &Chess, moves: u16) -> Keys {
        let mut keys = Keys {
            moves: Vec::new(),
            are_all: true,
        };
        for mv in attacks_in_order(position) {
            match self.mates(&after(position, mv), position.turn(), moves - 1) {
                Some(true) => keys.moves.push(mv),
                Some(false) => {}
                None => keys.are_all = false,
            }
        }
        keys
    }

    /// The line for a shortest mate in `moves` that starts with one of these keys.
    pub fn line_from(&mut self, position: &Chess, keys: &[Move], moves: u16) -> Option<Vec<Move>> {
        let line = (moves <= MOST_MOVES).then(|| self.attack(position, keys, moves))??;
        Some(line.backwards.into_iter().rev().collect())
    }

    /// The line for a position in which the side to move is mated in `moves` and no sooner.
    pub fn losing_line(&mut self, position: &Chess, moves: u16) -> Option<Vec<Move>> {
        let line = (1..MOST_MOVES)
            .contains(&moves)
            .then(|| self.defend(position, moves))??;
        Some(line.backwards.into_iter().rev().collect())
    }

    fn attack(&mut self, position: &Chess, keys: &[Move], moves: u16) -> Option<Line> {
        if moves == 1 {
            return best(keys.iter().map(|&mate| Line {
                backwards: vec![mate],
                merit: Merit {
                    has_no_choices: true,
                    is_named: is_named(&after(position, mate)),
                },
            }));
        }
        let &key = keys.first()?;
        let mut line = self.defend(&after(position, key), moves - 1)?;
        line.backwards.push(key);
        line.merit.has_no_choices &= keys.len() == 1;
        Some(line)
    }

    fn defend(&mut self, position: &Chess, moves: u16) -> Option<Line> {
        let winner = !position.turn();
        let lines = defences_in_order(position)
            .into_iter()
            .filter_map(|defence| {
                let next = after(position, defence);
                if self.mates(&next, winner, moves - 1)? {
                    return None;
                }
                let keys = self.keys(&next, moves);
                let mut line = self.attack(&next, &keys.moves, moves)?;
                line.backwards.push(defence);
                Some(line)
            });
        best(lines.take(BREADTH[usize::from(moves)]))
    }
}

/// The first of the lines with most merit.
fn best(lines: impl Iterator<Item = Line>) -> Option<Line> {
    lines.reduce(|best, line| if line.merit > best.merit { line } else { best })
}

/// Anastasia's mate does not count, since the same moves usually mate the king in the corner too.
fn is_named(mate: &Chess) -> bool {
    let names = Net::of(mate).map(|net| patterns(&net)).unwrap_or_default();
    names
        .first()
        .is_some_and(|name| Theme::CLASSIC_MATES.contains(name) && *name != Theme::AnastasiaMate)
}
