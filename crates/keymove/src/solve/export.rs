//! A solution as PGN or EPD.

use keymove_formats::{
    Operation, Record, epd_line,
    pgn::{AnnotatedGame, Node},
    san,
};
use keymove_prover::Variation;
use shakmaty::{KnownOutcome, Position};

use super::{Solution, Verdict};

/// The EPD operations that a solution answers for.
const SEARCH_OPCODES: [&str; 7] = ["bm", "dm", "pv", "ce", "acn", "acs", "c9"];
/// The tags that still hold for a position taken from a game.
const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

impl Solution {
    /// A game from the position, with the variations if they were requested and else the line.
    ///
    /// It keeps the players and event of the `record` that the position came from.
    pub fn pgn(&self, record: Option<&Record>) -> String {
        let mut game = AnnotatedGame::new(self.position.clone());
        if let Some(id) = &self.id {
            game = game.with_tag("Event", id);
        }
        if let Some(source) = record.and_then(Record::game) {
            let kept = source
                .tags
                .iter()
                .filter(|(name, _)| KEPT_TAGS.contains(name));
            game = kept.fold(game, |game, (name, value)| game.with_tag(name, value));
        }
        game.comment = self.headline();
        if let Some(mate) = &self.answer.mate {
            game.moves = match &mate.variations[..] {
                [] => Node::line(&mate.line),
                variations => nodes(variations),
            };
            game = game.with_tag(
                "Result",
                KnownOutcome::Decisive {
                    winner: mate.winner,
                }
                .as_str(),
            );
        }
        game.to_string()
    }

    /// One line of EPD, with `bm`, `dm` and `pv` for a mate and the answer in words as `c9`.
    ///
    /// It keeps the other operations of the `record` that the position came from.
    pub fn epd(&self, record: Option<&Record>) -> String {
        let mut operations = Vec::new();
        if let Some(mate) = &self.answer.mate {
            let mut position = self.position.clone();
            let mut line = Vec::new();
            for &played in &mate.line {
                line.push(san(&position, played));
                position.play_unchecked(played);
            }
            let sign = if self.verdict() == Verdict::Mate {
                1
            } else {
                -1
            };
            operations.extend(line.first().map(|key| Operation::new("bm", [key])));
            operations.push(Operation::new("dm", [sign * i32::from(mate.moves)]));
            operations.extend((!line.is_empty()).then(|| Operation::new("pv", line)));
        }
        let clock = self.position.halfmoves();
        operations.extend((clock > 0).then(|| Operation::new("hmvc", [clock])));
        let number = self.position.fullmoves().get();
        operations.extend((number > 1).then(|| Operation::new("fmvn", [number])));
        operations.extend(self.id.iter().map(|id| Operation::new("id", [id])));
        let written = operations.len();
        for kept in record.map_or(&[][..], Record::operations) {
            let is_written = operations[..written]
                .iter()
                .any(|new| new.opcode == kept.opcode);
            if !is_written && !SEARCH_OPCODES.contains(&kept.opcode.as_str()) {
                operations.push(kept.clone());
            }
        }
        operations.push(Operation::new("c9", [self.headline()]));
        epd_line(&self.position, &operations) + "\n"
    }
}

fn nodes(variations: &[Variation]) -> Vec<Node> {
    let node = |variation: &Variation| Node {
        replies: nodes(&variation.replies),
        ..Node::new(variation.mv)
    };
    variations.iter().map(node).collect()
}
