//! Seeded properties of the readers and writers.

use std::io::{self, Cursor, Read};

use keymove_formats::{
    Reader, fen, parse_position,
    pgn::{AnnotatedGame, Game, Node},
    uci,
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use shakmaty::Position;

const SAMPLES: &[&str] = &[
    "[Event \"é \\\" x\"]\r\n[FEN \"r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1\"]\r\n\r\n1. bxa8=Q+ {a {b}} Ke7 (1... Kd7 $1) 2. 0-0 -- *\r\n\r\n[White \"b\"] 1. ♘f3 e7e5 ; c\n1-0\n",
    "Title\n#1 6rk/6pp/8/6S1/8/8/8/K7 w - e6 0 1 dm 1; c0 \"é\\\"\"; hmvc 3; moves g5f7\nr2k3r/8/8/8/8/8/8/R2K3R b HAha\n",
    "id;FEN;Moves;Themes\n\"é\";r5rk/6pp/8/6N1/8/8/8/1K6 b - - 0 1;a8c8 g5f7;mateIn1\n",
    "https://lichess.org/analysis/chess960/6rk/6pp/8/6N1/8/8/8/K7_w%20-?color=white\nlichess.org/analysis/pgn/e4_e5#1\n",
];

const SPLINTERS: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "\\",
    ";",
    "\n",
    "\r",
    " ",
    "\u{feff}",
    "é",
    "/",
    "-",
    "#",
    "0",
    "Q",
    "k",
    "[A \"",
    " 1-0\n",
    "4294967295",
    "\u{a0}",
    ".",
    "_",
];

/// A sample with pieces cut out and others put in.
fn mangled() -> impl Strategy<Value = Vec<u8>> {
    let splinter = prop_oneof![
        4 => select(SPLINTERS).prop_map(|text| text.as_bytes().to_vec()),
        1 => vec(any::<u8>(), 0..3),
    ];
    (
        select(SAMPLES),
        vec((0..1000_usize, 0..4_usize, splinter), 1..8),
    )
        .prop_map(|(sample, edits)| {
            let mut bytes = sample.as_bytes().to_vec();
            for (place, cut, splinter) in edits {
                let start = place % bytes.len();
                bytes.splice(start..bytes.len().min(start + cut), splinter);
            }
            bytes
        })
}

/// Delivers one byte at a time, as a slow pipe may.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

fn summary(stream: impl Read + Send + 'static) -> Option<Vec<String>> {
    let describe = |record: Result<keymove_formats::Record, _>| {
        format!(
            "{:?}",
            record.map(|record| (record.line, fen(&record.position)))
        )
    };
    Some(Reader::new(stream).ok()?.map(describe).collect())
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn mangled_input_never_panics_and_reads_alike_in_any_chunks(bytes in mangled()) {
        let text = String::from_utf8_lossy(&bytes);
        let _ = (parse_position(&text), Game::parse(&text));
        prop_assert_eq!(summary(Cursor::new(bytes.clone())), summary(Trickle(Cursor::new(bytes))));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn random_games_read_back(
        start in select(&[
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
            "1r3kr1/Pppppppp/8/8/8/8/pPPPPPPP/1R3KR1 b GBgb",
            "r3k2r/1P4P1/8/2pP4/8/NN4nn/1p4p1/R3K2R w KQkq c6",
        ][..]),
        choices in vec(any::<usize>(), 0..120),
    ) {
        let start = parse_position(start).unwrap();
        let mut position = start.clone();
        let (mut line, mut in_uci) = (Vec::new(), format!("[FEN \"{}\"]", fen(&start)));
        for choice in choices {
            let legal = position.legal_moves();
            let Some(&chosen) = legal.get(choice % legal.len().max(1)) else { break };
            in_uci += &format!(" {}", uci(&position, chosen));
            line.push(chosen);
            position.play_unchecked(chosen);
        }
        let written = AnnotatedGame { moves: Node::line(&line), ..AnnotatedGame::new(start) };
        for text in [written.to_string(), in_uci] {
            prop_assert_eq!(fen(&Game::parse(&text).unwrap().end), fen(&position));
        }
        prop_assert_eq!(parse_position(&fen(&position)).unwrap(), position);
    }
}
