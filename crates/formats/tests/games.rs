//! PGN as programs and people write it.

use std::io::Cursor;

use keymove_formats::{
    Reader, epd, fen,
    pgn::{Game, Games},
};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";

#[track_caller]
fn same_game(odd: &str, clean: &str) {
    assert_eq!(
        Game::parse(odd).unwrap().moves,
        Game::parse(clean).unwrap().moves,
        "{odd}"
    );
}

#[track_caller]
fn refuses(text: &str, reason: &str) {
    let message = Game::parse(text).unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
}

/// Each game's length in half-moves, or the line of its error.
fn lengths(text: &str) -> Vec<Result<usize, u64>> {
    let games = Games::new(Cursor::new(text.to_owned())).unwrap();
    games
        .map(|raw| raw?.parse().map(|game| game.moves.len()))
        .map(|game| game.map_err(|error| error.line))
        .collect()
}

#[test]
fn notations() {
    for odd in [
        "1.e4 e5 2.♗c4 ♞c6 3.♕h5 3…♞f6",
        "1. e4 e5 2. Lc4 Sc6 3. Dh5 Sf6",
        "1. e4 e5 2. Bc4 Sc6 3. Qh5 Sf6",
        "1 e2-e4 e7–e5 2 Bf1-c4 Nb8-c6 3 Qd1-h5 Ng8-f6",
        "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6",
        "1. e4! e5$1 2. Bc4!? N +/- Nc6 ± 3. Qh5 = 3... Nf6?? +- ½–½",
    ] {
        same_game(odd, SCHOLAR);
    }
    let clean = "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=Q O-O";
    same_game("e4 Nf6 e5 d5 exd6 e.p. e6 d:c7 Be7 cxb8Q 0-0", clean);
    same_game("e4 Sf6 e5 d5 ed6e.p. e6 d6c7 Le7 cb8=D e8g8", clean);
    same_game("e4 Nf6 e5 d5 e5d6 e6 dxc7 Be7 c7b8q e8h8", clean);
}

#[test]
fn doubtful_moves_are_never_guessed() {
    refuses("1. e4 e5\n2. Ke3", "line 2: 2. Ke3 is not a legal move");
    refuses("1. e4 d5 2. d5", "2. d5 is not a legal move");
    refuses("1. Nf3 a6 2. d3 a5 3. Nd2", "3. Nd2 is ambiguous");
    refuses("1. Bg1-f3", "not a legal move");
    refuses("1. e4 e5 2. N f3", "2. N cannot be read");
    refuses("1. e4 e5 2. Cf3", "French");
    refuses("1. Pf3", "Dutch");
    // In French, Rh2 would be a king's move.
    refuses("1. h4 e5 2. e4 De7 3. Rh2", "3. Rh2 mixes");
    refuses("12. e4 e5", "start at number 12");
    refuses("1. e4 1-0 e5", "after the result");
    refuses(
        "[Variant \"Crazyhouse\"]\n1. e4 *",
        "'Crazyhouse' is not supported",
    );
}

#[test]
fn null_moves() {
    let game = Game::parse("1. e4 -- 2. d4 Z0").unwrap();
    assert_eq!(
        fen(&game.end),
        "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 1 3"
    );
    assert_eq!(game.positions().last().unwrap(), game.end);
    refuses("1. e4 f5 2. Qh5+ --", "2... -- is not a legal move");
}

#[test]
fn comments_and_variations_are_left_out() {
    for odd in [
        "{a} 1. e4 {b {c} d} e5 (1... c5 {:)} (1... e6 1-0)) 2. Bc4 ; (\nNc6\n% x\n3. Qh5 Nf6",
        "1. e4 {a { b} e5 2. Bc4 {c} Nc6 3. Qh5 Nf6 * {after}",
    ] {
        same_game(odd, SCHOLAR);
    }
    refuses("1. e4 (1. d4 d5 *", "never closed");
    refuses("1. e4 e5 ) 2. d4", "never opened");
}

