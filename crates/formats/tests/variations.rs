//! Reading games with their variations, comments and glyphs.

use keymove_formats::{
    Cause,
    pgn::{AnnotatedGame, MAX_LINE_PLIES},
};

fn rewritten(text: &str) -> String {
    let written = AnnotatedGame::parse(text).unwrap().to_string();
    assert_eq!(AnnotatedGame::parse(&written).unwrap().to_string(), written);
    written.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn variations_nest_and_keep_their_order() {
    assert_eq!(
        rewritten("1.e4 (1.d4 d5 (1...Nf6 2.c4) 2.c4 (2.Nf3)) (1.c4 (1.g3)) e5?! $18 +/- *"),
        "1. e4 (1. d4 d5 (1... Nf6 2. c4) 2. c4 (2. Nf3)) (1. c4) (1. g3) 1... e5 $6 $18 $16 *"
    );
}

#[test]
fn comments_keep_their_own_characters() {
    assert_eq!(
        rewritten(
            "{½–½; ♘!} 1.♘f3 ; Réti – {1923}\n({Or…} 1.e4 {a\nb} {c}) ({only words}) d5 {x {y} z} *"
        ),
        "{½–½; ♘!} 1. Nf3 {Réti – (1923) only words} (1. e4 {Or… a b c}) 1... d5 {x (y) z} *"
    );
}

#[test]
fn a_fault_in_a_variation_names_its_line() {
    let fault = |text: &str| AnnotatedGame::parse(text).unwrap_err();
    let illegal = fault("[White \"A\"]\n\n1. e4\n(1. e5) *");
    assert_eq!(
        (illegal.line, illegal.cause),
        (4, Cause::IllegalMove("1. e5".into()))
    );
    assert_eq!(fault("(1. d4) 1. e4").cause, Cause::EarlyVariation);
    let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_LINE_PLIES / 4 + 1);
    assert_eq!(fault(&endless).cause, Cause::LineTooLong);
}
