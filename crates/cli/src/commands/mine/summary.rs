//! A run's counts in words.

use std::time::Duration;

use keymove::mine::Tally;

use crate::style::{count, number};

/// `12 puzzles from 40 games`
pub fn so_far(tally: &Tally) -> String {
    let (puzzles, games) = (count(tally.puzzles, "puzzle"), count(tally.games, "game"));
    format!("{puzzles} from {games}")
}

/// `earlier` is what the run began with.
pub fn progress(tally: &Tally, earlier: &Tally, elapsed: Duration) -> String {
    let rate = (tally.games - earlier.games) as f64 / elapsed.as_secs_f64();
    format!("{}, {} a second", so_far(tally), count(rate as u64, "game"))
}

/// The totals, and a line for each kind of thing that was left out.
pub fn closing(tally: &Tally, time: &str) -> Vec<String> {
    let missed = number(tally.missed);
    let mut lines = vec![format!("{} in {time}; {missed} missed", so_far(tally))];
    let passed_over = tally.games - tally.searched;
    for (amount, noun, reason) in [
        (
            passed_over,
            "game",
            "did not match the player or the ratings",
        ),
        (
            tally.unsettled,
            "long mate",
            "could not be made into puzzles within the budget; --nodes raises it",
        ),
        (
            tally.without_lead_in,
            "puzzle",
            "left out, as a CSV row needs the move before; other formats do not",
        ),
        (tally.faults, "record", "could not be read"),
    ] {
        lines.extend((amount > 0).then(|| format!("{} {reason}", count(amount, noun))));
    }
    lines
}
