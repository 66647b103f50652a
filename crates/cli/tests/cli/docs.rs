//! The examples in the manual and in `--help` work as printed.

use std::{fs, path::Path};

use crate::run::{Folder, MORPHY, Run, keymove};

/// The README and each page of the manual that has an example of a command that ends by itself.
fn pages() -> Vec<String> {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let manual = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    // The Python package's tests run the examples of the cluster.
    let paths = manual.filter(|path| {
        path.extension().is_some_and(|end| end == "md") && !path.ends_with("cluster.md")
    });
    let read = |path| fs::read_to_string(path).unwrap();
    let readme = read(root.join("README.md")).replace("cargo run --release -- ", "keymove ");
    let pages = paths.map(read).chain([readme]);
    pages
        .filter(|page| examples(page).next().is_some())
        .collect()
}

/// The arguments of each line that is a `keymove` command, but for `serve`, which never ends.
fn examples(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.trim_start_matches(['$', ' ']));
    let arguments = lines.filter_map(|line| line.strip_prefix("keymove "));
    arguments.filter(|words| !words.starts_with("serve"))
}

/// Runs each line that is a `keymove` command, in order and in one folder, and gives all output.
fn run_examples(text: &str) -> String {
    let folder = Folder::new().with("problems.epd", format!("{MORPHY} dm 2;\n"));
    let folder = folder.with("games.pgn", crate::mine::GAMES);
    let mut printed = String::new();
    for arguments in examples(text) {
        let mut command = folder.command(if arguments.contains("--threads") {
            ""
        } else {
            "--threads 1"
        });
        for (piece, is_quoted) in arguments.split('"').zip([false, true].into_iter().cycle()) {
            if is_quoted {
                command.arg(piece)
            } else {
                command.args(piece.split_whitespace())
            };
        }
        printed += &Run::from(command.output().unwrap()).ok().out;
    }
    assert!(examples(text).next().is_some(), "no example in {text}");
    printed
}

#[test]
fn the_manual_prints_what_it_shows() {
    for page in pages() {
        let printed = run_examples(&page);
        for block in page.split("```console\n").skip(1) {
            // Times, node counts and the order of equal defences may change with the search.
            let is_fixed =
                |line: &&str| !line.starts_with(['$', '|', '`']) && !line.contains(" nodes in ");
            for shown in block
                .lines()
                .take_while(|&line| line != "```")
                .filter(is_fixed)
            {
                assert!(
                    printed.lines().any(|line| line == shown),
                    "{shown:?} is not in\n{printed}"
                );
            }
        }
    }
}

/// Runs the examples in a command's help, and in that of each command under it.
fn run_help(command: &str) {
    let help = keymove(&format!("{command} --help")).ok().out;
    run_examples(&help);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    for line in listed.take_while(|line| !line.is_empty()) {
        // A description that wraps goes on with a deeper indent.
        let name = line[2..].split(' ').next().unwrap();
        if !["", "help", "serve", "cluster"].contains(&name) {
            run_help(&format!("{command} {name}"));
        }
    }
}

#[test]
fn every_help_gives_examples_that_run() {
    run_help("");
}

#[test]
fn completions_and_man_pages_cover_the_commands_of_commands() {
    assert!(
        keymove("completions fish")
            .ok()
            .out
            .contains("-l keys-only")
    );
    let folder = Folder::new();
    folder.run("man -o pages").ok();
    assert!(folder.read("pages/keymove-table-probe.1").contains("ply"));
}
