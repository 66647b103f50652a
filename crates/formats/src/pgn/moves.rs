//! One written move, in any of the notations that games come in.

use shakmaty::{
    Bitboard, CastlingSide, Chess, Move, Position, Role, Square, san::San, uci::UciMove,
};

use super::resolve::find_move;
use crate::{Cause, error::excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Illegal,
    Ambiguous,
    Unreadable,
    Foreign(&'static str),
    Mixed,
}

impl Fault {
    /// The cause, naming the move as it was written.
    pub fn explain(self, position: &Chess, word: &[u8]) -> Cause {
        let word = excerpt(&String::from_utf8_lossy(word));
        let text = format!("{} {word}", crate::move_number(position));
        match self {
            Self::Illegal => Cause::IllegalMove(text),
            Self::Ambiguous => Cause::AmbiguousMove(text),
            Self::Unreadable => Cause::NotAMove(text),
            Self::Foreign(language) => Cause::ForeignLetters(text, language),
            Self::Mixed => Cause::MixedLetters(text),
        }
    }
}

/// The piece letters that a game has used so far.
///
/// D and T are queen and rook in French and Spanish too, where R is the king; and a German B is a
/// pawn. So a game that has both kinds of letter is refused. K and S mean the same with either.
#[derive(Default)]
pub(super) struct Letters {
    english: bool,
    german: bool,
}

impl Letters {
    fn role(&mut self, letter: u8) -> Result<Role, Fault> {
        self.english |= matches!(letter, b'Q' | b'R' | b'B' | b'N');
        self.german |= matches!(letter, b'D' | b'T' | b'L');
        match letter {
            _ if self.english && self.german => Err(Fault::Mixed),
            b'K' => Ok(Role::King),
            b'Q' | b'D' => Ok(Role::Queen),
            b'R' | b'T' => Ok(Role::Rook),
            b'B' | b'L' => Ok(Role::Bishop),
            b'N' | b'S' => Ok(Role::Knight),
            // Pf3 is a knight's move in Dutch, and could be played as a pawn's.
            b'P' if self.english => Ok(Role::Pawn),
            b'P' => Err(Fault::Foreign("Dutch")),
            b'C' | b'F' | b'A' => Err(Fault::Foreign("French, Spanish or Italian")),
            b'H' | b'W' | b'G' | b'V' | b'J' => Err(Fault::Foreign("Polish or Czech")),
            _ => Err(Fault::Unreadable),
        }
    }
}

/// The legal move that a word stands for; `None` is a null move.
#[inline(always)]
pub(super) fn read(
    position: &Chess,
    word: &[u8],
    letters: &mut Letters,
) -> Result<Option<Move>, Fault> {
    // Plain English SAN is nearly every word, and needs none of the loose reading.
    if let Ok(San::Normal {
        role,
        file,
        rank: None,
        to,
        promotion: None,
        ..
    }) = San::from_ascii(word)
        && !letters.german
        && word[0] != b'P'
    {
        letters.english |= !matches!(role, Role::Pawn | Role::King);
        let named = file.map_or(Bitboard::FULL, Bitboard::from_file);
        return find_move(position, role, named, to, None).map(Some);
    }
    read_loosely(position, word, letters)
}

#[inline(never)]
fn read_loosely(
    position: &Chess,
    word: &[u8],
    letters: &mut Letters,
) -> Result<Option<Move>, Fault> {
    match parse(word, letters)? {
        San::Normal {
            role,
            file: Some(file),
            rank: Some(rank),
            to,
            promotion,
            ..
        } => {
            let from = Square::from_coords(file, rank);
            // Without a letter, the squares may be those of any piece.
            if role != Role::Pawn && position.board().role_at(from) != Some(role) {
                return Err(Fault::Illegal);
            }
            let legal = UciMove::Normal {
                from,
                to,
                promotion,
            }
            .to_move(position);
            legal.map(Some).map_err(|_| Fault::Illegal)
        }
        San::Normal {
            role,
            file,
            rank,
            to,
            promotion,
            ..
        } => {
            let named = file.map_or(Bitboard::FULL, Bitboard::from_file)
                & rank.map_or(Bitboard::FULL, Bitboard::from_rank);
            find_move(position, role, named, to, promotion).map(Some)
        }
        San::Null if !position.is_check() => Ok(None),
        other => other
            .to_move(position)
            .map(Some)
            .map_err(|_| Fault::Illegal),
    }
}

/// Whether the word has the shape of a move, in whatever language.
pub(super) fn is_move(word: &[u8]) -> bool {
    !matches!(
        parse(word, &mut Letters::default()),
        Ok(San::Null) | Err(Fault::Unreadable)
    )
}

/// Reduces a word to its letter, squares and promotion, and has shakmaty read the squares.
fn parse(word: &[u8], letters: &mut Letters) -> Result<San, Fault> {
    const MAX_MOVE_BYTES: usize = 20;
    if word.len() > MAX_MOVE_BYTES {
        return Err(Fault::Unreadable);
    }
    if matches!(word, b"Z0" | b"0000" | b"@@@@" | b"<>" | b"null") || word.starts_with(b"--") {
        return Ok(San::Null);
    }
    if let Ok(castle @ San::Castle(_)) = San::from_ascii(word) {
        return Ok(castle);
    }
    let bare: Vec<u8> = word
        .iter()
        .copied()
        .filter(|byte| !b"-x:=/+#!?~".contains(byte))
        .collect();
    if bare.iter().all(|byte| b"0Oo".contains(byte)) {
        return match bare.len() {
            2 => Ok(San::Castle(CastlingSide::KingSide)),
            3 => Ok(San::Castle(CastlingSide::QueenSide)),
            _ => Err(Fault::Unreadable),
        };
    }
    // The lexer ends "exd6e.p." at its first full stop.
    let bare = bare
        .strip_suffix(b"ep")
        .or_else(|| bare.strip_suffix(b"e"))
        .unwrap_or(&bare);
    let (piece, bare) = match bare {
        [letter, rest @ ..] if letter.is_ascii_uppercase() => (Some(*letter), rest),
        _ => (None, bare),
    };
    let (squares, promoted) = match bare {
        [rest @ .., letter] if letter.is_ascii_alphabetic() => {
            (rest, Some(letter.to_ascii_uppercase()))
        }
        _ => (bare, None),
    };
    let Ok(San::Normal {
        role: Role::Pawn,
        file,
        rank,
        to,
        ..
    }) = San::from_ascii(squares)
    else {
        return Err(Fault::Unreadable);
    };
    let role = piece.map_or(Ok(Role::Pawn), |letter| letters.role(letter))?;
    let promotion = promoted.map(|letter| letters.role(letter)).transpose()?;
    Ok(San::Normal {
        role,
        file,
        rank,
        capture: false,
        to,
        promotion,
    })
}
