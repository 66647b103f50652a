//! An SVG document that grows to hold the boards and drawings put on it.

use html_escape::encode_text;
use keymove_formats::diagram::Diagram;

pub(super) const MARGIN: usize = 16;
/// The side of a square in a diagram's own units, with a8 at the origin when White is at the bottom.
pub(super) const SQUARE: f64 = 100.0;
/// About the width of a letter of the title.
const LETTER: usize = 10;

type Place = (usize, usize);

pub(super) struct Page {
    body: String,
    corner: Place,
}

impl Page {
    pub fn new(title: &str, note: &str) -> Page {
        let body = format!(
            r#"<text x="{MARGIN}" y="30" font-size="16" font-weight="bold">{}</text><text x="{MARGIN}" y="54">{}</text>"#,
            encode_text(title),
            encode_text(note),
        );
        let corner = ((title.len() * LETTER).max(note.len() * LETTER * 3 / 4), 72);
        Page { body, corner }
    }

    /// The lowest level in use.
    pub fn bottom(&self) -> usize {
        self.corner.1
    }

    /// Adds markup that reaches as far as `corner`.
    pub fn add(&mut self, markup: &str, corner: Place) {
        self.body.extend([markup, "\n"]);
        self.corner = (self.corner.0.max(corner.0), self.corner.1.max(corner.1));
    }

    pub fn heading(&mut self, (x, y): Place, text: &str) {
        let markup = format!(
            r#"<text x="{x}" y="{}" font-weight="bold">{}</text>"#,
            y + 14,
            encode_text(text)
        );
        self.add(&markup, (x + text.len() * LETTER, y + 24));
    }

    /// Adds a diagram, with `overlay` drawn on it in its own units.
    pub fn board(&mut self, (x, y): Place, size: usize, diagram: &Diagram, overlay: &str) {
        // A diagram's size is that of its view, halved.
        const NATURAL: f64 = 418.0;
        let board = diagram.svg().replace("</svg>", &format!("{overlay}</svg>"));
        let scale = size as f64 / NATURAL;
        let markup = format!(r#"<g transform="translate({x} {y}) scale({scale:.3})">{board}</g>"#);
        self.add(&markup, (x + size, y + size));
    }

    pub fn finish(self) -> String {
        let (width, height) = (self.corner.0 + MARGIN, self.corner.1 + MARGIN);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#333">
<rect width="{width}" height="{height}" fill="#fff"/>
{}</svg>
"##,
            self.body
        )
    }
}
