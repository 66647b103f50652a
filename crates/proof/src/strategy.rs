//! The winner's moves, read straight from JSON into compact, exact keys.

use std::{collections::hash_map::Entry, fmt, hash::Hash};

use foldhash::HashMap;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use shakmaty::{Bitboard, Board, Chess, Color, Position, Square, fen::Fen, uci::UciMove};

use crate::DRAWN_CLOCK;

/// The first four fields of a FEN, without loss: a hash could let one position pass for another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// Each man's colour and the three bits of its role, one bitboard a bit.
    men: [Bitboard; 4],
    /// Castling rooks and the en passant square, which never share a rank.
    rights: Bitboard,
    turn: Color,
}

impl Key {
    fn new(board: &Board, turn: Color, castling: Bitboard, en_passant: Option<Square>) -> Key {
        let en_passant = en_passant.map_or(Bitboard::EMPTY, Bitboard::from_square);
        Key {
            men: [
                board.white(),
                board.pawns() | board.bishops() | board.queens(),
                board.knights() | board.bishops() | board.kings(),
                board.rooks() | board.queens() | board.kings(),
            ],
            rights: castling | en_passant,
            turn,
        }
    }

    pub(crate) fn of(position: &Chess) -> Key {
        Key::new(
            position.board(),
            position.turn(),
            position.castles().castling_rights(),
            position.legal_ep_square(),
        )
    }
}

/// The `strategy` object of a proof.
#[derive(Default)]
pub(crate) struct Strategy {
    /// Numbers every position that has an entry, as an index into `general`.
    index: HashMap<Key, u32>,
    general: Vec<Option<UciMove>>,
    by_clock: HashMap<(u32, u32), UciMove>,
    /// For the few positions that have entries in `by_clock`, one bit for each such clock.
    clocks: HashMap<u32, u128>,
}

impl Strategy {
    /// How many positions have an entry.
    pub(crate) fn len(&self) -> usize {
        self.general.len()
    }

    /// The number of a position that has an entry, below `len`.
    pub(crate) fn find(&self, position: &Chess) -> Option<u32> {
        self.index.get(&Key::of(position)).copied()
    }

    /// The move to play at this clock, and the clocks (one bit each) that select the same entry.
    pub(crate) fn choose(&self, number: u32, clock: u32) -> Option<(UciMove, u128)> {
        if let Some(&chosen) = self.by_clock.get(&(number, clock)) {
            return Some((chosen, 1 << clock));
        }
        let excepted = self.clocks.get(&number).copied().unwrap_or(0);
        Some((self.general[number as usize]?, !excepted))
    }

    /// Adds an entry. False if it contradicts an earlier one.
    fn insert(&mut self, Place { key, clock }: Place, chosen: UciMove) -> bool {
        let number = match self.index.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.general.push(None);
                *new.insert(self.general.len() as u32 - 1)
            }
        };
        let stored = match clock {
            None => self.general[number as usize].get_or_insert(chosen),
            Some(clock) => {
                *self.clocks.entry(number).or_default() |= 1 << clock;
                self.by_clock.entry((number, clock)).or_insert(chosen)
            }
        };
        *stored == chosen
    }
}

/// The left side of an entry: a position, and perhaps a clock.
struct Place {
    key: Key,
    clock: Option<u32>,
}

fn parse_place(text: &str) -> Result<Place, String> {
    let fields = text.split(' ').count();
    if !(4..=5).contains(&fields) {
        return Err("a position has four fields, or five with a clock".into());
    }
    let setup = Fen::from_ascii(text.as_bytes())
        .map_err(|error| error.to_string())?
        .into_setup();
    if setup
        .ep_square
        .is_some_and(|square| Bitboard::BACKRANKS.contains(square))
    {
        return Err("the en passant square is on a back rank".into());
    }
    if setup.halfmoves > DRAWN_CLOCK {
        return Err(format!("the clock is above {DRAWN_CLOCK}"));
    }
    let castling = setup.castling_rights;
    Ok(Place {
        key: Key::new(&setup.board, setup.turn, castling, setup.ep_square),
        clock: (fields == 5).then_some(setup.halfmoves),
    })
}

/// A JSON string, borrowed from the line unless it holds escapes.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Strategy::default())
    }
}

impl<'de> Visitor<'de> for Strategy {
    type Value = Strategy;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object that maps positions to moves")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Strategy, A::Error> {
        while let Some((Text(position), Text(uci))) = entries.next_entry()? {
            let refuse = |cause: &str| {
                de::Error::custom(format!("entry \"{position:.100}\": \"{uci:.20}\": {cause}"))
            };
            let place = parse_place(&position).map_err(|cause| refuse(&cause))?;
            let chosen = uci.parse().map_err(|_| refuse("not a UCI move"))?;
            if !self.insert(place, chosen) {
                return Err(refuse("an earlier entry gives another move"));
            }
        }
        Ok(self)
    }
}
