//! What `explain` says is true, and reads as a coach would say it.

mod brute_force;
mod claims;
mod rating;
mod text;

use keymove::{Limits, Request, Solver, explain::Explanation, formats::parse_position};

fn explain_with(fen: &str, request: Request, nodes: u64) -> Explanation {
    let limits = Limits {
        nodes: Some(nodes),
        ..Limits::default()
    };
    Solver::new(16)
        .unwrap()
        .explain(&parse_position(fen).unwrap(), &request, &limits)
}

fn explain(fen: &str) -> Explanation {
    explain_with(fen, Request::default(), 1_000_000)
}
