use std::path::PathBuf;

use anyhow::Result;
use keymove_server::{Config, Server};

use crate::{
    interrupt,
    options::Common,
    output::{self, Status},
};

/// Open a board in the browser, for this computer only
#[derive(clap::Args)]
#[command(after_help = "\
It prints its address and runs until Ctrl-C.

Examples:
  keymove serve
  keymove serve --port 8080 --study sicilian.study")]
pub struct Args {
    /// The port; 0 takes any free one [default: 6464, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Keep the Study view's analysis in this file [default: forget it at exit]
    #[arg(long, value_name = "FILE")]
    study: Option<PathBuf>,
}

pub fn run(args: &Args, common: &Common) -> Result<Status> {
    let tables = common.tables.sources()?;
    let server = Server::bind(Config {
        port: args.port,
        threads: common.threads(),
        hash: common.hash,
        tables: tables.clone(),
        study: args.study.clone(),
    })?;
    interrupt::catch()?;
    if let Some(fault) = keymove_server::missing_page() {
        output::note(&fault);
    }
    let url = format!("http://{}/", server.address());
    output::print(&if common.json {
        output::json_line(&serde_json::json!({ "url": url }))?
    } else {
        format!("The board is at {url}  (Ctrl-C stops it)\n")
    })?;
    server.run(&interrupt::STOP)?;
    output::table_notices(&tables);
    Ok(Status::Success)
}
