//! A look as a picture: the scan path beside the heat map.

use keymove_formats::diagram::Diagram;
use shakmaty::{Position, Square};

use super::Look;
use crate::mind::page::{MARGIN, Page, SQUARE};

const BOARD: usize = 440;
const PATH: &str = "#0b5fa5";
const COUNT: &str = "#333";
/// Dark and light squares without a fixation, and the ends of the scale for the others.
const COLD: [[u8; 3]; 2] = [[214; 3], [238; 3]];
const WARM: [f64; 3] = [255.0, 240.0, 160.0];
const HOT: [f64; 3] = [232.0, 72.0, 40.0];
/// Fixations on one man stand on a ring, so that their numbers and lines stay apart.
const RING: f64 = 30.0;

fn centre(square: Square) -> (f64, f64) {
    let (file, rank) = (square.file().to_u32(), square.rank().to_u32());
    (
        (f64::from(file) + 0.5) * SQUARE,
        (7.5 - f64::from(rank)) * SQUARE,
    )
}

fn badge((x, y): (f64, f64), number: usize, colour: &str) -> String {
    format!(
        r##"<circle cx="{x:.0}" cy="{y:.0}" r="17" fill="{colour}" stroke="#fff" stroke-width="2"/><text x="{x:.0}" y="{:.0}" font-size="21" text-anchor="middle" fill="#fff">{number}</text>"##,
        y + 7.0
    )
}

impl Look {
    /// The scan path and the heat map, as an SVG document.
    pub fn svg(&self) -> String {
        let mut page = Page::new("PERCEIVER", &self.headline());
        let (diagram, top) = (Diagram::new(self.position.board()), page.bottom());
        let panels = [
            (
                "Scan path (a dashed line is a jump)",
                (diagram, self.scan_path()),
            ),
            ("Fixations on each square", self.heat_map()),
        ];
        for (place, (heading, (diagram, overlay))) in panels.iter().enumerate() {
            let left = MARGIN + place * (BOARD + MARGIN);
            page.heading((left + MARGIN, top), heading);
            page.board((left, top + 24), BOARD, diagram, overlay);
        }
        page.finish()
    }

    fn scan_path(&self) -> String {
        let (heat, mut visits) = (self.heat(), [0; 64]);
        let (mut lines, mut badges) = (String::new(), String::new());
        let mut before = None;
        for (number, fixation) in (1..).zip(&self.fixations) {
            let index = fixation.square as usize;
            let turn = 0.375 + f64::from(visits[index]) / heat[index] as f64;
            let (sine, cosine) = (turn * std::f64::consts::TAU).sin_cos();
            let (x, y) = centre(fixation.square);
            let (x, y) = (x + RING * cosine, y + RING * sine);
            visits[index] += 1;
            if let Some((from_x, from_y)) = before.replace((x, y)) {
                let dashes = fixation.along.map_or("10 10", |_| "none");
                lines += &format!(
                    r#"<path d="M{from_x:.0} {from_y:.0}L{x:.0} {y:.0}" stroke-dasharray="{dashes}"/>"#
                );
            }
            badges += &badge((x, y), number, PATH);
        }
        format!(r#"<g stroke="{PATH}" stroke-width="5" opacity=".8">{lines}</g>{badges}"#)
    }

    /// The tinted board, and the counts to go on it.
    fn heat_map(&self) -> (Diagram, String) {
        let heat = self.heat();
        let most = heat.into_iter().fold(1, usize::max);
        let (mut diagram, mut counts) = (Diagram::new(self.position.board()), String::new());
        for square in Square::ALL {
            let ((x, y), fixations) = (centre(square), heat[square as usize]);
            let cold = COLD[usize::from(square.is_light())];
            let warmth = fixations as f64 / most as f64;
            let mixed = |part: usize| (WARM[part] + warmth * (HOT[part] - WARM[part])) as u8;
            diagram = diagram.with_tint(
                square,
                if fixations == 0 {
                    cold
                } else {
                    [0, 1, 2].map(mixed)
                },
            );
            if fixations > 0 {
                counts += &badge((x + RING, y - RING), fixations, COUNT);
            }
        }
        (diagram, counts)
    }
}
