//! `keymove mine` when it is killed, interrupted, or cannot write.

use std::{
    fs,
    io::{BufRead, Write},
    process::{Child, Command},
};

use crate::{
    mine::GAMES,
    process::{interrupt, spawn},
    run::{BINARY, Folder, Run},
};

const MINE: &str = "mine - --max-mate 2 --threads 2";

fn games() -> Folder {
    Folder::new().with("games.pgn", GAMES.repeat(40))
}

/// A run that has written 70 puzzles, and waits for more games.
fn halfway(folder: &Folder, name: &str) -> Child {
    let (mut child, out) = spawn(folder, &format!("{MINE} -o {name} --json"));
    let input = child.stdin.as_mut().unwrap();
    input.write_all(GAMES.repeat(35).as_bytes()).unwrap();
    assert_eq!(out.lines().take(70).count(), 70);
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

fn finish(folder: &Folder, options: &str) -> Run {
    folder.run_on_stdin(&format!("{MINE} {options}"), "games.pgn")
}

#[test]
fn a_killed_or_interrupted_run_resumes_to_the_same_bytes() {
    for format in ["csv", "pgn", "jsonl", "html", "text"] {
        let (folder, name) = (games(), format!("a.{format}"));
        let whole = finish(&folder, &format!("--format {format}")).ok().out;

        kill(halfway(&folder, &name));
        finish(&folder, &format!("-o {name}")).fails(0, "resuming after");
        assert_eq!(folder.read(&name), whole);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);

        fs::remove_file(folder.path(&name)).unwrap();
        let mut child = halfway(&folder, &name);
        let _still_open = child.stdin.take();
        interrupt(child).fails(130, "the same command goes on");
        finish(&folder, &format!("-o {name}")).fails(0, "resuming after 70 puzzles");
        assert_eq!(folder.read(&name), whole);
    }
}

#[test]
fn only_the_same_run_is_resumed() {
    let folder = games().with("other.pgn", GAMES.replace("Legal", "Regal"));
    let child = halfway(&folder, "a.csv");
    finish(&folder, "-o a.csv --force").fails(2, "another run is writing");
    kill(child);

    let written = folder.read("a.csv");
    for options in ["--missed", "--shard 1/2", "--format pgn", "--limit 9"] {
        finish(&folder, &format!("-o a.csv {options}")).fails(2, "the options differ");
    }
    let other = folder.run_on_stdin(&format!("{MINE} -o a.csv"), "other.pgn");
    other.fails(2, "the games differ");
    assert_eq!(folder.read("a.csv"), written);

    let folder = folder.with("a.csv", "precious\n".repeat(100));
    finish(&folder, "-o a.csv").fails(2, "edited");
    finish(&folder, "-o a.csv --force").ok();
    assert_eq!(folder.read("a.csv").lines().count(), 81);
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_can_be_resumed() {
    let folder = games();
    let limited = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {MINE} -o a.jsonl <games.pgn");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &limited, BINARY])
        .current_dir(folder.path(""));
    Run::from(shell.output().unwrap()).fails(1, "cannot write puzzles to a.jsonl");
    assert!(folder.read("a.jsonl").ends_with("}\n"));
    finish(&folder, "-o a.jsonl").fails(0, "resuming");
    assert_eq!(folder.read("a.jsonl"), finish(&folder, "--json").out);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_unless_a_file_is_written() {
    let folder = Folder::new().with("games.pgn", GAMES.repeat(400));
    let until_one_line = |options| {
        let (child, out) = spawn(
            &folder,
            &format!("mine games.pgn --max-mate 1 --json {options}"),
        );
        assert!(out.lines().next().is_some());
        Run::from(child.wait_with_output().unwrap()).ok()
    };
    assert_eq!(until_one_line("").err, "");
    until_one_line("-o a.csv");
    assert_eq!(folder.read("a.csv").lines().count(), 801);
}
