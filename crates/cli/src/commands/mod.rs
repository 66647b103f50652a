//! One module a command, each with its `Args` and its `run`.

mod analyse;
mod cluster;
mod explain;
mod mind;
mod mine;
mod mobility;
mod perft;
mod problem;
mod serve;
mod shell;
mod solve;
mod study;
mod table;
mod tempo;
pub mod uci;
mod verify;

use anyhow::Result;

use crate::{options::Common, output::Status};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    Explain(explain::Args),
    Problem(problem::Args),
    Mine(mine::Args),
    Table(table::Args),
    Tempo(tempo::Args),
    Mobility(mobility::Args),
    Analyse(analyse::Args),
    Study(study::Args),
    Mind(mind::Args),
    Cluster(cluster::Args),
    Serve(serve::Args),
    Perft(perft::Args),
    Completions(shell::Completions),
    Man(shell::Man),
}

impl Command {
    pub fn run(&self, common: &Common) -> Result<Status> {
        match self {
            Command::Solve(args) => solve::run(args, common),
            Command::Verify(args) => verify::run(args, common),
            Command::Table(args) => table::run(args, common),
            Command::Explain(args) => explain::run(args, common),
            Command::Tempo(args) => tempo::run(args, common),
            Command::Problem(args) => problem::run(args, common),
            Command::Mine(args) => mine::run(args, common),
            Command::Mobility(args) => mobility::run(args, common),
            Command::Analyse(args) => analyse::run(args, common),
            Command::Study(args) => study::run(args, common),
            Command::Mind(args) => mind::run(args, common),
            Command::Cluster(_) => cluster::run(),
            Command::Serve(args) => serve::run(args, common),
            Command::Perft(args) => perft::run(args, common),
            Command::Completions(args) => shell::completions(args),
            Command::Man(args) => shell::man(args),
        }
    }
}
