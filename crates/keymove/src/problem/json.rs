//! A problem as JSON. What was not asked for or not established is null.

use keymove_formats::fen;
use serde::{Serialize, Serializer};
use shakmaty::{CastlingMode, Move, Position, uci::UciMove};

use super::{Attack, Defence, Dual, Play, Problem, Scope, Try};

#[derive(Serialize)]
struct Fields<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    mate: u16,
    keys: Vec<UciMove>,
    sound: Option<bool>,
    short: Option<bool>,
    undecided: Vec<UciMove>,
    complete: bool,
    verdict: String,
    threats: Option<Vec<UciMove>>,
    zugzwang: Option<bool>,
    tries: Option<Vec<TryFields>>,
    set_play: Option<Vec<DefenceFields>>,
    duals: Option<Vec<DualFields>>,
    depth: Option<u16>,
    solution: Option<Vec<AttackFields>>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct AttackFields {
    r#move: UciMove,
    mate: u16,
    #[serde(flatten)]
    play: Option<PlayFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<UciMove>,
}

#[derive(Serialize)]
struct PlayFields {
    threats: Vec<AttackFields>,
    zugzwang: bool,
    variations: Vec<DefenceFields>,
}

#[derive(Serialize)]
struct DefenceFields {
    r#move: UciMove,
    answers: Vec<AttackFields>,
}

#[derive(Serialize)]
struct TryFields {
    r#move: UciMove,
    refutation: UciMove,
    #[serde(flatten)]
    play: PlayFields,
}

#[derive(Serialize)]
struct DualFields {
    line: Vec<UciMove>,
    moves: Vec<UciMove>,
    promotion: bool,
}

#[derive(Clone, Copy)]
struct Notation(CastlingMode);

impl Notation {
    fn moves(self, moves: impl IntoIterator<Item = Move>) -> Vec<UciMove> {
        moves.into_iter().map(|mv| mv.to_uci(self.0)).collect()
    }

    fn attacks(self, attacks: &[Attack]) -> Vec<AttackFields> {
        let fields = |attack: &Attack| AttackFields {
            r#move: attack.mv.to_uci(self.0),
            mate: attack.moves,
            play: attack.play.as_ref().map(|play| self.play(play)),
            line: self.moves(attack.line.iter().copied()),
        };
        attacks.iter().map(fields).collect()
    }

    fn play(self, play: &Play) -> PlayFields {
        PlayFields {
            threats: self.attacks(&play.threats),
            zugzwang: play.is_zugzwang,
            variations: self.defences(&play.variations),
        }
    }

    fn defences(self, defences: &[Defence]) -> Vec<DefenceFields> {
        let fields = |defence: &Defence| DefenceFields {
            r#move: defence.mv.to_uci(self.0),
            answers: self.attacks(&defence.answers),
        };
        defences.iter().map(fields).collect()
    }

    fn tries(self, tries: &[Try]) -> Vec<TryFields> {
        let fields = |attempt: &Try| TryFields {
            r#move: attempt.mv.to_uci(self.0),
            refutation: attempt.refutation.to_uci(self.0),
            play: self.play(&attempt.play),
        };
        tries.iter().map(fields).collect()
    }

    fn duals(self, duals: &[Dual]) -> Vec<DualFields> {
        let step = |step: &Option<Move>| step.map_or(UciMove::Null, |mv| mv.to_uci(self.0));
        let fields = |dual: &Dual| DualFields {
            line: dual.line.iter().map(step).collect(),
            moves: self.moves(dual.moves.iter().copied()),
            promotion: dual.is_promotion(),
        };
        duals.iter().map(fields).collect()
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (position, report) = (&self.stipulation.position, &self.report);
        let uci = Notation(position.castles().mode());
        let is_full = self.scope == Scope::Everything;
        let key = report.keys.first().filter(|_| is_full);
        // A key that mates at once has no play, and so no threat.
        let opening = key.and_then(|key| match &key.play {
            Some(play) => Some((&play.threats[..], play.is_zugzwang)),
            None => (key.moves == 1).then_some((&[][..], false)),
        });
        let has_variations = is_full && (report.depth > 1 || report.is_complete);
        let fields = Fields {
            fen: fen(position),
            id: self.stipulation.id.as_deref(),
            mate: report.moves,
            keys: uci.moves(report.keys.iter().map(|key| key.mv)),
            sound: report.is_sound(),
            short: report.short,
            undecided: uci.moves(report.undecided.iter().copied()),
            complete: report.is_complete,
            verdict: self.verdict(),
            threats: opening.map(|(threats, _)| uci.moves(threats.iter().map(|one| one.mv))),
            zugzwang: opening.map(|(_, is_zugzwang)| is_zugzwang),
            tries: report.tries.as_deref().map(|tries| uci.tries(tries)),
            set_play: report.set_play.as_deref().map(|set| uci.defences(set)),
            duals: has_variations.then(|| uci.duals(&report.duals())),
            depth: is_full.then_some(report.depth),
            solution: is_full.then(|| uci.attacks(&report.keys)),
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
        };
        fields.serialize(serializer)
    }
}
