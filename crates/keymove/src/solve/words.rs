//! A solution in a player's words.

use keymove_proof::Rules;
use keymove_prover::{Goal, Mate, NoMate};
use shakmaty::{Color, Position};

use super::{Solution, Verdict};

/// The clock at which a game is drawn.
const DRAWN_CLOCK: u32 = 100;

fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

impl Solution {
    /// The answer as one sentence.
    pub fn headline(&self) -> String {
        let mover = self.position.turn();
        if let Some(mate) = &self.answer.mate {
            let (winner, moves) = (side(mate.winner), mate.moves);
            return match (moves, mate.shortest) {
                (0, _) => format!("{} is checkmated.", side(mover)),
                (_, true) => format!("{winner} mates in {moves}, proved shortest."),
                (_, false) => format!("{winner} mates in {moves}, perhaps not the shortest."),
            };
        }
        let denial = self.denial(self.hunter());
        match (self.answer.refuted, self.request.goal, denial) {
            (true, ..) if self.position.is_stalemate() => format!("{} is stalemated.", side(mover)),
            (true, Goal::Best, _) => "Neither side can force mate.".into(),
            (true, _, Some(denial)) => format!("{denial}."),
            (true, _, None) => format!("{} is not checkmated.", side(mover)),
            (false, _, Some(denial)) => format!("Unknown. {denial}."),
            (false, _, None) => "Unknown.".into(),
        }
    }

    /// The answer for the side to move in a few words, for a list.
    pub fn brief(&self) -> String {
        let verdict = self.verdict();
        let mate = match (verdict, self.request.goal) {
            (Verdict::Mated, _) | (_, Goal::IsMatedWithin(_)) => "mated",
            _ => "mate",
        };
        match (&self.answer.mate, verdict, self.request.goal) {
            (Some(Mate { moves: 0, .. }), ..) => "checkmated".into(),
            (Some(found), ..) if found.shortest => format!("{mate} in {}", found.moves),
            (Some(found), ..) => format!("{mate} in {} or less", found.moves),
            (None, Verdict::Unknown, _) => "unknown".into(),
            (None, _, Goal::Best) => "no mate".into(),
            (None, _, Goal::MatesWithin(moves)) => format!("no mate within {moves}"),
            (None, _, Goal::IsMatedWithin(moves)) => format!("not mated within {moves}"),
        }
    }

    /// Further sentences on what is and is not proved.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        match &self.answer.mate {
            Some(mate) if mate.shortest => {}
            Some(mate) => remarks.extend(self.denial(mate.winner).map(|denial| denial + ".")),
            None if !self.answer.refuted => {
                remarks.push("The search ended before it found a mate or ruled one out.".into())
            }
            None => {}
        }
        let (clock, reach) = (self.position.halfmoves(), self.no_mate_by(self.hunter()));
        let clock_mattered = match reach {
            NoMate::Within(moves) => clock.saturating_add(2 * u32::from(moves)) > DRAWN_CLOCK,
            NoMate::Ever => clock > 0,
        };
        if self.request.rules == Rules::Game && self.answer.mate.is_none() && clock_mattered {
            remarks.push(format!(
                "The fifty-move rule counts, from a clock of {clock}. Problem rules ignore it."
            ));
        }
        remarks
    }

    /// The side whose mate is chiefly in question.
    fn hunter(&self) -> Color {
        match self.request.goal {
            Goal::IsMatedWithin(_) => !self.position.turn(),
            Goal::Best | Goal::MatesWithin(_) => self.position.turn(),
        }
    }

    fn no_mate_by(&self, color: Color) -> NoMate {
        if color == self.position.turn() {
            self.answer.no_mate_by_mover
        } else {
            self.answer.no_mate_by_opponent
        }
    }

    pub(crate) fn denial(&self, color: Color) -> Option<String> {
        match self.no_mate_by(color) {
            NoMate::Within(0) => None,
            NoMate::Within(moves) => Some(format!("{} has no mate within {moves}", side(color))),
            NoMate::Ever => Some(format!("{} has no forced mate at all", side(color))),
        }
    }
}
