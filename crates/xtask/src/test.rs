//! `cargo xtask test`: unit, integration and documentation tests of every crate.

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    /// Passed on to `cargo test`, such as part of a test's name
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let status = crate::cargo::command()
        .args(["test", "--workspace", "--no-fail-fast"])
        .args(&args.rest)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "tests failed");
    Ok(())
}
