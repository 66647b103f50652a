//! The values in the tables, against published figures and shakmaty's move generator.

use std::{assert_matches, sync::LazyLock};

use keymove_tables::{DEFAULT_MEMORY, Effort, Error, Material, Metric, Tables, Value, Wdl};
use shakmaty::{
    Board, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Position, Role, Setup, Square,
    fen::Fen,
};

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::new(None, DEFAULT_MEMORY));
static EFFORT: LazyLock<Effort> = LazyLock::new(|| Effort::threads(2));

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap()
}

fn random_position(material: Material, rng: &mut fastrand::Rng) -> Chess {
    let name = material.to_string();
    let (white, black) = name.split_once('v').unwrap();
    loop {
        let mut board = Board::empty();
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            for role in letters.chars().filter_map(Role::from_char) {
                board.set_piece_at(Square::new(rng.u32(..64)), role.of(color));
            }
        }
        let setup = Setup {
            board,
            turn: Color::from_white(rng.bool()),
            ..Setup::empty()
        };
        if Material::of(&setup.board) == Some(material)
            && let Ok(position) = Chess::from_setup(setup, CastlingMode::Standard)
        {
            return position;
        }
    }
}

/// Checks a position's value against its successors, and returns them.
fn check_by_successors(position: &Chess, metric: Metric) -> Vec<Chess> {
    let value = |position: &Chess| TABLES.value(position, metric, &EFFORT).unwrap();
    let successors: Vec<_> = position
        .legal_moves()
        .iter()
        .map(|&step| position.clone().play(step).unwrap())
        .collect();
    let through = |after: &Chess| match value(after) {
        Value::Win(_) if metric == Metric::Zeroing && after.halfmoves() == 0 => Value::Loss(1),
        Value::Loss(_) if metric == Metric::Zeroing && after.halfmoves() == 0 => Value::Win(1),
        value => value.before_move(),
    };
    let without_moves = if position.is_check() {
        Value::Loss(0)
    } else {
        Value::Draw
    };
    let derived = successors
        .iter()
        .map(through)
        .max()
        .unwrap_or(without_moves);
    assert_eq!(
        value(position),
        derived,
        "{metric:?} {}",
        Fen::from_position(position, EnPassantMode::Legal)
    );
    successors
}

#[test]
fn every_small_table_agrees_with_its_successors() {
    let mut rng = fastrand::Rng::with_seed(1987);
    for material in Material::up_to(4).unwrap() {
        for metric in [Metric::Mate, Metric::Zeroing] {
            for material in [material, material.swapped()].repeat(500) {
                check_by_successors(&random_position(material, &mut rng), metric);
            }
        }
    }
}

#[test]
fn en_passant_rights_agree_with_their_successors() {
    let (mut rng, mut checked) = (fastrand::Rng::with_seed(1), 0);
    while checked < 300 {
        let before = random_position("KPvKP".parse().unwrap(), &mut rng);
        for after in check_by_successors(&before, Metric::Mate)
            .iter()
            .filter(|it| it.legal_ep_square().is_some())
        {
            check_by_successors(&before, Metric::Zeroing);
            check_by_successors(after, Metric::Mate);
            check_by_successors(after, Metric::Zeroing);
            checked += 1;
        }
    }
    let ending = TABLES.ending("KPvKP".parse().unwrap(), &EFFORT).unwrap();
    let board = "8/8/8/1pP5/8/8/8/K6k".parse().unwrap();
    assert_eq!(
        ending.probe(&board, Color::White, Some(Square::B6)),
        Some(Value::Win(23))
    );
    assert_ne!(
        ending.probe(&board, Color::White, None),
        Some(Value::Win(23))
    );
}

/// Zellner, van den Herik and Herschberg, "Corrections and substantiations to KBNK", ICCA Journal, 1987.
#[test]
fn kbnk_has_the_figures_of_the_1987_note() {
    let stats = TABLES.stats("KBNK".parse().unwrap(), &EFFORT).unwrap();
    let counts = &stats.histogram.white;
    assert_eq!(
        counts
            .range(Value::Win(u8::MAX)..)
            .map(|(_, count)| count)
            .sum::<u64>(),
        10_822_184
    );
    assert_eq!(counts[&Value::Win(2 * 12 - 1)], 142_084);
    assert_eq!(counts[&Value::Win(2 * 26 - 1)], 949_808);
}

#[test]
fn zugzwangs_and_longest_mates_are_the_known_ones() {
    for (name, classes, images, plies) in [
        ("KPvK", 80, 160, 55),
        ("KRvKN", 18, 136, 79),
        ("KPPvK", 43, 86, 63),
    ] {
        let material: Material = name.parse().unwrap();
        for (material, winner) in [(material, Color::White), (material.swapped(), Color::Black)] {
            let stats = TABLES.stats(material, &EFFORT).unwrap();
            assert_eq!(stats.zugzwangs.len(), classes);
            assert_eq!(
                stats.zugzwangs.iter().map(|it| it.images).sum::<u64>(),
                images
            );
            assert!(
                stats
                    .zugzwangs
                    .iter()
                    .all(|it| it.values[winner] == Value::Draw)
            );
            let ending = TABLES.ending(material, &EFFORT).unwrap();
            assert_eq!(
                ending.probe(&stats.longest[winner][0], winner, None),
                Some(Value::Win(plies))
            );
        }
    }
}

#[test]
fn the_clock_decides_to_the_ply() {
    let wdl = |fen: &str| TABLES.wdl(&position(fen), &EFFORT).unwrap();
    // Mate in 31 plies, with no capture or pawn move on the way.
    assert_eq!(wdl("7K/8/8/8/8/8/2k5/1R6 w - - 69 80"), Wdl::Win);
    assert_eq!(wdl("7K/8/8/8/8/8/2k5/1R6 w - - 70 80"), Wdl::CursedWin);
    // A pawn move starts the count again, and checkmate outranks it.
    assert_eq!(wdl("8/P7/8/8/8/8/2k5/K7 w - - 99 80"), Wdl::Win);
    assert_eq!(wdl("8/P7/8/8/8/8/2k5/K7 b - - 99 80"), Wdl::BlessedLoss);
    assert_eq!(wdl("8/P7/8/8/8/8/2k5/K7 w - - 100 80"), Wdl::CursedWin);
    assert_eq!(wdl("R1k5/8/2K5/8/8/8/8/8 b - - 100 80"), Wdl::Loss);
}

#[test]
fn castling_rights_are_refused() {
    let refused = TABLES.wdl(&position("4k3/8/8/8/8/8/8/4K2R w K - 0 1"), &EFFORT);
    assert_matches!(refused, Err(Error::Castling));
}
