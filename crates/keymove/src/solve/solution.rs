use std::io::{self, Write};

use keymove_formats::fen;
use keymove_proof::{Claim, Ending, ProofWriter, Rules};
use keymove_prover::{Answer, MAX_MATE, NoMate, Strategy};
use serde::{Serialize, Serializer};
use shakmaty::{Chess, Move, Position, uci::UciMove};

use super::Request;

/// The kind of answer, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It mates.
    Mate,
    /// It is mated.
    Mated,
    /// Proved: there is no mate within the length asked for, or none at all.
    NoMate,
    /// A limit came first.
    Unknown,
}

/// What is known about a position. It serialises to the object that `solve --json` prints.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The position.
    pub position: Chess,
    /// What was asked.
    pub request: Request,
    /// A name for the position, which exports carry along.
    pub id: Option<String>,
    /// What was proved.
    pub answer: Answer,
}

impl Solution {
    pub(super) fn new(position: &Chess, request: &Request, answer: Answer) -> Solution {
        Solution {
            position: position.clone(),
            request: *request,
            id: None,
            answer,
        }
    }

    /// The kind of answer.
    pub fn verdict(&self) -> Verdict {
        match &self.answer.mate {
            Some(mate) if mate.winner == self.position.turn() => Verdict::Mate,
            Some(_) => Verdict::Mated,
            None if self.answer.refuted => Verdict::NoMate,
            None => Verdict::Unknown,
        }
    }

    /// The line against the longest defence; empty without a mate.
    pub fn line(&self) -> &[Move] {
        self.answer.mate.as_ref().map_or(&[], |mate| &mate.line)
    }

    /// The memory that the strategy holds.
    pub fn proof_bytes(&self) -> usize {
        self.strategy().map_or(0, Strategy::bytes)
    }

    pub(super) fn strategy(&self) -> Option<&Strategy> {
        self.answer.mate.as_ref()?.strategy.as_ref()
    }

    /// Writes one line of a proof file, or nothing if no mate was found.
    ///
    /// It is an error to have left [`Request::proof`] unset.
    pub fn write_proof(&self, out: impl Write) -> io::Result<()> {
        let Some(mate) = &self.answer.mate else {
            return Ok(());
        };
        let strategy = mate
            .strategy
            .as_ref()
            .ok_or_else(|| io::Error::other("no proof was requested"))?;
        let claim = Claim {
            position: self.position.clone(),
            rules: self.request.rules,
            result: if self.verdict() == Verdict::Mate {
                Ending::Mate
            } else {
                Ending::Mated
            },
            mate: mate.moves.into(),
        };
        let mut writer = ProofWriter::begin(out, &claim)?;
        strategy.for_each(|entry| {
            writer.entry(entry.board.to_setup(), entry.clock.map(u32::from), entry.mv)
        })?;
        writer.finish()
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    rules: Rules,
    result: Verdict,
    mate: Option<u16>,
    shortest: bool,
    no_mate_within: u16,
    no_mate_ever: bool,
    key: Option<UciMove>,
    line: Vec<UciMove>,
    nodes: u64,
    seconds: f64,
    found_seconds: Option<f64>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (answer, mate) = (&self.answer, self.answer.mate.as_ref());
        let castling = self.position.castles().mode();
        let line: Vec<_> = self
            .line()
            .iter()
            .map(|played| played.to_uci(castling))
            .collect();
        let fields = Fields {
            fen: fen(&self.position),
            id: self.id.as_deref(),
            rules: self.request.rules,
            result: self.verdict(),
            mate: mate.map(|mate| mate.moves),
            shortest: mate.is_some_and(|mate| mate.shortest),
            no_mate_within: match answer.no_mate_by_mover {
                NoMate::Within(moves) => moves,
                NoMate::Ever => MAX_MATE,
            },
            no_mate_ever: answer.no_mate_by_mover == NoMate::Ever,
            key: line.first().copied(),
            line,
            nodes: answer.nodes,
            seconds: answer.elapsed.as_secs_f64(),
            found_seconds: mate.map(|mate| mate.found_after.as_secs_f64()),
        };
        fields.serialize(serializer)
    }
}
