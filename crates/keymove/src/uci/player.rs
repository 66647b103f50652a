//! The production player as an opponent.

use std::{io::Write, sync::Arc};

use keymove_engine::{Line, Report, Score};

use super::thinker::{Output, Search};
use crate::mind::memory::{Net, propose};

/// Plays by the rules of this net, or else of the shipped one.
pub struct Player(pub Option<Arc<Net>>);

impl Player {
    /// Says which rule fired. The report holds only the move: the player has no score to print.
    pub fn answer(&self, search: &Search, output: &Output<impl Write>) -> Report {
        let net = self.0.as_deref().unwrap_or_else(|| Net::shipped());
        let proposals = propose(search.game.position(), net, usize::MAX);
        let moves = proposals.map(|found| found.moves).unwrap_or_default();
        let allowed = moves
            .iter()
            .find(|mv| search.request.moves.contains(&mv.legal));
        let chosen = allowed.or(moves.first());
        if let Some(mv) = chosen {
            output.inform(&format!("rule {}: {}", mv.rule, mv.production));
            output.say(&format!(
                "info depth 1 nodes 1 pv {}",
                search.spell(&mv.legal)
            ));
        }
        let moves = chosen.map(|mv| mv.legal).into_iter().collect();
        Report {
            lines: vec![Line {
                score: Score::Centipawns(0),
                moves,
            }],
            ..Report::default()
        }
    }
}
