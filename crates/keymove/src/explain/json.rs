//! An explanation as JSON.

use serde::{Serialize, Serializer};
use shakmaty::{Move, Position, uci::UciMove};

use super::{Explanation, Theme, facts::Pressure};
use crate::Solution;

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    text: String,
    themes: &'a [Theme],
    rating: Option<u32>,
    hint: Option<String>,
    keys: Vec<UciMove>,
    threat: Option<Vec<UciMove>>,
    defences: Vec<Defence>,
    #[serde(rename = "try")]
    attempt: Option<Try>,
}

#[derive(Serialize)]
struct Defence {
    #[serde(rename = "move")]
    mv: UciMove,
    line: Vec<UciMove>,
}

#[derive(Serialize)]
struct Try {
    #[serde(rename = "move")]
    mv: UciMove,
    refutation: Option<UciMove>,
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (facts, castling) = (&self.facts, self.solution.position.castles().mode());
        let uci = |mv: Move| mv.to_uci(castling);
        let all = |moves: &[Move]| moves.iter().copied().map(uci).collect();
        let defences = facts.defences.iter().map(|defence| Defence {
            mv: uci(defence.mv),
            line: all(&defence.line),
        });
        let fields = Fields {
            solution: &self.solution,
            text: self.text(),
            themes: &self.themes,
            rating: self.rating,
            hint: self.hint(),
            keys: all(&facts.keys.moves),
            threat: match &facts.pressure {
                Pressure::Threat(line) => Some(all(line)),
                _ => None,
            },
            defences: defences.collect(),
            attempt: facts.attempt.as_ref().map(|attempt| Try {
                mv: uci(attempt.mv),
                refutation: attempt.refutation().map(uci),
            }),
        };
        fields.serialize(serializer)
    }
}
