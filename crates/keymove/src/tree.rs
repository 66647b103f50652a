//! The variations of a mate as an indented tree in SAN.
//!
//! Defences with the same answer share a row, which goes on from the first of them. The tree
//! branches as deep as fits a screen; beyond that, each row follows the longest defence.

use keymove_formats::{move_number, san};
use keymove_prover::Variation;
use shakmaty::{Chess, Color, Position};

/// Leaves room on an 80-column screen for the dots after a row that is cut.
const WIDTH: usize = 76;
/// The tree stops branching before it has more rows than this.
const MAX_ROWS: usize = 24;
/// Deeper branches would leave no room for the moves.
const MAX_LEVELS: usize = 4;
/// How many defences with the same answer are named after the first.
const MAX_ALIKE: usize = 4;

/// The strokes of a tree: a branch, the last branch, and the trunk beside a branch's own rows.
pub(crate) struct Strokes(pub [&'static str; 3]);

pub(crate) const UNICODE: Strokes = Strokes(["├─ ", "└─ ", "│  "]);
pub(crate) const ASCII: Strokes = Strokes(["|- ", "`- ", "|  "]);
pub(crate) const NO_TRUNK: &str = "   ";

/// A run of moves, and the branches at its end.
#[derive(Default)]
struct Branch {
    /// Pieces of text that are never split over rows.
    words: Vec<String>,
    branches: Vec<Branch>,
}

/// Draws the variations from a position in which `winner` mates. Each row ends in a newline.
pub fn draw(position: &Chess, winner: Color, variations: &[Variation], unicode: bool) -> String {
    let grow = |levels| {
        let mut root = Branch::default();
        root.extend(position.clone(), winner, variations, levels);
        root
    };
    let deeper = (2..=MAX_LEVELS)
        .map(grow)
        .take_while(|root| root.rows() <= MAX_ROWS);
    let root = deeper.last().unwrap_or_else(|| grow(1));

    let mut text = String::new();
    root.write(
        &mut text,
        if unicode { &UNICODE } else { &ASCII },
        "",
        "",
        true,
    );
    text
}

/// The defences, grouped by the SAN of the answer, in order of first appearance.
fn by_answer<'a>(position: &Chess, defences: &'a [Variation]) -> Vec<Vec<&'a Variation>> {
    let mut groups: Vec<(Option<String>, Vec<&Variation>)> = Vec::new();
    for defence in defences {
        let mut after = position.clone();
        after.play_unchecked(defence.mv);
        let answer = defence.replies.first().map(|answer| san(&after, answer.mv));
        match groups
            .iter_mut()
            .find(|(known, _)| answer.is_some() && *known == answer)
        {
            Some((_, group)) => group.push(defence),
            None => groups.push((answer, vec![defence])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

impl Branch {
    /// Follows the moves until the defences part ways, and branches there if `levels` allows.
    fn extend(
        &mut self,
        mut position: Chess,
        winner: Color,
        mut choices: &[Variation],
        levels: usize,
    ) {
        while let Some(main) = choices.first() {
            if position.turn() == winner || levels == 0 {
                self.play(&mut position, &[main]);
            } else {
                match &by_answer(&position, choices)[..] {
                    [only] => self.play(&mut position, only),
                    groups => return self.split(&position, winner, groups, levels - 1),
                }
            }
            choices = &main.replies;
        }
    }

    fn split(
        &mut self,
        position: &Chess,
        winner: Color,
        groups: &[Vec<&Variation>],
        levels: usize,
    ) {
        let (shown, rest) = groups.split_at(groups.len().min(MAX_ROWS));
        for group in shown {
            let (mut branch, mut position) = (Branch::default(), position.clone());
            branch.play(&mut position, group);
            branch.extend(position, winner, &group[0].replies, levels);
            self.branches.push(branch);
        }
        if !rest.is_empty() {
            let words = vec![format!(
                "and {} more",
                rest.iter().map(Vec::len).sum::<usize>()
            )];
            self.branches.push(Branch {
                words,
                branches: Vec::new(),
            });
        }
    }

    /// Writes and plays the first move of a group, and names the others beside it.
    fn play(&mut self, position: &mut Chess, group: &[&Variation]) {
        let is_numbered = self.words.is_empty() || position.turn().is_white();
        let number = if is_numbered {
            move_number(position)
        } else {
            String::new()
        };
        let mut names = group.iter().map(|variation| san(position, variation.mv));
        self.words.extend(names.next().map(|name| number + &name));
        // "and 1 more" is longer than the move that it stands for.
        let named = if names.len() == MAX_ALIKE + 1 {
            names.len()
        } else {
            MAX_ALIKE
        };
        let alike: Vec<_> = names.by_ref().take(named).collect();
        match (alike.join(", "), names.len()) {
            (alike, _) if alike.is_empty() => {}
            (alike, 0) => self.words.push(format!("(or {alike})")),
            (alike, more) => self.words.push(format!("(or {alike} and {more} more)")),
        }
        position.play_unchecked(group[0].mv);
    }

    fn rows(&self) -> usize {
        1 + self.branches.iter().map(Branch::rows).sum::<usize>()
    }

    /// A long row wraps if it is on the main line or leads to branches, and is otherwise cut.
    fn write(&self, text: &mut String, strokes: &Strokes, lead: &str, indent: &str, is_main: bool) {
        let room = WIDTH - indent.chars().count();
        let mut rows: Vec<String> = Vec::new();
        for word in &self.words {
            match rows.last_mut() {
                Some(row) if row.len() + word.len() < room => *row += &format!(" {word}"),
                Some(row) if !is_main && self.branches.is_empty() => {
                    *row += " ...";
                    break;
                }
                _ => rows.push(word.clone()),
            }
        }
        for (index, row) in rows.iter().enumerate() {
            *text += &format!("{}{row}\n", if index == 0 { lead } else { indent });
        }
        let [fork, last_fork, trunk] = strokes.0;
        for (index, branch) in self.branches.iter().enumerate() {
            let (fork, trunk) = if index + 1 < self.branches.len() {
                (fork, trunk)
            } else {
                (last_fork, NO_TRUNK)
            };
            let (lead, indent) = (format!("{indent}{fork}"), format!("{indent}{trunk}"));
            branch.write(text, strokes, &lead, &indent, is_main && index == 0);
        }
    }
}
