//! The production player's moves.

use keymove_board::Board;
use keymove_formats::diagram::{Diagram, TextStyle};
use keymove_formats::{fen, san, uci};
use keymove_mind::productions::Proposal;
use serde::Serialize;
use shakmaty::{Chess, Move, Position};
use thiserror::Error;

use super::{Net, Surprise, percent, rounded};
use crate::words::number;

/// The moves that [`propose`] is usually asked for.
pub const DEFAULT_TOP: usize = 5;
/// Where a rule's words wrap in a terminal.
const TEXT_COLUMNS: usize = 96;

/// The net was learned without rules.
#[derive(Debug, Error)]
#[error("the net has no rules: it was learned without them, or from too few moves")]
pub struct NoRules;

/// A move, and the rule that fired for it.
#[derive(Clone, Debug, Serialize)]
pub struct Proposed {
    /// The move.
    #[serde(skip)]
    pub legal: Move,
    /// In UCI notation.
    #[serde(rename = "move")]
    pub uci: String,
    /// In SAN.
    pub san: String,
    /// The rule's place in the order of priority, from 1.
    pub rule: usize,
    /// The chance that the players learned from would choose this move here.
    pub share: f64,
    /// The rule in words.
    pub production: String,
}

/// The result of [`propose`].
#[derive(Clone, Debug, Serialize)]
pub struct Proposals {
    /// The position.
    pub fen: String,
    /// Best first; empty if the game is over.
    pub moves: Vec<Proposed>,
    /// The number of legal moves.
    pub legal: usize,
    #[serde(skip)]
    diagram: Diagram,
}

/// The `top` moves whose rules come first. Nothing is searched.
pub fn propose(position: &Chess, net: &Net, top: usize) -> Result<Proposals, NoRules> {
    if net.rules.is_blank() {
        return Err(NoRules);
    }
    let board = Board::from(position);
    let all = net.rules.propose(&board);
    let describe = |&Proposal { mv, rule, share }: &Proposal| {
        let (legal, production) = (
            board.export_move(mv),
            net.rules.production(rule, board.turn()),
        );
        Proposed {
            legal,
            uci: uci(position, legal),
            san: san(position, legal),
            rule,
            share: rounded(share.into()),
            production: production
                .map(|words| words.to_string())
                .unwrap_or_default(),
        }
    };
    let moves: Vec<_> = all.iter().take(top).map(describe).collect();
    let diagram = Diagram::new(position.board()).with_bottom(position.turn());
    Ok(Proposals {
        fen: fen(position),
        legal: all.len(),
        diagram: moves
            .iter()
            .take(1)
            .fold(diagram, |diagram, first| diagram.with_move(first.legal)),
        moves,
    })
}

/// How unexpected a move is to the rules: its rank and its share. None if it is not legal.
///
/// ```
/// use keymove::{formats::pgn::Game, mind::memory::{Net, surprise}};
///
/// let rank = |first: &str| {
///     let game = Game::parse(first).unwrap();
///     surprise(&game.start, Net::shipped(), game.moves[0].unwrap()).unwrap().rank
/// };
/// assert!(rank("e4") <= 2 && rank("Nh3") > 5);
/// ```
pub fn surprise(position: &Chess, net: &Net, played: Move) -> Option<Surprise> {
    net.rules.surprise(&Board::from(position), played.into())
}

impl Proposals {
    /// The moves on one line.
    pub fn headline(&self) -> String {
        let moves = self
            .moves
            .iter()
            .map(|mv| format!("{} {}", mv.san, percent(mv.share)));
        match self.legal {
            0 => "No move: the game is over.".into(),
            _ => moves.collect::<Vec<_>>().join(", "),
        }
    }

    /// The board, and each move with its rule, for a terminal.
    pub fn text(&self, style: TextStyle) -> String {
        let mut text = self.diagram.text(style);
        for mv in &self.moves {
            text += &format!(
                "\n{}  {}, by rule {}\n",
                mv.san,
                percent(mv.share),
                number(mv.rule as u64)
            );
            let mut line = String::from("   ");
            for word in mv.production.split(' ') {
                if line.len() + word.len() >= TEXT_COLUMNS {
                    text += &(line + "\n");
                    line = "   ".into();
                }
                line += &format!(" {word}");
            }
            text += &(line + "\n");
        }
        if self.legal == 0 {
            text += &format!("\n{}\n", self.headline());
        }
        text
    }

    /// The board with the first move drawn on it, as an `<svg>` element.
    pub fn svg(&self) -> String {
        self.diagram.svg()
    }
}
