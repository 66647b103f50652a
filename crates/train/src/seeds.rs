//! The positions to practise on, and variants of them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use keymove_board::Board;
use keymove_formats::{Reader, Record};
use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, FromSetup, Piece, PositionError, Role, Setup, Square,
};

/// A position where a mate is known or likely.
#[derive(Clone, Copy)]
pub struct Seed {
    pub board: Board,
    pub attacker: Color,
    /// The length of a known mate, in moves.
    pub stated: Option<u16>,
}

impl Seed {
    /// A stated mate, or the end of a won game.
    fn from_record(record: &Record) -> Option<Seed> {
        let board = Board::from(&record.position);
        let attacker = match (record.stated_mate, record.game()) {
            (Some(moves), _) => board.turn() ^ (moves < 0),
            (None, Some(game)) => game.outcome?.winner()?,
            (None, None) => board.turn(),
        };
        let stated = record
            .stated_mate
            .and_then(|moves| u16::try_from(moves.unsigned_abs()).ok());
        // Mates in one and two are decided without the guide.
        (stated.is_none_or(|moves| moves > 2) && board.count_moves() > 0).then_some(Seed {
            board,
            attacker,
            stated,
        })
    }

    /// The same position with a man or two moved, removed or added, if that is legal.
    pub fn varied(&self, rng: &mut Rng) -> Option<Seed> {
        let mut setup = Setup {
            castling_rights: Bitboard::EMPTY,
            ep_square: None,
            ..self.board.to_setup()
        };
        for _ in 0..rng.usize(1..=2) {
            let from = rng.choice(setup.board.occupied())?;
            let empty = !setup.board.occupied();
            let (removed, added) = match rng.u8(..6) {
                0 => (Some(from), None),
                1 => {
                    let role = rng.choice([
                        Role::Pawn,
                        Role::Pawn,
                        Role::Knight,
                        Role::Bishop,
                        Role::Rook,
                    ])?;
                    (
                        None,
                        Some((
                            rng.choice(empty)?,
                            Piece {
                                color: Color::from_white(rng.bool()),
                                role,
                            },
                        )),
                    )
                }
                _ => {
                    let near = empty
                        .into_iter()
                        .filter(|&to| from.distance(to) <= 2)
                        .collect::<Vec<Square>>();
                    (
                        Some(from),
                        Some((rng.choice(near)?, setup.board.piece_at(from)?)),
                    )
                }
            };
            removed.inspect(|&square| setup.board.discard_piece_at(square));
            added.inspect(|&(square, man)| setup.board.set_piece_at(square, man));
        }
        let is_crowded =
            |color| setup.board.by_color(color).count() > keymove_formats::MAX_MEN_PER_SIDE;
        if Color::ALL.into_iter().any(is_crowded) {
            return None;
        }
        let position = Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(PositionError::ignore_too_much_material);
        Some(Seed {
            board: Board::from(&position.ok()?),
            ..*self
        })
    }
}

/// The seeds of one file. Bad records are reported and passed over.
pub fn read(path: &Path) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for record in Reader::open(path).with_context(|| path.display().to_string())? {
        match record {
            Ok(record) => seeds.extend(Seed::from_record(&record)),
            Err(error) => eprintln!("{}: {error}", path.display()),
        }
    }
    ensure!(
        !seeds.is_empty(),
        "{} has no won game and no position with a mate in three or more",
        path.display()
    );
    Ok(seeds)
}
