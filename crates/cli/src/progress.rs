//! One line of live progress on standard error, when that is a terminal.

use std::{
    env,
    io::{self, IsTerminal, Write},
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

/// The time between redrawings. Work that ends sooner shows none.
const TICK: Duration = Duration::from_millis(150);
const ERASE_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be erased.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

static IS_SHOWN: Mutex<bool> = Mutex::new(false);

/// Runs `work` while showing the line that `describe` gives, if any.
pub fn during<T>(describe: impl Fn() -> Option<String> + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return work();
    }
    let result = thread::scope(|scope| {
        let (_ends_when_dropped, running) = mpsc::channel::<()>();
        scope.spawn(move || {
            while running.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let mut is_shown = IS_SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
                if let Some(line) = describe() {
                    draw(&format!("{ERASE_LINE}{WRAP_OFF}{line}{WRAP_ON}"));
                    *is_shown = true;
                }
            }
        });
        work()
    });
    aside(|| result)
}

/// Erases the line, and keeps it away while `print` runs.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    let mut is_shown = IS_SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut *is_shown) {
        draw(ERASE_LINE);
    }
    print()
}

fn draw(text: &str) {
    // Progress that cannot be shown is no reason to stop the work.
    let _ = io::stderr().write_all(text.as_bytes());
}
