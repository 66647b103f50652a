//! Text for people: emphasis, numbers and times.

use std::{
    io::{self, IsTerminal},
    sync::LazyLock,
};

use anstream::{AutoStream, ColorChoice};
use keymove::formats::diagram::TextStyle;
pub use keymove::words::{count, number};
use terminal_size::terminal_size_of;

/// What standard output can show. Files and pipes get plain ASCII, and `NO_COLOR` is honoured.
pub static SCREEN: LazyLock<TextStyle> = LazyLock::new(|| TextStyle {
    unicode: io::stdout().is_terminal(),
    colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
});

/// The terminal's width; none for a file or a pipe.
pub static COLUMNS: LazyLock<Option<usize>> =
    LazyLock::new(|| terminal_size_of(io::stdout()).map(|(width, _)| width.0.into()));

pub fn bold(text: &str) -> String {
    styled(1, text)
}

pub fn dim(text: &str) -> String {
    styled(2, text)
}

fn styled(code: u8, text: &str) -> String {
    if SCREEN.colour {
        format!("\x1b[{code}m{text}\x1b[0m")
    } else {
        text.to_owned()
    }
}

/// Text from an input, made safe to print on a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Plain text that starts in `column`, cut short if it would wrap on a terminal.
pub fn fitted(text: &str, column: usize) -> String {
    match COLUMNS.map(|columns| columns.saturating_sub(column)) {
        Some(room) if text.chars().count() > room => text
            .chars()
            .take(room.saturating_sub(1))
            .chain(['…'])
            .collect(),
        _ => text.to_owned(),
    }
}

/// `0.04 ms`, `37 ms`, `1.25 s`
pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..0.9995 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// `lead` and then `words`, with later lines indented to match.
pub fn wrapped(lead: &str, words: &str) -> String {
    const WIDTH: usize = 96;
    let (mut text, mut column) = (lead.to_owned(), lead.len());
    for word in words.split(' ') {
        if column + word.len() >= WIDTH {
            text += &format!("\n{:1$}", "", lead.len());
            column = lead.len();
        }
        let space = if column > lead.len() { " " } else { "" };
        text.extend([space, word]);
        column += space.len() + word.len();
    }
    text + "\n"
}
