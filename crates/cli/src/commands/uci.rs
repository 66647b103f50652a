//! What `keymove` does with no arguments.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use keymove::table::{self, Tables};

use crate::output::{self, Status};

pub fn run() -> Result<Status> {
    if io::stdin().is_terminal() {
        output::note(
            "speaking UCI, the protocol of chess GUIs; type `quit` to leave.\n\
             To solve or analyse a position yourself, see `keymove --help`.",
        );
    }
    let tables = Tables::new(table::default_folder(), table::DEFAULT_MEMORY);
    keymove::uci::serve(io::stdin().lock(), io::stdout(), Some(tables))
        .context("cannot speak UCI")?;
    Ok(Status::Success)
}
