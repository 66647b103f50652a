//! The Python package's command takes `keymove cluster` before it gets here.

use std::ffi::OsString;

use anyhow::{Result, bail};

use crate::output::{Status, Usage};

/// Run mine, solve or problem over many or huge files, on Dask (needs the Python package)
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

pub fn run() -> Result<Status> {
    bail!(Usage(
        "`cluster` must be the first word, and needs the keymove command of the Python package: \
         pip install \".[cluster]\""
            .into()
    ))
}
