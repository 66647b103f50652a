//! Whether having the move changes the result.

use keymove_tempo::games::Outcome;
use serde::Serialize;
use shakmaty::{Color, Position};

use super::{Check, Finding, GameResult, Method, Tempo};
use crate::analyse::Score;

/// A score this close to level is no win, even if it is not yet a draw.
const UNDECIDED_CENTIPAWNS: i32 = 150;
/// Having the move may cost this much in a search's noise.
const NOISE_CENTIPAWNS: i32 = 50;

/// Whether each side, on move, would get a better result by passing. A result that changes with the
/// move changes for both sides, so the two answers are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Zugzwang {
    /// None if it is not known.
    pub white: Option<bool>,
    /// None if it is not known.
    pub black: Option<bool>,
    /// `tables`, `search`, `sum`, or `rules` for a side in check, which could not pass.
    pub known_by: Option<&'static str>,
    /// Whether the answer is certain, and not an estimate.
    pub proved: bool,
}

impl Zugzwang {
    pub(super) fn of(tempo: &Tempo) -> Zugzwang {
        let by_rules = tempo.position.is_check().then_some((false, "rules", true));
        let by_sum = || {
            let outcome = tempo.ending.as_ref().ok()?.fight.outcome;
            Some((outcome == Outcome::Second, "sum", false))
        };
        let known = by_rules
            .or_else(|| by_check(tempo.check.as_ref()?))
            .or_else(by_sum);
        Zugzwang {
            white: known.map(|known| known.0),
            black: known.map(|known| known.0),
            known_by: known.map(|known| known.1),
            proved: known.is_some_and(|known| known.2),
        }
    }
}

/// The answer, its source, and whether it is proved.
fn by_check(check: &Check) -> Option<(bool, &'static str, bool)> {
    let (moving, waiting) = (check.findings.white?, check.findings.black?);
    let ranks = rank(moving).zip(rank(waiting));
    let is_zugzwang = match (ranks, moving.score, waiting.score) {
        (Some((moving, waiting)), ..) if moving != waiting => moving < waiting,
        _ if moving.result == waiting.result && moving.result != GameResult::Unknown => false,
        _ if moving.result == GameResult::White || waiting.result == GameResult::Black => false,
        (_, Some(Score::Cp(white)), Some(Score::Cp(black)))
            if white + black >= -NOISE_CENTIPAWNS =>
        {
            false
        }
        _ => return None,
    };
    let source = match check.method {
        Method::Tables => "tables",
        Method::Search => "search",
    };
    Some((is_zugzwang, source, moving.proved && waiting.proved))
}

/// 1 for White's win, -1 for Black's, and 0 for neither.
fn rank(finding: Finding) -> Option<i32> {
    match (finding.result, finding.score) {
        (GameResult::Unknown, Some(Score::Cp(cp))) if cp.abs() > UNDECIDED_CENTIPAWNS => None,
        (result, _) => Some(result.winner().map_or(0, |side: Color| side.fold_wb(1, -1))),
    }
}
