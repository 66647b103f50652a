//! A [`Tempo`] as JSON.

use keymove_formats::{fen, uci};
use keymove_tempo::{
    Component, Ending, Refusal, Stake, Step,
    games::{Notation, Outcome},
    list_squares,
};
use serde::{Serialize, Serializer};
use shakmaty::{Bitboard, Color, Move};

use super::{Check, Finding, GameResult, Method, Tempo, Zugzwang};

#[derive(Serialize)]
struct Fields<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    applies: bool,
    reason: Option<String>,
    reason_kind: Option<&'static str>,
    core: Option<Core>,
    components: Vec<Part<'a>>,
    sum: Option<&'a str>,
    sum_unicode: Option<&'a str>,
    outcome: Option<&'static str>,
    winning_moves: Vec<String>,
    winning_moves_by_side: Option<BySide>,
    line: Vec<String>,
    fight_won_by: Option<&'static str>,
    game_won_by: Option<&'static str>,
    zugzwang: Zugzwang,
    check: Option<Checked>,
    text: String,
}

#[derive(Serialize)]
struct Core {
    squares: Vec<String>,
    stake: &'static str,
    if_white_gives_way: GameResult,
    if_black_gives_way: GameResult,
}

#[derive(Serialize)]
struct Part<'a> {
    squares: Vec<String>,
    value: &'a str,
    value_unicode: &'a str,
    outcome: &'static str,
}

#[derive(Serialize)]
struct BySide {
    white: Vec<String>,
    black: Vec<String>,
}

#[derive(Serialize)]
struct Checked {
    by: Method,
    result: GameResult,
    proved: bool,
    white_to_move: Option<Finding>,
    black_to_move: Option<Finding>,
}

impl Serialize for Tempo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (ending, refusal) = (
            self.ending.as_ref().ok(),
            self.ending.as_ref().err().copied(),
        );
        let fight = ending.map(|ending| &ending.fight);
        let spelled = |moves: Vec<Move>| moves.iter().map(|&mv| uci(&self.position, mv)).collect();
        let side = |side: Color| side.fold_wb("white", "black");
        let steps = |steps: &[Step]| steps.iter().map(Step::to_string).collect();
        let components = fight.iter().flat_map(|fight| &fight.components);
        Fields {
            fen: fen(&self.position),
            id: self.id.as_deref(),
            ply: self.ply,
            applies: ending.is_some(),
            reason: refusal.map(|refusal| refusal.to_string()),
            reason_kind: refusal.map(Refusal::kind),
            core: ending.map(core),
            components: components.map(part).collect(),
            sum: fight.map(|fight| &*fight.sum.ascii),
            sum_unicode: fight.map(|fight| &*fight.sum.unicode),
            outcome: fight.map(|fight| outcome_name(fight.outcome)),
            winning_moves: spelled(self.winning_moves()),
            winning_moves_by_side: fight.map(|fight| BySide {
                white: steps(&fight.winning_moves.white),
                black: steps(&fight.winning_moves.black),
            }),
            line: spelled(self.line()),
            fight_won_by: self.fight_won_by().map(side),
            game_won_by: self.game_won_by().map(side),
            zugzwang: self.zugzwang(),
            check: self.check.as_ref().map(checked),
            text: self.lesson(Notation::Unicode).join("\n"),
        }
        .serialize(serializer)
    }
}

fn squares(squares: Bitboard) -> Vec<String> {
    list_squares(squares).split(' ').map(String::from).collect()
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::White => "white",
        Outcome::Black => "black",
        Outcome::First => "first",
        Outcome::Second => "second",
    }
}

fn core(ending: &Ending) -> Core {
    let result = |side| ending.lock.winner[side].map_or(GameResult::Draw, GameResult::won_by);
    Core {
        squares: squares(ending.core),
        stake: match ending.lock.stake {
            Stake::Pawn => "pawn",
            Stake::Game => "game",
        },
        if_white_gives_way: result(Color::White),
        if_black_gives_way: result(Color::Black),
    }
}

fn part(component: &Component) -> Part<'_> {
    Part {
        squares: squares(component.squares),
        value: &component.value.ascii,
        value_unicode: &component.value.unicode,
        outcome: outcome_name(component.outcome),
    }
}

fn checked(check: &Check) -> Checked {
    Checked {
        by: check.method,
        result: check.result(),
        proved: check.is_proved(),
        white_to_move: check.findings.white,
        black_to_move: check.findings.black,
    }
}
