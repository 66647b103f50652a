//! The tests and lints, run as `cargo xtask COMMAND`. Each command is one module.

mod cargo;
mod page;
mod python;
mod test;

use clap::Parser;

/// The tests and lints of keymove
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Run every test of the project
    Test(test::Args),
    /// Run the tests of the Python package alone, or its lints
    Python(python::Args),
    /// Test, lint or measure the browser page alone
    Page(page::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Test(args) => test::run(&args),
        Command::Python(args) => python::run(&args),
        Command::Page(args) => page::run(&args),
    }
}
