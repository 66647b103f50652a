//! Streams of records: EPD, puzzle CSV, compression and encodings.

use std::{
    assert_matches,
    io::{self, Cursor, Read, Write},
};

use keymove_formats::{Cause, MAX_RECORD_BYTES, ReadError, Reader, Record, epd, fen};

const SMOTHERED: &str = "6rk/6pp/8/6N1/8/8/8/K7 w - -";
const PUZZLE: &str = "r5rk/6pp/8/6N1/8/8/8/1K6 b - - 0 1";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(Cursor::new(bytes.as_ref().to_vec()))
        .unwrap()
        .collect()
}

fn good(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    read(bytes).into_iter().map(Result::unwrap).collect()
}

fn refusal(bytes: &'static [u8]) -> Cause {
    Reader::new(bytes).err().unwrap().cause
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn titles_and_comments_are_passed_over() {
    let text = format!(
        "1. Club night 3/4/2020\r\n\r\n# {SMOTHERED}\r\n{SMOTHERED} dm 1; c0 \"x; y\";\r\nHarder\r\n  7. {SMOTHERED} 12 40"
    );
    let records = good(text);
    assert_eq!(
        records.iter().map(|record| record.line).collect::<Vec<_>>(),
        [4, 6]
    );
    assert_eq!(records[0].operands("c0").unwrap(), ["x; y"]);
    assert_eq!(fen(&records[1].position), format!("{SMOTHERED} 12 40"));
    assert_eq!(records[1].id.as_deref(), Some("7."));
}

#[test]
fn other_words_in_a_bare_list_are_an_error_but_a_heading_is_not() {
    let are_good = |between: &str| -> Vec<bool> {
        let text = format!("{SMOTHERED}\n{between}\n{SMOTHERED}\n");
        let records = keymove_formats::Reader::new(std::io::Cursor::new(text)).unwrap();
        records.map(|record| record.is_ok()).collect()
    };
    assert_eq!(are_good("not a position"), [true, false, true]);
    assert_eq!(are_good("\nHarder"), [true, true]);
    assert_eq!(are_good("# harder"), [true, true]);
}

#[test]
fn a_mistyped_fen_is_an_error_in_its_place() {
    for typo in [
        "6rk/6pp/8/6N1/8/8/K7 w - -",
        "6rk/6pp/8/6N1/8/8/8/K7",
        "6rk 6pp 8 6N1 8 8 8 K7 w - -",
        "6rk\\6pp\\8\\6N1\\8\\8\\8\\K7",
        "6rk/6pp w",
        "6rk/6pp/8/6N1/8/8/8/K7 w - - dm x;",
    ] {
        let records = read(format!("{typo}\n{SMOTHERED}\n"));
        assert_eq!(records[0].as_ref().unwrap_err().line, 1, "{typo}");
        assert_eq!(records[1].as_ref().unwrap().line, 2);
    }
}

#[test]
fn stated_mates() {
    for (operations, mate) in [
        ("dm 3;", Some(3)),
        ("bm #-4;", Some(-4)),
        ("0 1 bm Nf7#; dm 1", Some(1)),
        ("#2", Some(2)),
        ("0 1 ; Mate in 2", Some(2)),
        ("h#2", None),
        ("bm Nf7#; id \"#7\";", None),
    ] {
        let record: Record = format!("{SMOTHERED} {operations}").parse().unwrap();
        assert_eq!(record.stated_mate, mate, "{operations}");
    }
}

#[test]
fn operations_that_change_the_position() {
    let parse = |operations| {
        format!("{SMOTHERED} {operations}")
            .parse::<Record>()
            .unwrap()
    };
    assert_eq!(
        fen(&parse("hmvc 98; fmvn 90;").position),
        format!("{SMOTHERED} 98 90")
    );
    assert_eq!(
        epd(&parse("0 1 moves g5f7").position),
        "6rk/5Npp/8/8/8/8/8/K7 b - -"
    );
    assert_eq!(parse("0 1 ;D1 9 ;D2 80").operands("D2").unwrap(), ["80"]);
}

#[test]
fn puzzles_from_lichess_and_from_spreadsheets() {
    for text in [
        format!("PuzzleId,FEN,Moves,Rating\np1,{PUZZLE},a8c8 g5f7,800\n"),
        format!("p1,{PUZZLE},a8c8 g5f7,800,75,92,403,mate mateIn1,\n"),
        format!(
            "\u{feff}My set;;\r\nrating;Moves; fen ;puzzle_id\r\n800;a8c8 g5f7;\"{PUZZLE}\";p1\r\n;;;\r\n"
        ),
        format!("id\tNote\tFEN\tMoves\tRating\np1\t\"two\nlines\"\t{PUZZLE}\ta8c8 g5f7\t800.0"),
    ] {
        let [record] = &good(&text)[..] else {
            panic!("{text}")
        };
        assert_eq!(epd(&record.position), "2r3rk/6pp/8/6N1/8/8/8/1K6 w - -");
        assert_eq!(
            (record.stated_mate, record.id.as_deref()),
            (Some(1), Some("p1"))
        );
        assert_eq!(record.puzzle().unwrap().rating, Some(800));
    }
    assert_eq!(refusal(b"FEN,Solution\n"), Cause::NoMovesColumn);
}

#[test]
fn an_id_is_not_taken_for_a_move() {
    assert!(
        good(format!("123a4,{PUZZLE},a8c8 g5f7"))[0]
            .puzzle()
            .is_some()
    );
}

#[test]
fn a_bad_row_costs_only_itself() {
    let records = read(format!(
        "FEN,Moves\n\"{PUZZLE},a8c8\n{PUZZLE},a8b7\n{PUZZLE},\n{PUZZLE},a8c8\n"
    ));
    let lines: Vec<_> = records
        .iter()
        .map(|r| r.as_ref().map(|r| r.line).map_err(|e| e.line))
        .collect();
    assert_eq!(lines, [Err(2), Err(3), Err(4), Ok(5)]);
}

#[test]
fn archives_are_recognised_by_content() {
    let text = format!("{SMOTHERED}\n");
    let frame = zstd::encode_all(text.as_bytes(), 1).unwrap();
    let skippable = b"\x50\x2a\x4d\x18\x04\0\0\0size";
    assert_eq!(good([skippable, &frame[..], &frame[..]].concat()).len(), 2);
    assert_eq!(good(gzip(text.as_bytes()).repeat(2)).len(), 2);
}

#[test]
fn a_truncated_archive_keeps_its_whole_games() {
    let games: String = (0..20_000)
        .map(|round| format!("[Round \"{round}\"]\n\n1. e4 e5\n2. Nf3 *\n\n"))
        .collect();
    for archive in [
        gzip(games.as_bytes()),
        zstd::encode_all(games.as_bytes(), 1).unwrap(),
    ] {
        let mut records = read(&archive[..archive.len() / 2]);
        assert_eq!(records.pop().unwrap().unwrap_err().cause, Cause::Truncated);
        assert!(records.len() > 1000);
        assert!(
            records
                .into_iter()
                .all(|record| record.unwrap().game().unwrap().moves.len() == 3)
        );
    }
}

#[test]
fn encodings_may_change_between_games() {
    let game = "[White \"Müller, René\"]\r\n\r\n1. e4 *\r\n";
    let mixed = [
        game.as_bytes(),
        &encoding_rs::WINDOWS_1252.encode(game).0,
        game.as_bytes(),
    ]
    .concat();
    let utf16: Vec<u8> = format!("\u{feff}{}", game.repeat(3))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [mixed, utf16] {
        let names: Vec<_> = good(bytes)
            .into_iter()
            .filter_map(|record| record.id)
            .collect();
        assert_eq!(names, ["Müller, René"; 3]);
    }
}

#[test]
fn unusable_inputs_are_named() {
    assert_eq!(refusal(b""), Cause::Empty);
    assert_eq!(refusal(b" \r\n\n"), Cause::Empty);
    assert_eq!(refusal(b"\x7fELF\x02\x01\0\0"), Cause::Binary);
    assert_matches!(refusal(b"BZh91AY"), Cause::Archive(_));
    assert_eq!(
        refusal(b"Dear Sir\n"),
        Cause::Unrecognised("Dear Sir".into())
    );
    assert_eq!(
        read("FEN,Moves\n")[0].as_ref().unwrap_err().cause,
        Cause::NoRecords
    );

    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("1/2/3/4/5/6/b.pgn");
    let error = Reader::from_argument(missing.to_str().unwrap())
        .err()
        .unwrap();
    assert_eq!(
        error.to_string(),
        format!("{}: no such file", missing.display())
    );
}

#[test]
fn an_argument_is_a_file_or_a_position() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "{SMOTHERED}").unwrap();
    let link = "https://lichess.org/analysis/6rk/6pp/8/6N1/8/8/8/K7_w";
    for argument in [file.path().to_str().unwrap(), SMOTHERED, link] {
        let record = Reader::from_argument(argument)
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(epd(&record.position), SMOTHERED);
    }
}

