//! A run's counts in words.

use std::time::Duration;

use keymove::mine::Tally;

use crate::style::{count, number};

/// `earlier` is what the run began with.
pub fn progress(tally: &Tally, earlier: &Tally, elapsed: Duration) -> String {
    let rate = (tally.games - earlier.games) as f64 / elapsed.as_secs_f64();
    format!("{}, {} a second", tally.brief(), count(rate as u64, "game"))
}

/// The totals, and a line for each kind of thing that was left out.
pub fn closing(tally: &Tally, time: &str) -> Vec<String> {
    let missed = number(tally.missed);
    let totals = format!("{} in {time}; {missed} missed", tally.brief());
    [vec![totals], tally.omissions()].concat()
}
