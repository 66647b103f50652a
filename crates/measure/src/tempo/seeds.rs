//! Random pawn endings around kings that may be locked.

use fastrand::Rng;
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Position, Role, Setup,
    Square,
};

const MAX_OUTER_PAWNS: usize = 8;

/// The files and ranks, from White's pawn, of White's king, Black's king and Black's pawn.
type Shape = [(i32, i32); 3];
const TREBUCHET: Shape = [(-1, 1), (1, 0), (0, 1)];
/// Each king blocks one passed pawn and guards another, as in Schweda-Sika.
const PASSED_TREBUCHET: Shape = [(1, -1), (0, 1), (1, 0)];

/// An endless supply. Many have no lock, or pawns that touch it.
pub fn endings(seed: u64) -> impl Iterator<Item = Chess> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || ending(&mut rng)).flatten()
}

fn ending(rng: &mut Rng) -> Option<Chess> {
    let mut board = core(rng)?;
    let core = board.occupied();
    let is_clear = |&file: &i32| {
        core.into_iter()
            .all(|man| (i32::from(man.file()) - file).abs() > 1)
    };
    let mut clear: Vec<_> = (0..8).filter(is_clear).collect();
    rng.shuffle(&mut clear);
    let mut room = MAX_OUTER_PAWNS;
    // Mostly one pair a file, facing each other and near home.
    for file in clear {
        let white = 1 + rng.i32(0..5).min(rng.i32(0..4));
        let black = 6 - rng.i32(0..6 - white).min(rng.i32(0..4));
        let anywhere = (Color::from_white(rng.bool()), rng.i32(1..7));
        let pawns = [(Color::White, white), (Color::Black, black), anywhere];
        let wanted = match rng.u8(..20) {
            0..4 => &pawns[..0],
            4 => &pawns[2..],
            5 | 6 => &pawns[..],
            _ => &pawns[..2],
        };
        for &(side, rank) in wanted.iter().take(room) {
            let square = square(file, rank)?;
            if !board.occupied().contains(square) {
                board.set_piece_at(square, side.pawn());
                room -= 1;
            }
        }
    }
    let setup = Setup {
        board,
        turn: Color::from_white(rng.bool()),
        ..Setup::empty()
    };
    let position = Chess::from_setup(setup, CastlingMode::Standard).ok()?;
    Some(with_en_passant(&position).unwrap_or(position))
}

/// Schweda-Sika's core with eight more pawns, each in its own half, on the a-, c- and h-files.
pub fn three_files(seed: u64) -> impl Iterator<Item = Chess> {
    const FILES: [i32; 3] = [0, 2, 7];
    let mut rng = Rng::with_seed(seed);
    let ending = move || {
        let mut board: Board = "8/8/8/4k3/4Pp2/5K2/8/8".parse().ok()?;
        for (side, ranks) in [(Color::White, 1..4), (Color::Black, 4..7)] {
            let doubled = rng.choice(FILES);
            for file in FILES.into_iter().chain(doubled) {
                board.set_piece_at(square(file, rng.i32(ranks.clone()))?, side.pawn());
            }
        }
        let is_full = board.pawns().count() == 2 + MAX_OUTER_PAWNS;
        let setup = Setup {
            board,
            ..Setup::empty()
        };
        Chess::from_setup(setup, CastlingMode::Standard)
            .ok()
            .filter(|_| is_full)
    };
    std::iter::repeat_with(ending).flatten()
}

/// A trébuchet of either kind, or the kings anywhere near a blocked pair.
fn core(rng: &mut Rng) -> Option<Board> {
    let (file, rank, mirror) = (
        rng.i32(0..8),
        rng.i32(1..6),
        if rng.bool() { 1 } else { -1 },
    );
    let shape = match rng.u8(..10) {
        0 => TREBUCHET,
        1 => PASSED_TREBUCHET,
        _ => [
            (rng.i32(-2..3), rng.i32(-1..2)),
            (rng.i32(-2..3), rng.i32(0..3)),
            (0, 1),
        ],
    };
    let men = [
        Color::White.king(),
        Color::Black.king(),
        Color::Black.pawn(),
        Color::White.pawn(),
    ];
    let mut board = Board::empty();
    for (man, (files, ranks)) in men.into_iter().zip(shape.into_iter().chain([(0, 0)])) {
        board.set_piece_at(square(file + mirror * files, rank + ranks)?, man);
    }
    (board.occupied().count() == men.len()).then_some(board)
}

fn square(file: i32, rank: i32) -> Option<Square> {
    let is_on_board = (0..8).contains(&file) && (0..8).contains(&rank);
    is_on_board.then(|| Square::new((8 * rank + file) as u32))
}

/// The position after a double step that can be taken, if there is one.
fn with_en_passant(position: &Chess) -> Option<Chess> {
    let moves = position.legal_moves().into_iter();
    let pushes =
        moves.filter(|mv| mv.role() == Role::Pawn && !Bitboard::BACKRANKS.contains(mv.to()));
    let mut after = pushes.filter_map(|mv| position.clone().play(mv).ok());
    after.find(|after| after.ep_square(EnPassantMode::Legal).is_some())
}
