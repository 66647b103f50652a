//! The five-second recall test, for MAPP and for people.

use keymove_formats::diagram::{Diagram, TextStyle};
use keymove_formats::fen;
use keymove_mind::memory::{Held, Marks, scramble};
use serde::Serialize;
use shakmaty::{Bitboard, Board, Chess, Position};

use super::{Net, Span, percent, rounded};
use crate::mind::page::{MARGIN, Page};
use crate::words::count;

/// The columns of a terminal diagram, and the gap after it.
const TEXT_COLUMNS: usize = 26;
const TEXT_GAP: &str = "    ";
/// In pixels: a diagram, and the band for its caption.
const BOARD: usize = 418;
const CAPTION: usize = 24;

/// The conditions of one test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// The limits of memory and time.
    pub span: Span,
    /// With a seed, the position's men are shown on random squares.
    pub random: Option<u64>,
}

impl Trial {
    /// The board that this trial shows for a position.
    pub fn shown(&self, position: &Chess) -> Board {
        let board = position.board();
        self.random
            .map_or_else(|| board.clone(), |seed| scramble(board, seed))
    }
}

/// A recalled board, marked against the one that was shown.
#[derive(Clone, Debug, Serialize)]
pub struct Marked {
    /// The board shown, as the first field of a FEN.
    pub shown: String,
    /// The board recalled, likewise.
    pub recalled: String,
    /// The men shown.
    pub men: usize,
    /// Men placed where that very piece stood.
    pub correct: usize,
    /// Men placed anywhere else.
    pub wrong: usize,
    /// `correct` as a share of `men`.
    pub share: f64,
    /// The squares of the men shown and not placed correctly.
    pub missed_squares: Vec<String>,
    /// The squares of the men placed wrongly.
    pub wrong_squares: Vec<String>,
    #[serde(skip)]
    diagrams: [Diagram; 2],
}

/// Marks a reconstruction, a person's or a model's. Neither board need be legal.
///
/// ```
/// use keymove::{mind::memory::mark, shakmaty::Board};
///
/// let marked = mark(&Board::new(), &"4k3/8/8/8/8/8/8/3KQ3".parse()?);
/// assert_eq!((marked.men, marked.correct, marked.wrong), (32, 1, 2));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn mark(shown: &Board, recalled: &Board) -> Marked {
    let (marks, men) = (Marks::new(shown, recalled), shown.occupied().count());
    let names = |squares: Bitboard| {
        squares
            .into_iter()
            .map(|square| square.to_string())
            .collect()
    };
    Marked {
        shown: shown.board_fen().to_string(),
        recalled: recalled.board_fen().to_string(),
        men,
        correct: marks.correct.count(),
        wrong: marks.wrong.count(),
        share: rounded(marks.correct.count() as f64 / men.max(1) as f64),
        missed_squares: names(marks.missed),
        wrong_squares: names(marks.wrong),
        diagrams: [(shown, marks.missed), (recalled, marks.wrong)]
            .map(|(board, faults)| Diagram::new(board).with_highlights(faults)),
    }
}

impl Marked {
    /// One sentence for people.
    pub fn headline(&self) -> String {
        let Marked {
            men,
            correct,
            wrong,
            ..
        } = self;
        format!(
            "Recalled {correct} of {men} men ({}), and placed {wrong} wrongly.",
            percent(self.share)
        )
    }

    /// The two boards side by side for a terminal, with what was missed or wrong marked.
    pub fn boards_text(&self, style: TextStyle) -> String {
        let [shown, recalled] = self.diagrams.each_ref().map(|diagram| diagram.text(style));
        let rows = [("   Shown", "   Recalled")]
            .into_iter()
            .chain(shown.lines().zip(recalled.lines()));
        // A coloured row is longer than the width, and fills it.
        rows.map(|(left, right)| format!("{left:TEXT_COLUMNS$}{TEXT_GAP}{right}\n"))
            .collect()
    }

    /// The two boards side by side, as an `<svg>` element.
    pub fn svg(&self) -> String {
        self.draw("Recalled, with the wrong men in yellow")
    }

    fn draw(&self, caption: &str) -> String {
        let mut page = Page::new(&self.headline(), "");
        let top = page.bottom() - MARGIN;
        let captions = ["Shown, with the men missed in yellow", caption];
        for (index, (diagram, caption)) in self.diagrams.iter().zip(captions).enumerate() {
            let left = MARGIN + index * (BOARD + 2 * MARGIN);
            page.heading((left + MARGIN, top), caption);
            page.board((left, top + CAPTION), BOARD, diagram, "");
        }
        page.finish()
    }
}

/// The result of [`recall`].
#[derive(Clone, Debug, Serialize)]
pub struct Recall {
    /// The position, whose men a random trial shows on other squares.
    pub fen: String,
    /// The two boards and the score.
    #[serde(flatten)]
    pub marked: Marked,
    /// The men of each chunk in the order placed, such as `Kg1` for White and `pf7` for Black. The
    /// first is the one that was fixated.
    pub chunks: Vec<Vec<String>>,
    /// Each chunk's place in the order of learning; none for a single man.
    pub chunk_numbers: Vec<Option<usize>>,
}

/// Shows MAPP a position, takes it away, and marks what MAPP puts back.
pub fn recall(position: &Chess, net: &Net, trial: &Trial) -> Recall {
    let shown = trial.shown(position);
    let memory = net.chunks.glance(&shown, trial.span);
    let recalled = net
        .chunks
        .reconstruct(memory.iter().map(|held| held.address));
    let mut marked = mark(&shown, &recalled);
    let mut chunks = Vec::new();
    for &Held { fixation, address } in &memory {
        let mut men = net.chunks.image(address).to_vec();
        men.sort_by_key(|man| man.square() != fixation);
        let squares = men.iter().map(|man| man.square()).collect();
        marked.diagrams[1] = marked.diagrams[1].clone().with_group(squares);
        chunks.push(men.iter().map(ToString::to_string).collect());
    }
    let chunk_numbers = memory.iter().map(|held| held.address.number()).collect();
    Recall {
        fen: fen(position),
        marked,
        chunks,
        chunk_numbers,
    }
}

impl Recall {
    /// The boards, the chunks and the score, for a terminal.
    pub fn text(&self, style: TextStyle) -> String {
        let mut text = self.marked.boards_text(style) + "\n";
        for (place, men) in (1..).zip(&self.chunks) {
            text += &format!("{place:>2}  {}\n", men.join(" "));
        }
        format!("{text}\n{}\n", self.marked.headline())
    }

    /// The reconstruction beside the original, with its chunks numbered, as an `<svg>` element.
    pub fn svg(&self) -> String {
        let chunks = count(self.chunks.len() as u64, "chunk");
        self.marked
            .draw(&format!("Recalled from {chunks}, in this order"))
    }
}
