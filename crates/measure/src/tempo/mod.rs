//! `cargo measure tempo`: the long checks of `keymove tempo`.

mod brute_force;
mod rival;
mod seeds;
mod small;
mod speed;
mod survey;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use keymove::tempo::theory::{Analyst, Ending, Finish, games::Outcome};
use keymove_formats::fen;
use shakmaty::{ByColor, Chess, EnPassantMode, Position};

use self::brute_force::BruteForce;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games or positions, in which to count how often the method applies
    files: Vec<PathBuf>,
    /// The checks to run
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "sums,speed,tables"
    )]
    checks: Vec<Part>,
    /// How many seeded positions with a locked core
    #[arg(long, default_value_t = 10_000)]
    positions: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A UCI engine that judges the games which are called won
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// How many of those
    #[arg(long, default_value_t = 500)]
    sample: usize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// Outcomes and winning moves against a brute-force solution of the undivided fight
    Sums,
    /// Times, and their ratio to brute force
    Speed,
    /// The locks of KPvK and KPvKP against the tables
    Tables,
    /// None of these
    None,
}

pub fn run(args: &Args) -> Result<()> {
    let positions = Vec::from_iter(locked(seeds::endings(args.seed)).take(args.positions));
    for part in &args.checks {
        match part {
            Part::Sums => check_sums(&positions)?,
            Part::Speed => speed::report(&positions, args.seed),
            Part::Tables => small::check()?,
            Part::None => {}
        }
    }
    if let Some(path) = &args.engine {
        rival::check(path, &positions, args.sample)?;
    }
    args.files.iter().try_for_each(|path| survey::report(path))
}

/// The positions to which the method applies.
fn locked(positions: impl Iterator<Item = Chess>) -> impl Iterator<Item = (Chess, Ending)> {
    let mut analyst = Analyst::new();
    positions.filter_map(move |position| {
        let ending = analyst.analyse(&position).ok()?;
        Some((position, ending))
    })
}

fn agrees_with_brute_force(position: &Chess, ending: &Ending) -> bool {
    let mut solver = BruteForce::new(ending.core, true);
    let expected = ByColor::new_with(|turn| solver.winning_moves(position, turn));
    let found = ending.fight.winning_moves.as_ref().map(|steps| {
        let mut moves = Vec::from_iter(steps.iter().map(ToString::to_string));
        moves.sort();
        moves
    });
    found == expected
        && ending.fight.outcome == Outcome::new(expected.map(|moves| !moves.is_empty()))
}

fn check_sums(positions: &[(Chess, Ending)]) -> Result<()> {
    let count = |test: &dyn Fn(&Chess, &Ending) -> bool| {
        positions
            .iter()
            .filter(|(position, ending)| test(position, ending))
            .count()
    };
    let wrong = count(&|position, ending| {
        let is_wrong = !agrees_with_brute_force(position, ending);
        if is_wrong {
            println!("  differs: {}", fen(position));
        }
        is_wrong
    });
    println!(
        "Sums: outcome and winning moves equal brute force in {} of {} positions",
        positions.len() - wrong,
        positions.len()
    );
    println!(
        "  {} have an en passant right, {} end in a breakthrough, {} have a sum that is not one exact value",
        count(&|position, _| position.ep_square(EnPassantMode::Legal).is_some()),
        count(&|position, ending| ending.lines[position.turn()].finish == Finish::Breakthrough),
        count(&|_, ending| [" + ", ".."]
            .iter()
            .any(|mark| ending.fight.sum.ascii.contains(mark))),
    );
    ensure!(wrong == 0, "the sums are wrong");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_equal_brute_force() {
        for (position, ending) in locked(seeds::endings(1)).take(300) {
            assert!(
                agrees_with_brute_force(&position, &ending),
                "{}",
                fen(&position)
            );
        }
    }
}
