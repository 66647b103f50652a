//! A search in words, and its trees as rows of text.

use keymove_formats::{
    diagram::{Diagram, TextStyle},
    numbered_san,
};
use keymove_mind::search::{End, Step, Tree};
use shakmaty::Position;

use super::{Search, sign};
use crate::{
    tree::{ASCII, NO_TRUNK, Strokes, UNICODE},
    words::{count, number},
};

const WIDTH: usize = 80;
/// A row that is indented far may pass [`WIDTH`], to keep this much room for its moves.
const LEAST_ROOM: usize = 32;

impl Search {
    /// What the model found, in a sentence. It never says that there is no mate.
    pub fn headline(&self) -> String {
        let model = self.parameters.title();
        let Some((key, depth)) = self.key().zip(self.tree.depth()) else {
            return match self.tree.end() {
                End::Limit => {
                    let limit = count(self.tree.exploration() as u64, "position");
                    format!("Not found: {model} reached its limit of {limit}.")
                }
                _ => format!("Not found: {model} ran out of moves to try."),
            };
        };
        let verdict = match self.confirmed {
            Some(true) => "which the prover confirms",
            Some(false) => "but the prover refutes it",
            None => "which the prover could not settle",
        };
        let key = numbered_san(&self.position, &[key]);
        format!("{model} finds a mate in {depth} with {key}, {verdict}.")
    }

    /// The paper's measures, on one line.
    pub fn figures(&self) -> String {
        let tree = &self.tree;
        let sizes = [
            ("D", tree.depth()),
            ("E", Some(tree.exploration())),
            ("V", tree.verification()),
        ];
        let sizes = sizes
            .into_iter()
            .filter_map(|(name, size)| Some(format!("{name} {}", number(size? as u64))));
        let ratios = ["E/V", "V/D", "E/D"]
            .iter()
            .zip(self.ratios().into_iter().flatten());
        let ratios = ratios.map(|(name, ratio)| format!("{name} {ratio:.1}"));
        let memory = format!("memory {}", number(tree.memory() as u64));
        sizes
            .chain(ratios)
            .chain([memory])
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The board from the attacker's side, with the key.
    pub fn diagram(&self) -> Diagram {
        let diagram = Diagram::new(self.position.board()).with_bottom(self.position.turn());
        self.key().into_iter().fold(diagram, Diagram::with_move)
    }

    /// The diagram, the result and both trees, each cut after `rows` rows.
    pub fn text(&self, style: TextStyle, rows: usize) -> String {
        let mut text = format!(
            "{}\n{}\n{}\n",
            self.diagram().text(style),
            self.headline(),
            self.figures()
        );
        let mut drawing = Drawing {
            search: self,
            names: self.names(),
            strokes: if style.unicode { &UNICODE } else { &ASCII },
            only_verifying: true,
            rows: Vec::new(),
        };
        if !self.tree.found() {
            let possible = self
                .possible()
                .into_iter()
                .map(|node| self.number(1, true) + &drawing.names[node]);
            let possible = possible.collect::<Vec<_>>().join(", ");
            if !possible.is_empty() {
                text += &format!("It sees a gain of material by {possible}.\n");
            }
            text += "The model tries only forcing moves; `keymove solve` tries them all.\n";
        }
        let exploration =
            "Exploration tree (+ mates, 0 gains material, - does neither, ? left open)";
        for (heading, only_verifying) in [("Verification tree", true), (exploration, false)] {
            drawing.only_verifying = only_verifying;
            for node in self.branches(Tree::START, only_verifying) {
                drawing.branch(node, "", "");
            }
            let all = std::mem::take(&mut drawing.rows);
            if !all.is_empty() {
                text += &format!("\n{heading}\n");
            }
            text.extend(all.iter().take(rows).map(|row| format!("{row}\n")));
            if all.len() > rows {
                text += &format!("... and {}\n", count((all.len() - rows) as u64, "more row"));
            }
        }
        text
    }
}

struct Drawing<'a> {
    search: &'a Search,
    names: Vec<String>,
    strokes: &'a Strokes,
    only_verifying: bool,
    rows: Vec<String>,
}

impl Drawing<'_> {
    /// Writes the moves from a node until they part ways, after the value of the first.
    fn branch(&mut self, mut index: usize, lead: &str, indent: &str) {
        let search = self.search;
        let (mut row, indent) = match self.only_verifying {
            true => (lead.to_owned(), indent.to_owned()),
            false => (
                format!("{lead}{} ", sign(&search.tree.nodes()[index])),
                format!("{indent}  "),
            ),
        };
        let edge = WIDTH.max(indent.chars().count() + LEAST_ROOM);
        let mut starts_a_line = true;
        let branches = loop {
            let node = &search.tree.nodes()[index];
            let mut word = search.number(node.ply, starts_a_line) + &self.names[index];
            if let Step::Check { replies } | Step::Threat { replies } = node.step
                && replies > search.parameters.replies
            {
                word += &format!(
                    " ({replies} {})",
                    if replies == 1 { "reply" } else { "replies" }
                );
            }
            if row.chars().count() + word.len() >= edge {
                self.rows.push(std::mem::replace(&mut row, indent.clone()));
            } else if !starts_a_line {
                row.push(' ');
            }
            row += &word;
            starts_a_line = false;
            match search.branches(index, self.only_verifying) {
                only if only.len() == 1 => index = only[0],
                branches => break branches,
            }
        };
        self.rows.push(row);
        let [fork, last_fork, trunk] = self.strokes.0;
        for &branch in &branches {
            let (fork, trunk) = match branches.last() == Some(&branch) {
                true => (last_fork, NO_TRUNK),
                false => (fork, trunk),
            };
            self.branch(
                branch,
                &format!("{indent}{fork}"),
                &format!("{indent}{trunk}"),
            );
        }
    }
}
