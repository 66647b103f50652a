//! The diagram for a terminal.

use shakmaty::{Piece, Square};

use super::Diagram;

// Indices into the 256-colour palette. The squares are mid-tones on which both armies show.
const LIGHT_SQUARE: u8 = 180;
const DARK_SQUARE: u8 = 137;
const LIGHT_HIGHLIGHT: u8 = 143;
const DARK_HIGHLIGHT: u8 = 100;
const WHITE_MAN: u8 = 231;
const BLACK_MAN: u8 = 16;

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    /// Figurines instead of letters.
    pub unicode: bool,
    /// ANSI colours. Without them a highlighted square is put in brackets.
    pub colour: bool,
}

impl TextStyle {
    /// Letters, with capitals for White.
    pub const ASCII: Self = Self {
        unicode: false,
        colour: false,
    };
    /// Figurines without colour.
    pub const UNICODE: Self = Self {
        unicode: true,
        colour: false,
    };
    /// Figurines on a coloured board.
    pub const COLOUR: Self = Self {
        unicode: true,
        colour: true,
    };

    fn symbol(self, piece: Option<Piece>) -> char {
        const HOLLOW: [char; 6] = ['♙', '♘', '♗', '♖', '♕', '♔'];
        const SOLID: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];
        match piece {
            None if self.colour => ' ',
            None if self.unicode => '·',
            None => '.',
            Some(piece) if !self.unicode => piece.char(),
            Some(piece) if self.colour || piece.color.is_black() => SOLID[piece.role as usize - 1],
            Some(piece) => HOLLOW[piece.role as usize - 1],
        }
    }
}

impl Diagram {
    /// Eight ranks and a line of file letters, each ended by a newline and at most 26 columns wide.
    pub fn text(&self, style: TextStyle) -> String {
        let mut text = String::new();
        for row in 0..8 {
            let cells: String = (0..8)
                .map(|column| self.cell(self.square_at(column, row), style))
                .collect();
            let reset = if style.colour { "\x1b[0m" } else { "" };
            text += format!("{} {cells}{reset}", self.square_at(0, row).rank()).trim_end();
            text.push('\n');
        }
        text.push(' ');
        text.extend((0..8).map(|column| format!("  {}", self.square_at(column, 0).file())));
        text + "\n"
    }

    fn cell(&self, square: Square, style: TextStyle) -> String {
        let piece = self.board.piece_at(square);
        let symbol = style.symbol(piece);
        let is_highlighted = self.highlights.contains(square);
        let mut numbered = self.groups.iter().zip('1'..='9');
        let group = numbered.find(|(group, _)| group.contains(square));
        let number = group.map_or(' ', |(_, number)| number);
        if !style.colour {
            return if is_highlighted {
                format!("[{symbol}]")
            } else {
                format!(" {symbol}{number}")
            };
        }
        let background = match (is_highlighted, square.is_light()) {
            (false, true) => LIGHT_SQUARE,
            (false, false) => DARK_SQUARE,
            (true, true) => LIGHT_HIGHLIGHT,
            (true, false) => DARK_HIGHLIGHT,
        };
        let ink = piece.map_or(BLACK_MAN, |piece| piece.color.fold_wb(WHITE_MAN, BLACK_MAN));
        format!("\x1b[48;5;{background};38;5;{ink}m {symbol}{number}")
    }
}