#[test]
fn curly_quotes_inside_straight_ones_are_text() {
    let game = Game::parse(r#"[Event "“Open” \"A\""] 1. e4 *"#).unwrap();
    assert_eq!(game.tags.get("Event"), Some(r#"“Open” "A""#));
}

#[test]
fn odd_tags() {
    let text = r#"[A "x "y" z"] [B "ends\"]
[C "\"q\"] \\"]
[D 12]
[E "open
[F “curly”] 1. e4 *"#;
    let game = Game::parse(text).unwrap();
    let values: Vec<_> = game.tags.iter().map(|(_, value)| value).collect();
    assert_eq!(
        values,
        ["x \"y\" z", "ends\\", "\"q\"] \\", "12", "open", "curly"]
    );
    assert_eq!(game.moves.len(), 1);
}

#[test]
fn games_part_where_they_should() {
    for text in [
        "[Event \"a\"]\n1. e4 *\n[Event \"b\"]\n1. e4 e5 *",
        "[Event \"a\"]\r\r1. e4\r\r\u{feff}[Event \"b\"]\r\r[Site \"b\"]\r\r1. e4 e5\r\x1a",
        "[Event \"a\"]\n\n1. e4 1-0\u{feff}[Event \"b\"]\n1. e4 e5 *\n",
        "[Event \"a\"]\n{b}\n\n1. e4\n\n1. e4\n\n1... e5\n",
        "e4 {a {b} c\nd} *\n{a {b}\nc} 1. e4 e5 *",
        "Round 1\n\n1. e4 * \n{aside}\n2. Second round\n---\n1. e4\n\ne5 *\nThe end\n",
        "[Event \"a\nb\"]\n[Site \"c\"]\n1. e4 {\n[Event \"quoted\"]\n1-0\n} *\n1. e4 (1. d4 1-0\n) e5 *",
    ] {
        assert_eq!(lengths(text), [Ok(1), Ok(2)], "{text}");
    }
    assert_eq!(
        lengths("[White \"a\"]\n\n{Forfeit}\n\n 0-1\n\n[White \"b\"]\n\n[White \"c\"]\ne4"),
        [Ok(0), Ok(0), Ok(1)]
    );
}

#[test]
fn a_broken_game_costs_only_itself() {
    for broken in [
        "1. e4 {open e5 *",
        "1. e4 (1. d4 *",
        "1. e4 e4 *",
        "1. e4 \" *",
    ] {
        let text = format!(
            "[Event \"a\"]\n\n{broken}\n\n[Event \"b\"]\n\n1. e4 *\n\n[Event \"c\"]\n1. d4 {{x}} *"
        );
        assert_eq!(lengths(&text), [Err(3), Ok(1), Ok(1)], "{broken}");
    }
}

#[test]
fn chess960_castling() {
    let game =
        Game::parse("[Variant \"fischerandom\"][FEN \"4k3/8/8/8/8/8/8/RK6 w KQkq -\"] 1. O-O-O")
            .unwrap();
    assert_eq!(epd(&game.end), "4k3/8/8/8/8/8/8/2KR4 b - -");
}

#[test]
fn which_position_a_game_stands_for() {
    let text = "[FEN \"6rk/6pp/8/6N1/8/8/8/K7 w\"]\n[Stipulation \"#1\"]\n1. Nf7# *\n1. e4 e5 *\n";
    let read = |ply| {
        Reader::new(text.as_bytes())
            .unwrap()
            .with_ply(ply)
            .collect::<Vec<_>>()
    };
    let [Ok(problem), Ok(game)] = &read(None)[..] else {
        panic!()
    };
    assert_eq!(
        (problem.stated_mate, problem.castling_stated),
        (Some(1), false)
    );
    assert_eq!(problem.position, problem.game().unwrap().start);
    assert_eq!(game.position, game.game().unwrap().end);

    let [Ok(problem), Ok(game)] = &read(Some(1))[..] else {
        panic!()
    };
    assert_eq!(problem.stated_mate, None);
    assert_eq!(game.position, Game::parse("e4").unwrap().end);
    assert!(
        read(Some(2))[0]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("has only 1")
    );
}
