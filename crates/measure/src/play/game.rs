//! One game between two engines.

use std::time::Duration;

use anyhow::Result;
use keymove_engine::Game;
use keymove_formats::fen;
use shakmaty::{Chess, Color, Move, Position, uci::UciMove};

use super::player::Player;

/// A game is won when both engines have seen this lead for this many half-moves in a row.
const WINNING_LEAD: i64 = 600;
const WINNING_PLIES: usize = 6;
/// It is drawn when, after the first plies, both have seen no more than this for so many.
const DRAWN_LEAD: i64 = 10;
const DRAWN_PLIES: usize = 12;
const FIRST_DRAW_PLY: usize = 70;

#[derive(Clone, Copy)]
pub enum Pace {
    PerMove(Duration),
    Clock { base: Duration, increment: Duration },
}

/// What one engine has spent.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub moves: u32,
    pub nodes: i64,
    pub time: Duration,
    pub losses_on_time: u32,
    /// The least that was ever left on its clock.
    pub lowest_clock: Option<Duration>,
}

pub struct Played {
    pub moves: Vec<Move>,
    pub winner: Option<Color>,
    pub reason: &'static str,
}

/// Plays a game. The first of `sides` has the colour `first`.
pub fn play(
    sides: &mut [(Player, Usage); 2],
    first: Color,
    start: &Chess,
    pace: Pace,
    adjudicates: bool,
) -> Result<Played> {
    sides
        .iter_mut()
        .try_for_each(|(player, _)| player.new_game())?;
    let (mut game, mut moves, mut scores) = (Game::new(start.clone()), Vec::new(), Vec::new());
    let mut command = format!("fen {}", fen(start));
    let mut clocks = match pace {
        Pace::PerMove(_) => [Duration::ZERO; 2],
        Pace::Clock { base, .. } => [base; 2],
    };
    let (winner, reason) = loop {
        if let Some(end) = by_rule(&game).or_else(|| by_scores(&scores).filter(|_| adjudicates)) {
            break end;
        }
        let turn = game.position().turn();
        let (player, usage) = &mut sides[usize::from(turn != first)];
        let limits = match pace {
            Pace::PerMove(time) => format!("movetime {}", time.as_millis()),
            Pace::Clock { increment, .. } => {
                let [black, white, gain] =
                    [clocks[0], clocks[1], increment].map(|time| time.as_millis());
                format!("wtime {white} btime {black} winc {gain} binc {gain}")
            }
        };
        let reply = player.think(&command, &limits)?;
        usage.moves += 1;
        usage.nodes += reply.nodes;
        usage.time += reply.time;
        if let Pace::Clock { increment, .. } = pace {
            let Some(left) = clocks[turn as usize].checked_sub(reply.time) else {
                usage.losses_on_time += 1;
                break (Some(!turn), "time");
            };
            usage.lowest_clock = usage.lowest_clock.into_iter().chain([left]).min();
            clocks[turn as usize] = left + increment;
        }
        let parsed = reply.mv.parse::<UciMove>().ok();
        let Some(legal) = parsed.and_then(|uci| uci.to_move(game.position()).ok()) else {
            break (Some(!turn), "illegal move");
        };
        command += if moves.is_empty() { " moves " } else { " " };
        command += &reply.mv;
        game.play(legal);
        moves.push(legal);
        scores.push(reply.centipawns.map(|score| turn.fold_wb(score, -score)));
    };
    Ok(Played {
        moves,
        winner,
        reason,
    })
}

type End = (Option<Color>, &'static str);

fn by_rule(game: &Game) -> Option<End> {
    let position = game.position();
    let draws = [
        (position.is_stalemate(), "stalemate"),
        (position.is_insufficient_material(), "insufficient material"),
        (position.halfmoves() >= 100, "fifty moves"),
        (game.occurrences() >= 3, "repetition"),
    ];
    let draw = draws
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some((None, reason)));
    position
        .is_checkmate()
        .then_some((Some(!position.turn()), "checkmate"))
        .or(draw)
}

/// The verdict that both engines' scores for White agree on.
fn by_scores(scores: &[Option<i64>]) -> Option<End> {
    let lately = |plies: usize, test: &dyn Fn(i64) -> bool| {
        scores.len() >= plies
            && scores
                .iter()
                .rev()
                .take(plies)
                .all(|score| score.is_some_and(test))
    };
    let leads = |color: &Color| {
        lately(WINNING_PLIES, &|score| {
            color.fold_wb(score, -score) >= WINNING_LEAD
        })
    };
    let winner = Color::ALL.into_iter().find(leads);
    let is_drawn =
        scores.len() >= FIRST_DRAW_PLY && lately(DRAWN_PLIES, &|score| score.abs() <= DRAWN_LEAD);
    (winner.is_some() || is_drawn).then_some((winner, "adjudication"))
}
