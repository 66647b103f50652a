//! The counts of a table, in moves.

use std::collections::BTreeMap;

use keymove_tables::{Effort, Error, Material, Tables, Value, Zugzwang};
use serde::Serialize;
use shakmaty::{Board, Color};

use super::moves_to_mate;

/// The result of [`statistics`]. Counts are over the full board, with identical men counted once, no en passant
/// rights and no fifty-move rule.
#[derive(Clone, Debug, Serialize)]
pub struct Statistics {
    /// The material, White's men first.
    pub material: String,
    /// The positions with White to move.
    pub white_to_move: SideCounts,
    /// The positions with Black to move.
    pub black_to_move: SideCounts,
    /// The moves of the longest win for the side to move, if there is any win.
    pub longest: Option<u32>,
    /// Positions of each side's longest win, without their mirror images.
    pub longest_mates: Vec<LongestMate>,
    /// The number of mutual zugzwangs.
    pub mutual_zugzwangs: u64,
    /// The mutual zugzwangs, without their mirror images.
    pub zugzwangs: Vec<MutualZugzwang>,
}

/// The positions with one side to move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SideCounts {
    /// Those with the men on different squares and the other side not in check.
    pub legal: u64,
    /// The draws.
    pub draws: u64,
    /// The wins, by moves to mate.
    pub wins: BTreeMap<u32, u64>,
    /// The losses, by the winner's moves to mate: 0 is checkmate.
    pub losses: BTreeMap<u32, u64>,
}

/// A position of one side's longest win.
#[derive(Clone, Debug, Serialize)]
pub struct LongestMate {
    /// The position, with the winner to move.
    pub fen: String,
    /// The moves to mate.
    pub moves: u32,
    /// Its men.
    #[serde(skip)]
    pub board: Board,
    /// The winner.
    #[serde(skip)]
    pub winner: Color,
}

/// A position in which each side would rather the other were to move.
#[derive(Clone, Debug, Serialize)]
pub struct MutualZugzwang {
    /// The position, with White to move.
    pub fen: String,
    /// The moves in which White is mated if it is to move; `None` if it draws.
    pub white_mated_in: Option<u32>,
    /// The moves in which Black is mated if it is to move; `None` if it draws.
    pub black_mated_in: Option<u32>,
    /// The number of its mirror images, itself included.
    pub images: u64,
    /// Its men.
    #[serde(skip)]
    pub board: Board,
}

/// Counts the table of a material, building it if it is missing.
pub fn statistics(
    tables: &Tables,
    material: Material,
    effort: &Effort,
) -> Result<Statistics, Error> {
    let stats = tables.stats(material, effort)?;
    let counts = stats.histogram.map(|histogram| SideCounts::new(&histogram));
    let mut longest_mates = Vec::new();
    for winner in Color::ALL {
        let Some(moves) = counts[winner].longest() else {
            continue;
        };
        longest_mates.extend(stats.longest[winner].iter().map(|board| LongestMate {
            fen: fen(board, winner),
            moves,
            board: board.clone(),
            winner,
        }));
    }
    let mut zugzwangs: Vec<_> = stats
        .zugzwangs
        .into_iter()
        .map(MutualZugzwang::new)
        .collect();
    // Those that lose for whoever moves are the prize, and go first.
    zugzwangs.sort_by_key(|it| (it.black_mated_in.is_none(), it.white_mated_in.is_none()));
    Ok(Statistics {
        material: material.to_string(),
        longest: counts.white.longest().max(counts.black.longest()),
        white_to_move: counts.white,
        black_to_move: counts.black,
        longest_mates,
        mutual_zugzwangs: zugzwangs.iter().map(|it| it.images).sum(),
        zugzwangs,
    })
}

fn fen(board: &Board, turn: Color) -> String {
    format!("{board} {} - - 0 1", turn.char())
}

impl Statistics {
    /// The counts with `turn` to move.
    pub fn side(&self, turn: Color) -> &SideCounts {
        turn.fold_wb(&self.white_to_move, &self.black_to_move)
    }
}

impl SideCounts {
    fn new(histogram: &BTreeMap<Value, u64>) -> SideCounts {
        let mut counts = SideCounts {
            legal: histogram.values().sum(),
            ..SideCounts::default()
        };
        for (&value, &count) in histogram {
            match value {
                Value::Win(plies) => counts.wins.extend([(moves_to_mate(plies.into()), count)]),
                Value::Loss(plies) => counts.losses.extend([(moves_to_mate(plies.into()), count)]),
                Value::Draw => counts.draws = count,
            }
        }
        counts
    }

    /// The moves of the longest win.
    pub fn longest(&self) -> Option<u32> {
        self.wins.keys().next_back().copied()
    }
}

impl MutualZugzwang {
    fn new(
        Zugzwang {
            board,
            values,
            images,
        }: Zugzwang,
    ) -> MutualZugzwang {
        let mated_in = values.map(|value| value.plies().map(moves_to_mate));
        MutualZugzwang {
            fen: fen(&board, Color::White),
            white_mated_in: mated_in.white,
            black_mated_in: mated_in.black,
            images,
            board,
        }
    }
}
