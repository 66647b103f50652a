//! Matches and test suites for UCI engines.

mod game;
mod player;
mod standing;
pub mod suite;

use std::{fs::File, io::Write, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use keymove_formats::Reader;
use keymove_formats::pgn::{AnnotatedGame, Node};
use shakmaty::{Color, KnownOutcome};

use game::{Pace, Usage};
use player::Player;
use standing::Standing;

#[derive(clap::Args)]
pub struct Args {
    /// The command of the engine whose score is reported; quote it if it has arguments
    first: String,
    /// The command of its opponent
    second: String,
    /// Starting positions, each played twice with the colours exchanged
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// Pass over this many openings first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    #[arg(long, value_name = "N", default_value_t = 400)]
    games: usize,
    /// Milliseconds for each move, or with --clock the increment
    #[arg(long, value_name = "MS", default_value_t = 50)]
    move_time: u64,
    /// Play with this many milliseconds on each clock
    #[arg(long, value_name = "MS")]
    clock: Option<u64>,
    /// A UCI option of the first engine
    #[arg(long, value_name = "NAME=VALUE")]
    first_option: Vec<String>,
    /// A UCI option of the second engine
    #[arg(long, value_name = "NAME=VALUE")]
    second_option: Vec<String>,
    /// Play on even when both engines agree on the result
    #[arg(long)]
    play_out: bool,
    /// Write each game here as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let needed = args.games.div_ceil(2);
    let openings = Reader::open(&args.openings)?.skip(args.skip).take(needed);
    let openings = openings.collect::<Result<Vec<_>, _>>()?;
    ensure!(
        openings.len() == needed,
        "{} games need {needed} openings",
        args.games
    );
    let increment = Duration::from_millis(args.move_time);
    let pace = args
        .clock
        .map_or(Pace::PerMove(increment), |base| Pace::Clock {
            base: Duration::from_millis(base),
            increment,
        });
    let engines = [
        (&args.first, &args.first_option),
        (&args.second, &args.second_option),
    ];
    let names = engines
        .map(|(command, options)| format!("{command} {}", options.join(" ")).trim().to_owned());
    let [first, second] = engines.map(|(command, options)| Player::start(command, options));
    let mut sides = [(first?, Usage::default()), (second?, Usage::default())];
    let mut pgn = args
        .pgn
        .as_ref()
        .map(File::create)
        .transpose()
        .context("cannot create the PGN file")?;

    let mut standing = Standing::default();
    for round in 0..args.games {
        let (start, color) = (
            &openings[round / 2].position,
            Color::from_white(round % 2 == 0),
        );
        let played = game::play(&mut sides, color, start, pace, !args.play_out)?;
        standing.0.push(
            played
                .winner
                .map_or(1, |winner| 2 * u8::from(winner == color)),
        );
        let result = KnownOutcome::from_winner(played.winner).to_string();
        println!(
            "{standing}; last {result} by {} after {} plies",
            played.reason,
            played.moves.len()
        );
        if let Some(file) = &mut pgn {
            let mut record = AnnotatedGame::new(start.clone())
                .with_tag("Round", (round + 1).to_string())
                .with_tag("White", &names[round % 2])
                .with_tag("Black", &names[1 - round % 2])
                .with_tag("Result", result)
                .with_tag("Termination", played.reason);
            record.moves = Node::line(&played.moves);
            file.write_all(record.to_string().as_bytes())?;
        }
    }
    for (name, (_, usage)) in names.iter().zip(&sides) {
        let seconds = usage.time.as_secs_f64();
        let (speed, pace) = (
            usage.nodes as f64 / seconds,
            1000.0 * seconds / f64::from(usage.moves),
        );
        print!("{name}: {speed:.0} nodes a second, {pace:.1} ms a move");
        if let Some(lowest) = usage.lowest_clock {
            print!(
                ", {} lost on time, lowest clock {} ms",
                usage.losses_on_time,
                lowest.as_millis()
            );
        }
        println!();
    }
    Ok(())
}
