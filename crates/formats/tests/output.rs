//! What is written: PGN, EPD and diagrams.

use keymove_formats::{
    Operation, Record,
    diagram::{Diagram, TextStyle},
    epd_line, parse_position,
    pgn::{AnnotatedGame, Game, Node},
};
use shakmaty::{Chess, Color, Move, Position, Square};

fn moves(text: &str) -> Vec<Move> {
    Game::parse(text)
        .unwrap()
        .moves
        .into_iter()
        .flatten()
        .collect()
}

#[test]
fn variations_are_numbered() {
    let mut game = AnnotatedGame::new(Chess::new());
    game.moves = Node::line(&moves("e4 e5 Nf3"));
    game.moves[0].glyphs.push(1);
    game.moves[0]
        .replies
        .extend(Node::line(&moves("e4 c5 c3")[1..]));
    game.moves[0].replies.push(Node {
        comment: "threat".into(),
        ..Node::default()
    });
    game.moves.extend(Node::line(&moves("d4")));
    let expected = "\n\n1. e4 $1 (1. d4) 1... e5 (1... c5 2. c3) (1... -- {threat}) 2. Nf3 *\n\n";
    assert!(game.to_string().ends_with(expected), "{game}");
}

#[test]
fn names_and_comments_stay_text() {
    let mut game = AnnotatedGame::new(Chess::new()).with_tag("White", "a\"]\n[b \\");
    game.comment = "} 1. d4 {\n\n[Event \"x\"]".into();
    game.moves = Node::line(&moves("e4"));
    let read = Game::parse(&game.to_string()).unwrap();
    assert_eq!(read.tags.get("White"), Some("a\"] [b \\"));
    assert_eq!(read.moves, [Some(moves("e4")[0])]);

    let operations = [
        Operation::new("c0", ["a; \"b\" \\"]),
        Operation::new("pv", ["e4", "e5"]),
    ];
    let record: Record = epd_line(&Chess::new(), &operations).parse().unwrap();
    assert_eq!(record.operations(), operations);
}

#[test]
fn text_diagrams() {
    let position = parse_position("6rk/6pp/8/6N1/8/8/8/K7 w").unwrap();
    let diagram = Diagram::new(position.board()).with_highlights([Square::G5]);
    let text = diagram.text(TextStyle::ASCII);
    let rows: Vec<_> = text.lines().collect();
    assert_eq!(rows[0], "8  .  .  .  .  .  .  r  k");
    assert_eq!(rows[3], "5  .  .  .  .  .  . [N] .");
    assert_eq!(rows[8], "   a  b  c  d  e  f  g  h");
    assert_eq!(
        diagram.text(TextStyle::COLOUR).matches("\x1b[0m\n").count(),
        8
    );
    let flipped = diagram.with_bottom(Color::Black).text(TextStyle::UNICODE);
    assert!(flipped.starts_with("1  ·  ·  ·  ·  ·  ·  ·  ♔\n"));
}

#[test]
fn svg_follows_the_side_at_the_bottom() {
    let position = parse_position("7k/8/8/8/8/8/8/1K6 w").unwrap();
    let diagram = Diagram::new(position.board());
    assert!(
        diagram
            .svg()
            .contains(r##"translate(100 700)" fill="#fff""##)
    );
    let flipped = diagram
        .with_bottom(Color::Black)
        .with_arrow(Square::B1, Square::B2)
        .svg();
    assert!(flipped.contains(r##"translate(600 0)" fill="#fff""##));
    assert!(flipped.contains("translate(650 50) rotate(90.0)"));
}
