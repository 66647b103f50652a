use std::io::{self, Write};

use shakmaty::{
    CastlingMode, EnPassantMode, Move, Position, Setup,
    fen::{Epd, Fen},
};

use crate::{Claim, FORMAT};

/// Writes one proof, an entry at a time, so that no strategy is ever held as text.
///
/// ```
/// use keymove_proof::{Claim, Ending, Proof, ProofWriter, Rules};
/// use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Fen, uci::UciMove};
///
/// let fen: Fen = "6rk/6pp/8/6N1/8/8/8/K7 w - -".parse()?;
/// let position: Chess = fen.into_position(CastlingMode::Standard)?;
/// let key = "g5f7".parse::<UciMove>()?.to_move(&position)?;
/// let claim = Claim { position, rules: Rules::Game, result: Ending::Mate, mate: 1 };
///
/// let mut line = Vec::new();
/// let mut writer = ProofWriter::begin(&mut line, &claim)?;
/// writer.entry(claim.position.to_setup(EnPassantMode::Legal), None, key)?;
/// writer.finish()?;
/// assert_eq!(Proof::from_json(&line)?.check()?.longest, 1);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a proof is incomplete until `finish` is called"]
pub struct ProofWriter<W> {
    out: W,
    castling: CastlingMode,
    separator: &'static [u8],
    text: Vec<u8>,
}

impl<W: Write> ProofWriter<W> {
    /// Writes the claim and opens its strategy.
    pub fn begin(mut out: W, claim: &Claim) -> io::Result<Self> {
        let fen = Fen::from_position(&claim.position, EnPassantMode::Legal);
        let Claim {
            rules,
            result,
            mate,
            ..
        } = claim;
        write!(out, r#"{{"format":{FORMAT},"fen":"{fen}","#)?;
        write!(out, r#""rules":"{rules}","result":"{result}","#)?;
        write!(out, r#""mate":{mate},"strategy":{{"#)?;
        Ok(ProofWriter {
            out,
            castling: claim.position.castles().mode(),
            separator: b"",
            text: Vec::new(),
        })
    }

    /// Adds the winner's move in a position: at one `clock` only, or with `None` at every clock
    /// that has no entry of its own. The position has an en passant square only if the capture is
    /// legal.
    pub fn entry(&mut self, position: Setup, clock: Option<u32>, chosen: Move) -> io::Result<()> {
        self.text.clear();
        self.text.extend_from_slice(self.separator);
        self.text.push(b'"');
        let position = Epd::try_from_setup(position)
            .map_err(|_| io::Error::other("the position has no FEN"))?;
        position.append_ascii_to(&mut self.text);
        if let Some(clock) = clock {
            write!(self.text, " {clock}")?;
        }
        self.text.extend_from_slice(b"\":\"");
        chosen.to_uci(self.castling).append_ascii_to(&mut self.text);
        self.text.push(b'"');
        self.separator = b",";
        self.out.write_all(&self.text)
    }

    /// Closes the proof and ends its line.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(b"}}\n")
    }
}
