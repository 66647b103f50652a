//! Single positions: FEN and links.

use keymove_formats::{fen, parse_position, uci};
use shakmaty::{Bitboard, CastlingSide, Position};

#[track_caller]
fn reads(text: &str, expected: &str) {
    assert_eq!(fen(&parse_position(text).unwrap()), expected);
}

#[track_caller]
fn refuses(text: &str, reason: &str) {
    let message = parse_position(text).unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
}

const SMOTHERED: &str = "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1";

#[test]
fn fens_as_people_write_them() {
    for text in [
        "6rk/6pp/8/6N1/8/8/8/K7 w",
        "6rk/6pp/8/6S1/8/8/8/K7 w -",
        "6rk/6pp/8/6N1/8/8/8/K7 w KQkq - 0 0",
        "6rk/6pp/8/6N1/8/8/8/K7 w - 0 1",
        " \"6rk/6pp/8/6N1/8/8/8/K7\u{a0}W  –\t– 0\"\n",
        "6rk/6pp/8/6N1/8/8/8/K7_w_-_e6_0_1",
    ] {
        reads(text, SMOTHERED);
    }
}

#[test]
fn lichess_links() {
    for link in [
        "https://lichess.org/analysis/6rk/6pp/8/6N1/8/8/8/K7_w_-_-_0_1?color=white",
        "https://lichess.org/analysis/standard/6rk/6pp/8/6N1/8/8/8/K7%20w%20-%20-%200%201#0",
        "lichess.org/editor/6rk/6pp/8/6N1/8/8/8/K7",
        "https://lichess.org/editor?fen=6rk%2F6pp%2F8%2F6N1%2F8%2F8%2F8%2FK7+w+-+-+0+1",
    ] {
        reads(link, SMOTHERED);
    }
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    reads("https://lichess.org/analysis/pgn/e4_e5_Nf3#1", after_e4);
    refuses(
        "https://lichess.org/analysis/atomic/6rk/6pp/8/6N1/8/8/8/K7_w",
        "'atomic'",
    );
    refuses("https://lichess.org/n8Ff742v", "holds no position");
}

#[test]
fn illegal_positions_are_explained() {
    refuses(
        "k7/8/1K6/8/8/8/8/R7 w - -",
        "Black is in check with White to move",
    );
    refuses("k7/1K6/8/8/8/8/8/8 b", "kings stand next to each other");
    refuses("8/8/1K6/8/8/8/8/R7 w", "Black has no king");
    refuses("k7/8/1K6/8/8/8/8/1K6 w", "White has more than one king");
    refuses("k7/8/1K6/8/8/8/8/1p6 w", "pawn on b1");
    refuses(
        "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
        "the limit is 16",
    );
}

#[test]
fn typing_errors_are_located() {
    refuses("6rk/6pp/8/6N1/8/8/K7 w", "this has 7");
    refuses(
        "6rk/6pp/8/6N2/8/8/8/K7 w",
        "rank 5 of the FEN has 9 squares",
    );
    refuses("6rk/6pp/8/6X1/8/8/8/K7 w", "'X'");
    refuses("6rk/6pp/8/6N1/8/8/8/K7", "who is to move");
    refuses("6rk/6pp/8/6N1/8/8/8/K7 w KXkq -", "castling");
    refuses("6rk/6pp/8/6N1/8/8/8/K7 w - e5", "en passant");
    refuses("6rk/6pp/8/6N1/8/8/8/K7 w - - -1 1", "half-move clock");
    refuses("6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1 2", "'2'");
}

#[test]
fn composed_positions_need_no_history() {
    for text in [
        "4k3/b7/1p1p4/pPpPp1p1/P1P1PpPp/5P1P/2QQ4/K7 w - - 0 1",
        "4k3/2N3N1/8/8/8/8/8/K3R3 b - - 0 1",
        "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1",
    ] {
        reads(text, text);
    }
}

#[test]
fn impossible_checks_have_the_right_answers() {
    // As python-chess gives them: no capture along the line of two rooks, and no en passant
    // capture under a knight's check.
    for (text, expected) in [
        ("8/8/8/RkR5/8/8/8/7K b", "b5b4 b5b6"),
        ("7k/5N2/8/8/3Pp3/8/8/K7 b - d3", "h8g7 h8g8 h8h7"),
    ] {
        let position = parse_position(text).unwrap();
        let mut moves: Vec<_> = position
            .legal_moves()
            .iter()
            .map(|&legal| uci(&position, legal))
            .collect();
        moves.sort();
        assert_eq!(moves.join(" "), expected);
    }
}

fn short_castling(text: &str) -> Option<String> {
    let position = parse_position(text).unwrap();
    position
        .castling_moves(CastlingSide::KingSide)
        .first()
        .map(|&castle| uci(&position, castle))
}

#[test]
fn chess960_is_told_from_stale_rights() {
    assert_eq!(
        short_castling("8/8/8/8/8/8/7R/k3K2R w KQkq -").unwrap(),
        "e1g1"
    );
    assert_eq!(
        short_castling("r2k3r/8/8/8/8/8/8/R2K3R w KQkq -").unwrap(),
        "d1h1"
    );
    assert_eq!(
        short_castling("4k3/8/8/8/8/8/8/4K1RR w G -").unwrap(),
        "e1g1"
    );
    assert_eq!(short_castling("r3k2r/8/8/8/8/8/8/R2K3R w KQkq -"), None);
    reads(
        "r3k2r/8/8/8/8/8/8/R2K3R w KQkq -",
        "r3k2r/8/8/8/8/8/8/R2K3R w kq - 0 1",
    );
    reads(
        "r2k3r/8/8/8/8/8/8/R2K3R w KQkq -",
        "r2k3r/8/8/8/8/8/8/R2K3R w HAha - 0 1",
    );
}

/// shakmaty's list holds 270 moves. Annealing finds at most 248 for a king and fifteen queens.
/// This climbs towards that figure.
#[test]
fn sixteen_men_fit_the_move_list() {
    use shakmaty::{Square, attacks};
    let mobility = |men: &[Square]| -> usize {
        let occupied: Bitboard = men.iter().copied().collect();
        let queens = men[1..]
            .iter()
            .map(|&queen| attacks::queen_attacks(queen, occupied));
        queens
            .chain([attacks::king_attacks(men[0])])
            .map(|to| (to & !occupied).count())
            .sum()
    };
    let mut men = Square::ALL[..16].to_vec();
    for step in 0..20_000 {
        let mut moved = men.clone();
        moved[step % 16] = Square::ALL[step * 7 / 16 % 64];
        if !men.contains(&moved[step % 16]) && mobility(&moved) >= mobility(&men) {
            men = moved;
        }
    }
    assert!((230..=shakmaty::MoveList::new().capacity()).contains(&mobility(&men)));
}
