//! Positions worked out square by square, and random games against shakmaty.

use keymove_formats::parse_position;
use shakmaty::{Chess, Piece, Position};

use super::*;

fn of(fen: &str, side: Color, denial: Denial) -> Measures {
    measure(&Board::from(&parse_position(fen).unwrap()), side, denial)
}

#[test]
fn the_opening_position() {
    // Of the 38 attacks, 10 fall on c3 to f3, and 6 of those are not the first on their square.
    // Among the pawns alone a knight has 3 moves, a bishop none, a rook or the queen 7.
    for side in Color::ALL {
        let start = measure(&Board::from(&Chess::new()), side, Denial::CheaperMan);
        assert_eq!(start.counts[..7], [20, 20, 22, 38, 16, 48, 4]);
        assert_eq!(start[Measure::Connectivity], 38 + (38 - 22) + 6);
        assert_eq!(start[Measure::PawnBased], 4 + 3 * 7);
    }
}

#[test]
fn a_pin_costs_legal_moves_only() {
    let white = of("4r2k/8/8/8/8/8/4N3/4K3 w", Color::White, Denial::default());
    assert_eq!(
        (white[Measure::Legal], white[Measure::PseudoLegal]),
        (4, 10)
    );
    assert_eq!((white.moves.knight, white.moves.king), (6, 4));
}

#[test]
fn the_side_that_gives_check_may_castle_but_not_take_the_king() {
    let white = of("k7/8/8/8/8/8/8/R3K3 b Q", Color::White, Denial::default());
    assert_eq!((white.moves.rook, white.moves.king), (9, 6));
    assert_eq!(white[Measure::Legal], 15);
    assert_eq!(white[Measure::TotalSquares], 11 + 5);
}

#[test]
fn doubled_rooks_lose_moves_but_no_pawn_based_mobility() {
    let [doubled, apart] = ["7k/8/8/8/8/7K/R7/R7 w", "7k/8/8/8/8/7K/1R6/R7 w"]
        .map(|fen| of(fen, Color::White, Denial::default()));
    assert_eq!((doubled.moves.rook, apart.moves.rook), (20, 28));
    assert_eq!([doubled, apart].map(|m| m[Measure::PawnBased]), [28, 28]);
}

#[test]
fn swap_off_sees_what_a_cheaper_attacker_does_not_tell() {
    let undenied = |fen, side| {
        [Denial::CheaperMan, Denial::SwapOff].map(|denial| of(fen, side, denial)[Measure::Undenied])
    };
    // Nb3 is lost to the rook, while the king guards c2.
    assert_eq!(undenied("1r5k/8/8/8/8/8/8/N2K4 w", Color::White), [2, 1]);
    // Nxb3 wins a queen although a pawn takes back, with White to move or not.
    assert_eq!(undenied("7k/8/8/8/p7/1q6/8/N1K5 w", Color::White), [1, 2]);
    assert_eq!(undenied("7k/8/8/8/p7/1q6/8/N1K5 b", Color::White), [1, 2]);
}

/// The definitions, one square at a time on shakmaty's board.
fn by_the_book(position: &Chess, us: Color) -> [usize; 9] {
    let board = position.board();
    let enemy_king = board.king_of(!us).unwrap();
    let mut counts = [0; 9];
    let mut add = |measure: Measure, count: usize| counts[measure as usize] += count;
    let value = |role| [1, 3, 3, 5, 9, 99][role as usize - 1];
    let mut try_move = |from: Square, to: Square, Piece { role, .. }| {
        let mut after = board.clone();
        after.discard_piece_at(from);
        after.set_piece_at(to, role.of(us));
        let checkers = after.attacks_to(after.king_of(us).unwrap(), !us, after.occupied());
        let promotes = role == Role::Pawn && BACK_RANKS.contains(to);
        let choices = if promotes { 4 } else { 1 };
        add(Measure::PseudoLegal, choices);
        add(Measure::Legal, choices * usize::from(checkers.is_empty()));
        let weight = [0, 4, 3, 2, 1, 0][role as usize - 1];
        let mut takers = board.attacks_to(to, !us, board.occupied()).into_iter();
        let is_denied = takers.any(|taker| value(board.role_at(taker).unwrap()) < value(role));
        add(Measure::ByPiece, weight);
        add(Measure::Undenied, usize::from(weight > 0 && !is_denied));
    };
    for (from, man) in board.iter().filter(|(_, man)| man.color == us) {
        let mut targets = board.attacks_from(from) & !board.by_color(us);
        if man.role == Role::Pawn {
            targets &= board.occupied();
            let reach = if us.relative_rank(from.rank()) as usize == 1 {
                2
            } else {
                1
            };
            let ahead = (1..=reach).filter_map(|steps| from.offset(steps * us.fold_wb(8, -8)));
            targets.extend(ahead.take_while(|&to| board.piece_at(to).is_none()));
        }
        for to in targets.without(enemy_king) {
            try_move(from, to, man);
        }
    }
    for to in Square::ALL {
        let men = board.attacks_to(to, us, board.occupied()).count();
        let from_edge = [to.file() as usize, to.rank() as usize].map(|line| line.min(7 - line));
        let weight =
            from_edge[0].min(from_edge[1]).max(1) + 2 * usize::from(to.distance(enemy_king) <= 1);
        add(Measure::DistinctSquares, men.min(1));
        add(Measure::TotalSquares, men);
        add(Measure::Weighted, men * weight);
        add(Measure::Connectivity, men + men.saturating_sub(1) * weight);
        let pawns = board.pawns();
        if (board.attacks_to(to, !us, pawns) & pawns).is_empty()
            && board.piece_at(to) != Some(us.pawn())
        {
            let pieces = board.attacks_to(to, us, pawns) & !pawns & !board.kings();
            add(Measure::PawnBased, pieces.count());
        }
    }
    counts
}

#[test]
fn random_games_agree_with_shakmaty() {
    let mut random = fastrand::Rng::with_seed(1987);
    let starts = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
        "1r2k1r1/1P1pp2P/8/2P2P2/1p4p1/8/1pPP1P2/1R2K1R1 w GBgb",
    ];
    for start in starts.iter().cycle().take(90) {
        let mut position = parse_position(start).unwrap();
        for _ in 0..120 {
            for side in Color::ALL {
                check(&position, side);
            }
            let Some(mv) = random.choice(position.legal_moves()) else {
                break;
            };
            position.play_unchecked(mv);
        }
    }
}

fn check(position: &Chess, side: Color) {
    let found = measure(&Board::from(position), side, Denial::CheaperMan);
    let fen = keymove_formats::fen(position);
    let mut expected = by_the_book(position, side);
    let on_move = match position.turn() == side {
        true => Ok(position.clone()),
        false => position.clone().swap_turn(),
    };
    let special = match on_move {
        Ok(on_move) => {
            let moves = on_move.legal_moves();
            assert_eq!(found[Measure::Legal], moves.len(), "{side} in {fen}");
            let is_special = |mv: &&shakmaty::Move| mv.is_castle() || mv.is_en_passant();
            moves.iter().filter(is_special).count()
        }
        // shakmaty cannot give the move to a side that checks, so its castling goes unchecked.
        Err(_) if position.castles().has_color(side) => return,
        Err(_) => 0,
    };
    expected[Measure::Legal as usize] += special;
    expected[Measure::PseudoLegal as usize] += special;
    assert_eq!(found.counts, expected, "{side} in {fen}");
}
