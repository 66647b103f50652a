//! `cargo xtask test`: unit, integration and documentation tests of every crate, and then the
//! tests of the browser page and the Python package.

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    /// Passed on to `cargo test`, such as part of a test's name; then only Rust's tests run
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
    if args.rest.is_empty() {
        crate::page::test_in_workspace()?;
        crate::python::test_in_workspace()?;
    }
    Ok(())
}
