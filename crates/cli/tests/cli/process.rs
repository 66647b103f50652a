//! Pipes, signals and full disks.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

use crate::run::{BINARY, Folder, MORPHY, Run, SMOTHERED, START, assert_fields};

pub fn spawn(folder: &Folder, arguments: &str) -> (Child, BufReader<ChildStdout>) {
    let mut command = folder.command(arguments);
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let out = BufReader::new(child.stdout.take().unwrap());
    (child, out)
}

fn next_object(out: &mut impl BufRead) -> Value {
    serde_json::from_str(&out.lines().next().unwrap().unwrap()).unwrap()
}

pub fn interrupt(child: Child) -> Run {
    let kill = Command::new("sh")
        .arg("-c")
        .arg(format!("kill -INT {}", child.id()))
        .status();
    assert!(kill.unwrap().success());
    child.wait_with_output().unwrap().into()
}

#[test]
fn each_line_of_standard_input_is_answered_before_the_next() {
    let folder = Folder::new();
    let (mut child, mut out) = spawn(&folder, "solve - --json --threads 2");
    let mut input = child.stdin.take().unwrap();
    for (position, mate) in [(MORPHY, 2), (SMOTHERED, 1), (MORPHY, 2)] {
        writeln!(input, "{position}").unwrap();
        assert_eq!(next_object(&mut out)["mate"], mate);
    }
    interrupt(child).fails(130, "interrupted after 3 records");
}

#[test]
fn ctrl_c_prints_what_is_known_and_saves_the_proofs() {
    let folder = Folder::new().with("a.epd", [MORPHY, START, START, START].join("\n"));
    let (child, mut out) = spawn(
        &folder,
        "solve a.epd --json --threads 2 --time 600 --proof p.zst",
    );
    assert_eq!(next_object(&mut out)["mate"], 2);
    interrupt(child).fails(130, "interrupted");
    for line in out.lines() {
        assert_fields(
            &serde_json::from_str(&line.unwrap()).unwrap(),
            json!({"result": "unknown"}),
        );
    }
    assert_eq!(folder.run("verify p.zst --json").object()["valid"], true);
}

#[test]
fn ctrl_c_ends_an_import_with_a_whole_study() {
    let folder = Folder::new();
    let (mut child, mut out) = spawn(&folder, "study import a.study - --json");
    let mut input = child.stdin.take().unwrap();
    // The games never end, and the report of the broken one shows that the import has begun.
    let feeder = std::thread::spawn(move || {
        input.write_all(b"1. e4 *\n\n1. e5 *\n\n").unwrap();
        while input.write_all(b"1. e4 *\n\n").is_ok() {}
    });
    assert!(next_object(&mut out)["error"].is_string());
    interrupt(child).fails(130, "the games imported so far are kept");
    assert_eq!(next_object(&mut out)["positions"], 2);
    assert!(!folder.path("a.study-wal").exists());
    feeder.join().unwrap();
}

#[test]
fn a_closed_pipe_ends_quietly_with_whole_proofs() {
    let folder = Folder::new().with("a.epd", format!("{MORPHY}\n").repeat(20_000));
    let (child, mut out) = spawn(&folder, "solve a.epd --json --proof p");
    assert_eq!(next_object(&mut out)["mate"], 2);
    drop(out);
    assert_eq!(Run::from(child.wait_with_output().unwrap()).ok().err, "");
    assert!(folder.run("verify p --json").ok().objects().len() < 20_000);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("solve {MORPHY}"));
    let full = std::fs::File::create("/dev/full").unwrap();
    Run::from(command.stdout(full).output().unwrap()).fails(1, "cannot write the output");
    folder
        .run(&format!("solve {MORPHY} --proof /dev/full"))
        .fails(1, "cannot write proofs");
}

#[test]
fn a_file_that_cannot_be_finished_leaves_the_old_one() {
    let folder = Folder::new();
    for (name, command) in [
        ("a.html", "table report KQvK -o".to_owned()),
        ("a.svg", format!("mind look {START} --svg")),
        (
            "b.svg",
            "tempo 8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w --no-check --svg".to_owned(),
        ),
    ] {
        std::fs::write(folder.path(name), "old").unwrap();
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command} {name} --tables t");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, BINARY])
            .current_dir(folder.path(""));
        Run::from(shell.output().unwrap()).fails(1, &format!("cannot write {name}"));
        assert_eq!(folder.read(name), "old");
    }
}
