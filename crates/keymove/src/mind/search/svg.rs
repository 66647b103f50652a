//! A search as a picture: the board, and each tree with a column for every half-move.

use keymove_mind::search::{Tree, Value};

use super::{Search, sign};
use crate::mind::page::{MARGIN, Page};

const COLUMN: usize = 92;
const BOX: usize = 78;
const ROW: usize = 24;
const BOARD: usize = 280;
/// A box's text and its fill.
const MATE: (&str, &str) = ("#fff", "#0072b2");
const SPARE_MATE: (&str, &str) = ("#333", "#bfdff2");
const GAIN: (&str, &str) = ("#333", "#f9dfa6");
const NOTHING: (&str, &str) = ("#333", "#e4e4e4");
const OPEN: (&str, &str) = ("#666", "#fff");

impl Search {
    /// The board, the verification tree and the exploration tree, as an SVG document.
    pub fn svg(&self) -> String {
        let mut page = Page::new(&self.headline(), &self.figures());
        let (names, top) = (self.names(), page.bottom());
        page.board((MARGIN, top), BOARD, &self.diagram(), "");
        let mut drawing = Drawing {
            search: self,
            names,
            page,
            only_verifying: true,
        };
        if self.tree.found() {
            drawing.tree("Verification tree", (3 * MARGIN + BOARD, top));
        }
        if self.tree.exploration() > 0 {
            drawing.only_verifying = false;
            let top = drawing.page.bottom() + MARGIN;
            drawing.tree("Exploration tree", (MARGIN, top));
            drawing.legend((MARGIN + 2 * COLUMN, top));
        }
        drawing.page.finish()
    }
}

struct Drawing<'a> {
    search: &'a Search,
    names: Vec<String>,
    page: Page,
    only_verifying: bool,
}

impl Drawing<'_> {
    fn tree(&mut self, heading: &str, (left, top): (usize, usize)) {
        self.page.heading((left, top), heading);
        let mut top = top + ROW + 8;
        for node in self.search.branches(Tree::START, self.only_verifying) {
            top = self.branch(node, (left, top));
        }
    }

    fn legend(&mut self, (left, top): (usize, usize)) {
        let kinds = [
            ("+ proof", MATE),
            ("+ spare", SPARE_MATE),
            ("0 gain", GAIN),
            ("- nothing", NOTHING),
            ("? open", OPEN),
        ];
        for (place, (name, colours)) in kinds.into_iter().enumerate() {
            self.cell((left + place * COLUMN, top), name, name, colours);
        }
    }

    fn cell(&mut self, (x, y): (usize, usize), text: &str, tip: &str, (ink, fill): (&str, &str)) {
        let cell = format!(
            r##"<g transform="translate({x} {y})"><title>{tip}</title><rect width="{BOX}" height="20" rx="4" fill="{fill}" stroke="#ccc"/><text x="{}" y="14" font-size="12" text-anchor="middle" fill="{ink}">{text}</text></g>"##,
            BOX / 2
        );
        self.page.add(&cell, (x + BOX, y + ROW));
    }

    /// Draws a node and all that follows it, and gives the top of the next free row.
    fn branch(&mut self, index: usize, (x, y): (usize, usize)) -> usize {
        let search = self.search;
        let node = &search.tree.nodes()[index];
        let colours = match node.value {
            Some(Value::Mate) if node.verifies => MATE,
            Some(Value::Mate) => SPARE_MATE,
            Some(Value::Gain) => GAIN,
            Some(Value::Nothing) => NOTHING,
            None => OPEN,
        };
        let text = search.number(node.ply, node.ply == 1) + &self.names[index];
        let tip = format!("Position {index}, value {}", sign(node));
        self.cell((x, y), &text, &tip, colours);
        let mut top = y;
        for child in search.branches(index, self.only_verifying) {
            let (start, half) = (x + BOX, (COLUMN - BOX) / 2);
            let link = format!(
                r##"<path d="M{start} {}h{half}v{}h{half}" fill="none" stroke="#999"/>"##,
                y + 10,
                top - y
            );
            self.page.add(&link, (0, 0));
            top = self.branch(child, (x + COLUMN, top));
        }
        top.max(y + ROW)
    }
}
