//! Games into the graph.

use keymove_formats::{pgn::AnnotatedGame, play};
use shakmaty::{Chess, Position};

use crate::error::Result;
use crate::graph::Graph;
use crate::node::{Id, stored_form};
use crate::notes::{NO_MOVE, Note};
use crate::{MAX_PIN, Study};

/// The commands that an export works out afresh, and that would go stale in a comment.
const DERIVED: [&str; 4] = ["eval", "exact", "line", "transposes"];

impl Study {
    /// Adds every move of a game and its variations, with comments, glyphs and `[%pin]` commands.
    /// New positions get a glance, and their search when the study is next grown.
    pub fn import(&mut self, game: &AnnotatedGame) -> Result<()> {
        self.graph.write(|graph| {
            let start = graph.enter(&game.start)?;
            let comment = graph.obey(start, &game.start, &game.comment)?;
            graph.annotate(
                start,
                NO_MOVE,
                &Note {
                    glyphs: Vec::new(),
                    comment,
                },
            )?;
            let mut pending = vec![(start, game.start.clone(), &game.moves)];
            while let Some((parent, before, moves)) = pending.pop() {
                for node in moves {
                    let mut position = before.clone();
                    let (id, noted, uci) = if let Some(legal) = node.step {
                        (
                            graph.advance(parent, &mut position, legal)?,
                            parent,
                            stored_form(legal),
                        )
                    } else {
                        // A pass is no move, so what follows it must not count for the parent.
                        play(&mut position, None);
                        let id = graph.enter(&position)?;
                        (id, id, NO_MOVE)
                    };
                    let comment = graph.obey(id, &position, &node.comment)?;
                    graph.annotate(
                        noted,
                        uci,
                        &Note {
                            glyphs: node.glyphs.clone(),
                            comment,
                        },
                    )?;
                    pending.push((id, position, &node.replies));
                }
            }
            graph.glance_at_changes(u64::MAX).map(drop)
        })
    }
}

impl Graph {
    /// Carries out the commands in a comment, and gives the text that is left.
    fn obey(&mut self, id: Id, position: &Chess, comment: &str) -> Result<String> {
        let mut pieces = comment.split("[%");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (command, after) = piece.split_once(']').unwrap_or_default();
            let mut words = command.split_whitespace();
            let (name, pawns) = (words.next().unwrap_or_default(), words.next());
            let centipawns = pawns
                .and_then(|pawns| pawns.parse::<f64>().ok())
                .map(|pawns| (pawns * 100.0).round());
            match centipawns.filter(|centipawns| centipawns.abs() <= MAX_PIN.into()) {
                Some(for_white) if name == "pin" => {
                    self.change(id)?.pin = Some(position.turn().fold_wb(1, -1) * for_white as i32);
                    text += after;
                }
                _ if DERIVED.contains(&name) => text += after,
                _ => text.extend(["[%", piece]),
            }
        }
        Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
