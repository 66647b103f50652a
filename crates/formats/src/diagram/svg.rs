//! The diagram as SVG.

use std::fmt::{self, Write};

use shakmaty::{Piece, Square};

use super::{Diagram, pieces::shape};

const SQUARE: u32 = 100;
/// Room for the coordinates, to the left of the board and below it.
const MARGIN: u32 = 36;
const SIZE: u32 = 8 * SQUARE + MARGIN;

const LIGHT_SQUARE: &str = "#eee2c8";
const DARK_SQUARE: &str = "#b3906b";
/// The colour of highlighted squares.
pub const HIGHLIGHT: &str = "#e3d23c";
const ARROW: &str = "#1c7a4a";
const INK: &str = "#1b1a19";

/// The colour of the group that was added at this index.
pub fn group_tint(index: usize) -> &'static str {
    const TINTS: [&str; 5] = ["#7db4e0", "#e8909c", "#86c9a0", "#b9a0de", "#aab4b8"];
    TINTS[index % TINTS.len()]
}

impl Diagram {
    /// An `<svg>` element that scales freely. It has no ids, styles or outside references, so any
    /// number can be put into one page.
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.write_svg(&mut svg)
            .expect("writing to a string cannot fail");
        svg
    }

    fn write_svg(&self, svg: &mut String) -> fmt::Result {
        let side = 8 * SQUARE;
        write!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{MARGIN} 0 {SIZE} {SIZE}" width="{half}" height="{half}" role="img" aria-label="Chess position {}">"#,
            self.board.board_fen(),
            half = SIZE / 2,
        )?;
        write!(
            svg,
            r#"<path d="M0 0h{side}v{side}H0z" fill="{LIGHT_SQUARE}"/>"#
        )?;
        let dark = self.squares_path(shakmaty::Bitboard::DARK_SQUARES);
        write!(svg, r#"<path d="{dark}" fill="{DARK_SQUARE}"/>"#)?;
        for &(square, [red, green, blue]) in &self.tints {
            let path = self.squares_path(square.into());
            write!(
                svg,
                r#"<path d="{path}" fill="rgb({red},{green},{blue})"/>"#
            )?;
        }
        if self.highlights.any() {
            let marked = self.squares_path(self.highlights);
            write!(
                svg,
                r#"<path d="{marked}" fill="{HIGHLIGHT}" opacity=".6"/>"#
            )?;
        }
        self.write_groups(svg)?;
        self.write_coordinates(svg)?;
        svg.push_str(r#"<g stroke-width="3" stroke-linejoin="round" stroke-linecap="round">"#);
        for (square, piece) in self.board.iter() {
            self.write_piece(svg, square, piece)?;
        }
        svg.push_str("</g>");
        for &(from, to) in &self.arrows {
            self.write_arrow(svg, from, to)?;
        }
        svg.write_str("</svg>\n")
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (u32, u32) {
        let seen = self.bottom.fold_wb(square, square.rotate_180());
        (
            seen.file().to_u32() * SQUARE,
            (7 - seen.rank().to_u32()) * SQUARE,
        )
    }

    fn squares_path(&self, squares: shakmaty::Bitboard) -> String {
        let corners = squares.into_iter().map(|square| self.corner(square));
        corners
            .map(|(x, y)| format!("M{x} {y}h{SQUARE}v{SQUARE}H{x}z"))
            .collect()
    }

    fn write_groups(&self, svg: &mut String) -> fmt::Result {
        for (index, &group) in self.groups.iter().enumerate() {
            let (path, tint) = (self.squares_path(group), group_tint(index));
            write!(svg, r#"<path d="{path}" fill="{tint}" opacity=".9"/>"#)?;
            for (x, y) in group.into_iter().map(|square| self.corner(square)) {
                write!(
                    svg,
                    r#"<text x="{}" y="{}" font-family="sans-serif" font-size="26" fill="{INK}">{}</text>"#,
                    x + 6,
                    y + 27,
                    index + 1
                )?;
            }
        }
        Ok(())
    }

    fn write_coordinates(&self, svg: &mut String) -> fmt::Result {
        svg.push_str(
            r##"<g font-family="sans-serif" font-size="24" text-anchor="middle" fill="#7d7468">"##,
        );
        for index in 0..8 {
            let square = self.square_at(index, index);
            let middle = index * SQUARE + SQUARE / 2;
            write!(
                svg,
                r#"<text x="{middle}" y="{}">{}</text>"#,
                SIZE - 10,
                square.file()
            )?;
            write!(
                svg,
                r#"<text x="-{}" y="{}">{}</text>"#,
                MARGIN / 2,
                middle + 8,
                square.rank()
            )?;
        }
        svg.write_str("</g>")
    }

    fn write_piece(&self, svg: &mut String, square: Square, piece: Piece) -> fmt::Result {
        let (x, y) = self.corner(square);
        let (fill, contrast) = piece.color.fold_wb(("#fff", INK), ("#35322f", "#ddd6ca"));
        let shape = shape(piece.role);
        write!(
            svg,
            r#"<g transform="translate({x} {y})" fill="{fill}" stroke="{INK}">"#
        )?;
        for part in shape.parts {
            write!(svg, r#"<path d="{part}"/>"#)?;
        }
        if !shape.details.is_empty() {
            write!(
                svg,
                r#"<path d="{}" fill="none" stroke="{contrast}"/>"#,
                shape.details
            )?;
        }
        svg.write_str("</g>")
    }

    fn write_arrow(&self, svg: &mut String, from: Square, to: Square) -> fmt::Result {
        let centre = |square| {
            let (x, y) = self.corner(square);
            (f64::from(x + SQUARE / 2), f64::from(y + SQUARE / 2))
        };
        let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
        if from == to {
            return write!(
                svg,
                r#"<circle cx="{x}" cy="{y}" r="45" fill="none" stroke="{ARROW}" stroke-width="7" opacity=".8"/>"#
            );
        }
        // Drawn pointing right, from just clear of the piece, and then turned.
        let neck = (to_x - x).hypot(to_y - y) - 42.0;
        let degrees = (to_y - y).atan2(to_x - x).to_degrees();
        write!(
            svg,
            r#"<path d="M28-8H{neck:.0}v-15l38 23l-38 23v-15H28z" transform="translate({x} {y}) rotate({degrees:.1})" fill="{ARROW}" opacity=".8"/>"#
        )
    }
}
