//! Running the binary in a folder of its own.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_keymove");

pub const SMOTHERED: &str = "6rk/6pp/8/6N1/8/8/8/K7 w - -";
/// Mate in two by Ra6.
pub const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
/// Black is to move, and is mated in two.
pub const LOST: &str = "8/4p3/3R4/n7/rp6/kp5Q/8/1K6 b - -";
/// No search settles this.
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Arguments are split at spaces, so a FEN arrives unquoted. A command that does not choose its
    /// threads gets one, so that its answer is the same on every run and machine.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        if !arguments.is_empty() && !arguments.contains("--threads") {
            command.args(["--threads", "1"]);
        }
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("KEYMOVE_TABLES", self.path("tables"))
            .env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_on_stdin(&self, arguments: &str, name: &str) -> Run {
        let input = File::open(self.path(name)).unwrap();
        self.command(arguments)
            .stdin(input)
            .output()
            .unwrap()
            .into()
    }
}

pub fn keymove(arguments: &str) -> Run {
    Folder::new().run(arguments)
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        Run {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Run {
        self.fails(0, "")
    }

    #[track_caller]
    pub fn fails(self, status: i32, message: &str) -> Run {
        assert!(
            self.status == Some(status) && self.err.contains(message),
            "{self:#?}"
        );
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The only object of a successful run.
    #[track_caller]
    pub fn object(self) -> Value {
        serde_json::from_str(&self.ok().out).unwrap()
    }

    /// One field of every object.
    pub fn column(&self, field: &str) -> Value {
        self.objects()
            .iter()
            .map(|object| object[field].clone())
            .collect()
    }
}

/// Asserts that an object has these fields, among others.
#[track_caller]
pub fn assert_fields(object: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&object[field], value, "{field} of {object}");
    }
}
