//! The kings' duel against the tables, on every position of KPvK and KPvKP.

use anyhow::{Context, Result};
use keymove::tempo::theory::{Analyst, games::Outcome};
use keymove_formats::fen;
use keymove_tables::{DEFAULT_MEMORY, Effort, Tables, Value};
use shakmaty::{
    Bitboard, Board, ByColor, CastlingMode, Chess, Color, File, FromSetup, Setup, Square,
};

const MAX_SHOWN: u32 = 3;

pub fn check() -> Result<()> {
    let tables = Tables::new(None, DEFAULT_MEMORY);
    let table = tables.ending("KPvKP".parse()?, &Effort::threads(1))?;
    let mut analyst = Analyst::new();
    let (mut zugzwangs, mut found, mut invented) = (0, 0, 0);
    for board in boards() {
        let winner = ByColor::new_with(|turn: Color| match table.probe(&board, turn, None)? {
            Value::Win(_) => Some(Some(turn)),
            Value::Draw => Some(None),
            Value::Loss(_) => Some(Some(!turn)),
        });
        let (Some(white), Some(black)) = (winner.white, winner.black) else {
            continue;
        };
        let is_zugzwang =
            white != black && white != Some(Color::White) && black != Some(Color::Black);
        let setup = Setup {
            board,
            ..Setup::empty()
        };
        let position = Chess::from_setup(setup, CastlingMode::Standard).ok();
        let position = position.context("the tables hold an illegal position")?;
        let ending = analyst.analyse(&position).ok();
        let is_locked = ending.is_some_and(|ending| ending.fight.outcome == Outcome::Second);
        zugzwangs += u32::from(is_zugzwang);
        found += u32::from(is_zugzwang && is_locked);
        invented += u32::from(is_locked && !is_zugzwang);
        if is_locked != is_zugzwang && zugzwangs - found + invented <= MAX_SHOWN {
            let fault = if is_locked { "no zugzwang" } else { "missed" };
            println!("  {fault}: {}", fen(&position));
        }
    }
    println!(
        "Tables: the duel finds {found} of {zugzwangs} mutual zugzwangs, and {invented} that are none"
    );
    Ok(())
}

/// With White's pawn on the queenside. The kings vary fastest, which suits the analyst.
fn boards() -> impl Iterator<Item = Board> {
    let pawn_squares = || (!Bitboard::BACKRANKS).into_iter();
    let whites = pawn_squares().filter(|square| square.file() < File::E);
    let pawns = whites.flat_map(move |white| {
        let blacks = pawn_squares().map(Some).chain([None]);
        blacks.map(move |black| [Some(white), black])
    });
    let kings = || {
        Square::ALL
            .into_iter()
            .flat_map(|white| Square::ALL.map(|black| [Some(white), Some(black)]))
    };
    pawns.flat_map(move |pawns| {
        kings().filter_map(move |kings| {
            let men = [
                Color::White.pawn(),
                Color::Black.pawn(),
                Color::White.king(),
                Color::Black.king(),
            ];
            let mut board = Board::empty();
            for (square, man) in pawns.into_iter().chain(kings).zip(men) {
                match square {
                    Some(square) if board.occupied().contains(square) => return None,
                    Some(square) => board.set_piece_at(square, man),
                    None => {}
                }
            }
            Some(board)
        })
    })
}
