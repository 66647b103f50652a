//! Positions with known values, and near misses.

use keymove_tempo::{Analyst, Ending, Finish, Refusal, Stake, Step, games::Outcome, list_squares};
use shakmaty::{Board, CastlingMode, Chess, Color, FromSetup, Position, Rank, Square, fen::Fen};

/// Schweda-Sika, Brno 1929, before and after 1.h4, and then constructed positions.
const KNOWN: [(&str, &str, Outcome); 14] = [
    ("8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8", "down*", Outcome::First),
    ("8/1p5p/p7/4k3/4Pp1P/5K2/PP6/8", "0", Outcome::Second),
    ("8/8/8/3Kp3/4Pk2/8/8/8", "0", Outcome::Second),
    ("8/p7/8/5Kp1/6Pk/8/P7/8", "0", Outcome::Second),
    ("8/8/8/p4Kp1/P5Pk/8/P7/8", "1", Outcome::White),
    ("8/8/8/p4Kp1/6Pk/P7/8/8", "*", Outcome::First),
    ("8/8/8/p4Kp1/6Pk/8/P7/8", "up", Outcome::White),
    ("8/p7/8/5Kp1/P5Pk/8/8/8", "down", Outcome::Black),
    ("8/8/8/p1p2Kp1/6Pk/2P5/P7/8", "up*", Outcome::First),
    ("8/8/p7/5Kp1/6Pk/8/P7/8", "2up*", Outcome::White),
    ("8/8/p7/5Kp1/P5Pk/P7/8/8", "{1|0}", Outcome::First),
    ("8/p7/p7/5Kp1/P5Pk/P7/8/8", "{1|-1}", Outcome::First),
    ("8/8/1p6/5Kp1/p5Pk/P7/P1P5/8", "1/2", Outcome::White),
    (
        "8/2p5/2p5/p4Kp1/P5Pk/8/P1P5/8",
        "{0|{0|{-1|-2}}}",
        Outcome::White,
    ),
];

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    fen.into_position(CastlingMode::Standard).unwrap()
}

fn analyse(fen: &str) -> Result<Ending, Refusal> {
    Analyst::new().analyse(&position(fen))
}

fn spelled(steps: &[Step]) -> String {
    Vec::from_iter(steps.iter().map(Step::to_string)).join(" ")
}

fn negative(name: &str) -> String {
    let pairs = [
        ("0", "0"),
        ("*", "*"),
        ("1", "-1"),
        ("1/2", "-1/2"),
        ("{1|0}", "{0|-1}"),
        ("{1|-1}", "{1|-1}"),
        ("{0|{0|{-1|-2}}}", "{{{2|1}|0}|0}"),
    ];
    match pairs.iter().find(|pair| pair.0 == name) {
        Some(pair) => pair.1.into(),
        None if name.contains("up") => name.replace("up", "down"),
        None => name.replace("down", "up"),
    }
}

#[test]
fn known_values_hold_mirrored_and_with_colours_reversed() {
    let mut analyst = Analyst::new();
    for (board, value, outcome) in KNOWN {
        for variant in 0..8 {
            let mut setup = position(board).to_setup(shakmaty::EnPassantMode::Legal);
            let (mut value, mut outcome) = (value.to_owned(), outcome);
            if variant & 1 != 0 {
                setup.board.flip_horizontal();
            }
            if variant & 2 != 0 {
                setup.swap_turn();
            }
            if variant & 4 != 0 {
                setup.mirror();
                value = negative(&value);
                outcome = match outcome {
                    Outcome::White => Outcome::Black,
                    Outcome::Black => Outcome::White,
                    either => either,
                };
            }
            let position = Chess::from_setup(setup, CastlingMode::Standard).unwrap();
            let fight = analyst.analyse(&position).unwrap().fight;
            assert_eq!(
                (fight.sum.ascii.to_string(), fight.outcome),
                (value, outcome),
                "{board} {variant}"
            );
        }
    }
}

#[test]
fn schweda_sika_is_won_only_by_h4_or_a5() {
    let Ending { core, fight, .. } = analyse(KNOWN[0].0).unwrap();
    assert_eq!(list_squares(core), "e4 e5 f3 f4");
    let parts = fight.components.iter();
    let parts = parts.map(|part| format!("{}: {}", list_squares(part.squares), part.value.unicode));
    assert_eq!(Vec::from_iter(parts), ["a2 a6 b2 b7: ↑", "h3 h7: ⇓∗"]);
    assert_eq!(spelled(&fight.winning_moves.white), "h3h4");
    assert_eq!(spelled(&fight.winning_moves.black), "a6a5");
}

