//! Pictures of a position, for the terminal and as SVG.

mod pieces;
mod svg;
mod text;

use shakmaty::{Bitboard, Board, Color, File, Move, Rank, Square};

pub use svg::{HIGHLIGHT, group_tint};
pub use text::TextStyle;

/// A board with marks on it.
///
/// ```
/// use keymove_formats::diagram::{Diagram, TextStyle};
/// use shakmaty::{Board, Color};
///
/// let diagram = Diagram::new(&Board::new()).with_bottom(Color::Black);
/// assert!(diagram.text(TextStyle::ASCII).starts_with("1  R  N  B  K  Q  B  N  R\n"));
/// assert!(diagram.svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    bottom: Color,
    highlights: Bitboard,
    arrows: Vec<(Square, Square)>,
    groups: Vec<Bitboard>,
    tints: Vec<(Square, [u8; 3])>,
}

impl Diagram {
    /// The board from White's side, with no marks.
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            bottom: Color::White,
            highlights: Bitboard::EMPTY,
            arrows: Vec::new(),
            groups: Vec::new(),
            tints: Vec::new(),
        }
    }

    /// Puts this side at the bottom.
    #[must_use]
    pub fn with_bottom(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Highlights these squares too.
    #[must_use]
    pub fn with_highlights(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.highlights.extend(squares);
        self
    }

    /// Marks these squares with the next number from 1, and in SVG with its [`group_tint`].
    #[must_use]
    pub fn with_group(mut self, squares: Bitboard) -> Self {
        self.groups.push(squares);
        self
    }

    /// Gives a square this mix of red, green and blue. Only SVG shows it.
    #[must_use]
    pub fn with_tint(mut self, square: Square, colour: [u8; 3]) -> Self {
        self.tints.push((square, colour));
        self
    }

    /// Adds an arrow, or a ring if the squares are the same. Only SVG shows them.
    #[must_use]
    pub fn with_arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push((from, to));
        self
    }

    /// Highlights the two squares of a move and joins them with an arrow.
    #[must_use]
    pub fn with_move(self, shown: Move) -> Self {
        let from = shown.from().unwrap_or(shown.to());
        let to = match shown.castling_side() {
            Some(side) => Square::from_coords(side.king_to_file(), from.rank()),
            None => shown.to(),
        };
        self.with_highlights([from, to]).with_arrow(from, to)
    }

    /// The square in this column and row, counted from the top left.
    fn square_at(&self, column: u32, row: u32) -> Square {
        let square = Square::from_coords(File::new(column), Rank::new(7 - row));
        self.bottom.fold_wb(square, square.rotate_180())
    }
}
