//! A report as one CSV table. No field holds a comma or a quote.

use keymove_formats::fen;
use shakmaty::{Color, Position};

use super::Report;
use crate::table::moves_to_mate;

const HEADER: &str = "section,side_to_move,result,moves_to_mate,positions,fen,move,equally_good\n";

pub(super) fn render(Report { statistics, line }: &Report) -> String {
    let mut csv = HEADER.to_owned();
    for turn in Color::ALL {
        let side = statistics.side(turn);
        let totals = [
            ("win", side.wins.values().sum()),
            ("draw", side.draws),
            ("loss", side.losses.values().sum()),
            ("legal", side.legal),
        ];
        csv.extend(totals.map(|(result, count)| format!("total,{turn},{result},,{count},,,\n")));
        for (result, counts) in [("win", &side.wins), ("loss", &side.losses)] {
            csv.extend(
                counts.iter().map(|(moves, count)| {
                    format!("histogram,{turn},{result},{moves},{count},,,\n")
                }),
            );
        }
    }
    csv.extend(
        statistics
            .longest_mates
            .iter()
            .map(|it| format!("longest,{},win,{},,{},,\n", it.winner, it.moves, it.fen)),
    );
    for zugzwang in &statistics.zugzwangs {
        for (turn, mated_in) in [
            (Color::White, zugzwang.white_mated_in),
            (Color::Black, zugzwang.black_mated_in),
        ] {
            let result = mated_in.map_or("draw,".to_owned(), |moves| format!("loss,{moves}"));
            csv += &format!(
                "zugzwang,{turn},{result},{},{} {} - - 0 1,,\n",
                zugzwang.images,
                zugzwang.board,
                turn.char()
            );
        }
    }
    for ply in line {
        let result = if ply.plies_to_mate % 2 == 1 {
            "win"
        } else {
            "loss"
        };
        let (turn, moves, others) = (
            ply.before.turn(),
            moves_to_mate(ply.plies_to_mate),
            ply.moves[1..].join(" "),
        );
        csv += &format!(
            "line,{turn},{result},{moves},,{},{},{others}\n",
            fen(&ply.before),
            ply.moves[0]
        );
    }
    csv
}