#[test]
fn a_trebuchet_is_found_on_every_file_and_rank() {
    for (file, rank, wing) in
        (1..7).flat_map(|file| (1..6).flat_map(move |rank| [(file, rank, 1), (file, rank, -1)]))
    {
        let square = |file: i32, rank: i32| Square::new((8 * rank + file) as u32);
        let far = if file < 4 { 7 } else { 0 };
        let mut board = Board::empty();
        for (at, man) in [
            (square(file, rank), Color::White.pawn()),
            (square(file, rank + 1), Color::Black.pawn()),
            (square(file - wing, rank + 1), Color::White.king()),
            (square(file + wing, rank), Color::Black.king()),
            (square(far, 1), Color::White.pawn()),
            (square(far, 4), Color::Black.pawn()),
        ] {
            board.set_piece_at(at, man);
        }
        let ending = analyse(&board.to_string()).unwrap();
        assert_eq!(&*ending.fight.sum.ascii, "up", "{board}");
        assert!(
            Color::ALL.iter().all(|&side| ending.lock.is_fatal(side)),
            "{board}"
        );
    }
}

#[test]
fn the_opposition_is_a_lock_that_only_one_side_can_lose() {
    let bare = analyse("8/4k3/8/4K3/4P3/8/8/8").unwrap();
    assert_eq!(bare.lock.stake, Stake::Game);
    let winner = bare.lock.winner;
    assert_eq!((winner.white, winner.black), (None, Some(Color::White)));

    let ending = analyse("8/8/4k3/2p3pp/4K3/7P/1P4P1/8").unwrap();
    assert_eq!(
        (ending.lock.winner, ending.fight.outcome),
        (winner, Outcome::Second)
    );
}

#[test]
fn a_breakthrough_wins_the_whole_fight() {
    let ending = analyse("8/ppp5/8/PPP2Kp1/6Pk/8/8/8").unwrap();
    assert_eq!(spelled(&ending.fight.winning_moves.white), "b5b6");
    assert!(ending.fight.sum.ascii.starts_with("{inf|"));
    assert_eq!(ending.lines.white.finish, Finish::Breakthrough);
    assert_eq!(
        ending.lines.white.steps.last().unwrap().to.rank(),
        Rank::Eighth
    );
}

#[test]
fn a_right_to_take_en_passant_changes_the_winner() {
    let with_right = analyse("8/8/8/p4Kp1/Pp4Pk/8/8/8 b - a3").unwrap();
    assert_eq!(spelled(&with_right.fight.winning_moves.black), "b4a3 b4b3");

    let board = "8/8/8/5Kp1/Pp4Pk/1P6/8/8";
    assert_eq!(
        analyse(&format!("{board} b")).unwrap().fight.outcome,
        Outcome::White
    );
    let fight = analyse(&format!("{board} b - a3")).unwrap().fight;
    assert_eq!(
        (fight.outcome, &*spelled(&fight.winning_moves.black)),
        (Outcome::First, "b4a3")
    );
}

#[test]
fn near_misses_are_refused_with_the_cause() {
    for (fen, cause) in [
        ("8/p7/8/5Kp1/6Pk/8/P7/N7", "pieces remain"),
        ("8/8/8/3K4/5k2/8/8/8", "no pawns"),
        ("8/p7/8/5Kp1/7k/6P1/P7/8 b", "Black is in check"),
        // A pawn guards g4, and the king is free.
        ("8/p7/8/5Kp1/6Pk/5P2/P7/8", "White's king can walk away"),
        // The side that gives way loses a pawn, and then takes the opposition.
        ("8/8/8/4k3/4Pp2/5K2/8/8", "can walk away"),
        // f3 would guard g4.
        (
            "8/p7/8/5Kp1/6Pk/8/P4P2/8",
            "the play of f2 is not independent",
        ),
        ("8/8/8/P4Kp1/2p3Pk/8/8/8", "a5 c4 race"),
        (
            "8/pppp4/8/5Kp1/6Pk/P7/PPPP4/8",
            "the component a2 a3 a7 b2 b7 c2 c7 d2 d7 is too large",
        ),
    ] {
        let refusal = analyse(fen).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{fen}: {refusal}");
    }
}
