//! The lines that a GUI sends.

use std::time::Duration;

use keymove_engine::{Clock, Game, Limits};
use keymove_formats::parse_position;
use shakmaty::{Chess, Move, Position, uci::UciMove};

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];
/// Times are cut to about thirty years, so that no sum of them overflows.
const MAX_MILLISECONDS: i128 = 1 << 40;

/// The first known command and the words after it. The protocol has unknown words passed over.
pub fn split(line: &str) -> Option<(&str, Vec<&str>)> {
    let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
    let command = words.find(|word| COMMANDS.contains(word))?;
    Some((command, words.collect()))
}

/// The words before a keyword, and those after it.
pub fn around<'a, 'b>(words: &'a [&'b str], keyword: &str) -> (&'a [&'b str], &'a [&'b str]) {
    let place = words.iter().position(|&word| word == keyword);
    place.map_or((words, &[]), |place| (&words[..place], &words[place + 1..]))
}

fn legal_move(position: &Chess, word: &str) -> Option<Move> {
    word.to_lowercase()
        .parse::<UciMove>()
        .ok()?
        .to_move(position)
        .ok()
}

/// The game of a `position` command, or what is wrong with it.
pub fn position(words: &[&str]) -> Result<Game, String> {
    let (start, moves) = around(words, "moves");
    let mut game = if start.contains(&"startpos") {
        Game::default()
    } else if start.contains(&"fen") {
        let fen = around(start, "fen").1.join(" ");
        Game::new(parse_position(&fen).map_err(|error| error.to_string())?)
    } else {
        return Err("expected startpos or fen".into());
    };
    for (word, number) in moves.iter().zip(1..) {
        if let Some(legal) = legal_move(game.position(), word) {
            game.play(legal);
        } else if *word == "0000" && !game.position().is_check() {
            let mut passed = game.position().clone();
            keymove_formats::play(&mut passed, None);
            game = Game::new(passed);
        } else {
            return Err(format!("move {number} of the list, {word}, is not legal"));
        }
    }
    Ok(game)
}

/// A `go` command.
#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub moves: Vec<Move>,
    /// Whether the move waits for `stop`.
    pub is_infinite: bool,
    pub ponders: bool,
}

impl Go {
    pub fn parse(words: &[&str], position: &Chess, overhead: Duration) -> Go {
        let number = |name| around(words, name).1.first()?.parse::<i128>().ok();
        // A GUI that lets a flag fall sends a negative time.
        let time = |name| {
            number(name).map(|count| Duration::from_millis(count.clamp(0, MAX_MILLISECONDS) as u64))
        };
        // Some GUIs send 0 for a limit that they do not set.
        let count = |name| {
            number(name)
                .filter(|&count| count > 0)
                .map(|count| count.min(u64::MAX.into()) as u64)
        };
        let small = |name| count(name).map(|count| count.min(u32::MAX.into()) as u32);
        let (own_time, own_increment) = position
            .turn()
            .fold_wb(("wtime", "winc"), ("btime", "binc"));
        let limits = Limits {
            depth: small("depth"),
            nodes: count("nodes"),
            time: time("movetime"),
            clock: time(own_time).map(|remaining| Clock {
                remaining,
                increment: time(own_increment).unwrap_or_default(),
                moves_to_go: small("movestogo"),
                overhead,
            }),
            mate: number("mate")
                .filter(|&moves| moves != 0)
                .map(|moves| moves.clamp(i16::MIN.into(), i16::MAX.into()) as i32),
            stop: None,
        };
        let is_infinite = words.contains(&"infinite");
        let listed = around(words, "searchmoves").1.iter();
        Go {
            limits: if is_infinite {
                Limits::default()
            } else {
                limits
            },
            moves: listed
                .filter_map(|word| legal_move(position, word))
                .collect(),
            is_infinite,
            ponders: words.contains(&"ponder"),
        }
    }
}
