//! The engine's process.

use std::{
    ffi::OsStr,
    fmt::Display,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

/// Longer lines arrive in pieces, and an engine that is this many lines ahead has to wait.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_UNREAD_LINES: usize = 1 << 12;

/// How an engine failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("it cannot be run: {0}")]
    Spawn(io::Error),
    #[error("it has quit")]
    Quit,
    #[error("it does not answer '{0}'")]
    Silent(String),
    #[error("it has no option {0:?}")]
    NoOption(String),
    #[error("the value of the option {0:?} is more than one line")]
    BrokenValue(String),
}

/// A running engine. It is killed when this is dropped.
pub struct Engine {
    process: Child,
    commands: Sender<String>,
    lines: Receiver<(Instant, String)>,
    /// The options that it has declared, in lower case.
    options: Vec<String>,
}

impl Engine {
    /// Starts a program, given by path or by a name in `PATH`.
    pub fn spawn(program: impl AsRef<OsStr>, arguments: &[String]) -> Result<Engine, Error> {
        let mut command = Command::new(program);
        let process = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut process = process.map_err(Error::Spawn)?;
        let mut input = process.stdin.take().ok_or(Error::Quit)?;
        let mut output = BufReader::new(process.stdout.take().ok_or(Error::Quit)?);
        let (commands, unsent) = mpsc::channel::<String>();
        // An engine that has stopped reading would block a writer.
        thread::spawn(move || {
            unsent
                .iter()
                .try_for_each(|text| input.write_all(text.as_bytes()))
        });
        let (sender, lines) = mpsc::sync_channel(MAX_UNREAD_LINES);
        thread::spawn(move || {
            let mut bytes = Vec::new();
            while let Ok(1..) = output
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut bytes)
            {
                let line = String::from_utf8_lossy(&bytes).trim_end().to_owned();
                if sender.send((Instant::now(), line)).is_err() {
                    break;
                }
                bytes.clear();
            }
        });
        Ok(Engine {
            process,
            commands,
            lines,
            options: Vec::new(),
        })
    }

    /// Sends a command.
    pub fn send(&mut self, command: &str) -> Result<(), Error> {
        self.commands
            .send(format!("{command}\n"))
            .map_err(|_| Error::Quit)
    }

    /// The next line and the time at which it was read, or `None` at the deadline.
    pub fn next_line(&mut self, deadline: Instant) -> Result<Option<(Instant, String)>, Error> {
        let Some(wait) = deadline.checked_duration_since(Instant::now()) else {
            return Ok(None);
        };
        match self.lines.recv_timeout(wait) {
            Ok((at, line)) => {
                let declared = line
                    .strip_prefix("option name ")
                    .and_then(|rest| rest.split_once(" type"));
                self.options
                    .extend(declared.map(|(name, _)| name.trim().to_lowercase()));
                Ok(Some((at, line)))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Error::Quit),
        }
    }

    /// Sends a command, and gives the lines up to and including the one that starts with `reply`.
    pub fn ask(
        &mut self,
        command: &str,
        reply: &str,
        patience: Duration,
    ) -> Result<Vec<String>, Error> {
        self.send(command)?;
        let deadline = Instant::now() + patience;
        let mut said = Vec::new();
        while let Some((_, line)) = self.next_line(deadline)? {
            let is_reply = line.starts_with(reply);
            said.push(line);
            if is_reply {
                return Ok(said);
            }
        }
        Err(Error::Silent(command.into()))
    }

    /// Whether its answer to `uci` declared this option.
    pub fn offers(&self, name: &str) -> bool {
        self.options.contains(&name.to_lowercase())
    }

    /// Sets an option. Engines ignore a misspelt one, so one that it does not offer is an error.
    pub fn set_option(&mut self, name: &str, value: impl Display) -> Result<(), Error> {
        let value = value.to_string();
        if !self.offers(name) {
            return Err(Error::NoOption(name.into()));
        }
        if value.contains(['\n', '\r']) {
            return Err(Error::BrokenValue(name.into()));
        }
        self.send(&format!("setoption name {name} value {value}"))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // It may have ended already, which is all that is wanted.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
