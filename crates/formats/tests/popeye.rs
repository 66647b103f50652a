//! Popeye input, and the conventions of composition.

use keymove_formats::{Reader, Record, epd};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - #2";
const MEN: &str = "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7";

fn records(text: &str) -> Vec<Result<Record, String>> {
    let reader = Reader::new(std::io::Cursor::new(text.to_owned())).unwrap();
    reader
        .map(|record| record.map_err(|error| error.to_string()))
        .collect()
}

/// Each record as its position and length, or its error.
fn read(text: &str) -> Vec<String> {
    let show =
        |record: Record| format!("{} #{}", epd(&record.position), record.stated_mate.unwrap());
    let records = records(text).into_iter();
    records
        .map(|record| record.map_or_else(|error| error, show))
        .collect()
}

fn problem(body: &str) -> Vec<String> {
    read(&format!("BeginProblem\n{body}\nEndProblem\n"))
}

#[test]
fn every_language_and_spelling_gives_the_same_problem() {
    for text in [
        "BeginProblem\nStipulation #2\nForsyth kbK5/pp6/1P6/8/8/8/8/R7\nEndProblem",
        "My file\r\n\r\nbeg stip # 2 fors kbK5pp7P38R opt try set vari maxt 60 endp\r\nNotes",
        "BEGIN\nPIEC WH K C8, RA1; PB6\n\tBL KA8 BB8 P A7B7\nSTIP #2\nNEXT\nENDP",
        "AnfangProblem\nSteine weiss Kc8 Ta1 Bb6 schwarz Ka8 Lb8 Ba7b7\nForderung #2\nEndeProblem",
        "anfang\nBemerkung Zwilling\nford #2 Option Satz Verf\nForsyth klK5/bb6/1B6/8/8/8/8/T7 ende",
        "DebutProbleme\nPieces blanc Rc8 Ta1 Pb6 noir Ra8 Fb8 Pa7b7\nEnonce #2\nFinProbleme",
    ] {
        assert_eq!(read(text), [MORPHY], "{text}");
    }
}

#[test]
fn a_title_does_not_make_a_file_popeye_input() {
    assert_eq!(read(&format!("Begin with these\n{MORPHY}")), [MORPHY]);
}

#[test]
fn twins_start_from_the_diagram_unless_continued() {
    let twins = problem(
        "Pieces White Ka1 Rb2 Black Kh7 Sc4 Stipulation #2
        Twin Move b2 b3
        Twin Continued Remove c4 Add White Qd1 Black Pe5f5 Stipulation #3
        Twin Exchange a1 h7
        Twin Rotate 90
        Twin Mirror a1<-->h1
        Twin Mirror a1<-->h8
        Twin Shift a1 a2
        Twin Substitute R B PolishType",
    );
    let expected = [
        "8/7k/8/8/2n5/8/1R6/K7 w - - #2",
        "8/7k/8/8/2n5/1R6/8/K7 w - - #2",
        "8/7k/8/4pp2/8/1R6/8/K2Q4 w - - #3",
        "8/7K/8/8/2n5/8/1R6/k7 w - - #2",
        "1k6/8/8/8/8/4n3/6R1/7K w - - #2",
        "8/k7/8/8/5n2/8/6R1/7K w - - #2",
        "7K/6R1/4n3/8/8/8/8/1k6 w - - #2",
        "7k/8/8/2n5/8/1R6/K7/8 w - - #2",
        "8/7K/8/8/2N5/8/1b6/k7 w - - #2",
    ];
    assert_eq!(twins, expected);
}

#[test]
fn records_are_named_by_author_and_twin() {
    let text = format!(
        "BeginProblem\nAuthor Paul Morphy\nOrigin New York, 1856\nStip #2 {MEN}\n\
         ZeroPosition Move a1 a2\nTwin Move a1 a3\nNextProblem\nStip #2 {MEN} Option Duplex EndP"
    );
    let named = records(&text).into_iter().map(Result::unwrap);
    let named: Vec<_> = named.map(|record| (record.line, record.id)).collect();
    let expected = [
        (5, Some("Paul Morphy, New York, 1856, a) Move a1 a2")),
        (6, Some("Paul Morphy, New York, 1856, b) Move a1 a3")),
        (8, None),
        (8, Some("Black begins")),
    ];
    assert_eq!(
        named,
        expected.map(|(line, id)| (line, id.map(String::from)))
    );
}

