//! What a shell needs to know of the commands: completions and man pages.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::{
    Cli,
    output::{self, Status},
};

/// Print a script that completes keymove's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymove completions bash

Save it where the shell looks: ~/.local/share/bash-completion/completions/keymove for bash,
_keymove in a folder of $fpath for zsh, ~/.config/fish/completions/keymove.fish for fish.")]
pub struct Completions {
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymove man
  keymove man -o man1

With -o ~/.local/share/man/man1, `man keymove` and `man keymove-solve` work.")]
pub struct Man {
    /// Write all the pages into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn completions(args: &Completions) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "keymove", &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(Status::Success)
}

pub fn man(args: &Man) -> Result<Status> {
    if let Some(folder) = &args.output {
        fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .with_context(|| format!("cannot write man pages to {}", folder.display()))?;
    } else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        output::print(&String::from_utf8(page)?)?;
    }
    Ok(Status::Success)
}
