//! The graph as games. Each position's moves are written once, on the main line or else where the
//! position is first reached by the fewest moves.

use std::collections::VecDeque;

use foldhash::HashSet;
use keymove_engine::Score;
use keymove_formats::numbered_san;
use keymove_formats::pgn::{AnnotatedGame, Node};
use shakmaty::{Chess, Position};

use crate::error::Result;
use crate::graph::Graph;
use crate::node::{Id, play_stored};
use crate::notes::NO_MOVE;
use crate::view::Way;
use crate::{Assessment, Study};

/// A position whose moves are still to be written.
struct Branch {
    id: Id,
    position: Chess,
    /// The move that led here, among those written.
    index: usize,
    plies: usize,
    is_main: bool,
}

impl Study {
    /// The study as games with variations, no longer than `plies`: one from a position, or else one
    /// from the root and one from each later start that this does not reach.
    pub fn export(
        &mut self,
        from: Option<&Chess>,
        plies: Option<usize>,
    ) -> Result<Vec<AnnotatedGame>> {
        self.graph.read(|graph| {
            let starts = match from {
                Some(position) => vec![(graph.require(position)?, position.clone())],
                None => graph.starts(i64::MAX)?,
            };
            let (mut games, mut seen) = (Vec::new(), HashSet::default());
            for (id, start) in starts {
                if seen.insert(id) {
                    games.push(graph.game(id, start, plies.unwrap_or(usize::MAX), &mut seen)?);
                }
            }
            Ok(games)
        })
    }
}

impl Graph {
    fn game(
        &mut self,
        id: Id,
        start: Chess,
        most_plies: usize,
        seen: &mut HashSet<Id>,
    ) -> Result<AnnotatedGame> {
        let comment = self.describe(id, &start, "", true)?;
        let mut written = vec![(
            0,
            Node {
                comment,
                ..Node::default()
            },
        )];
        let first = Branch {
            id,
            position: start.clone(),
            index: 0,
            plies: 0,
            is_main: true,
        };
        let mut queue = VecDeque::from([first]);
        while let Some(branch) = queue.pop_front() {
            if branch.plies == most_plies {
                continue;
            }
            let mut is_main = branch.is_main;
            for (_, way) in self.ways(branch.id)? {
                let Way::Stored(edge) = way else { continue };
                let mut position = branch.position.clone();
                let step = Some(play_stored(&mut position, edge.uci)?);
                let (note, is_new) = (self.note(branch.id, edge.uci)?, seen.insert(edge.child));
                let comment = self.describe(edge.child, &position, &note.comment, is_new)?;
                let (index, plies) = (written.len(), branch.plies + 1);
                written.push((
                    branch.index,
                    Node {
                        step,
                        glyphs: note.glyphs,
                        comment,
                        replies: Vec::new(),
                    },
                ));
                let next = Branch {
                    id: edge.child,
                    position,
                    index,
                    plies,
                    is_main,
                };
                match (is_new, std::mem::take(&mut is_main)) {
                    (true, true) => queue.push_front(next),
                    (true, false) => queue.push_back(next),
                    (false, _) => {}
                }
            }
        }
        let Node {
            comment, replies, ..
        } = Node::assemble(written);
        let game = AnnotatedGame {
            comment,
            moves: replies,
            ..AnnotatedGame::new(start)
        };
        Ok(game.with_tag("Annotator", "keymove"))
    }

    /// The comment on a position: its value for White as commands, then people's words.
    fn describe(&mut self, id: Id, position: &Chess, words: &str, is_new: bool) -> Result<String> {
        let node = self.node(id)?.clone();
        let for_white = position.turn().fold_wb(1, -1);
        let pawns = |centipawns: i32| f64::from(for_white * centipawns) / 100.0;
        let Assessment {
            score, is_exact, ..
        } = Assessment::new(position, node.value, node.is_exact());
        let mut parts = Vec::new();
        match score {
            Score::Mate(0) => {}
            Score::Mate(moves) => parts.push(format!("[%eval #{}]", for_white * moves)),
            Score::Centipawns(centipawns) => {
                parts.push(format!("[%eval {:.2}]", pawns(centipawns)))
            }
        }
        parts.extend(is_exact.then(|| "[%exact]".into()));
        parts.extend(node.pin.map(|pin| format!("[%pin {:.2}]", pawns(pin))));
        match self.ways(id)?.first() {
            Some(_) if !is_new => parts.push("[%transposes]".into()),
            Some((_, Way::Rest(rest))) => {
                let mut end = position.clone();
                let line = rest.line.iter().map(|&uci| play_stored(&mut end, uci));
                let line = line.collect::<Result<Vec<_>>>()?;
                parts.push(format!("[%line {}]", numbered_san(position, &line)));
            }
            _ => {}
        }
        parts.push(words.to_owned());
        let own = self.note(id, NO_MOVE)?.comment;
        parts.extend((is_new && !words.contains(&own)).then_some(own));
        Ok(parts.join(" "))
    }
}
