//! The parsers of text. Whatever one accepts must also survive being written and read again.

use std::io::Cursor;

use keymove::formats::pgn::{AnnotatedGame, Games};
use keymove::formats::{Reader, fen, parse_position};
use keymove::shakmaty::{Chess, Position};

/// FEN, EPD, links, puzzle CSV and Popeye input.
pub fn records(bytes: &[u8]) {
    if let Ok(position) = parse_position(&String::from_utf8_lossy(bytes)) {
        check(&position);
    }
    for record in Reader::new(Cursor::new(bytes.to_vec()))
        .into_iter()
        .flatten()
    {
        match record.map(|record| (record.composition(), record.position)) {
            Ok((composition, position)) => composition.iter().chain([&position]).for_each(check),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}

fn check(position: &Chess) {
    let written = fen(position);
    assert_eq!(fen(&parse_position(&written).expect(&written)), written);
    let counted = keymove::perft(position, 1, 1).expect(&written);
    assert_eq!(
        counted.nodes,
        position.legal_moves().len() as u64,
        "{written}"
    );
}

pub fn games(bytes: &[u8]) {
    for raw in Games::new(Cursor::new(bytes.to_vec()))
        .into_iter()
        .flatten()
        .flatten()
    {
        if let Ok(game) = raw.parse() {
            check(&game.end);
        }
        if let Ok(game) = raw.parse_annotated() {
            let written = game.to_string();
            let again = AnnotatedGame::parse(&written).expect(&written).to_string();
            // Spaces in tags and comments may change.
            assert!(
                written
                    .split_whitespace()
                    .flat_map(str::chars)
                    .eq(again.split_whitespace().flat_map(str::chars)),
                "{written}{again}"
            );
        }
    }
}

pub fn uci(bytes: &[u8]) {
    // These commands are slow by design, or open the folder that they name.
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    if ["hash", "threads", "path", "isready"]
        .iter()
        .any(|word| text.contains(word))
    {
        return;
    }
    let mut replies = Vec::new();
    keymove::uci::serve(&[bytes, b"\nquit\n"].concat()[..], &mut replies, None)
        .expect("no I/O fails");
    for line in String::from_utf8(replies)
        .expect("replies are text")
        .lines()
    {
        let starts = ["id ", "option ", "uciok", "info ", "bestmove "];
        assert!(starts.iter().any(|start| line.starts_with(start)), "{line}");
    }
}

pub fn proofs(bytes: &[u8]) {
    for verdict in keymove::verify(bytes).filter_map(|(_, verdict)| verdict.ok()) {
        if let keymove::Outcome::Holds { longest, .. } = verdict.outcome {
            assert!(longest <= verdict.mate);
        }
    }
}
