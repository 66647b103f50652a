//! The options that say which mate is in question.

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use keymove::{Goal, Request, Rules, formats::Record};

#[derive(clap::Args)]
pub struct Question {
    /// Only prove or refute a mate within N moves; -N: that the side to move is mated;
    /// stated: the record's own dm N, bm #N or #N
    #[arg(long, value_name = "N|stated", allow_negative_numbers = true, value_parser = length)]
    mate: Option<Length>,
    /// Game rules count the fifty-move rule from the FEN's clock; problem rules ignore it
    #[arg(long, default_value = "game")]
    #[arg(value_parser = PossibleValuesParser::new(["game", "problem"])
        .map(|name| if name == "game" { Rules::Game } else { Rules::Problem }))]
    rules: Rules,
}

impl Question {
    pub fn request(&self, record: &Record) -> Result<Request> {
        let goal = match self.mate {
            None => Goal::Best,
            Some(Length::Given(goal)) => goal,
            Some(Length::Stated) => keymove::stated_goal(record)?,
        };
        Ok(Request {
            goal,
            rules: self.rules,
            ..Request::default()
        })
    }
}

#[derive(Clone, Copy)]
enum Length {
    Given(Goal),
    Stated,
}

fn length(text: &str) -> Result<Length> {
    if text == "stated" {
        return Ok(Length::Stated);
    }
    let moves = text
        .parse()
        .ok()
        .context("expected a number of moves, or `stated`")?;
    ensure!(moves != 0, "a mate takes at least one move");
    Ok(Length::Given(keymove::goal_within(moves)?))
}
