//! The examples in the manual and in `--help` work as printed.

use crate::run::{Folder, MORPHY, Run, keymove};

const PAGES: [&str; 12] = [
    include_str!("../../../../docs/tempo.md"),
    include_str!("../../../../docs/engine.md"),
    include_str!("../../../../docs/study.md"),
    include_str!("../../../../docs/mobility.md"),
    include_str!("../../../../docs/tables.md"),
    include_str!("../../../../docs/mining.md"),
    include_str!("../../../../docs/mind-memory.md"),
    include_str!("../../../../docs/mind-search.md"),
    include_str!("../../../../docs/solve.md"),
    include_str!("../../../../docs/explain.md"),
    include_str!("../../../../docs/proofs.md"),
    include_str!("../../../../docs/problems.md"),
];

/// Runs each line that is a `keymove` command, in order and in one folder, and gives all output.
pub fn run_examples(text: &str) -> String {
    let folder = Folder::new().with("problems.epd", format!("{MORPHY} dm 2;\n"));
    let folder = folder.with("games.pgn", crate::mine::GAMES);
    let lines = text.lines().map(|line| line.trim_start_matches(['$', ' ']));
    let mut printed = String::new();
    for arguments in lines.filter_map(|line| line.strip_prefix("keymove ")) {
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
    assert!(!printed.is_empty(), "no example in {text}");
    printed
}

#[test]
fn the_manual_prints_what_it_shows() {
    for page in PAGES {
        let printed = run_examples(page);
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

#[test]
fn help_gives_examples_that_run() {
    for command in [
        "", "solve", "verify", "problem", "mine", "table", "mobility", "analyse", "study", "perft",
        "tempo",
    ] {
        run_examples(&keymove(&format!("{command} --help")).ok().out);
    }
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
