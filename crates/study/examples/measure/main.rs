//! The measurements behind docs/study.md. Run it with no arguments for its usage.

mod courtois;
mod large;
mod suite;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: measure courtois | suite EPD NODES | generate FILE POSITIONS | overhead FILE NODES LEAF";

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["courtois"] => courtois::compare(),
        ["suite", file, nodes] => suite::compare(file, nodes.parse()?),
        ["generate", file, positions] => large::generate(file, positions.parse()?),
        ["overhead", file, nodes, leaf] => large::overhead(file, nodes.parse()?, leaf.parse()?),
        _ => Err(USAGE.into()),
    }
}
