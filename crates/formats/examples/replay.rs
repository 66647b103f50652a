//! Replays every game of a PGN file on one thread, and reports the speed.

use std::{error::Error, time::Instant};

use keymove_formats::pgn::Games;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: replay GAMES")?;
    let started = Instant::now();
    let (mut games, mut plies) = (0_u32, 0);
    for raw in Games::open(path)? {
        match raw.and_then(|raw| raw.parse()) {
            Ok(game) => {
                games += 1;
                plies += game.moves.len();
            }
            Err(error) => eprintln!("{error}"),
        }
    }
    let speed = f64::from(games) / started.elapsed().as_secs_f64();
    println!("{games} games, {plies} half-moves, {speed:.0} games a second");
    Ok(())
}
