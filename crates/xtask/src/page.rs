//! `cargo xtask page`: the browser page's tests, lints and measurements.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::Path,
    process::Command,
};

use anyhow::{Context, Result};

use crate::cargo::succeed;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/page");

#[derive(clap::Args)]
pub struct Args {
    /// Run ESLint, tsc and Prettier, which need nothing to be built, in place of the tests
    #[arg(long, conflicts_with = "measure")]
    lint: bool,
    /// Measure a release build's delays and memory, in place of the tests (Linux only)
    #[arg(long)]
    measure: bool,
    /// Passed on to Playwright, such as part of a test file's name
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    if args.lint {
        install()?;
        return succeed(npm().args(["run", "--silent", "lint"]));
    }
    let mut build = crate::cargo::command();
    succeed(build.arg("build").args(args.measure.then_some("--release")))?;
    match args.measure {
        true => playwright("release", "measure", &args.rest),
        false => playwright("debug", "test", &args.rest),
    }
}

/// The tests, against the binary that `cargo test --workspace` has built.
pub fn test_in_workspace() -> Result<()> {
    playwright("debug", "test", &[])
}

fn playwright(profile: &str, script: &str, arguments: &[String]) -> Result<()> {
    install()?;
    if cfg!(target_os = "linux") {
        succeed(Command::new("bash").arg(".ci/install-chromium"))?;
    }
    let own = env::current_exe()?;
    let target = own
        .ancestors()
        .nth(2)
        .context("xtask is not in a target folder")?;
    let binary = target.join(profile).join(format!("keymove{EXE_SUFFIX}"));
    let script = ["run", "--silent", script, "--"];
    succeed(npm().args(script).args(arguments).env("KEYMOVE", binary))
}

/// Installs the packages anew whenever the lock file has changed.
fn install() -> Result<()> {
    let wanted = fs::read(Path::new(PAGE).join("package-lock.json"))?;
    let installed = Path::new(PAGE).join("node_modules/installed");
    if !fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        succeed(npm().args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]))
            .context("the page needs Node.js 26 or later, with npm")?;
        fs::write(installed, wanted)?;
    }
    Ok(())
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(PAGE);
    npm
}
