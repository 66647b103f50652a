//! `cargo xtask python`: the Python package's tests and lints, in an environment of their own.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::{ROOT, succeed};

const REQUIREMENTS: &str = "python/requirements.txt";
const ENVIRONMENT: &str = "target/python/venv";
const EXTENSION: &str = match cfg!(windows) {
    true => "python/keymove/_native.pyd",
    false => "python/keymove/_native.abi3.so",
};

#[derive(clap::Args)]
pub struct Args {
    /// Run ruff and mypy, which need nothing to be built, in place of the tests
    #[arg(long)]
    lint: bool,
    /// Passed on to pytest, such as -k and part of a test's name
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    if !args.lint {
        return test(&["--package", "keymove-python"], &args.rest);
    }
    let python = environment()?;
    for tool in [
        &["ruff", "check"][..],
        &["ruff", "format", "--check"],
        &["mypy"],
    ] {
        succeed(Command::new(&python).arg("-m").args(tool))?;
    }
    Ok(())
}

/// The tests, after `cargo test --workspace`. Asking for the same targets gives every dependency
/// the same features, so that only the extension is left to compile.
pub fn test_in_workspace() -> Result<()> {
    test(&["--workspace", "--lib", "--tests"], &[])
}

fn test(targets: &[&str], arguments: &[String]) -> Result<()> {
    let python = environment()?;
    let (library, installed) = (build(targets)?, Path::new(ROOT).join(EXTENSION));
    // Writing into the old file would crash any process that has it loaded.
    let _ = fs::remove_file(&installed);
    fs::copy(library, installed).context("cannot put the extension into the package")?;
    succeed(Command::new(python).args(["-m", "pytest"]).args(arguments))
}

/// Builds the targets, and gives the file of the extension among them.
fn build(targets: &[&str]) -> Result<PathBuf> {
    let output = crate::cargo::command()
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(targets)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the extension does not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut messages = messages.map_while(Result::ok);
    let artifact = messages.find(|message| {
        message["reason"] == "compiler-artifact" && message["target"]["name"] == "keymove_python"
    });
    let file = artifact.and_then(|artifact| artifact["filenames"][0].as_str().map(PathBuf::from));
    file.context("cargo built no extension")
}

/// The environment's interpreter. It is made anew whenever the requirements have changed.
fn environment() -> Result<PathBuf> {
    let (root, is_windows) = (Path::new(ROOT), cfg!(windows));
    let folder = root.join(ENVIRONMENT);
    let python = folder.join(if is_windows {
        "Scripts/python.exe"
    } else {
        "bin/python"
    });
    let (wanted, installed) = (fs::read(root.join(REQUIREMENTS))?, folder.join("installed"));
    if python.exists() && fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        return Ok(python);
    }
    let system =
        env::var_os("PYTHON").unwrap_or(if is_windows { "python" } else { "python3" }.into());
    let check = "import sys; sys.exit(sys.version_info < (3, 11))";
    succeed(Command::new(&system).args(["-c", check]))
        .and_then(|()| succeed(Command::new(&system).args(["-m", "venv", "--clear", ENVIRONMENT])))
        .context("this needs Python 3.11 or later with its venv module; PYTHON can name one")?;
    let install = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--requirement",
        REQUIREMENTS,
    ];
    succeed(Command::new(&python).args(install))?;
    fs::write(installed, wanted)?;
    Ok(python)
}
