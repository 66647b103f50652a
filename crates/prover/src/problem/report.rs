//! What has been established about a problem.

use std::time::Duration;

use shakmaty::Move;

/// The outcome of a test. A part is none if it was not asked for or a limit came first.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The stipulated length.
    pub moves: u16,
    /// The first moves that are proved to mate within it, in the order of their UCI names.
    pub keys: Vec<Attack>,
    /// The first moves that are neither proved nor refuted.
    pub undecided: Vec<Move>,
    /// Whether there is a mate in fewer moves.
    pub short: Option<bool>,
    /// The first moves that exactly one defence refutes.
    pub tries: Option<Vec<Try>>,
    /// The defences that would allow mate in time if the defender had to begin.
    pub set_play: Option<Vec<Defence>>,
    /// Up to this move of the attacker, the play after the keys holds every variation and dual.
    pub depth: u16,
    /// False if a limit or an interruption ended the work.
    pub is_complete: bool,
    /// Positions expanded.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
}

/// A move of the attacker that forces mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The move.
    pub mv: Move,
    /// The moves to mate, this one included. Only a key of an incomplete report may be faster.
    pub moves: u16,
    /// What follows; none after checkmate, and where the solution is cut off.
    pub play: Option<Play>,
    /// Where the solution is cut off, one line on to mate, or nothing.
    pub line: Vec<Move>,
}

/// What follows a move of the attacker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    /// The fastest ways to mate in time if the defender could pass. A check has none.
    pub threats: Vec<Attack>,
    /// The move neither checks nor threatens.
    pub is_zugzwang: bool,
    /// The defences that stop a threat, or all if there is none; the longest first.
    pub variations: Vec<Defence>,
}

/// A move of the defender that loses in time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defence {
    /// The move.
    pub mv: Move,
    /// Every fastest answer. There is at least one.
    pub answers: Vec<Attack>,
}

/// A first move that exactly one defence refutes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Try {
    /// The move.
    pub mv: Move,
    /// That defence.
    pub refutation: Move,
    /// The threats, and the answers to the other defences.
    pub play: Play,
}

/// A variation of full length in which the attacker has a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dual {
    /// The moves from the key to the defence. None is the defender's pass before a threat.
    pub line: Vec<Option<Move>>,
    /// The answers.
    pub moves: Vec<Move>,
}

impl Dual {
    /// Whether the only choice is the piece that a pawn becomes.
    pub fn is_promotion(&self) -> bool {
        let squares = |mv: &Move| (mv.from(), mv.to());
        self.moves
            .iter()
            .all(|mv| squares(mv) == squares(&self.moves[0]))
    }
}

impl Report {
    /// Whether there is exactly one key and no faster mate; none if that is not established.
    pub fn is_sound(&self) -> Option<bool> {
        if self.keys.len() > 1 || self.short == Some(true) {
            Some(false)
        } else if self.undecided.is_empty() {
            self.short.map(|_| self.keys.len() == 1)
        } else {
            None
        }
    }

    /// The duals as far as [`depth`](Self::depth), the earliest first. Play that follows one dual
    /// is not searched for more.
    pub fn duals(&self) -> Vec<Dual> {
        let mut duals = Vec::new();
        for key in &self.keys {
            key.add_duals(&mut Vec::new(), &mut duals);
        }
        duals.sort_by_key(|dual| dual.line.len());
        duals
    }
}

impl Attack {
    fn add_duals(&self, line: &mut Vec<Option<Move>>, duals: &mut Vec<Dual>) {
        let Some(play) = &self.play else { return };
        let threats = play.threats.chunks(1).map(|threat| (None, threat));
        let variations = play.variations.iter();
        let variations = variations.map(|defence| (Some(defence.mv), &defence.answers[..]));
        for (defence, answers) in threats.chain(variations) {
            if answers[0].moves + 1 < self.moves {
                continue;
            }
            line.extend([Some(self.mv), defence]);
            match answers {
                [only] => only.add_duals(line, duals),
                _ => duals.push(Dual {
                    line: line.clone(),
                    moves: answers.iter().map(|answer| answer.mv).collect(),
                }),
            }
            line.truncate(line.len() - 2);
        }
    }
}
