//! How long the method takes, alone and beside the undivided search.

use std::hint::black_box;

use cpu_time::ThreadTime;
use keymove::tempo::theory::{Analyst, Ending};
use shakmaty::{Chess, Color};

use super::{brute_force::BruteForce, locked, seeds};

const MANY_COMPONENTS: usize = 3;

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = ThreadTime::now();
    black_box(work());
    started.elapsed().as_secs_f64() * 1e3
}

/// The value that this share of the values do not exceed.
fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = (sorted.len().saturating_sub(1) as f64 * share) as usize;
    sorted.get(place).copied().unwrap_or(f64::NAN)
}

pub fn report(positions: &[(Chess, Ending)], seed: u64) {
    let afresh = |(position, _): &(Chess, _)| milliseconds(|| Analyst::new().analyse(position));
    let times = Vec::from_iter(positions.iter().map(afresh));
    let [median, most, worst] = [0.5, 0.99, 1.0].map(|share| quantile(&times, share));
    println!(
        "Time from nothing: median {median:.3} ms, 99% within {most:.2} ms, worst {worst:.1} ms"
    );
    beside_brute_force("the seeded positions", positions);
    let full = locked(seeds::three_files(seed)).take(positions.len() / 10);
    beside_brute_force("eight pawns on three files", &Vec::from_iter(full));
}

fn beside_brute_force(title: &str, positions: &[(Chess, Ending)]) {
    let has_many = |(_, ending): &&(Chess, Ending)| {
        let mobile = ending.fight.components.iter().filter(|part| part.is_mobile);
        mobile.count() >= MANY_COMPONENTS
    };
    let many = Vec::from_iter(positions.iter().filter(has_many));
    let mut kept = Analyst::new();
    let sums = [
        (
            "from nothing",
            time_each(&many, |position, _| {
                drop(black_box(Analyst::new().fight(position)))
            }),
        ),
        (
            "in a batch",
            time_each(&many, |position, _| drop(black_box(kept.fight(position)))),
        ),
    ];
    println!(
        "The fight alone, in {title} ({} with {MANY_COMPONENTS} or more components that can move):",
        many.len()
    );
    for (search, cuts) in [("every line", false), ("with cut-offs", true)] {
        let undivided = time_each(&many, |position, ending| {
            let mut solver = BruteForce::new(ending.core, cuts);
            black_box(Color::ALL.map(|turn| solver.winning_moves(position, turn)));
        });
        for (manner, times) in &sums {
            let ratios =
                Vec::from_iter(undivided.iter().zip(times).map(|(slow, fast)| slow / fast));
            let (slow, fast) = (undivided.iter().sum::<f64>(), times.iter().sum::<f64>());
            println!(
                "  undivided, {search}: {slow:.1} ms; sums {manner}: {fast:.1} ms; {:.0}x in all, median {:.0}x",
                slow / fast,
                quantile(&ratios, 0.5)
            );
        }
    }
}

fn time_each(positions: &[&(Chess, Ending)], mut work: impl FnMut(&Chess, &Ending)) -> Vec<f64> {
    let timed = |(position, ending): &&(Chess, Ending)| milliseconds(|| work(position, ending));
    positions.iter().map(timed).collect()
}