/// A terminal at which nothing more is typed.
struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input");
    }
}

#[test]
fn a_typed_line_is_answered_at_once() {
    for typed in [
        format!("{SMOTHERED}\n"),
        "e4 *\n".into(),
        format!("FEN,Moves\r{PUZZLE},a8c8\r"),
    ] {
        let mut reader = Reader::new(Cursor::new(typed).chain(Silence)).unwrap();
        let record = std::thread::spawn(move || reader.next()).join().unwrap();
        assert!(record.unwrap().is_ok());
    }
}

#[test]
fn an_endless_line_is_refused_and_passed() {
    let long = "x".repeat(MAX_RECORD_BYTES * 5 / 4);
    for (before, after) in [
        (SMOTHERED, SMOTHERED),
        ("1. e4 *\n[Event \"\"]", "[Event \"\"]\n1. e4 *"),
    ] {
        let records = read(format!("{before}\n{long}\n{after}\n"));
        let [Ok(_), Err(error), Ok(_)] = &records[..] else {
            panic!("{before}")
        };
        assert_eq!((error.line, &error.cause), (2, &Cause::TooLong));
    }
}

#[test]
fn a_magazine_column_loses_no_problem() {
    let column = read(
        "1. Morphy\nWhite: Kc8, Ra1, b6\nBlack: Ka8, Bb8, a7, b7\n\n2. Lucena\n6rk/6pp/8/6S1/8/8/8/K7 #1\n",
    );
    let [Err(listed), Ok(board)] = &column[..] else {
        panic!("{column:?}");
    };
    assert!(matches!(listed.cause, Cause::ListOfMen) && listed.line == 2);
    assert_eq!(epd(&board.position), SMOTHERED);
    assert_eq!(board.stated_mate, Some(1));
}
