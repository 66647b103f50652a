//! What an engine says during a search.

/// A score as an engine claims it, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves to mate; negative if the side to move is mated.
    Mate(i32),
}

/// The side from which a score only bounds the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

/// The parts of an `info` line that are about the result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The score.
    pub score: Option<Score>,
    /// Set if the score is not exact.
    pub bound: Option<Bound>,
    /// The depth, in half-moves.
    pub depth: Option<i32>,
    /// Nodes searched so far.
    pub nodes: Option<u64>,
    /// The moves of the line, unchecked.
    pub pv: Vec<String>,
}

impl Info {
    /// Reads an `info` line, and passes over the words that it does not know.
    pub fn parse(line: &str) -> Option<Info> {
        let mut words = line
            .split_whitespace()
            .take_while(|&word| word != "string")
            .peekable();
        words.next_if_eq(&"info")?;
        let mut info = Info::default();
        while let Some(word) = words.next() {
            let number = words.peek().and_then(|next| next.parse::<i32>().ok());
            match word {
                "depth" => info.depth = number,
                "cp" => info.score = number.map(Score::Centipawns),
                "mate" => info.score = number.map(Score::Mate),
                "lowerbound" => info.bound = Some(Bound::Lower),
                "upperbound" => info.bound = Some(Bound::Upper),
                "nodes" => info.nodes = words.peek().and_then(|next| next.parse().ok()),
                "pv" => {
                    // Every move has a digit, and no keyword has.
                    let has_digit = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
                    let moves = std::iter::from_fn(|| words.next_if(has_digit));
                    info.pv = moves.map(String::from).collect();
                }
                _ => {}
            }
        }
        Some(info)
    }
}

/// The move of a `bestmove` line, unchecked; empty if it has none.
pub fn best_move(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    (words.next() == Some("bestmove")).then(|| words.next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_parts_in_any_order() {
        let info = Info::parse("info pv e2e4 e7e5 nodes 70 score mate -3 upperbound string cp 1");
        let expected = Info {
            score: Some(Score::Mate(-3)),
            bound: Some(Bound::Upper),
            depth: None,
            nodes: Some(70),
            pv: vec!["e2e4".into(), "e7e5".into()],
        };
        assert_eq!(info, Some(expected));
        assert_eq!(Info::parse("information"), None);
        assert_eq!(best_move("bestmove e2e4 ponder e7e5"), Some("e2e4"));
    }
}