#[test]
fn castling_is_granted_after_twinning_and_en_passant_only_on_request() {
    let board = "Stip #2 Forsyth r3k2r/8/8/3pP3/8/8/8/1R2K2R";
    let rights = |rest: &str| -> Vec<String> {
        let fields = |text: &String| text.split(' ').skip(2).take(2).collect();
        problem(&format!("{board} {rest}"))
            .iter()
            .map(fields)
            .collect()
    };
    assert_eq!(rights("Twin Move b1 a1"), ["Kkq-", "KQkq-"]);
    assert_eq!(
        rights("Option NoCastling h1e8 Twin Move b1 a1"),
        ["--", "Q-"]
    );
    assert_eq!(rights("Option EnPassant d7d6d5"), ["Kkqd6"]);
    assert!(problem(&format!("{board} Option EnPassant c7c6c5"))[0].contains("double step"));
}

#[test]
fn what_cannot_be_solved_is_named_and_costs_only_itself() {
    for (extra, message) in [
        ("Stipulation h#2", "stipulation 'h#2'"),
        ("Stipulation ser-#2", "'ser-#2'"),
        ("Stipulation #=2", "'#=2'"),
        ("SStipulation white 3a[#]d", "'white 3a[#]d'"),
        ("Condition PromOnly R N", "condition 'PromOnly'"),
        ("Pieces White Gd4", "fairy piece 'G'"),
        ("Pieces White Nd4", "nightrider"),
        ("Pieces White PAd4", "fairy piece 'PA'"),
        ("Pieces White Royal Qd4", "'Royal'"),
        ("Pieces Neutral Pd4", "'Neutral'"),
        ("Forsyth 8/8/8/.pa7", "fairy piece 'PA'"),
        ("Forsyth 8/8/8/7/P7", "does not fit"),
        ("Pieces White Qa1", "two men are put on a1"),
        ("Option Try PostKeyPlay", "option 'PostKeyPlay'"),
        ("Option Tri3", "'Tri3'"),
        ("Stipulaton #3", "'Stipulaton'"),
    ] {
        let found = problem(&format!(
            "Stip #2 {MEN}\n{extra}\nNextProblem Stip #2 {MEN}"
        ));
        assert!(
            found[0].starts_with("line 3: ") && found[0].contains(message),
            "{found:?}"
        );
        assert_eq!(found[1..], [MORPHY]);
    }
}

#[test]
fn a_bad_twin_spoils_only_those_that_continue_it() {
    let found = problem(&format!(
        "Stip h#2 {MEN} Twin Stip #2 Cond Circe Twin Cont Move a1 a2 \
         Twin Stip #2 Remove h1 Twin Wobble Twin Stip #2"
    ));
    let faults = [
        "a) skipped",
        "b) skipped",
        "c) skipped",
        "no man on h1",
        "e) skipped",
    ];
    for (found, fault) in found.iter().zip(faults) {
        assert!(found.contains(fault), "{found}");
    }
    assert_eq!(found[5..], [MORPHY]);
}

#[test]
fn an_unfinished_problem_is_not_solved() {
    let found = read(&format!(
        "BeginProblem Stip #2 {MEN} NextProblem\nStip #2 {MEN}"
    ));
    assert_eq!(found[0], MORPHY);
    assert!(
        found[1].starts_with("line 2: the input ends before"),
        "{found:?}"
    );
}

#[test]
fn other_formats_follow_the_conventions_of_composition() {
    let composed = |text: &str| {
        let record = records(text).remove(0).unwrap();
        record
            .composition()
            .map_or_else(|cause| cause.to_string(), |position| epd(&position))
    };
    let board = "r3k3/8/8/8/8/8/8/4K2R w";
    assert_eq!(composed(&format!("{board} #2")), format!("{board} Kq -"));
    assert_eq!(
        composed(&format!("{board} - - bm e8=Q;")),
        format!("{board} - -")
    );
    for text in [
        format!("{board} h#2"),
        format!("{board} - - bm h#2;"),
        format!("[FEN \"{board}\"]\n[Stipulation \"h#2\"]\n\n*"),
        format!("[Black \"h#2\"]\n[FEN \"{board}\"]\n\n*"),
    ] {
        assert!(composed(&text).contains("stipulation 'h#2'"), "{text}");
    }
}
